/* Draws the cells on the canvas, in the colours of the style sheet. */

/** @import { Box, Cell, Frame, Nearest } from '../common/types.js' */
/** @import { Region } from './regions.js' */
/** @import { View } from './view.js' */
/** @typedef {{red: Region, goal: Region, either: Region, isTransport: boolean}} PuzzleRegions */
/** @typedef {{regions: PuzzleRegions | null, first: Path2D, grid: Box | null, nearest: Nearest | null, cursor: Cell | null}} Overlay */

const MIN_CELL_FOR_GRID_LINES = 5; /* in CSS pixels */

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
    return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
}

/** A pixel for each density. @param {string} colour #rrggbb @param {number} minOpacity its opacity at density 1 */
function makePalette(colour, minOpacity) {
    const rgb = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    const palette = new Uint8Array(256 * 4);
    for (let density = 1; density < 256; density++)
        palette.set([...rgb, minOpacity + ((255 - minOpacity) * density) / 255], 4 * density);
    return new Uint32Array(palette.buffer);
}

/** The same from a rule's own colours, of which the first is the canvas's. @param {Uint32Array} colours */
function ownPalette(colours) {
    const bytes = [...colours].flatMap((rgb, i) => [rgb >> 16, rgb >> 8, rgb, i && 255]);
    return new Uint32Array(new Uint8Array(bytes).buffer);
}

