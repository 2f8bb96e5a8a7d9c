/* The calls that may take any time. They keep nothing, so their worker can be ended to cancel them. */
import { decode } from '../common/bytes.js';
import { Pattern, Puzzle } from './handles.js';
import { callForTexts, Failure } from './library.js';

/** @import { Builtins, Imported, Sample } from '../common/types.js' */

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

/** By the signs that cli/subject.c goes by. @param {Uint8Array} bytes @param {string} name */
function isMeantAsPuzzle(bytes, name) {
    const lines = decode(
        bytes.subarray(0, 2 ** 20).filter((byte) => byte > 32 || byte === 10),
    ).split('\n');
    const isSign = (/** @type {string} */ line) =>
        /^(goal|shift):/i.test(line) || /^[bX.]*r[rbX.]*$/.test(line);
    return /\.puzzle/i.test(name) || lines.some(isSign);
}

/**
 * If the text is neither, the complaint is that of the reader for which it was meant.
 * @param {Uint8Array} bytes @param {string} name
 */
function readEither(bytes, name) {
    let asPuzzle;
    try {
        return Puzzle.read(bytes);
    } catch (error) {
        if (!(error instanceof Failure)) throw error;
        asPuzzle = error;
    }
    try {
        return Pattern.read(bytes);
    } catch (error) {
        throw error instanceof Failure && isMeantAsPuzzle(bytes, name) ? asPuzzle : error;
    }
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
        return asFreePattern(Pattern.read(`x = 0, y = 0, rule = ${rule}\n!`));
    },

    /** @param {string} rule */
    soup(rule) {
        const row = () =>
            Array.from({ length: SOUP_SIDE }, () => 'bo'[Number(Math.random() < 0.5)]);
        const rows = Array.from({ length: SOUP_SIDE }, () => row().join('')).join('$\n');
        const notes = `#CXRLE Pos=${-SOUP_SIDE / 2},${-SOUP_SIDE / 2}\n#N Random soup\n`;
        return asFreePattern(
            Pattern.read(`${notes}x = ${SOUP_SIDE}, y = ${SOUP_SIDE}, rule = ${rule}\n${rows}!`),
        );
    },

    /**
     * Reads a puzzle, or a pattern, which is an answer if a puzzle is open.
     * @param {Blob} file @param {string} name @param {string | null} puzzle
     */
    readFile(file, name, puzzle) {
        return withInputName(name, async () => {
            const read = readEither(new Uint8Array(await file.arrayBuffer()), name);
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
        const nothing = Pattern.read('x = 0, y = 0\n!');
        nothing.advance(text);
        return nothing.summary.generation;
    },

    /** @param {string} cells @param {bigint} generation */
    advance(cells, generation) {
        /** @type {Sample[]} */
        const samples = [];
        const pattern = Pattern.read(cells);
        pattern.advanceTo(generation, 0, (sample) => {
            samples.push(sample);
            postMessage({ progress: sample.generation });
        });
        return { samples, cells: pattern.write('mc') };
    },

    /** @param {string} puzzle @param {string} cells */
    judge(puzzle, cells) {
        return Puzzle.read(puzzle).verify(Pattern.read(cells), 0);
    },
};
