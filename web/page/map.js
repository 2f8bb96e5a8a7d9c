/* The map of a reading: a square at the middle of each blue box that an answer is known to reach. */
import { describeShift } from './challenge.js';
import { countOf, element, formatNumber, onClick, onSubmit, setText } from './dom.js';
import { bestAttempt, describeScore } from './scores.js';

/** @import { Destination, Shift } from '../common/types.js' */
/** @import { Challenge, Reading } from './challenge.js' */
/** @import { Importer } from './importer.js' */
/** @import { Session } from './session.js' */

/** The side of the red and the blue box, in cells. */
const SIDE = 9;

/** In cells, around the boxes. A ship's line of destinations leaves the picture, and goes on in the list. */
const MARGIN = 2;

/** The most cells that each colour of the legend stands for. */
const BANDS = [4, 6, 8, 12, Infinity];

/** @param {string} id @param {string[]} squares */
function drawPath(id, squares) {
    element(id, SVGElement).setAttribute('d', squares.join(''));
}

/** @param {number} x @param {number} y @param {number} side */
function square(x, y, side) {
    return `M${x} ${y}h${side}v${side}h${-side}z`;
}

/** @param {Shift} shift @param {number} side */
function squareAtMiddle({ dx, dy }, side) {
    return square(dx + (SIDE - side) / 2, dy + (SIDE - side) / 2, side);
}

/** The live cells of a canonical puzzle, whose red box starts on its first row. @param {string} puzzle */
function letterSquares(puzzle) {
    const rows = puzzle.split('\n').filter((line) => line.includes('rr'));
    const left = rows[0].indexOf('r');
    return rows.flatMap((row, y) =>
        [...row.matchAll(/X/g)].map(({ index }) => square(index - left, y, 1)),
    );
}

/** @param {Reading} reading @param {Destination[]} solved */
function drawMap({ puzzle, shift, destinations }, solved) {
    const framed = [shift, ...destinations.filter(({ isRepeat }) => !isRepeat)];
    const [[left, width], [top, height]] = /** @type {const} */ (['dx', 'dy']).map((axis) => {
        const places = [0, ...framed.map((each) => each[axis])];
        const start = Math.min(...places) - MARGIN;
        return [start, Math.max(...places) + SIDE + MARGIN - start];
    });
    element('map-picture', SVGElement).setAttribute('viewBox', `${left} ${top} ${width} ${height}`);
    drawPath('map-letters', letterSquares(puzzle));
    drawPath('map-red', [square(0, 0, SIDE)]);
    drawPath('map-original', [squareAtMiddle(shift, SIDE)]);
    drawPath(
        'map-solved',
        solved.map((each) => squareAtMiddle(each, 1.4)),
    );
    BANDS.forEach((most, band) => {
        const fewest = BANDS[band - 1] ?? 0;
        const within = destinations.filter(
            ({ population }) => fewest < population && population <= most,
        );
        drawPath(
            `map-band-${band}`,
            within.map((each) => squareAtMiddle(each, 0.9)),
        );
    });
}

/** @param {Reading} reading @param {Destination[]} solved */
function listOf({ destinations }, solved) {
    /** @type {HTMLOptGroupElement[]} */
    const groups = [];
    for (const each of destinations) {
        const label = each.isRepeat ? 'Further on a ship’s path' : countOf(each.population, 'cell');
        if (groups.at(-1)?.label !== label)
            groups.push(Object.assign(document.createElement('optgroup'), { label }));
        const text = `${describeShift(each)}${solved.includes(each) ? ' (solved)' : ''}`;
        groups[groups.length - 1].append(new Option(text));
    }
    return groups;
}

export class DestinationMap {
    #importer;
    #list = element('map-list', HTMLSelectElement);
    #picture = element('map-picture', SVGSVGElement);
    #reading;

    /** @param {Session} session @param {Importer} importer @param {Challenge} challenge */
    constructor(session, importer, challenge) {
        this.#importer = importer;
        this.#reading = challenge.readings[0];
        onClick('map-open', () => {
            const place = challenge.locate(session.snapshot.puzzle);
            if (place) this.#open(place.reading);
        });
        onSubmit('map-form', () => this.#play());
        this.#list.addEventListener('change', () => this.#preview(this.#list.selectedIndex));
        this.#picture.addEventListener('pointerleave', () =>
            this.#preview(this.#list.selectedIndex),
        );
        this.#picture.addEventListener('pointermove', (event) =>
            this.#preview(this.#nearest(event)),
        );
        /* A finger cannot hover, so it first gets to see what it has hit. */
        this.#picture.addEventListener('pointerup', (event) => {
            if (event.button !== 0) return;
            this.#list.selectedIndex = this.#nearest(event);
            if (event.pointerType === 'mouse') this.#play();
        });
    }

    /** It suggests the easiest that is not yet solved. @param {Reading} reading */
    #open(reading) {
        const { destinations } = reading;
        const solved = destinations.filter(
            (each) => bestAttempt(reading.puzzleFor(each))?.distance === 0,
        );
        this.#reading = reading;
        drawMap(reading, solved);
        setText('map-title', `The map of ${reading.name}`);
        setText('map-progress', `${solved.length} of ${formatNumber(destinations.length)} solved`);
        this.#list.replaceChildren(...listOf(reading, solved));
        this.#list.selectedIndex = Math.max(
            0,
            destinations.findIndex((each) => !solved.includes(each)),
        );
        this.#preview(this.#list.selectedIndex);
        element('map', HTMLDialogElement).showModal();
    }

    /** The index of the destination that is nearest to the pointer. @param {PointerEvent} event */
    #nearest({ clientX, clientY }) {
        const toCells = this.#picture.getScreenCTM()?.inverse();
        const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toCells);
        const distances = this.#reading.destinations.map(({ dx, dy }) =>
            Math.hypot(dx + SIDE / 2 - x, dy + SIDE / 2 - y),
        );
        return distances.indexOf(Math.min(...distances));
    }

    /** @param {number} index */
    #preview(index) {
        const destination = this.#reading.destinations[index];
        const best = bestAttempt(this.#reading.puzzleFor(destination));
        drawPath(
            'map-chosen',
            [SIDE, 1.4].map((side) => squareAtMiddle(destination, side)),
        );
        setText('map-shift', `Blue box: ${describeShift(destination)}.`);
        setText('map-known', `Best known: ${describeScore(destination)}.`);
        setText('map-best', best ? `Your best: ${describeScore(best)}.` : 'You have not tried it.');
    }

    #play() {
        const destination = this.#reading.destinations[this.#list.selectedIndex];
        this.#importer.openPuzzle(this.#reading.puzzleFor(destination));
    }
}
