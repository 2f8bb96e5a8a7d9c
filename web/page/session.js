/* What is open, and every way to change it. It knows nothing of the page's elements.
 *
 * Changes run one after another. Each is reported by an event:
 *   open    another pattern or puzzle is open
 *   opened  it has reached the generation at which it is to be shown
 *   edit    the snapshot has changed
 *   move    the cells shown have changed, for whatever reason
 *   busy    a slow change has begun, got further, or ended
 *   error   a change has failed; `failure` says why */
import { Cancelled, WorkerClient } from './client.js';
import { PopulationHistory } from './populations.js';
import { UndoHistory } from './undo.js';

/** @import { Cell, Snapshot, Layout, Notes, Summary } from '../common/types.js' */
/** @import { Program } from './client.js' */
/** @import { Origin, Version } from './undo.js' */

const MAX_RESTARTS = 5; /* of a crashed simulation, which its own pattern may crash again */
const SLOW_MILLISECONDS = 400;

export class Session extends EventTarget {
    #queue = Promise.resolve();
    /** The changes that have yet to start. */
    #waiting = 0;
    #isCancelled = false;
    /** Since the last seek. */
    #restarts = 0;
    /** What the stroke that is being drawn gives its cells; null before the first of them. */
    #strokeState = /** @type {number | null} */ (null);

    penState = 1;
    history = new UndoHistory();
    isOpen = false;
    /** @type {Summary} */
    summary = {
        generation: 0n,
        population: 0n,
        rule: '',
        states: 2,
        box: { x: 0n, y: 0n, width: 0n, height: 0n },
        grid: null,
    };
    /** @type {Notes} */
    notes = { name: '', author: '', comments: '', warning: '', ruleFile: '' };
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
                await this.#show({ ...this.history.current, generation: null }, () => {});
                throw error; /* to say why the first generation is back */
            });
        };
    }

    get snapshot() {
        return this.history.current.snapshot;
    }

    /** The current version, at the generation that is shown. @returns {Version} */
    get present() {
        const { generation } = this.summary;
        const isLater = generation > this.firstGeneration;
        return { ...this.history.current, generation: isLater ? String(generation) : null };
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
        this.#waiting++;
        const done = this.#queue.then(async () => {
            const timer = setTimeout(() => this.#setBusy(true), SLOW_MILLISECONDS);
            this.#waiting--;
            this.#isCancelled = false;
            try {
                await work();
                return true;
            } catch (error) {
                this.#report(error);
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

    /** Waits for the changes before it, but runs beside a slow jump. @param {() => Promise<unknown>} work */
    look(work) {
        const isJumping = this.isBusy && this.reached !== null;
        return isJumping ? work().catch((error) => this.#report(error)) : this.change(work);
    }

    /** Stops the change that is running. */
    cancel() {
        this.#isCancelled = true;
        this.tasks.cancel();
    }

    /** Opens another pattern or puzzle. @param {Snapshot} snapshot @param {Origin} origin @param {string | null} generation */
    open(snapshot, origin, generation = null) {
        const { history } = this;
        const isAnswer =
            snapshot.puzzle !== null && snapshot.puzzle === history.current?.snapshot.puzzle;
        const documentId = isAnswer ? history.current.documentId : history.newDocumentId();
        const version = { snapshot, documentId, generation, origin };
        return this.#show(version, () => history.add(version));
    }

    /** Changes all the cells, as an edit. @param {Snapshot} snapshot */
    replace(snapshot) {
        /** @type {Version} */
        const version = { ...this.history.current, snapshot, generation: null, origin: 'given' };
        return this.#show(version, () => this.history.add(version));
    }

    /** @param {-1 | 0 | 1} direction back to undo, forward to redo, or 0 after a reload */
    async restore(direction) {
        const version = this.history.neighbour(direction);
        if (version) await this.#show(version, () => (this.history.index += direction));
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
        if (isFirst) this.#strokeState = null;
        if (cells.length === 0) return;
        const isBegun = this.#strokeState !== null;
        if (!isBegun) this.#leave();
        if (this.layout && this.summary.generation > 0n) await this.seek(0n);
        this.#strokeState ??=
            isErasing || (await this.simulation.call('stateAt', cells[0])) === this.penState
                ? 0
                : this.penState;
        this.#recordEdit(await this.simulation.call('draw', cells, this.#strokeState), isBegun);
    }

    /** @param {string} rule */
    async setRule(rule) {
        this.#leave();
        this.#recordEdit(await this.simulation.call('setRule', rule), false);
    }

    /** Notes the generation to which undo will return. */
    #leave() {
        if (this.isOpen) this.history.current.generation = this.present.generation;
    }

    /** @param {Version} version @param {() => unknown} makeCurrent once it has loaded */
    async #show(version, makeCurrent) {
        const { snapshot, documentId, generation } = version;
        const isNew = !this.isOpen || documentId !== this.history.current.documentId;
        this.#leave();
        const { summary, notes, layout } = await this.simulation.call('load', snapshot);
        Object.assign(this, { notes, layout, isOpen: true });
        this.#startFrom(summary);
        makeCurrent();
        this.#emit(...(isNew ? ['open'] : []), 'edit', 'move');
        if (generation === null) return;
        await this.seek(BigInt(generation));
        if (isNew) this.#emit('opened');
    }

    /** @param {{cells: string, summary: Summary}} edited @param {boolean} extendsLast edit */
    #recordEdit({ cells, summary }, extendsLast) {
        const { current } = this.history;
        const snapshot = { ...current.snapshot, cells };
        this.#startFrom(summary);
        if (extendsLast) current.snapshot = snapshot;
        else this.history.add({ ...current, snapshot, generation: null, origin: 'drawn' });
        this.#emit('edit', 'move');
    }

    /** @param {bigint} generation */
    async #advanceTo(generation) {
        let slice = await this.simulation.call('startSeek', generation);
        for (; !slice.isDone; slice = await this.simulation.call('continueSeek')) {
            this.populations.add(slice.samples);
            if (this.#isCancelled || (this.isBusy && this.#waiting > 0)) throw new Cancelled();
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

    /** @param {Summary} summary */
    #startFrom(summary) {
        this.summary = summary;
        this.firstGeneration = summary.generation;
        this.populations = new PopulationHistory();
        this.populations.endAt(summary);
    }

    /** @param {unknown} error */
    #report(error) {
        this.failure = /** @type {Error} */ (error).message;
        if (!(error instanceof Cancelled)) this.#emit('error');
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
