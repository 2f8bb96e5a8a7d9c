/* What is open, and every way to change it. It knows nothing of the page's elements.
 *
 * Changes run one after another. Each is reported by an event:
 *   open    another pattern or puzzle is open
 *   edit    the snapshot has changed
 *   move    the cells shown have changed, for whatever reason
 *   busy    a slow change has begun, got further, or ended
 *   error   a change has failed; `failure` says why */
import { Cancelled, WorkerClient } from './client.js';
import { PopulationHistory } from './populations.js';

/** @import { Cell, Snapshot, Layout, Notes, Summary } from '../common/types.js' */
/** @import { Program } from './client.js' */
/** @typedef {{snapshot: Snapshot, documentId: symbol}} Version all edits of one pattern share its documentId */

const UNDO_DEPTH = 500;
const UNDO_BYTES = 2 ** 28;
const MAX_RESTARTS = 5; /* of a crashed simulation, which its own pattern may crash again */
const SLOW_MILLISECONDS = 400;

export class Session extends EventTarget {
    /** @type {Version[]} */
    #versions = [];
    #current = -1;
    #queue = Promise.resolve();
    #isCancelled = false;
    /** Since the last seek. */
    #restarts = 0;
    /** Whether the stroke that is being drawn brings cells to life; null before its first cell. */
    #drawsAlive = /** @type {boolean | null} */ (null);

    /** @type {Summary} */
    summary = {
        generation: 0n,
        population: 0n,
        rule: '',
        box: { x: 0n, y: 0n, width: 0n, height: 0n },
        grid: null,
    };
    /** @type {Notes} */
    notes = { name: '', author: '', comments: '', warning: '' };
    /** @type {Layout | null} */
    layout = null;
    firstGeneration = 0n;
    populations = new PopulationHistory();
    isBusy = false;
    /** How far a slow jump has got. @type {bigint | null} */
    reached = null;
    failure = '';

    /** @param {Program} program */
    constructor(program) {
        super();
        this.simulation = new WorkerClient(program);
        this.tasks = new WorkerClient(program);
        this.simulation.onCrash = (error) => {
            if (!this.isOpen || this.#restarts++ >= MAX_RESTARTS) return;
            this.change(async () => {
                await this.restore(0);
                throw error; /* to say why the first generation is back */
            });
        };
    }

    get #version() {
        return this.#versions[this.#current];
    }

    get isOpen() {
        return this.#current >= 0;
    }

