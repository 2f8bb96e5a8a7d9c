/* The 256 colours of a picture. */
#ifndef MOORE_PICTURE_PALETTE_H
#define MOORE_PICTURE_PALETTE_H

#include <stdbool.h>
#include <stdint.h>

enum colour {
    COLOUR_DEAD,
    COLOUR_GAP,     /* between large cells */
    COLOUR_OUTSIDE, /* a bounded grid */
    COLOUR_RED_BOX,
    COLOUR_BLUE_BOX,
    COLOUR_BOTH_BOXES,
    COLOUR_EITHER, /* where a target allows either state */
    COLOUR_RED_EDGE,
    COLOUR_BLUE_EDGE,
    COLOUR_RED_CELL, /* alive in the red box */
    COLOUR_BLUE_CELL,
    COLOUR_UNUSED, /* so a GIF can make it transparent */
    COLOUR_FAINTEST,
    COLOUR_ALIVE = 255, /* the intensities run up to this */
    COLOUR_COUNT
};

/* A map's marks take the place of the faintest intensities. */
enum { COLOUR_MARK_TEXT = COLOUR_FAINTEST, COLOUR_FIRST_MARK, MARK_SHADES = 9 };

struct palette {
    uint8_t colours[COLOUR_COUNT][3];   /* red, green and blue */
    bool is_own;                        /* the rule's, */
    uint8_t of_intensity[COLOUR_COUNT]; /* which these then pick from */
};

/* These take and give 0xRRGGBB. A blend goes `step` of the way, in `steps`. The opposite is black
 * or white. */
uint32_t colour_blend(uint32_t from, uint32_t to, uint32_t step, uint32_t steps);
uint32_t colour_opposite(uint32_t colour);

void palette_make(struct palette *palette, bool is_dark, bool has_gaps);
void palette_add_marks(struct palette *palette);

/* Takes what moore_pattern_colours gave, and no puzzle can then be drawn. Of more than 252
 * different colours, a few become the nearest of the others. */
void palette_take_own(struct palette *palette, const uint32_t colours[COLOUR_COUNT]);

#endif
