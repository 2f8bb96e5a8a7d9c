/* The calls that may take any time. They keep nothing, so their worker can be ended to cancel them. */
import { Pattern, Puzzle, Universe } from './handles.js';
import { callForTexts, Failure } from './library.js';
import { answered, asFreePattern, readFile, readLink, unanswered } from './reading.js';

/** @import { Builtins, Imported } from '../common/types.js' */

const SOUP_SIDE = 512n;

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

    /** @param {string} puzzle @param {string} answer */
    answered(puzzle, answer) {
        return answered(Puzzle.read(puzzle), Pattern.read(answer));
    },

    /** @param {string} rule @param {string} ruleFile */
    empty(rule, ruleFile) {
        return asFreePattern(Pattern.empty(rule, ruleFile));
    },

    /** It fills a bounded grid that is smaller. @param {string} rule @param {string} ruleFile */
    soup(rule, ruleFile) {
        const soup = Pattern.empty(rule, ruleFile, 'Random soup');
        const { grid } = soup.summary;
        const [width, height] = [grid?.width, grid?.height].map((side) =>
            Number(side && side < SOUP_SIDE ? side : SOUP_SIDE),
        );
        const states = new Uint8Array(width * height).map(() => Number(Math.random() < 0.5));
        soup.setCells([-(width >> 1), -(height >> 1), width, height], states);
        return asFreePattern(soup);
    },

    /** @param {Blob} file @param {string} name @param {string | null} puzzle the one that is open */
    readFile(file, name, puzzle) {
        return withInputName(name, async () => {
            const bytes = new Uint8Array(await file.arrayBuffer());
            const fileName = file instanceof File ? file.name : undefined;
            return readFile(bytes, fileName, puzzle === null ? null : Puzzle.read(puzzle));
        });
    },

    /** @param {Parameters<typeof readLink>} fields */
    readLink(...fields) {
        return withInputName('the link', async () => readLink(...fields));
    },

    /** @param {string} cells */
    toRle(cells) {
        return Pattern.read(cells).write('rle');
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
