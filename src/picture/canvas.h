/* What a picture is drawn on. Every picture is layers of filled rectangles, so each format only
 * has to take those, and all formats show the same pixels. */
#ifndef MOORE_PICTURE_CANVAS_H
#define MOORE_PICTURE_CANVAS_H

#include "base/job.h"
#include "moore/picture.h"
#include "picture/palette.h"

struct rectangle {
    uint16_t x, y, width, height;
};

struct canvas {
    int width, height;
    struct palette palette;
    const moore_pattern *pattern; /* for its notes */
    const moore_render_options *options;
    moore_sink sink;
    struct job *job;

    uint8_t *pixels; /* for a format with no `fill` of its own: a colour for each, row by row */
    void *state;     /* the format's own */
};

/* Any function but `end_frame` may be NULL. A frame starts as all COLOUR_DEAD. */
struct picture_format {
    const char *missing; /* if this build lacks the format: what to tell the user */
    moore_status (*open)(struct canvas *canvas);
    moore_status (*fill)(struct canvas *canvas, struct rectangle rectangle, uint8_t colour);
    moore_status (*end_layer)(
        struct canvas *canvas); /* within a layer, the order does not matter */
    moore_status (*end_frame)(struct canvas *canvas, uint32_t index);
    moore_status (*close)(struct canvas *canvas, moore_status status); /* even if `open` failed */
};

extern const struct picture_format png_format, gif_format, svg_format;

#endif
