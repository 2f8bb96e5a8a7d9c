/* Importing links, pasted text and files. */
import { element, isTyping, onClick, onSubmit } from './dom.js';
import { fragmentIn, readFragment } from './link.js';
import { notify } from './notice.js';

/** @import { Imported } from '../common/types.js' */
/** @import { Player } from './player.js' */
/** @import { Session } from './session.js' */
/** @import { Display } from './display.js' */

export class Importer {
    #session;
    #display;
    #player;
    #dialog = element('import', HTMLDialogElement);

    /** @param {Session} session @param {Display} display @param {Player} player */
    constructor(session, display, player) {
        this.#session = session;
        this.#display = display;
        this.#player = player;
        addEventListener(
            'hashchange',
            () => location.hash && this.openLink(location.hash.slice(1)),
        );
        addEventListener(
            'paste',
            (event) =>
                isTyping(event) || this.#openTransfer(event, event.clipboardData, 'pasted text'),
        );
        addEventListener('drop', (event) =>
            this.#openTransfer(event, event.dataTransfer, 'dropped text'),
        );
        addEventListener('dragover', (event) => event.preventDefault());

        const picker = element('import-file', HTMLInputElement);
        picker.addEventListener('change', () => {
            if (picker.files?.length) this.#openFile(picker.files[0], picker.files[0].name);
            picker.value = '';
        });
        onClick('import-open', () => this.#dialog.showModal());
        onClick('import-choose', () => picker.click());
        onClick('import-close', () => this.#dialog.close());
        onSubmit('import-form', () =>
            this.#openText(element('import-text', HTMLTextAreaElement).value, 'pasted text'),
        );
    }

    /** @param {() => Promise<Imported>} read */
    open(read) {
        return this.#change(async () => this.#accept(await read()));
    }

    /** @param {string} fragment */
    openLink(fragment) {
        const { tasks } = this.#session;
        return this.#change(async () => {
            const { puzzle, cells, generation } = readFragment(fragment);
            const imported = await tasks.call('readLink', puzzle, cells);
            if (imported.refusal) throw new Error(`the link: ${imported.refusal}`);
            await this.#accept(imported);
            if (generation === null) return;
            await this.#session.seek(await tasks.call('count', generation));
            this.#display.fit();
        });
    }

    /** @param {() => Promise<void>} work */
    #change(work) {
        this.#dialog.close();
        this.#player.pause();
        return this.#session.change(work);
    }

    /** @param {Imported} imported */
    async #accept({ snapshot, warning, refusal }) {
        if (refusal) {
            const run = () => this.open(async () => ({ snapshot, warning }));
            return notify('error', `not an answer: ${refusal}`, {
                label: 'Open it on its own',
                run,
            });
        }
        await this.#session.open(snapshot);
        if (warning) notify('warning', warning);
    }

    /** @param {Event} event @param {DataTransfer | null} data @param {string} name of plain text */
    #openTransfer(event, data, name) {
        event.preventDefault();
        const file = data?.files[0];
        if (file) this.#openFile(file, file.name);
        else if (data) this.#openText(data.getData('text/plain'), name);
    }

    /** @param {string} text @param {string} name */
    #openText(text, name) {
        const fragment = fragmentIn(text);
        if (fragment) this.openLink(fragment);
        else this.#openFile(new Blob([text]), name);
    }

    /** @param {Blob} file @param {string} name */
    #openFile(file, name) {
        this.open(() =>
            this.#session.tasks.call('readFile', file, name, this.#session.snapshot.puzzle),
        );
    }
}
