/* From a pattern in a frame to rectangles on a canvas. */
#ifndef MOORE_PICTURE_PAINTER_H
#define MOORE_PICTURE_PAINTER_H

#include "picture/canvas.h"
#include "picture/frame.h"

/* What lies under a tile: a set of these. */
enum { GROUND_RED = 1, GROUND_BLUE = 2, GROUND_EITHER = 4, GROUND_OUTSIDE = 8 };

struct painter {
    const struct frame *frame;
    const struct picture_format *format;
    struct canvas *canvas;
    uint8_t *shades, *ground; /* a byte for each tile */
    int darkest;              /* the highest shade so far, which gets the full ink */
};

static inline bool frame_has_gaps(const struct frame *frame) {
    return frame->scale >= 6;
}

/* These two lay the ground, once for all frames. */
moore_status painter_mark_cells(struct painter *painter, const moore_pattern *cells,
                                uint8_t ground);
moore_status painter_mark_outside(struct painter *painter, const struct surface *surface);

moore_status painter_paint(struct painter *painter, const moore_pattern *pattern);

#endif
