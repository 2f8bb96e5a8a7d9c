/* From the quadtree to pixels, without expanding it into cells.
 *
 * The pixels need not line up with the tree's squares. But they have the size of one level's
 * squares, so their edges cut every square of that level at the same place, into four parts that
 * belong to four pixels. Those cuts, taken modulo the side, also cut every smaller square at one
 * place for each level. So the four parts of a square follow from the parts of its quarters, and
 * each distinct square is measured once. */
#ifndef MOORE_PICTURE_RASTER_H
#define MOORE_PICTURE_RASTER_H

#include "pattern/pattern.h"

/* A moore_viewport, with its numbers read. */
struct viewport {
    struct big x, y;
    unsigned zoom;
    uint32_t width, height;
};

/* At zoom 0, of a state that is not 0. */
static inline uint8_t raster_intensity(unsigned state, unsigned states) {
    return (uint8_t)(UINT8_MAX * (states - state) / (states - 1));
}

/* As moore_pattern_rasterize. */
moore_status raster_draw(const moore_pattern *pattern, const struct viewport *viewport,
                         uint8_t *intensities, struct job *job);

#endif