    get snapshot() {
        return this.#version.snapshot;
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
     * Runs a change after those before it. A jump that is visibly slow is cancelled for it.
     * The methods below that return a promise are only for use within a change.
     * @param {() => Promise<unknown>} work
     * @returns {Promise<boolean>} whether it ran to its end
     */
    change(work) {
        if (this.isJumping) this.cancel();
        const done = this.#queue.then(async () => {
            const timer = setTimeout(() => this.#setBusy(true), SLOW_MILLISECONDS);
            this.#isCancelled = false;
            try {
                await work();
                return true;
            } catch (error) {
                this.failure = /** @type {Error} */ (error).message;
                if (!(error instanceof Cancelled)) this.#emit('error');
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

    /** Stops the change that is running. */
    cancel() {
        this.#isCancelled = true;
        this.tasks.cancel();
    }

    /** Opens another pattern or puzzle. @param {Snapshot} snapshot */
    async open(snapshot) {
        const isAnswer =
            this.isOpen && snapshot.puzzle !== null && snapshot.puzzle === this.snapshot.puzzle;
        await this.replace(snapshot, isAnswer ? this.#version.documentId : Symbol());
    }

    /** Changes all the cells, as an edit. @param {Snapshot} snapshot @param {symbol} documentId */
    async replace(snapshot, documentId = this.#version.documentId) {
        const isNew = documentId !== this.#version?.documentId;
        await this.#load(snapshot);
        this.#record({ snapshot, documentId });
        this.#emit(...(isNew ? ['open'] : []), 'edit', 'move');
    }

    /** @param {-1 | 0 | 1} direction back to undo, and forward to redo */
    async restore(direction) {
        const version = this.#versions[this.#current + direction];
        if (!version) return;
        const isNew = version.documentId !== this.#version.documentId;
        await this.#load(version.snapshot);
        this.#current += direction;
        this.#emit(...(isNew ? ['open'] : []), 'edit', 'move');
    }

    /** If it is cancelled or fails, the generation that it got to is shown. @param {bigint} generation */
    async seek(generation) {
        const first = this.firstGeneration;
        if (generation < first)
            throw new Error(
                `this pattern starts at generation ${first}; expected that or a later one`,
            );
        this.#restarts = 0;
        try {
            await this.#advanceTo(generation);
        } finally {
            if (this.simulation.isRunning) await this.#showPresent(); /* unless it has crashed */
        }
    }

    /**
     * Draws a part of a stroke. A whole stroke is undone at once.
     * @param {Cell[]} cells
     * @param {{isFirst: boolean, isErasing: boolean}} stroke unless it erases, it flips its first cell
     */
    async draw(cells, { isFirst, isErasing }) {
        if (isFirst) this.#drawsAlive = null;
        if (cells.length === 0) return;
        if (this.layout && this.summary.generation > 0n) await this.seek(0n);
        const isBegun = this.#drawsAlive !== null;
        this.#drawsAlive ??= !isErasing && !(await this.simulation.call('isAlive', cells[0]));
        this.#recordEdit(await this.simulation.call('draw', cells, this.#drawsAlive), isBegun);
    }

    /** @param {string} rule */
    async setRule(rule) {
        this.#recordEdit(await this.simulation.call('setRule', rule), false);
    }

    /** @param {{cells: string, summary: Summary}} edited @param {boolean} extendsLast edit */
    #recordEdit({ cells, summary }, extendsLast) {
        const snapshot = { puzzle: this.snapshot.puzzle, cells };
        this.#startFrom(summary);
        if (extendsLast) this.#version.snapshot = snapshot;
        else this.#record({ snapshot, documentId: this.#version.documentId });
        this.#emit('edit', 'move');
    }

    /** @param {bigint} generation */
    async #advanceTo(generation) {
        let slice = await this.simulation.call('startSeek', generation);
        for (; !slice.isDone; slice = await this.simulation.call('continueSeek')) {
            this.populations.add(slice.samples);
            if (this.#isCancelled) throw new Cancelled();
            this.reached = slice.samples[slice.samples.length - 1].generation;
            this.#emit('busy');
        }
        this.populations.add(slice.samples);
    }

    async #showPresent() {
        this.summary = await this.simulation.call('summarize');
        this.populations.endAt(this.summary);
        this.#emit('move');
    }

    /** @param {Snapshot} snapshot */
    async #load(snapshot) {
        const { summary, notes, layout } = await this.simulation.call('load', snapshot);
        this.notes = notes;
        this.layout = layout;
        this.#startFrom(summary);
    }

    /** @param {Summary} summary */
    #startFrom(summary) {
        this.summary = summary;
        this.firstGeneration = summary.generation;
        this.populations = new PopulationHistory();
        this.populations.endAt(summary);
    }

    /** @param {Version} version */
    #record(version) {
        const versions = [...this.#versions.slice(0, this.#current + 1), version].slice(
            -UNDO_DEPTH,
        );
        let bytes = versions.reduce((sum, { snapshot }) => sum + snapshot.cells.length, 0);
        while (bytes > UNDO_BYTES && versions.length > 2)
            bytes -= versions.splice(0, 1)[0].snapshot.cells.length;
        this.#versions = versions;
        this.#current = this.#versions.length - 1;
    }

    /** @param {boolean} isBusy */
    #setBusy(isBusy) {
        this.isBusy = isBusy;
        this.#emit('busy');
    }

    /** @param {string[]} names */
    #emit(...names) {
        for (const name of names) this.dispatchEvent(new Event(name));
    }
}