export class Renderer {
    #context;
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
        this.#context = contextOf(canvas);
        this.#view = view;
    }

    readColours() {
        const style = getComputedStyle(this.#context.canvas);
        for (const name of [
            'cell',
            'canvas',
            'grid-line',
            'outside',
            'red',
            'blue',
            'accent',
            'extra',
            'missing',
        ])
            this.#colours[name] = style.getPropertyValue(`--${name}`).trim();
        this.#frame = null;
    }

    /** The frame may be of an older view; it is then moved and scaled. @param {Frame} frame @param {Overlay} overlay */
    paint(frame, { regions, first, grid, nearest, cursor }) {
        const context = this.#context;
        const { width, height } = this.#view;
        if (context.canvas.width !== width || context.canvas.height !== height)
            Object.assign(context.canvas, { width, height });
        context.clearRect(0, 0, width, height);
        const background = frame.colours?.[0].toString(16).padStart(6, '0');
        context.canvas.style.background = background ? `#${background}` : '';
        this.#paintCells(frame);
        if (regions) this.#paintAnswer(regions, first, frame.summary.generation === 0n);
        if (nearest?.generation === frame.summary.generation) this.#paintMarks(nearest);
        this.#paintGridLines();
        if (regions) this.#paintBackgrounds(regions);
        if (grid) this.#paintOutside(grid);
        if (regions) this.#paintOutlines(regions);
        if (cursor) this.#paintCursor(cursor);
    }

    /** @param {Frame} frame */
    #paintCells(frame) {
        const { viewport, densities } = frame;
        if (densities.length === 0) return;
        if (frame !== this.#frame) this.#colourTiles(frame);
        const [x, y, width, height] = [viewport.x, viewport.y, viewport.width, viewport.height].map(
            (n) => n << BigInt(viewport.level),
        );
        const [columns, rows] = [Number(viewport.width), Number(viewport.height)];
        this.#context.imageSmoothingEnabled = false;
        this.#context.drawImage(
            this.#tiles,
            0,
            0,
            columns,
            rows,
            ...this.#rectangle({ x, y, width, height }),
        );
    }

    /** New pixels at each frame would be slow, so the image and its canvas only ever grow. @param {Frame} frame */
    #colourTiles(frame) {
        const { viewport, densities } = frame;
        const [columns, rows] = [Number(viewport.width), Number(viewport.height)];
        if (columns > this.#image.width || rows > this.#image.height) {
            const width = Math.max(this.#image.width, columns + 64);
            const height = Math.max(this.#image.height, rows + 64);
            this.#image = new ImageData(width, height);
            Object.assign(this.#tiles, { width, height });
        }
        const pixels = new Uint32Array(this.#image.data.buffer);
        const stride = this.#image.width;
        const palette = frame.colours
            ? ownPalette(frame.colours)
            : makePalette(this.#colours.cell, viewport.level ? 80 : 0);
        for (let y = 0; y < rows; y++)
            for (let x = 0; x < columns; x++)
                pixels[y * stride + x] = palette[densities[y * columns + x]];
        contextOf(this.#tiles).putImageData(this.#image, 0, 0, 0, 0, columns, rows);
        this.#frame = frame;
    }

    /**
     * Colours the answer and whatever has arrived, and shows faintly where the answer was and must be.
     * @param {PuzzleRegions} regions @param {Path2D} first the first generation @param {boolean} isFirst
     */
    #paintAnswer({ red, goal, isTransport }, first, isFirst) {
        const { red: redColour, blue } = this.#colours;
        if (isFirst) this.#fill(red.area, redColour, 'source-atop');
        else this.#fill(goal.area, blue, 'source-atop');
        this.#paintFaintCopy(first, red, `${redColour}38`);
        if (isTransport) this.#paintFaintCopy(first, goal, `${blue}48`);
    }

    /** @param {Path2D} first @param {Region} box the red one, or the blue one @param {string} colour */
    #paintFaintCopy(first, { area, box }, colour) {
        const moved = new Path2D();
        moved.addPath(first, { e: Number(box.x), f: Number(box.y) });
        this.#context.save();
        this.#context.clip(this.#toPixels(area));
        this.#fill(moved, colour, 'destination-over');
        this.#context.restore();
    }

    /** An extra cell is filled, and a missing one is a frame. @param {Nearest} nearest */
    #paintMarks({ extra, missing }) {
        const [filled, framed] = [new Path2D(), new Path2D()];
        for (const { x, y } of extra) filled.rect(Number(x), Number(y), 1, 1);
        for (const { x, y } of missing) {
            framed.rect(Number(x), Number(y), 1, 1);
            framed.rect(Number(x) + 0.75, Number(y) + 0.3, -0.45, 0.45); /* backwards: a hole */
        }
        this.#fill(filled, this.#colours.extra, 'source-over');
        this.#fill(framed, this.#colours.missing, 'source-over');
    }

    /** @param {PuzzleRegions} regions */
    #paintBackgrounds({ red, goal, either }) {
        this.#fill(red.area, `${this.#colours.red}16`, 'destination-over');
        this.#fill(goal.area, `${this.#colours.blue}1a`, 'destination-over');
        this.#fill(either.area, `${this.#colours.blue}0c`, 'destination-over');
    }

    /** @param {Path2D} area @param {string} colour @param {GlobalCompositeOperation} operation */
    #fill(area, colour, operation) {
        Object.assign(this.#context, { fillStyle: colour, globalCompositeOperation: operation });
        this.#context.fill(this.#toPixels(area));
        this.#context.globalCompositeOperation = 'source-over';
    }

    /** The lines cut through the cells, to keep them apart. */
    #paintGridLines() {
        const { size, ratio, width, height } = this.#view;
        if (size < MIN_CELL_FOR_GRID_LINES * ratio) return;
        const corner = this.#view.pixelOf(this.#view.cellAt(0, 0));
        const thickness = Math.max(1, Math.floor(Math.min(ratio, size / 12)));
        /** @type {[number, number, number, number][]} */
        const lines = [];
        for (let x = corner.x; x < width; x += size) lines.push([x, 0, thickness, height]);
        for (let y = corner.y; y < height; y += size) lines.push([0, y, width, thickness]);
        this.#context.fillStyle = this.#colours['grid-line'];
        for (const line of lines) {
            this.#context.clearRect(...line);
            this.#context.fillRect(...line);
        }
    }

    /** @param {Box} grid */
    #paintOutside(grid) {
        const path = new Path2D();
        path.rect(0, 0, this.#view.width, this.#view.height);
        path.rect(...this.#rectangle(grid));
        this.#context.fillStyle = this.#colours.outside;
        this.#context.fill(path, 'evenodd');
    }

    /** @param {PuzzleRegions} regions */
    #paintOutlines({ red, goal, either, isTransport }) {
        const context = this.#context;
        const { ratio } = this.#view;
        Object.assign(context, {
            lineCap: 'square',
            lineWidth: ratio,
            strokeStyle: this.#colours.blue,
        });
        context.stroke(this.#toPixels(either.outline));
        context.lineWidth = 2 * ratio;
        context.stroke(this.#toPixels(goal.outline));
        context.strokeStyle = this.#colours.red;
        context.stroke(this.#toPixels(red.outline));

        /* Each label goes on the side that faces away from the other box. */
        const isBeside =
            goal.box.x >= red.box.x + red.box.width || red.box.x >= goal.box.x + goal.box.width;
        const isGoalHigher = goal.box.width > 0n && goal.box.y < red.box.y;
        this.#paintLabel('Red box', red.box, this.#colours.red, !isGoalHigher);
        this.#paintLabel(
            isTransport ? 'Blue box' : 'Target',
            goal.box,
            this.#colours.blue,
            isGoalHigher || (isBeside && goal.box.y === red.box.y),
        );
    }

    /** @param {string} text @param {Box} box @param {string} colour @param {boolean} isAbove */
    #paintLabel(text, box, colour, isAbove) {
        if (box.width === 0n) return;
        const context = this.#context;
        const unit = this.#view.ratio;
        const [left, top, , height] = this.#rectangle(box);
        const y = isAbove ? top - 21 * unit : top + height + unit;
        context.font = `600 ${12 * unit}px ${getComputedStyle(context.canvas).fontFamily}`;
        context.fillStyle = colour;
        context.beginPath();
        const corners = isAbove ? [5 * unit, 5 * unit, 0, 0] : [0, 0, 5 * unit, 5 * unit];
        context.roundRect(
            left - unit,
            y,
            context.measureText(text).width + 16 * unit,
            20 * unit,
            corners,
        );
        context.fill();
        Object.assign(context, { fillStyle: this.#colours.canvas, textBaseline: 'middle' });
        context.fillText(text, left + 7 * unit, y + 11 * unit);
    }

    /** @param {Cell} cell */
    #paintCursor(cell) {
        Object.assign(this.#context, {
            strokeStyle: this.#colours.accent,
            lineWidth: 2 * this.#view.ratio,
        });
        this.#context.strokeRect(...this.#rectangle({ ...cell, width: 1n, height: 1n }));
    }

    /** @param {Box} box @returns {[number, number, number, number]} in pixels */
    #rectangle({ x, y, width, height }) {
        const first = this.#view.pixelOf({ x, y });
        const last = this.#view.pixelOf({ x: x + width, y: y + height });
        return [first.x, first.y, last.x - first.x, last.y - first.y];
    }

    /** @param {Path2D} path in cells @returns {Path2D} in pixels */
    #toPixels(path) {
        const { x, y } = this.#view.pixelOf({ x: 0n, y: 0n });
        const scale = this.#view.size / 2 ** this.#view.level;
        const placed = new Path2D();
        placed.addPath(path, { a: scale, d: scale, e: x, f: y });
        return placed;
    }
}
