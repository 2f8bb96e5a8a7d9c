/* Which part of the plane is in view. Pixels are the device's own.
 *
 * A tile is 2^level cells a side, and is drawn a whole number of pixels wide, so cells stay crisp.
 * The centre is a bigint, so the view is exact however far out it goes. */

/** @import { Box, Cell, Viewport } from '../common/types.js' */

const SUBDIVISIONS = 256n; /* the centre's steps to a cell */
const MAX_LEVEL = 3990;
const LARGEST_CELL = 96; /* in CSS pixels */
const LARGEST_FITTED_CELL = 30;
const MAX_PIXEL = 2 ** 30; /* pixels; beyond any puzzle at the closest zoom */

/** @param {bigint} number above 0 */
function log2(number) {
    const excess = Math.max(0, number.toString(2).length - 53);
    return Math.log2(Number(number >> BigInt(excess))) + excess;
}

export class View {
    #x = 0n;
    #y = 0n;
    /** The logarithm of the pixels to a cell that was asked for. */
    #zoom = 4;

    width = 1;
    height = 1;
    /** Device pixels to a CSS pixel. */
    ratio = 1;
    /** The pixels at the top and at the bottom that controls may cover. */
    margin = 0;

    get level() {
        return Math.max(0, Math.ceil(-this.#zoom - 1e-9));
    }

    /** Of a tile, in pixels. */
    get size() {
        return Math.max(1, Math.floor(2 ** this.#zoom + 1e-9));
    }

    /** The tiles that cover the view. @returns {Viewport} */
    get viewport() {
        const { x, y } = this.cellAt(0, 0);
        const shift = BigInt(this.level);
        const [width, height] = [this.width, this.height].map((side) =>
            BigInt(Math.ceil(side / this.size) + 2),
        );
        return { x: x >> shift, y: y >> shift, width, height, level: this.level };
    }

    /** @param {number} width @param {number} height @param {number} ratio */
    resize(width, height, ratio) {
        this.#zoom += Math.log2(ratio / this.ratio);
        Object.assign(this, { width, height, ratio });
    }

    /** The pixel of a cell's top-left corner. @param {Cell} cell */
    pixelOf(cell) {
        /** @param {bigint} offset @param {number} side */
        const along = (offset, side) => {
            const tiles = Number(offset >> BigInt(this.level)) / Number(SUBDIVISIONS);
            return Math.max(
                -MAX_PIXEL,
                Math.min(MAX_PIXEL, Math.round(side / 2 + tiles * this.size)),
            );
        };
        return {
            x: along(cell.x * SUBDIVISIONS - this.#x, this.width),
            y: along(cell.y * SUBDIVISIONS - this.#y, this.height),
        };
    }

    /** @param {number} x @param {number} y @returns {Cell} */
    cellAt(x, y) {
        const shift = BigInt(log2(SUBDIVISIONS));
        return {
            x: (this.#x + this.#span(x - this.width / 2)) >> shift,
            y: (this.#y + this.#span(y - this.height / 2)) >> shift,
        };
    }

    /** Moves the cells by so many pixels. @param {number} dx @param {number} dy */
    pan(dx, dy) {
        this.#x -= this.#span(dx);
        this.#y -= this.#span(dy);
    }

    /** Keeps what is at the pixel x,y in its place. @param {number} factor */
    zoom(factor, x = this.width / 2, y = this.height / 2) {
        const closest = Math.log2(LARGEST_CELL * this.ratio);
        this.pan(this.width / 2 - x, this.height / 2 - y);
        this.#zoom = Math.max(-MAX_LEVEL, Math.min(closest, this.#zoom + Math.log2(factor)));
        this.pan(x - this.width / 2, y - this.height / 2);
    }

    /** Shows all the boxes that are not empty, or else the origin. @param {Box[]} boxes */
    fit(boxes) {
        const filled = boxes.filter((box) => box.width > 0n);
        /** @param {bigint[]} edges @param {number} side */
        const along = (edges, side) => {
            edges.sort((a, b) => (a < b ? -1 : 1));
            const [low, high] = [edges[0] ?? -16n, edges.at(-1) ?? 16n];
            return {
                centre: ((low + high) * SUBDIVISIONS) / 2n,
                zoom: Math.log2(side) - log2(high - low + 2n),
            };
        };
        const x = along(
            filled.flatMap((box) => [box.x, box.x + box.width]),
            0.96 * this.width,
        );
        const y = along(
            filled.flatMap((box) => [box.y, box.y + box.height]),
            Math.max(this.height / 2, Math.min(0.8 * this.height, this.height - 2 * this.margin)),
        );
        this.#x = x.centre;
        this.#y = y.centre;
        this.#zoom = Math.min(x.zoom, y.zoom, Math.log2(LARGEST_FITTED_CELL * this.ratio));
    }

    /** @param {Cell} cell */
    shows(cell) {
        const { x, y } = this.pixelOf(cell);
        return x >= 0 && x < this.width && y >= this.margin && y < this.height - this.margin;
    }

    /** Pans as little as brings a cell into view. @param {Cell} cell */
    reveal(cell) {
        const { x, y } = this.pixelOf(cell);
        /** @param {number} at @param {number} side */
        const move = (at, side) => Math.max(this.size, Math.min(side - 2 * this.size, at)) - at;
        this.pan(move(x, this.width), move(y, this.height));
    }

    /** So many pixels, in the centre's steps. @param {number} pixels */
    #span(pixels) {
        return (
            BigInt(Math.round((pixels / this.size) * Number(SUBDIVISIONS))) << BigInt(this.level)
        );
    }
}
