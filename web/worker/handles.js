/* The library's patterns, universes and puzzles as objects. */
import { concatenate, decode, encode } from '../common/bytes.js';
import { call, callForTexts } from './library.js';

/** @import { Box, Cell, Notes, Viewport, Ruling, Run, Sample, Summary } from '../common/types.js' */

/** Each object that owns its handle, with the function that frees that. @type {Map<Handle, string>} */
const owners = new Map();

/** @param {unknown[]} kept */
export function freeAllExcept(kept) {
    for (const owner of owners.keys()) if (!kept.includes(owner)) owner.free();
}

class Handle {
    /** @param {number} handle @param {string | null} destructor null if it is only borrowed */
    constructor(handle, destructor) {
        this.handle = handle;
        if (destructor) owners.set(this, destructor);
    }

    free() {
        const destructor = owners.get(this);
        if (destructor) call(destructor, [this.handle]);
        owners.delete(this);
    }
}

/** @param {string} reader @param {string | Uint8Array} content @param {string} [rule] */
function read(reader, content, rule) {
    const bytes = typeof content === 'string' ? encode(content) : content;
    return call(reader, [bytes, bytes.length, rule ?? 0]).handle;
}

/** @param {Uint8Array} bytes */
export function readPatternOrPuzzle(bytes) {
    const { handle, parts } = call('pattern_or_puzzle_read', [bytes, bytes.length]);
    return handle ? new Pattern(handle) : Puzzle.read(concatenate(parts));
}

/** @param {Uint8Array} bytes of pattern_grid @returns {Box} */
function gridFrom(bytes) {
    const [x, y, width, height] = new BigInt64Array(bytes.buffer);
    const far = 1n << 4000n; /* beyond every cell, for a side with no bound */
    return {
        x: width ? x : -far,
        y: height ? y : -far,
        width: width || 2n * far,
        height: height || 2n * far,
    };
}

export class Pattern extends Handle {
    /** @type {Summary | null} */
    #summary = null;

    /** @param {number} handle */
    constructor(handle, isBorrowed = false) {
        super(handle, isBorrowed ? null : 'pattern_free');
    }

    /** @param {string} rule @param {string} ruleFile which may define it @param {string} name */
    static empty(rule, ruleFile = '', name = '') {
        return Pattern.read(`${name && `#N ${name}\n`}x = 0, y = 0\n!\n${ruleFile}`, rule);
    }

    /** @param {string | Uint8Array} content @param {string} [rule] in place of its own */
    static read(content, rule) {
        return new Pattern(read('pattern_read', content, rule));
    }

    /** @param {Uint8Array} content */
    static readAnswer(content) {
        return new Pattern(read('answer_read', content));
    }

    /** @param {string} name */
    static builtin(name) {
        return new Pattern(call('pattern_builtin', [name]).handle);
    }

    copy() {
        return new Pattern(call('pattern_copy', [this.handle]).handle);
    }

    /** @returns {Summary} */
    get summary() {
        if (this.#summary) return this.#summary;
        const [rule, ...numbers] = callForTexts('pattern_summarize', [this.handle]);
        const [generation, population, x, y, width, height, states] = numbers.map(BigInt);
        const grid = call('pattern_grid', [this.handle]).parts.map(gridFrom).at(0) ?? null;
        const box = { x, y, width, height };
        return (this.#summary = {
            rule,
            states: Number(states),
            generation,
            population,
            box,
            grid,
        });
    }

    /** The steps that came with the judge's format. */
    get steps() {
        return callForTexts('pattern_steps', [this.handle]).map(BigInt).at(0) ?? null;
    }

    /** @returns {Notes} */
    notes() {
        const [name, author, comments, warning, ruleFile] = callForTexts('pattern_notes', [
            this.handle,
        ]);
        return { name, author, comments, warning, ruleFile };
    }

    /** @returns {Run[]} */
    runs() {
        return call('pattern_runs', [this.handle]).parts.map((part) => {
            const [x, y, length] = new Float64Array(part.buffer);
            return { x, y, length };
        });
    }

    /** @param {'rle' | 'mc'} format */
    write(format) {
        const { parts } = call('pattern_write', [this.handle, Number(format === 'mc')]);
        return decode(concatenate(parts));
    }

    /** @param {Viewport} viewport */
    densities({ x, y, width, height, level }) {
        const corner = [x << BigInt(level), y << BigInt(level)];
        const size = [Number(width), Number(height)];
        return call('pattern_rasterize', [this.handle, ...corner, level, ...size]).parts[0];
    }

    /** The rule's own for each density, or null. @param {number} level */
    colours(level) {
        const [bytes] = call('pattern_colours', [this.handle, level]).parts;
        return bytes ? new Uint32Array(bytes.buffer) : null;
    }

    /** The states fade in equal steps. @param {Cell} cell */
    stateAt(cell) {
        const [density] = this.densities({ ...cell, width: 1n, height: 1n, level: 0 });
        const { states } = this.summary;
        return density && states - Math.ceil((density * (states - 1)) / 255);
    }

    /** @param {Cell} cell @param {number} state */
    setCell({ x, y }, state) {
        this.#summary = null;
        call('pattern_set_cell', [this.handle, x, y, state]);
    }

    /** @param {number[]} window x, y, width and height @param {Uint8Array} states row after row */
    setCells(window, states) {
        this.#summary = null;
        call('pattern_set_cells', [this.handle, ...window, states]);
    }

    /** @param {bigint} dx @param {bigint} dy */
    move(dx, dy) {
        this.#summary = null;
        call('pattern_move', [this.handle, dx, dy]);
    }

    /** @param {string} rule */
    setRule(rule) {
        this.#summary = null;
        call('pattern_set_rule', [this.handle, rule]);
    }
}

export class Universe extends Handle {
    /** @type {Pattern | null} */
    #present = null;

