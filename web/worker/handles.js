/* The library's patterns and puzzles as objects. */
import { concatenate, decode, encode } from '../common/bytes.js';
import { call, callForTexts } from './library.js';

/** @import { Cell, Notes, Viewport, Ruling, Run, Sample, Summary } from '../common/types.js' */

/** Up to this many generations are not worth sampling, which would slow down playing. */
const SHORT_STRIDE = 4n;

/** @type {Set<Pattern | Puzzle>} */
const allocated = new Set();

/** Frees every pattern and puzzle but these. @param {unknown[]} kept */
export function freeAllExcept(kept) {
    for (const object of allocated) {
        if (kept.includes(object)) continue;
        call(object instanceof Pattern ? 'pattern_free' : 'puzzle_free', [object.handle]);
        allocated.delete(object);
    }
}

/** @param {string} reader @param {string | Uint8Array} content */
function read(reader, content) {
    const bytes = typeof content === 'string' ? encode(content) : content;
    return call(reader, [bytes, bytes.length]).handle;
}

export class Pattern {
    /** @type {Summary | null} */
    #summary = null;

    /** @param {number} handle */
    constructor(handle) {
        this.handle = handle;
        allocated.add(this);
    }

    /** @param {string | Uint8Array} content */
    static read(content) {
        return new Pattern(read('pattern_read', content));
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
        const [generation, population, x, y, width, height] = numbers.map(BigInt);
        return (this.#summary = { rule, generation, population, box: { x, y, width, height } });
    }

    /** @returns {Notes} */
    notes() {
        const [name, author, comments, warning] = callForTexts('pattern_notes', [this.handle]);
        return { name, author, comments, warning };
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

    /** @param {Cell} cell */
    isAlive(cell) {
        return this.densities({ ...cell, width: 1n, height: 1n, level: 0 })[0] === 255;
    }

    /** @param {Cell} cell @param {boolean} isAlive */
    setCell({ x, y }, isAlive) {
        this.#summary = null;
        call('pattern_set_cell', [this.handle, x, y, Number(isAlive)]);
    }

    /** @param {string} rule */
    setRule(rule) {
        this.#summary = null;
        call('pattern_set_rule', [this.handle, rule]);
    }

    /**
     * @param {bigint | string} count
     * @param {{every?: bigint, seconds?: number, onSample?: (sample: Sample) => void}} options
     */
    advance(count, { every, seconds = 0, onSample } = {}) {
        this.#summary = null;
        call('pattern_advance', [this.handle, count, every ?? '', seconds], onSample);
    }

    /**
     * Goes on to a generation, with up to 64 samples on the way. They are a power of two apart,
     * which costs HashLife least. Each still costs as much as a leap, so a far jump has fewer.
     * @param {bigint} generation @param {number} seconds @param {(sample: Sample) => void} onSample
     */
    advanceTo(generation, seconds, onSample) {
        const count = generation - this.summary.generation;
        const bits = count.toString(2).length;
        const every = 1n << BigInt(Math.max(0, bits - (bits <= 32 ? 6 : bits <= 256 ? 3 : 0)));
        this.advance(count, count > SHORT_STRIDE ? { every, seconds, onSample } : { seconds });
    }
}

export class Puzzle {
    /** @param {number} handle */
    constructor(handle) {
        this.handle = handle;
        allocated.add(this);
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
        const texts = callForTexts('puzzle_verify', [this.handle, pattern.handle, maxGenerations]);
        const [verdict, reason, , , answer, warning] = texts;
        const [population, generation] = texts.slice(2, 4).map(BigInt);
        return { verdict, reason, population, generation, answer, warning };
    }
}
