/* The TNB challenge: its readings, and for each the destinations that are known to be reachable.
 *
 * A puzzle is known by its content, so a link cannot pass another off as one of these. */

/** @import { Builtins, Destination, Shift } from '../common/types.js' */
/** @typedef {Record<string, {destinations: Destination[]} | undefined>} Maps by the reading's name */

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

export class Reading {
    /** @param {string} name such as tnb-left-1 @param {string} puzzle @param {Destination[]} destinations */
    constructor(name, puzzle, destinations) {
        const [, side, gap] = name.split('-');
        this.name = name;
        this.description = `Red ${side}, gap ${gap}`;
        this.puzzle = puzzle;
        this.shift = shiftOf(puzzle);
        /** The easiest come first. */
        this.destinations = destinations.toSorted(
            (a, b) => a.population - b.population || a.generation - b.generation,
        );
    }

    /** The puzzle with its blue box moved. @param {Shift} shift */
    puzzleFor({ dx, dy }) {
        return this.puzzle.replace(SHIFT_LINE, `shift: ${dx},${dy}`);
    }
}

export class Challenge {
    /** @param {Builtins} builtins @param {Maps} maps */
    constructor({ puzzles }, maps) {
        this.readings = puzzles
            .filter(({ name }) => /^tnb-(left|right)-\d$/.test(name))
            .map(({ name, text }) => new Reading(name, text, maps[name]?.destinations ?? []));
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