    /** @param {Pattern} start which is copied */
    constructor(start) {
        super(call('universe_new', [start.handle]).handle, 'universe_free');
    }

    /** For reading only, and only until the universe changes. */
    get present() {
        return (this.#present ??= new Pattern(
            call('universe_pattern', [this.handle]).handle,
            true,
        ));
    }

    /** Much cheaper than a summary, while the numbers fit in 64 bits. @returns {Sample} */
    sample() {
        const [bytes] = call('universe_sample', [this.handle]).parts;
        if (!bytes) return this.present.summary;
        const [generation, population] = new BigUint64Array(bytes.buffer);
        return { generation, population };
    }

    /** @param {bigint | string} count @param {number} seconds after which it stops short; 0 for never */
    advance(count, seconds) {
        this.#present = null;
        call('universe_advance', [this.handle, count, seconds]);
    }

    /** @param {Cell[]} cells whose coordinates fit in 64 bits @param {number} state */
    setCells(cells, state) {
        const points = new BigInt64Array(cells.flatMap(({ x, y }) => [x, y]));
        const states = new Uint8Array(cells.length).fill(state);
        this.#present = null;
        call('universe_set_points', [
            this.handle,
            new Uint8Array(points.buffer),
            states,
            cells.length,
        ]);
    }
}

/** @param {Uint8Array} points each a moore_point @param {Uint8Array} marks each a moore_mark */
function markedCells(points, marks) {
    const coordinates = new BigInt64Array(points.buffer);
    /** @type {Cell[][]} */
    const byMark = [[], [], []];
    marks.forEach((mark, i) =>
        byMark[mark].push({ x: coordinates[2 * i], y: coordinates[2 * i + 1] }),
    );
    return { extra: byMark[1], missing: byMark[2] };
}

export class Puzzle extends Handle {
    /** @param {number} handle */
    constructor(handle) {
        super(handle, 'puzzle_free');
    }

    /** @param {string | Uint8Array} content */
    static read(content) {
        return new Puzzle(read('puzzle_read', content));
    }

    /** @param {string} name */
    static builtin(name) {
        return new Puzzle(call('puzzle_builtin', [name]).handle);
    }

    write() {
        return decode(concatenate(call('puzzle_write', [this.handle]).parts));
    }

    /** @param {'red' | 'alive' | 'goal' | 'either'} part */
    cells(part) {
        const number = ['red', 'alive', 'goal', 'either'].indexOf(part);
        return new Pattern(call('puzzle_cells', [this.handle, number]).handle);
    }

    /** @param {Pattern} pattern @param {number} maxGenerations 0 for the default @returns {Ruling} */
    verify(pattern, maxGenerations) {
        const { parts } = call('puzzle_verify', [this.handle, pattern.handle, maxGenerations]);
        const texts = parts.slice(0, -2).map(decode);
        const [verdict, reason, , , answer, warning] = texts;
        const [population, generation, nearestGeneration] = [2, 3, 6].map((i) => BigInt(texts[i]));
        const [points, marks] = parts.slice(-2);
        const nearest = nearestGeneration
            ? { generation: nearestGeneration, ...markedCells(points, marks) }
            : null;
        return { verdict, reason, population, generation, answer, warning, nearest };
    }
}
