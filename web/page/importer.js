/* Importing links, pasted text and files. */
import { element, formatNumber, isTyping, onClick, onSubmit } from './dom.js';
import { fragmentIn, readFragment } from './link.js';
import { addWarning, notify } from './notice.js';

/** @import { Imported } from '../common/types.js' */
/** @import { Player } from './player.js' */
/** @import { Session } from './session.js' */
/** @import { Origin } from './undo.js' */

export class Importer {
    #session;
    #player;

    /** @param {Session} session @param {Player} player */
    constructor(session, player) {
        this.#session = session;
        this.#player = player;
        addEventListener(
            'paste',
            (event) =>
                isTyping(event) || this.#openTransfer(event, event.clipboardData, 'pasted text'),
        );
        addEventListener('drop', (event) =>
            this.#openTransfer(event, event.dataTransfer, 'dropped text'),
        );
        addEventListener('dragover', (event) => event.preventDefault());

        const dialog = element('import', HTMLDialogElement);
        const picker = element('import-file', HTMLInputElement);
        picker.addEventListener('change', () => {
            if (picker.files?.length) this.#openFile(picker.files[0], picker.files[0].name);
            picker.value = '';
        });
        onClick('import-open', () => dialog.showModal());
        onClick('import-choose', () => picker.click());
        onSubmit('import-form', () =>
            this.#openText(element('import-text', HTMLTextAreaElement).value, 'pasted text'),
        );
    }

    /** @param {() => Promise<Imported & {generation?: string | null}>} read @param {Origin} origin */
    open(read, origin = 'imported') {
        return this.#change(async () => {
            const { refusal, ...imported } = await read();
            if (!refusal) return this.#accept(imported, origin);
            const run = () => this.open(async () => imported);
            notify('error', refusal, { label: 'Open it on its own', run });
        });
    }

    /** It has the answer that was last drawn for it in this tab. @param {string} puzzle */
    openPuzzle(puzzle) {
        const { history, tasks } = this.#session;
        return this.open(async () => {
            const snapshot = history.lastAnswerTo(puzzle);
            return snapshot ? { snapshot, warning: '' } : tasks.call('unanswered', puzzle);
        }, 'given');
    }

    /** The user has asked for just this, so nothing is said of what it replaces. @param {string} fragment */
    openAddress(fragment) {
        return this.#change(async () => {
            const { snapshot, warning, generation } = await this.#readLink(fragment);
            await this.#session.open(snapshot, 'given', generation);
            if (warning) addWarning(warning);
        });
    }

    /** @param {string} fragment */
    async #readLink(fragment) {
        const { tasks } = this.#session;
        const { puzzle, cells, name, generation } = readFragment(fragment);
        return {
            ...(await tasks.call('readLink', puzzle, cells, name)),
            generation: generation && String(await tasks.call('count', generation)),
        };
    }

    /** @param {() => Promise<void>} work */
    #change(work) {
        document.querySelectorAll('dialog').forEach((dialog) => dialog.close());
        this.#player.pause();
        return this.#session.change(work);
    }

    /** Opens it, and says what has gone or changed. @param {Imported & {generation?: string | null}} imported @param {Origin} origin */
    async #accept({ snapshot, warning, steps, generation }, origin) {
        const session = this.#session;
        const isDrawn = session.history.current.origin === 'drawn';
        const { rule } = session.summary;
        await session.open(snapshot, origin, generation);
        if (steps) {
            const run = () => this.#player.go(() => steps);
            const text = `The input asks for generation ${formatNumber(steps)}.`;
            notify('info', text, { label: 'Jump there', run });
        } else if (isDrawn) {
            notify('info', 'Your drawing is kept: Undo brings it back.');
        }
        if (warning) addWarning(warning);
        if (rule !== session.summary.rule && rule !== 'B3/S23') {
            const keep = {
                label: `Keep ${rule.length < 30 ? rule : 'the old one'}`,
                run: () => session.change(() => session.setRule(rule)),
            };
            const text = `The rule has changed from ${rule} to ${session.summary.rule}.`;
            addWarning(text, session.layout ? undefined : keep);
        }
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
        if (fragment) this.open(() => this.#readLink(fragment), 'given');
        else this.#openFile(new Blob([text]), name);
    }

    /** @param {Blob} file @param {string} name */
    #openFile(file, name) {
        this.open(() =>
            this.#session.tasks.call('readFile', file, name, this.#session.snapshot.puzzle),
        );
    }
}
