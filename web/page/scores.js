/* The player's best attempt at each puzzle, which the browser keeps. */
import { countOf, formatNumber } from './dom.js';
import { recall, remember } from './storage.js';

/** @typedef {{distance?: number, population: number, generation: number}} Score an answer's distance is 0, or left out */
/** @typedef {Score & {cells: string}} Attempt */

/** Below 0 if the first is better, as `puzzle solve --best` has it. @param {Score} a @param {Score} b */
export function compareScores(a, b) {
    return (
        (a.distance ?? 0) - (b.distance ?? 0) ||
        a.population - b.population ||
        a.generation - b.generation
    );
}

/** @param {Score} score */
export function describeScore({ distance, population, generation }) {
    const cells = countOf(population, 'cell');
    if (distance) return `${formatNumber(distance)} off, with ${cells}`;
    return `${cells}, generation ${formatNumber(generation)}`;
}

/** @param {string} puzzle @returns {Attempt | null} */
export function bestAttempt(puzzle) {
    return recall('localStorage', `best ${puzzle}`);
}

/** @param {string} puzzle @param {Attempt} attempt */
export function recordAttempt(puzzle, attempt) {
    const best = bestAttempt(puzzle);
    if (!best || compareScores(attempt, best) < 0)
        remember('localStorage', `best ${puzzle}`, attempt);
}
