/* The TNB challenge: its readings, and for each the destinations that are known to be reachable.
 *
 * A puzzle is known by its content, so a link cannot pass another off as one of these. */

/** @import { Builtins, Destination, Findings, Shift } from '../common/types.js' */

/** In a puzzle's canonical form. */
const SHIFT_LINE = /^shift: (-?\d+),(-?\d+)$/m;

/** @param {string} puzzle @returns {Shift} */
function shiftOf(puzzle) {
    const [, dx, dy] = (SHIFT_LINE.exec(puzzle) ?? []).map(Number);
    return { dx, dy };
}

/** @param {Shift} shift */
export function describeShift({ dx, dy }) {
    const across = dx && `${Math.abs(dx)} ${dx < 0 ? 'left' : 'right'}`;
    const down = dy && `${Math.abs(dy)} ${dy < 0 ? 'up' : 'down'}`;
    return [across, down].filter(Boolean).join(', ') || 'in place';
}

/** The easiest come first. A ship is one answer to a line of them, of which all but the first come last. @param {Destination[]} destinations */
function rank(destinations) {
    const sorted = destinations.toSorted(
        (a, b) => a.population - b.population || a.generation - b.generation,
    );
    const answers = sorted.map(({ answer }) => answer.join());
    return sorted
        .map((each, i) => ({ ...each, isRepeat: answers.indexOf(answers[i]) < i }))
        .sort((a, b) => Number(a.isRepeat) - Number(b.isRepeat));
}

export class Reading {
    /** @param {string} name such as tnb-left-1 @param {string} puzzle @param {Findings} findings */
    constructor(name, puzzle, { bounds, maps }) {
        const [, side, gap] = name.split('-');
        this.name = name;
        this.description = `Red ${side}, gap ${gap}`;
        this.puzzle = puzzle;
        this.shift = shiftOf(puzzle);
        this.bounds = bounds[name];
        this.destinations = rank(maps[name].destinations);
    }

    /** The puzzle with its blue box moved. @param {Shift} shift */
    puzzleFor({ dx, dy }) {
        return this.puzzle.replace(SHIFT_LINE, `shift: ${dx},${dy}`);
    }
}

export class Challenge {
    /** @param {Builtins} builtins @param {Findings} findings */
    constructor({ puzzles }, findings) {
        this.readings = puzzles
            .filter(({ name }) => name in findings.maps)
            .map(({ name, text }) => new Reading(name, text, findings));
    }

    /** Null for a puzzle that is no reading, wherever its blue box were. @param {string | null} puzzle */
    locate(puzzle) {
        const shift = shiftOf(puzzle ?? '');
        const reading = this.readings.find((each) => each.puzzleFor(shift) === puzzle);
        if (!reading) return null;
        const known = reading.destinations.find(({ dx, dy }) => dx === shift.dx && dy === shift.dy);
        return { reading, shift, isMoved: puzzle !== reading.puzzle, known };
    }
}
