/* The 256 colours of a picture. */
#ifndef MOORE_PICTURE_PALETTE_H
#define MOORE_PICTURE_PALETTE_H

#include <stdbool.h>
#include <stdint.h>

enum paint {
    PAINT_DEAD,
    PAINT_GAP,     /* between large cells */
    PAINT_OUTSIDE, /* a bounded grid */
    PAINT_RED_BOX,
    PAINT_BLUE_BOX,
    PAINT_BOTH_BOXES,
    PAINT_EITHER, /* where a target allows either state */
    PAINT_RED_EDGE,
    PAINT_BLUE_EDGE,
    PAINT_RED_CELL, /* alive in the red box */
    PAINT_BLUE_CELL,
    PAINT_UNUSED, /* so a GIF can make it transparent */
    PAINT_FAINTEST,
    PAINT_ALIVE = 255, /* the shades run up to this */
    PAINT_COUNT
};

struct palette {
    uint8_t colours[PAINT_COUNT][3]; /* red, green and blue */
};

void palette_make(struct palette *palette, bool is_dark, bool has_gaps);

#endif
