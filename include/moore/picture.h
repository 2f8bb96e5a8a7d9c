/* Pictures of patterns and puzzles. See docs/pictures.md. */
#ifndef MOORE_PICTURE_H
#define MOORE_PICTURE_H

#include "moore/pattern.h"

/* A rectangle of pixels laid over the plane. Each pixel covers 2^zoom by 2^zoom cells. */
typedef struct moore_viewport {
    size_t size;       /* sizeof(moore_viewport) */
    const char *x, *y; /* the top-left cell: integers such as "-5" or "2^100"; NULL is 0 */
    unsigned zoom;     /* up to MOORE_MAX_ZOOM */
    uint32_t width, height;
} moore_viewport;

enum { MOORE_MAX_ZOOM = 4096 };

/* Stores a shade for each pixel, row by row: 0 exactly when all its cells are dead.
 *
 * At zoom 0 a live cell is 255, and the dying states of a Generations rule fade in equal steps from
 * there. Further out the shade is 255 times the square root of the share of cells that are not
 * dead, rounded up. Under a B0 rule, "dead" means like the background, so nothing flashes.
 *
 * The time grows with the pixels and with the distinct parts of the pattern in view, not with its
 * cells. */
MOORE_API moore_status moore_pattern_rasterize(const moore_pattern *pattern,
                                               const moore_viewport *viewport, uint8_t *shades,
                                               const moore_limits *limits, moore_error *error);

#endif
