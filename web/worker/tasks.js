/* The calls that may take any time. They keep nothing, so their worker can be ended to cancel them. */
import { Pattern, Puzzle, readPatternOrPuzzle, Universe } from './handles.js';
import { callForTexts, Failure } from './library.js';

/** @import { Builtins, Imported } from '../common/types.js' */

const SOUP_SIDE = 512;

/** @param {Pattern} pattern @returns {Imported} */
function asFreePattern(pattern) {
    return {
        snapshot: { puzzle: null, cells: pattern.write('mc') },
        warning: pattern.notes().warning,
    };
}

/** @param {Puzzle} puzzle @returns {Imported} */
function unanswered(puzzle) {
    const cells = puzzle.cells('alive').write('mc');
    return { snapshot: { puzzle: puzzle.write(), cells }, warning: '' };
}

/** Places a pattern in the red box, where the judge would. @param {Puzzle} puzzle @param {Pattern} pattern */
function asAnswer(puzzle, pattern) {
    let ruling;
    try {
        ruling = puzzle.verify(pattern, 1);
    } catch (error) {
        if (!(error instanceof Failure)) throw error;
        return { ...asFreePattern(pattern), refusal: error.message };
    }
    const red = puzzle.cells('red');
    const cells = ruling.answer
        .split('\n')
        .flatMap((row, y) =>
            [...row.matchAll(/X/g)].map(({ index }) => ({ x: BigInt(index), y: BigInt(y) })),
        )
        .filter((cell) => red.isAlive(cell));
    if (BigInt(cells.length) !== ruling.population)
        return { ...asFreePattern(pattern), refusal: ruling.reason };
    const scene = puzzle.cells('alive');
    for (const cell of cells) scene.setCell(cell, true);
    const snapshot = { puzzle: puzzle.write(), cells: scene.write('mc') };
    return { snapshot, warning: pattern.notes().warning || ruling.warning };
}

/**
 * Puts the name of the input before a failure, as the command does.
 * @param {string} name @param {() => Promise<Imported>} read
 */
async function withInputName(name, read) {
    try {
        return await read();
    } catch (error) {
        if (!(error instanceof Error) || error.name !== 'Error') throw error; /* a crash */
        throw new Error(`${name}${error instanceof Failure ? error.place : ''}: ${error.message}`);
    }
}

export const tasks = {
    /** @returns {Builtins} */
    builtins() {
        const names = callForTexts('puzzle_names', []);
        const puzzles = names.map((name) => ({ name, text: Puzzle.builtin(name).write() }));
        return { patterns: callForTexts('pattern_names', []), puzzles };
    },

    /** @param {string} name */
    builtin(name) {
        return asFreePattern(Pattern.builtin(name));
    },

    /** @param {string} puzzle */
    unanswered(puzzle) {
        return unanswered(Puzzle.read(puzzle));
    },

    /** @param {string} rule */
    empty(rule) {
        return asFreePattern(Pattern.empty(rule));
    },

    /** @param {string} rule */
    soup(rule) {
        const soup = Pattern.read(`#N Random soup\nx = 0, y = 0, rule = ${rule}\n!`);
        const states = new Uint8Array(SOUP_SIDE ** 2).map(() => Number(Math.random() < 0.5));
        soup.setCells([-SOUP_SIDE / 2, -SOUP_SIDE / 2, SOUP_SIDE, SOUP_SIDE], states);
        return asFreePattern(soup);
    },

    /**
     * Reads a puzzle, or a pattern, which is an answer if a puzzle is open.
     * @param {Blob} file @param {string} name @param {string | null} puzzle
     */
    readFile(file, name, puzzle) {
        return withInputName(name, async () => {
            const read = readPatternOrPuzzle(new Uint8Array(await file.arrayBuffer()));
            if (read instanceof Puzzle) return unanswered(read);
            return puzzle === null ? asFreePattern(read) : asAnswer(Puzzle.read(puzzle), read);
        });
    },

    /** One of the two may be null. @param {Uint8Array | null} puzzle @param {Uint8Array | null} cells */
    readLink(puzzle, cells) {
        return withInputName('the link', async () => {
            const pattern = cells && Pattern.read(cells);
            if (!puzzle) return asFreePattern(/** @type {Pattern} */ (pattern));
            const read = Puzzle.read(puzzle);
            return pattern ? asAnswer(read, pattern) : unanswered(read);
        });
    },

    /** The value of a count such as 1e6 or 2^20. @param {string} text */
    count(text) {
        const empty = new Universe(Pattern.empty('B3/S23'));
        empty.advance(text, 0);
        return empty.sample().generation;
    },

    /** @param {string} puzzle @param {string} cells */
    judge(puzzle, cells) {
        return Puzzle.read(puzzle).verify(Pattern.read(cells), 0);
    },
};
