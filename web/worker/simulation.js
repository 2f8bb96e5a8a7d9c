/* The calls on the universe that is shown. None of them computes for long, so the view stays live. */
import { boxHas } from '../common/boxes.js';
import { Pattern, Puzzle, Universe } from './handles.js';

/** @import { Cell, Frame, Sample, Snapshot, Viewport } from '../common/types.js' */

/** A seek runs for so long at a time. In between, the page can fetch a frame, or give it up. */
const SLICE_MILLISECONDS = 100;

/** Stepping back starts from a multiple of this, and not each time from the first generation. */
const EARLIER_SPACING = 128n;

/** It lives on through playing, stepping and drawing, and with it its engine and caches. @type {Universe} */
let universe;
/** The first generation, and one from which to step back, which may be the same. @type {Pattern} */
let first, /** @type {Pattern} */ earlier;
/** The seek that was started last. @type {Iterator<Sample>} */
let seeking;
/** When its present slice ends. */
let deadline = 0;

export function heldObjects() {
    return [universe, first, earlier];
}

/** @param {Pattern} pattern */
function restart(pattern) {
    const fresh = new Universe(pattern);
    universe?.free();
    universe = fresh;
}

/** For the edits that a pattern takes and a universe does not. @param {(pattern: Pattern) => Pattern | void} edit */
function restartEdited(edit) {
    const pattern = universe.present.copy();
    restart(edit(pattern) ?? pattern);
}

/**
 * A new grid centres a pattern that has no position of its own, as `moore run -r` does, and also one
 * that would lie off it.
 * @param {Pattern} pattern @param {string} rule
 */
function changeRule(pattern, rule) {
    const { box, grid: before } = pattern.summary;
    const { grid, rule: name } = Pattern.empty(rule, pattern.notes().ruleFile).summary;
    const corner = { x: box.x + box.width - 1n, y: box.y + box.height - 1n };
    const hasPosition = before || box.x || box.y;
    if (grid && !(hasPosition && boxHas(grid, box) && boxHas(grid, corner))) {
        pattern.setRule(name.split(':')[0]); /* so that the old grid does not hem it in */
        pattern.move(-(box.width / 2n) - box.x, -(box.height / 2n) - box.y);
    }
    pattern.setRule(rule);
    /* Only reading gives a pattern room for marks. */
    return pattern.summary.rule === name ? pattern : Pattern.read(pattern.write('mc'), rule);
}

/** An edit makes the generation shown the first. */
function finishEdit() {
    first = earlier = universe.present.copy();
    return { cells: first.write('mc'), summary: first.summary };
}

/**
 * The chart needs up to 64 samples from the first generation to this one. They are a power of two
 * apart, which costs HashLife least. Each still costs as much as one long step, so a far jump has
 * fewer.
 * @param {bigint} generation
 */
function sampleInterval(generation) {
    const bits = (generation - first.summary.generation).toString(2).length;
    return 1n << BigInt(Math.max(0, bits - (bits <= 32 ? 6 : bits <= 256 ? 3 : 0)));
}

/** Yields each sample, and one wherever a slice ends. @param {bigint} generation */
function* advanceTo(generation) {
    let left = generation - universe.sample().generation;
    const interval = sampleInterval(generation);
    while (left > 0n) {
        const milliseconds = Math.max(1, deadline - performance.now());
        universe.advance(left % interval || interval, milliseconds / 1000);
        const sample = universe.sample();
        left = generation - sample.generation;
        yield sample;
    }
}

/** @param {bigint} generation */
function* seek(generation) {
    if (generation < universe.sample().generation) {
        if (generation < earlier.summary.generation) earlier = first;
        restart(earlier);
        const multiple = generation - (generation % EARLIER_SPACING);
        if (multiple > earlier.summary.generation) {
            yield* advanceTo(multiple);
            earlier = universe.present.copy();
        }
    }
    yield* advanceTo(generation);
}

/** The part of a span of tiles that holds any of a span of cells. @param {bigint[]} spans */
function overlap(...spans) {
    const [tile, tiles, cell, cells, level] = spans;
    const [low, high] = [cell >> level, ((cell + cells - 1n) >> level) + 1n];
    const start = low > tile ? low : tile;
    const end = high < tile + tiles ? high : tile + tiles;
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
        first = earlier = pattern;
        return { summary: pattern.summary, notes: pattern.notes(), layout };
    },

    /** @param {Viewport} view @returns {Frame} */
    frame(view) {
        const { summary } = universe.present;
        const { box } = summary;
        const [x, width] = overlap(view.x, view.width, box.x, box.width, BigInt(view.level));
        const [y, height] = overlap(view.y, view.height, box.y, box.height, BigInt(view.level));
        const viewport = { x, y, width, height, level: view.level };
        const densities = width && height ? universe.present.densities(viewport) : new Uint8Array();
        return { summary, viewport, densities, colours: universe.present.colours(view.level) };
    },

    /** Starts going to a generation, and runs the first slice. @param {bigint} generation */
    startSeek(generation) {
        seeking = seek(generation);
        return simulation.continueSeek();
    },

    /** @returns {{samples: Sample[], isDone: boolean}} */
    continueSeek() {
        const samples = [];
        deadline = performance.now() + SLICE_MILLISECONDS;
        do {
            const { done, value } = seeking.next();
            if (done) return { samples, isDone: true };
            samples.push(value);
        } while (performance.now() < deadline);
        return { samples, isDone: false };
    },

    firstRuns() {
        return first.runs();
    },

    summarize() {
        return universe.present.summary;
    },

    /** @param {Cell} cell */
    stateAt(cell) {
        return universe.present.stateAt(cell);
    },

    /** @param {Cell[]} cells @param {number} state */
    draw(cells, state) {
        if (cells.every(({ x, y }) => x === BigInt.asIntN(64, x) && y === BigInt.asIntN(64, y)))
            universe.setCells(cells, state);
        else restartEdited((pattern) => cells.forEach((cell) => pattern.setCell(cell, state)));
        return finishEdit();
    },

    /** @param {string} rule */
    setRule(rule) {
        restartEdited((pattern) => changeRule(pattern, rule));
        return finishEdit();
    },

    writePresent() {
        return universe.present.copy().write('mc');
    },
};
