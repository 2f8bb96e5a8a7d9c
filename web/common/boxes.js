/* Rectangles of cells. */

/** @import { Box, Cell } from './types.js' */

/** @param {Box} box @param {Cell} cell */
export function boxHas(box, { x, y }) {
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}
