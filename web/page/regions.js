/* The regions that are marked on the canvas, such as a puzzle's boxes. */

/** @import { Box, Cell, Run } from '../common/types.js' */

/** A set of cells of any shape. Its paths count in cells. */
export class Region {
    /** For each row, where its runs start and end, in turn. @type {Map<number, number[]>} */
    #rows = new Map();
    area = new Path2D();
    outline = new Path2D();

    /** @param {Run[]} runs in reading order */
    constructor(runs) {
        let [left, right] = [Infinity, -Infinity];
        for (const { x, y, length } of runs) {
            const edges = this.#rows.get(y) ?? [];
            this.#rows.set(y, edges);
            if (edges.at(-1) === x) edges.pop();
            else edges.push(x);
            edges.push(x + length);
            this.area.rect(x, y, length, 1);
            [left, right] = [Math.min(left, x), Math.max(right, x + length)];
        }
        for (const [y, edges] of this.#rows) {
            for (const x of edges) this.#line(x, y, x, y + 1);
            this.#divide(y);
            if (!this.#rows.has(y + 1)) this.#divide(y + 1);
        }
        const [top, bottom] = runs.length ? [runs[0].y, runs[runs.length - 1].y + 1] : [0, 0];
        const sides = runs.length ? [left, top, right - left, bottom - top] : [0, 0, 0, 0];
        const [x, y, width, height] = sides.map(BigInt);
        /** @type {Box} */
        this.box = { x, y, width, height };
    }

    /** @param {Cell} cell */
    has({ x, y }) {
        return (this.#rows.get(Number(y)) ?? []).filter((edge) => edge <= x).length % 2 === 1;
    }

    /** Draws the line above a row wherever just one side of it is in the region. @param {number} y */
    #divide(y) {
        const edges = [y - 1, y].flatMap((row) => this.#rows.get(row) ?? []).sort((a, b) => a - b);
        for (let i = 0; i < edges.length; i += 2)
            if (edges[i] < edges[i + 1]) this.#line(edges[i], y, edges[i + 1], y);
    }

    /** @param {number[]} ends */
    #line(...ends) {
        this.outline.moveTo(ends[0], ends[1]);
        this.outline.lineTo(ends[2], ends[3]);
    }
}
