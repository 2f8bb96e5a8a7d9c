/* The calls that hold the pattern shown. None of them computes for long, so the view stays live. */
import { Pattern, Puzzle } from './handles.js';
import { Failure, TIMED_OUT } from './library.js';

/** @import { Cell, Snapshot, Frame, Viewport, Sample, Slot } from '../common/types.js' */

const PATIENCE_SECONDS = 0.25;

/**
 * The first generation, the one shown, and one not far before it from which to step back. They
 * may be one object, so a pattern is copied before it is advanced.
 * @type {Record<'start' | Slot, Pattern>}
 */
let slots;

export function heldPatterns() {
    return Object.values(slots ?? {});
}

/** @param {Pattern} pattern */
function restart(pattern) {
    slots = { start: pattern, now: pattern, waypoint: pattern };
}

/** The part of a span of tiles that holds any of a span of cells. @param {bigint[]} spans */
function overlap(...spans) {
    const [first, count, cell, cells, level] = spans;
    const [low, high] = [cell >> level, ((cell + cells - 1n) >> level) + 1n];
    const start = low > first ? low : first;
    const end = high < first + count ? high : first + count;
    return [start, cells && end > start ? end - start : 0n];
}

export const simulation = {
    /** @param {Snapshot} snapshot */
    load(snapshot) {
        const pattern = Pattern.read(snapshot.cells);
        const puzzle = snapshot.puzzle === null ? null : Puzzle.read(snapshot.puzzle);
        const layout = puzzle && {
            red: puzzle.cells('red').runs(),
            goal: puzzle.cells('goal').runs(),
            either: puzzle.cells('either').runs(),
        };
        restart(pattern);
        return { summary: pattern.summary, notes: pattern.notes(), layout };
    },

    /** @param {Viewport} view @returns {Frame} */
    look(view) {
        const { summary } = slots.now;
        const { box } = summary;
        const [x, width] = overlap(view.x, view.width, box.x, box.width, BigInt(view.level));
        const [y, height] = overlap(view.y, view.height, box.y, box.height, BigInt(view.level));
        const viewport = { x, y, width, height, level: view.level };
        return {
            summary,
            viewport,
            densities: width && height ? slots.now.densities(viewport) : new Uint8Array(),
        };
    },

    /**
     * Fills a slot with a generation, from the nearest one before it. If that takes long, the slot
     * stays as it is, and `unfinished` is a pattern from which a task can go on.
     * @param {Slot} slot @param {bigint} generation
     */
    reach(slot, generation) {
        /** @type {Sample[]} */
        const samples = [];
        const nearest = heldPatterns()
            .filter((held) => held.summary.generation <= generation)
            .reduce((a, b) => (a.summary.generation > b.summary.generation ? a : b));
        const pattern = nearest.summary.generation === generation ? nearest : nearest.copy();
        try {
            if (pattern !== nearest)
                pattern.advanceTo(generation, PATIENCE_SECONDS, (sample) => samples.push(sample));
        } catch (error) {
            if (!(error instanceof Failure && error.status === TIMED_OUT)) throw error;
            return { samples, unfinished: pattern.write('mc') };
        }
        slots[slot] = pattern;
        return { samples, unfinished: null };
    },

    /** @param {Slot} slot @param {string} cells */
    put(slot, cells) {
        slots[slot] = Pattern.read(cells);
    },

    firstRuns() {
        return slots.start.runs();
    },

    summarize() {
        return slots.now.summary;
    },

    /** @param {Cell} cell */
    isAlive(cell) {
        return slots.now.isAlive(cell);
    },

    /**
     * An edit makes the generation shown the first.
     * @param {Cell[]} cells @param {boolean} isAlive
     */
    paint(cells, isAlive) {
        restart(slots.now);
        for (const cell of cells) slots.now.setCell(cell, isAlive);
    },

    /** @param {string} rule */
    setRule(rule) {
        slots.now.setRule(rule);
        restart(slots.now);
    },

    /** @param {'rle' | 'mc'} format */
    write(format) {
        return slots.now.write(format);
    },
};
