/* Turning a file or a link into what the page opens. */
import { Pattern, Puzzle, readPatternOrPuzzle } from './handles.js';
import { Failure } from './library.js';

/** @import { Imported } from '../common/types.js' */

/** @param {Pattern} pattern @param {string} [name] of its file @returns {Imported} */
export function asFreePattern(pattern, name) {
    return {
        snapshot: { puzzle: null, cells: pattern.write('mc'), name },
        warning: pattern.notes().warning,
        steps: pattern.steps,
    };
}

/** @param {Puzzle} puzzle @returns {Imported} */
export function unanswered(puzzle) {
    const cells = puzzle.cells('alive').write('mc');
    return { snapshot: { puzzle: puzzle.write(), cells }, warning: '' };
}

/** Gives the library's failure as a value. @template T @param {() => T} work @returns {T | Failure} */
function attempt(work) {
    try {
        return work();
    } catch (error) {
        if (error instanceof Failure) return error;
        throw error;
    }
}

/**
 * Places a pattern in the red box, where the judge would.
 * @param {Puzzle} puzzle @param {Pattern} pattern
 * @returns {(Imported & {population: bigint}) | Failure}
 */
function asAnswer(puzzle, pattern) {
    const ruling = attempt(() => puzzle.verify(pattern, 1));
    if (ruling instanceof Failure) return ruling;
    const red = puzzle.cells('red');
    const cells = ruling.answer
        .split('\n')
        .flatMap((row, y) =>
            [...row.matchAll(/X/g)].map(({ index }) => ({ x: BigInt(index), y: BigInt(y) })),
        )
        .filter((cell) => red.stateAt(cell));
    if (BigInt(cells.length) !== ruling.population) return new Failure('', ruling.reason);
    const scene = puzzle.cells('alive');
    for (const cell of cells) scene.setCell(cell, 1);
    return {
        snapshot: { puzzle: puzzle.write(), cells: scene.write('mc') },
        warning: pattern.notes().warning || ruling.warning,
        population: ruling.population,
    };
}

/** @param {Puzzle} puzzle @param {Pattern} pattern */
export function answered(puzzle, pattern) {
    const placed = asAnswer(puzzle, pattern);
    if (placed instanceof Failure) throw placed;
    return placed;
}

/** @param {Puzzle} puzzle */
function redCount(puzzle) {
    return puzzle.cells('red').summary.population;
}

/**
 * Reads a text as `puzzle verify` does. A picture with an answer drawn in may be a puzzle in its own
 * right, but then it lacks just the answer's red cells.
 * @param {Uint8Array} bytes @param {Puzzle} puzzle @param {Pattern | Puzzle | Failure} read the same text
 * @returns {Imported | null} null if it is no answer, or else an empty one
 */
function readAnswer(bytes, puzzle, read) {
    const pattern = attempt(() => Pattern.readAnswer(bytes));
    if (pattern instanceof Failure || pattern.steps !== null) return null;
    const answer = asAnswer(puzzle, pattern);
    if (answer instanceof Failure || answer.population === 0n) return null;
    const isOther =
        read instanceof Puzzle && redCount(read) + answer.population !== redCount(puzzle);
    return isOther ? null : answer;
}

/**
 * Reads a puzzle, or a pattern, which is an answer if a puzzle is open.
 * @param {Uint8Array} bytes @param {string | undefined} name @param {Puzzle | null} puzzle
 * @returns {Imported}
 */
export function readFile(bytes, name, puzzle) {
    const read = attempt(() => readPatternOrPuzzle(bytes));
    const answer = puzzle && readAnswer(bytes, puzzle, read);
    if (answer) return answer;
    if (read instanceof Failure) throw read;
    if (read instanceof Puzzle) return unanswered(read);
    const onItsOwn = () => asFreePattern(read, name);
    if (read.summary.box.width === 0n)
        return { ...onItsOwn(), refusal: 'nothing was opened: the pattern has no live cells' };
    if (!puzzle || read.steps !== null) return onItsOwn();
    const placed = asAnswer(puzzle, read);
    if (!(placed instanceof Failure)) return placed;
    return { ...onItsOwn(), refusal: `not an answer: ${placed.message}` };
}

/** One of the two may be null. @param {Uint8Array | null} puzzle @param {Uint8Array | null} cells @param {string} [name] */
export function readLink(puzzle, cells, name) {
    const pattern = cells && (puzzle ? Pattern.readAnswer(cells) : Pattern.read(cells));
    if (!puzzle) return asFreePattern(/** @type {Pattern} */ (pattern), name);
    return pattern ? answered(Puzzle.read(puzzle), pattern) : unanswered(Puzzle.read(puzzle));
}
