/* What is on the board, and every way to change it. It knows nothing of the page's elements.
 *
 * Changes run one after another. Each is announced by an event:
 *   open    another pattern or puzzle is on the board
 *   edit    the entry has changed
 *   move    the cells on show have changed, for whatever reason
 *   busy    a slow change has begun, got further, or ended
 *   error   a change has failed; `failure` says why */
import { Cancelled, Remote } from './remote.js';
import { Trace } from './trace.js';

/** @import { Cell, Entry, Layout, Notes, Slot, Summary } from '../common/types.js' */
/** @import { Program } from './remote.js' */
/** @typedef {{entry: Entry, opening: symbol}} Version all edits of one pattern share its opening */

const UNDO_DEPTH = 500;
const UNDO_BYTES = 2 ** 28;
const MAX_REVIVALS = 5; /* of a crashed board, which its own pattern may crash again */
const SLOW_MILLISECONDS = 400;

/** Stepping back starts from a multiple of this, and not each time from the first generation. */
const WAYPOINT_SPACING = 128n;

export class Session extends EventTarget {
    /** @type {Version[]} */
    #versions = [];
    #current = -1;
    #queue = Promise.resolve();
    /** Whether the stroke that is being drawn brings cells to life; null before its first cell. */
    #ink = /** @type {boolean | null} */ (null);

    /** @type {Summary} */
    summary = {
        generation: 0n,
        population: 0n,
        rule: '',
        box: { x: 0n, y: 0n, width: 0n, height: 0n },
    };
    /** @type {Notes} */
    notes = { name: '', author: '', comments: '', warning: '' };
    /** @type {Layout | null} */
    layout = null;
    firstGeneration = 0n;
    trace = new Trace();
    isBusy = false;
    /** How far a slow jump has got. @type {bigint | null} */
    reached = null;
    failure = '';

    /** @param {Program} program */
    constructor(program) {
        super();
        this.board = new Remote(program);
        this.errand = new Remote(program);
        this.errand.onProgress = (generation) => {
            this.reached = generation;
            this.#announce('busy');
        };
        let revivals = 0;
        this.board.onCrash = () => {
            if (this.isOpen && revivals++ < MAX_REVIVALS) this.change(() => this.revisit(0));
        };
    }

