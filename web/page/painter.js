/* Draws the board on its canvas, in the colours of the style sheet. */

/** @import { Box, Cell, Frame } from '../common/types.js' */
/** @import { Region } from './shapes.js' */
/** @import { View } from './view.js' */
/** @typedef {{red: Region, goal: Region, either: Region, isTransport: boolean}} Marks */
/** @typedef {{marks: Marks | null, first: Path2D, grid: Box | null, cursor: Cell | null}} Overlay */

const SMALLEST_RULED_CELL = 5; /* in CSS pixels */

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
    return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
}

/** A pixel for each shade. @param {string} colour #rrggbb @param {number} faintest its opacity at shade 1 */
function makePalette(colour, faintest) {
    const rgb = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    const palette = new Uint8Array(256 * 4);
    for (let shade = 1; shade < 256; shade++)
        palette.set([...rgb, faintest + ((255 - faintest) * shade) / 255], 4 * shade);
    return new Uint32Array(palette.buffer);
}

export class Painter {
    #pen;
    #view;
    /** The frame, with a pixel for each tile. */
    #tiles = document.createElement('canvas');
    #image = new ImageData(1, 1);
    /** @type {Frame | null} */
    #frame = null;
    /** @type {Record<string, string>} */
    #colours = {};

    /** @param {HTMLCanvasElement} canvas @param {View} view */
    constructor(canvas, view) {
        this.#pen = contextOf(canvas);
        this.#view = view;
    }

    readColours() {
        const style = getComputedStyle(this.#pen.canvas);
        for (const name of ['cell', 'board', 'ruling', 'beyond', 'red', 'blue', 'accent'])
            this.#colours[name] = style.getPropertyValue(`--${name}`).trim();
        this.#frame = null;
    }

    /** The frame may be of an older view; it is then moved and scaled. @param {Frame} frame @param {Overlay} overlay */
    paint(frame, { marks, first, grid, cursor }) {
        const pen = this.#pen;
        const { width, height } = this.#view;
        if (pen.canvas.width !== width || pen.canvas.height !== height)
            Object.assign(pen.canvas, { width, height });
        pen.clearRect(0, 0, width, height);
        this.#paintCells(frame);
        if (marks) this.#tint(marks, first, frame.summary.generation === 0n);
        this.#rule();
        if (marks) this.#wash(marks);
        if (grid) this.#shadeBeyond(grid);
        if (marks) this.#outline(marks);
        if (cursor) this.#paintCursor(cursor);
    }

    /** @param {Frame} frame */
    #paintCells(frame) {
        const { patch, shades } = frame;
        if (shades.length === 0) return;
        if (frame !== this.#frame) this.#colourTiles(frame);
        const [x, y, width, height] = [patch.x, patch.y, patch.width, patch.height].map(
            (n) => n << BigInt(patch.level),
        );
        const [across, down] = [Number(patch.width), Number(patch.height)];
        this.#pen.imageSmoothingEnabled = false;
        this.#pen.drawImage(
            this.#tiles,
            0,
            0,
            across,
            down,
            ...this.#rectangle({ x, y, width, height }),
        );
    }

