/* Pictures of patterns and puzzles. See docs/running.md. */
#ifndef MOORE_PICTURE_H
#define MOORE_PICTURE_H

#include "moore/solve.h"

/* A rectangle of pixels laid over the plane. Each pixel covers 2^zoom by 2^zoom cells. */
typedef struct moore_viewport {
    size_t size;       /* sizeof(moore_viewport) */
    const char *x, *y; /* the top-left cell: integers such as "-5" or "2^100"; NULL is 0 */
    unsigned zoom;     /* up to MOORE_MAX_ZOOM */
    uint32_t width, height;
    uint32_t reserved; /* 0 */
} moore_viewport;

#define MOORE_VIEWPORT_INIT                                                                        \
    { sizeof(moore_viewport), NULL, NULL, 0, 0, 0, 0 }

enum { MOORE_MAX_ZOOM = 4096 };

/* Stores an intensity for each pixel, row by row: 0 exactly when all its cells are dead.
 *
 * At zoom 0 a live cell is 255, and the higher states of a rule that has them fade in equal steps
 * from there. Further out the intensity is 255 times the square root of the share of cells that are
 * not dead, rounded up. Under a B0 rule, "dead" means like the background, so nothing flashes.
 *
 * The time grows with the pixels and with the distinct parts of the pattern in view, not with its
 * cells. */
MOORE_API moore_status moore_pattern_rasterize(const moore_pattern *pattern,
                                               const moore_viewport *viewport, uint8_t *intensities,
                                               const moore_limits *limits, moore_error *error);

/* Stores the rule's own colour, as 0xRRGGBB, for each intensity at a zoom, or returns false if the
 * rule has none. At zoom 0 each state has an intensity to itself. Further out the colours are
 * shades that stand out from that of state 0. */
MOORE_API bool moore_pattern_colours(const moore_pattern *pattern, unsigned zoom,
                                     uint32_t colours[256]);

typedef enum moore_picture_format {
    MOORE_PICTURE_PNG,
    MOORE_PICTURE_GIF,
    MOORE_PICTURE_SVG
} moore_picture_format;

/* A picture past one of these is refused. */
enum {
    MOORE_PICTURE_MAX_SIDE = 1 << 14,
    MOORE_PICTURE_MAX_PIXELS = 1 << 26,
    MOORE_PICTURE_MAX_SVG_SQUARES = 1 << 22, /* cells, or pixels where those are larger */
    MOORE_PICTURE_MAX_FRAMES = 10000         /* and they have at most 2^32 pixels in all */
};

/* A zero member means the default, and so does NULL in place of the whole. */
typedef struct moore_render_options {
    size_t size; /* sizeof(moore_render_options) */
    moore_picture_format format;
    const moore_puzzle *puzzle; /* whose boxes to draw, where moore_puzzle_scene has them */
    bool is_dark;

    /* The cells to show, as integers: x, y, width and height. By default these are the cells of
     * every frame and the boxes, with a margin. */
    const char *region[4];

    /* In pixels, with the region in the middle; by default, what the region needs. */
    uint32_t width, height;

    /* Either `scale` pixels along a cell, or 2^`zoom` cells along a pixel. The default is the
     * largest that fits the size, or else 1024 by 1024. */
    unsigned scale, zoom;

    /* For a GIF. */
    uint32_t frames;  /* default: 1 */
    bool lingers;     /* pauses on the first frame and the last */
    const char *step; /* the generations from each frame to the next; default: "1" */
    double rate;      /* frames a second, from 0.01 to 50; default: 10 */

    /* A map of `puzzle`, whose destinations to mark where they put the middle of the red box. */
    const moore_solution *map;
} moore_render_options;

#define MOORE_RENDER_OPTIONS_INIT                                                                  \
    {                                                                                              \
        sizeof(moore_render_options), MOORE_PICTURE_PNG, NULL, false, {NULL, NULL, NULL, NULL}, 0, \
            0, 0, 0, 0, false, NULL, 0, NULL                                                       \
    }

/* What was chosen. Set `size` before the call, which lets later versions add members. */
typedef struct moore_framing {
    size_t size;                                     /* sizeof(moore_framing) */
    char x[MOORE_NUMBER_SIZE], y[MOORE_NUMBER_SIZE]; /* the cell at the top-left pixel */
    uint32_t width, height;
    unsigned scale, zoom; /* the scale is 1 if the zoom is not 0 */
} moore_framing;

#define MOORE_FRAMING_INIT                                                                         \
    { sizeof(moore_framing), "", "", 0, 0, 0, 0 }

/* Writes a picture. It fails with MOORE_BAD_ARGUMENT, before it writes anything, if that would be
 * too large or the build lacks the format's library. `framing` may be NULL. */
MOORE_API moore_status moore_pattern_render(const moore_pattern *pattern,
                                            const moore_render_options *options, moore_sink sink,
                                            const moore_limits *limits, moore_framing *framing,
                                            moore_error *error);

/* Makes a pattern of the puzzle's live cells and the answer, placed as moore_puzzle_verify would
 * place it. 0,0 is the top-left corner of the red cells' bounding box. */
MOORE_API moore_status moore_puzzle_scene(const moore_puzzle *puzzle, const moore_pattern *answer,
                                          const moore_verify_options *options,
                                          const moore_limits *limits, moore_pattern **scene,
                                          moore_error *error);

#endif