    get #version() {
        return this.#versions[this.#current];
    }

    get isOpen() {
        return this.#current >= 0;
    }

    get entry() {
        return this.#version.entry;
    }

    get isJumping() {
        return this.isBusy && this.reached !== null;
    }

    get canUndo() {
        return this.#current > 0;
    }

    get canRedo() {
        return this.#current < this.#versions.length - 1;
    }

    /** @param {string} names @param {() => void} listener */
    on(names, listener) {
        for (const name of names.split(' ')) this.addEventListener(name, listener);
    }

    /**
     * Runs a change after those before it. A jump that is visibly slow gives way to it.
     * The methods below that return a promise are only for use within a change.
     * @param {() => Promise<unknown>} work
     * @returns {Promise<boolean>} whether it ran to its end
     */
    change(work) {
        if (this.isJumping) this.cancel();
        const done = this.#queue.then(async () => {
            const timer = setTimeout(() => this.#setBusy(true), SLOW_MILLISECONDS);
            try {
                await work();
                return true;
            } catch (error) {
                this.failure = /** @type {Error} */ (error).message;
                if (!(error instanceof Cancelled)) this.#announce('error');
                return false;
            } finally {
                clearTimeout(timer);
                this.reached = null;
                if (this.isBusy) this.#setBusy(false);
            }
        });
        this.#queue = done.then(() => {});
        return done;
    }

    cancel() {
        this.errand.cancel();
    }

    /** Puts up another pattern or puzzle. @param {Entry} entry */
    async open(entry) {
        const isAnswer = this.isOpen && entry.puzzle !== null && entry.puzzle === this.entry.puzzle;
        await this.replace(entry, isAnswer ? this.#version.opening : Symbol());
    }

    /** Changes all the cells, as an edit. @param {Entry} entry @param {symbol} opening */
    async replace(entry, opening = this.#version.opening) {
        const isNew = opening !== this.#version?.opening;
        await this.#load(entry);
        this.#record({ entry, opening });
        this.#announce(...(isNew ? ['open'] : []), 'edit', 'move');
    }

    /** @param {-1 | 0 | 1} direction back to undo, and forward to redo */
    async revisit(direction) {
        const version = this.#versions[this.#current + direction];
        if (!version) return;
        const isNew = version.opening !== this.#version.opening;
        await this.#load(version.entry);
        this.#current += direction;
        this.#announce(...(isNew ? ['open'] : []), 'edit', 'move');
    }

    /** @param {bigint} generation */
    async seek(generation) {
        const first = this.firstGeneration;
        if (generation < first)
            throw new Error(
                `this pattern starts at generation ${first}; expected that or a later one`,
            );
        const waypoint = generation - (generation % WAYPOINT_SPACING);
        if (generation < this.summary.generation && waypoint > first)
            await this.#reach('waypoint', waypoint);
        await this.#reach('now', generation);
        this.summary = await this.board.call('summarize');
        this.trace.endAt(this.summary);
        this.#announce('move');
    }

    /**
     * Draws a part of a stroke. A whole stroke is undone at once.
     * @param {Cell[]} cells
     * @param {{isFirst: boolean, isErasing: boolean}} stroke unless it erases, it flips its first cell
     */
    async draw(cells, { isFirst, isErasing }) {
        if (isFirst) this.#ink = null;
        if (cells.length === 0) return;
        if (this.layout && this.summary.generation > 0n) await this.seek(0n);
        const isBegun = this.#ink !== null;
        this.#ink ??= !isErasing && !(await this.board.call('isAlive', cells[0]));
        await this.board.call('paint', cells, this.#ink);
        await this.#keepEdit(isBegun);
    }

    /** @param {string} rule */
    async setRule(rule) {
        await this.board.call('setRule', rule);
        await this.#keepEdit(false);
    }

    /** @param {boolean} isAmendment to the last edit */
    async #keepEdit(isAmendment) {
        const entry = { puzzle: this.entry.puzzle, cells: await this.board.call('write', 'mc') };
        this.#startFrom(await this.board.call('summarize'));
        if (isAmendment) this.#version.entry = entry;
        else this.#record({ entry, opening: this.#version.opening });
        this.#announce('edit', 'move');
    }

    /** @param {Slot} slot @param {bigint} generation */
    async #reach(slot, generation) {
        const { samples, unfinished } = await this.board.call('reach', slot, generation);
        if (unfinished !== null) {
            this.reached = samples.at(-1)?.generation ?? this.summary.generation;
            const rest = await this.errand.call('advance', unfinished, generation);
            await this.board.call('put', slot, rest.cells);
            samples.push(...rest.samples);
        }
        this.trace.add(samples);
    }

    /** @param {Entry} entry */
    async #load(entry) {
        const { summary, notes, layout } = await this.board.call('load', entry);
        this.notes = notes;
        this.layout = layout;
        this.#startFrom(summary);
    }

    /** @param {Summary} summary */
    #startFrom(summary) {
        this.summary = summary;
        this.firstGeneration = summary.generation;
        this.trace = new Trace();
        this.trace.endAt(summary);
    }

    /** @param {Version} version */
    #record(version) {
        const versions = [...this.#versions.slice(0, this.#current + 1), version].slice(
            -UNDO_DEPTH,
        );
        let bytes = versions.reduce((sum, { entry }) => sum + entry.cells.length, 0);
        while (bytes > UNDO_BYTES && versions.length > 2)
            bytes -= versions.splice(0, 1)[0].entry.cells.length;
        this.#versions = versions;
        this.#current = this.#versions.length - 1;
    }

    /** @param {boolean} isBusy */
    #setBusy(isBusy) {
        this.isBusy = isBusy;
        this.#announce('busy');
    }

    /** @param {string[]} names */
    #announce(...names) {
        for (const name of names) this.dispatchEvent(new Event(name));
    }
}
