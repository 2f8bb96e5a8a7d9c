/* From a pattern in a frame to rectangles on a canvas. */
#ifndef MOORE_PICTURE_DRAW_H
#define MOORE_PICTURE_DRAW_H

#include "picture/canvas.h"
#include "picture/frame.h"

/* The areas that a dot lies in: a set of these. */
enum { AREA_RED = 1, AREA_BLUE = 2, AREA_EITHER = 4, AREA_OUTSIDE = 8 };

struct drawing {
    const struct frame *frame;
    const struct picture_format *format;
    struct canvas *canvas;
    uint8_t *intensities, *areas; /* a byte for each dot */
    int highest; /* the highest intensity so far, which is drawn like a live cell */
};

static inline bool frame_has_gaps(const struct frame *frame) {
    return frame->scale >= 6;
}

/* These two mark the areas, once for all frames. */
moore_status drawing_mark_cells(struct drawing *drawing, const moore_pattern *cells, uint8_t area);
moore_status drawing_mark_outside(struct drawing *drawing, const struct surface *surface);

/* Fills what lies on the canvas of the pixels from left,top up to, but not with, right,bottom. */
moore_status drawing_fill(struct drawing *drawing, int left, int top, int right, int bottom,
                          uint8_t colour);

moore_status draw_pattern(struct drawing *drawing, const moore_pattern *pattern);

#endif