    /** New pixels at each frame would be slow, so the image and its canvas only ever grow. @param {Frame} frame */
    #colourTiles(frame) {
        const { patch, shades } = frame;
        const [across, down] = [Number(patch.width), Number(patch.height)];
        if (across > this.#image.width || down > this.#image.height) {
            const width = Math.max(this.#image.width, across + 64);
            const height = Math.max(this.#image.height, down + 64);
            this.#image = new ImageData(width, height);
            Object.assign(this.#tiles, { width, height });
        }
        const pixels = new Uint32Array(this.#image.data.buffer);
        const pitch = this.#image.width;
        const palette = makePalette(this.#colours.cell, patch.level ? 80 : 0);
        for (let y = 0; y < down; y++)
            for (let x = 0; x < across; x++)
                pixels[y * pitch + x] = palette[shades[y * across + x]];
        contextOf(this.#tiles).putImageData(this.#image, 0, 0, 0, 0, across, down);
        this.#frame = frame;
    }

    /**
     * Colours the answer and whatever has arrived, and shows faintly where the answer was and must be.
     * @param {Marks} marks @param {Path2D} first the first generation @param {boolean} isFirst
     */
    #tint({ red, goal, isTransport }, first, isFirst) {
        const { red: redInk, blue } = this.#colours;
        if (isFirst) this.#fill(red.area, redInk, 'source-atop');
        else this.#fill(goal.area, blue, 'source-atop');
        this.#paintGhost(first, red, `${redInk}38`);
        if (isTransport) this.#paintGhost(first, goal, `${blue}48`);
    }

    /** @param {Path2D} first @param {Region} box the red one, or its like elsewhere @param {string} colour */
    #paintGhost(first, { area, box }, colour) {
        const moved = new Path2D();
        moved.addPath(first, { e: Number(box.x), f: Number(box.y) });
        this.#pen.save();
        this.#pen.clip(this.#place(area));
        this.#fill(moved, colour, 'destination-over');
        this.#pen.restore();
    }

    /** @param {Marks} marks */
    #wash({ red, goal, either }) {
        this.#fill(red.area, `${this.#colours.red}16`, 'destination-over');
        this.#fill(goal.area, `${this.#colours.blue}1a`, 'destination-over');
        this.#fill(either.area, `${this.#colours.blue}0c`, 'destination-over');
    }

    /** @param {Path2D} area @param {string} colour @param {GlobalCompositeOperation} operation */
    #fill(area, colour, operation) {
        Object.assign(this.#pen, { fillStyle: colour, globalCompositeOperation: operation });
        this.#pen.fill(this.#place(area));
        this.#pen.globalCompositeOperation = 'source-over';
    }

    /** The lines cut through the cells, to keep them apart. */
    #rule() {
        const { size, ratio, width, height } = this.#view;
        if (size < SMALLEST_RULED_CELL * ratio) return;
        const corner = this.#view.pixelOf(this.#view.cellAt(0, 0));
        const weight = Math.max(1, Math.floor(Math.min(ratio, size / 12)));
        /** @type {[number, number, number, number][]} */
        const lines = [];
        for (let x = corner.x; x < width; x += size) lines.push([x, 0, weight, height]);
        for (let y = corner.y; y < height; y += size) lines.push([0, y, width, weight]);
        this.#pen.fillStyle = this.#colours.ruling;
        for (const line of lines) {
            this.#pen.clearRect(...line);
            this.#pen.fillRect(...line);
        }
    }

    /** @param {Box} grid */
    #shadeBeyond(grid) {
        const path = new Path2D();
        path.rect(0, 0, this.#view.width, this.#view.height);
        path.rect(...this.#rectangle(grid));
        this.#pen.fillStyle = this.#colours.beyond;
        this.#pen.fill(path, 'evenodd');
    }

    /** @param {Marks} marks */
    #outline({ red, goal, either, isTransport }) {
        const pen = this.#pen;
        const { ratio } = this.#view;
        Object.assign(pen, {
            lineCap: 'square',
            lineWidth: ratio,
            strokeStyle: this.#colours.blue,
        });
        pen.stroke(this.#place(either.outline));
        pen.lineWidth = 2 * ratio;
        pen.stroke(this.#place(goal.outline));
        pen.strokeStyle = this.#colours.red;
        pen.stroke(this.#place(red.outline));

        /* Each label goes on the side that faces away from the other box. */
        const isBeside =
            goal.box.x >= red.box.x + red.box.width || red.box.x >= goal.box.x + goal.box.width;
        const isGoalHigher = goal.box.width > 0n && goal.box.y < red.box.y;
        this.#label('Red box', red.box, this.#colours.red, !isGoalHigher);
        this.#label(
            isTransport ? 'Blue box' : 'Target',
            goal.box,
            this.#colours.blue,
            isGoalHigher || (isBeside && goal.box.y === red.box.y),
        );
    }

    /** @param {string} text @param {Box} box @param {string} colour @param {boolean} isAbove */
    #label(text, box, colour, isAbove) {
        if (box.width === 0n) return;
        const pen = this.#pen;
        const unit = this.#view.ratio;
        const [left, top, , height] = this.#rectangle(box);
        const y = isAbove ? top - 21 * unit : top + height + unit;
        pen.font = `600 ${12 * unit}px ${getComputedStyle(pen.canvas).fontFamily}`;
        pen.fillStyle = colour;
        pen.beginPath();
        const corners = isAbove ? [5 * unit, 5 * unit, 0, 0] : [0, 0, 5 * unit, 5 * unit];
        pen.roundRect(left - unit, y, pen.measureText(text).width + 16 * unit, 20 * unit, corners);
        pen.fill();
        Object.assign(pen, { fillStyle: this.#colours.board, textBaseline: 'middle' });
        pen.fillText(text, left + 7 * unit, y + 11 * unit);
    }

    /** @param {Cell} cell */
    #paintCursor(cell) {
        Object.assign(this.#pen, {
            strokeStyle: this.#colours.accent,
            lineWidth: 2 * this.#view.ratio,
        });
        this.#pen.strokeRect(...this.#rectangle({ ...cell, width: 1n, height: 1n }));
    }

    /** @param {Box} box @returns {[number, number, number, number]} in pixels */
    #rectangle({ x, y, width, height }) {
        const first = this.#view.pixelOf({ x, y });
        const last = this.#view.pixelOf({ x: x + width, y: y + height });
        return [first.x, first.y, last.x - first.x, last.y - first.y];
    }

    /** @param {Path2D} path in cells @returns {Path2D} in pixels */
    #place(path) {
        const { x, y } = this.#view.pixelOf({ x: 0n, y: 0n });
        const scale = this.#view.size / 2 ** this.#view.level;
        const placed = new Path2D();
        placed.addPath(path, { a: scale, d: scale, e: x, f: y });
        return placed;
    }
}
