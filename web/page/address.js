/* The address bar, the Back button and reloading.
 *
 * The address is a link to what is shown. Each pattern that is opened gets an entry in the browser's
 * history, and so does the first change to the starting board, for which the bare address stands.
 * A link holds no undo history, and lags behind play, so the tab's storage keeps those for a reload. */
import { makeFragment, TOO_LARGE } from './link.js';
import { addWarning, notify } from './notice.js';
import { recall, remember } from './storage.js';
import { UndoHistory } from './undo.js';

/** @import { Importer } from './importer.js' */
/** @import { Player } from './player.js' */
/** @import { Session } from './session.js' */
/** @import { Version } from './undo.js' */

/** Browsers refuse a page that rewrites its address too often. */
const WRITE_MILLISECONDS = 350;

/** Browsers store about twice this. */
const STORED_BYTES = 2e6;

export class Address {
    #session;
    #importer;
    #start;
    #storageKey;
    /** What the address stands for; null while the page is still opening it. @type {Version | null} */
    #written = null;
    /** The last state of each document that has yet to be written. @type {Version[]} */
    #due = [];
    #isWriting = false;

    /** @param {Session} session @param {Importer} importer @param {Player} player @param {string} start the fragment that the page was written with */
    constructor(session, importer, player, start) {
        this.#session = session;
        this.#importer = importer;
        this.#start = start;
        /* gzip ends with a checksum, which tells this page from an earlier one of the same name. */
        this.#storageKey = `tab ${location.pathname} ${start.slice(-12)}`;
        session.on('move', () => player.isPlaying || this.#schedule());
        player.onPause = () => this.#schedule();
        addEventListener('hashchange', () => this.#follow());
        document.addEventListener('visibilitychange', () => document.hidden && this.#store());
        addEventListener('pagehide', () => this.#store());
    }

    /** Opens what was shown before a reload, or the link, or failing that the starting board. */
    async openFirst() {
        const session = this.#session;
        const stored = this.#recall();
        if (stored) session.history = new UndoHistory(stored.versions, stored.index);
        if (stored?.hash === location.hash && (await session.change(() => session.restore(0)))) {
            this.#written = stored.isWritten
                ? session.present
                : { ...session.present, generation: '' };
            return this.#schedule();
        }
        await this.#follow();
        if (session.isOpen) return;
        const { failure } = session;
        await this.#follow(this.#start);
        notify('error', failure);
    }

    async #follow(fragment = location.hash.slice(1) || this.#start) {
        this.#written = null;
        this.#due = [];
        await this.#importer.openAddress(fragment);
        if (this.#session.isOpen) this.#written = this.#session.present;
    }

    #schedule() {
        if (!this.#written) return;
        const { present } = this.#session;
        if (this.#due.at(-1)?.documentId === present.documentId) this.#due.pop();
        this.#due.push(present);
        if (!this.#isWriting) this.#writeDue();
    }

    async #writeDue() {
        this.#isWriting = true;
        for (let version; (version = this.#due.shift());) {
            await this.#write(version);
            await new Promise((resolve) => setTimeout(resolve, WRITE_MILLISECONDS));
        }
        this.#isWriting = false;
    }

    /** @param {Version} version */
    async #write(version) {
        const before = this.#written;
        if (!before || isSame(version, before)) return;
        const fragment = await makeFragment(version);
        if (this.#written !== before) return; /* the user has gone to another address */
        this.#written = version;
        const isNewEntry = !location.hash || version.documentId !== before.documentId;
        history[isNewEntry ? 'pushState' : 'replaceState'](null, '', `#${fragment ?? TOO_LARGE}`);
        if (!fragment && version.snapshot !== before.snapshot)
            addWarning('This pattern is too large for a link. Copy RLE to keep it.');
    }

    #store() {
        const session = this.#session;
        if (!this.#written) return;
        const { present } = session;
        session.history.current.generation = present.generation;
        remember('sessionStorage', this.#storageKey, {
            ...session.history.within(STORED_BYTES, 1),
            hash: location.hash,
            isWritten: isSame(present, this.#written),
        });
    }

    #recall() {
        const [entry] = /** @type {PerformanceNavigationTiming[]} */ (
            performance.getEntriesByType('navigation')
        );
        return entry.type === 'navigate' ? null : recall('sessionStorage', this.#storageKey);
    }
}

/** @param {Version} one @param {Version} other */
function isSame(one, other) {
    return one.snapshot === other.snapshot && one.generation === other.generation;
}
