#include "picture/raster.h"

#include "base/arithmetic.h"
#include "base/array.h"
#include "base/error.h"
#include "base/map.h"
#include "moore/picture.h"
#include "pattern/copy.h"
#include "pattern/stages.h"

#include <math.h>
#include <string.h>

enum { WORK_FOR_A_SQUARE = 128 };

/* A lone cell's share of a huge square would round to nothing, and it must still show. */
static const float LEAST_SHARE = 0x1p-60F;

/* x and y count squares of this level from the one that holds the viewport's top-left cell, so they
 * stay small however far away that is. */
struct placed_square {
    struct square square;
    int64_t x, y;
};

struct raster {
    const moore_pattern *pattern;
    struct big x, y; /* of the viewport, from the root's corner */
    unsigned zoom;
    int64_t width, height;
    int leaf_x, leaf_y; /* x and y modulo LEAF_SIDE */
    uint8_t *intensities;
    ARRAY(float) shares; /* of each pixel's cells that are not dead; unused at zoom 0 */
    struct map densities;
    ARRAY(struct placed_square) to_draw; /* a stack, which may be deeper than a browser's own */
    struct job *job;
};

/* For each of a square's four parts, its cells that are not dead, as a share of the whole square.
 */
struct density {
    float parts[4];
};

/* Above its own level, the root stands for a square that has it in the top-left corner. */
static struct square quarter_of(const struct raster *raster, struct square square,
                                unsigned quarter) {
    if (square.level > raster->pattern->root.level)
        return (struct square){quarter == NW ? square.id : 0, square.level - 1};
    return tree_quarter(&raster->pattern->tree, square, quarter);
}

static struct density leaf_density(const struct raster *raster, uint32_t leaf) {
    const struct tree *tree = &raster->pattern->tree;
    int counts[4] = {0};
    for (unsigned y = 0; y < LEAF_SIDE; y++) {
        unsigned row = leaf_row(tree, leaf, y);
        int *half = (int)y < raster->leaf_y ? counts : counts + 2;
        half[0] += __builtin_popcount(row & ((1u << raster->leaf_x) - 1));
        half[1] += __builtin_popcount(row >> raster->leaf_x);
    }
    struct density density;
    for (unsigned part = 0; part < 4; part++)
        density.parts[part] = (float)counts[part] / (LEAF_SIDE * LEAF_SIDE);
    return density;
}

/* Which side of a cut a part of a quarter lies on. A quarter that the cut misses is all on one. */
static unsigned side_of_cut(unsigned half, bool half_cut, unsigned side_in_half) {
    return half == half_cut ? side_in_half : half;
}

static moore_status find_density(struct raster *raster, struct square square,
                                 struct density *density) {
    struct map_key key = {square.id, square.level};
    const struct density *known = map_find(&raster->densities, key);
    if (known) {
        *density = *known;
        return MOORE_OK;
    }
    TRY(job_spend(raster->job, WORK_FOR_A_SQUARE));
    *density = square.level == LEAF_LEVEL ? leaf_density(raster, square.id) : (struct density){{0}};
    bool cut_x = big_bit(&raster->x, square.level - 1);
    bool cut_y = big_bit(&raster->y, square.level - 1);
    for (unsigned quarter = 0; quarter < 4 && square.level > LEAF_LEVEL; quarter++) {
        struct square child = quarter_of(raster, square, quarter);
        struct density inner = {{0}};
        if (child.id)
            TRY(find_density(raster, child, &inner));
        for (unsigned part = 0; part < 4; part++)
            if (inner.parts[part] > 0)
                density->parts[side_of_cut(quarter / 2, cut_y, part / 2) * 2 +
                               side_of_cut(quarter % 2, cut_x, part % 2)] +=
                    MAX(inner.parts[part] / 4, LEAST_SHARE);
    }
    struct density *kept = map_obtain(&raster->densities, key, raster->job->error);
    if (!kept)
        return MOORE_OUT_OF_MEMORY;
    *kept = *density;
    return MOORE_OK;
}

static moore_status prepare_density(void *context, struct square square) {
    struct raster *raster = context;
    struct density density;
    return square.level < raster->zoom ? find_density(raster, square, &density) : MOORE_OK;
}

/* For a square of a pixel's size. Its last part is in the pixel x,y. */
static moore_status draw_parts(struct raster *raster, struct square square, int64_t x, int64_t y) {
    struct density density;
    TRY(find_density(raster, square, &density));
    for (int part = 0; part < 4; part++) {
        int64_t column = x - 1 + part % 2, row = y - 1 + part / 2;
        if (column >= 0 && column < raster->width && row >= 0 && row < raster->height)
            raster->shares.at[row * raster->width + column] += density.parts[part];
    }
    return MOORE_OK;
}

/* For a leaf that is larger than a pixel. `left` and `top` count cells from the viewport's. */
static void draw_cells(struct raster *raster, uint32_t leaf, int64_t left, int64_t top) {
    const struct tree *tree = &raster->pattern->tree;
    unsigned zoom = raster->zoom;
    int64_t first = MAX(-left, 0), end = MIN((raster->width << zoom) - left, LEAF_SIDE);
    unsigned in_view = first < end ? (1u << end) - (1u << first) : 0;
    float share = 1 / (float)(1 << 2 * zoom);
    for (int64_t y = MAX(-top, 0); y < MIN((raster->height << zoom) - top, LEAF_SIDE); y++) {
        unsigned row = leaf_row(tree, leaf, (unsigned)y) & in_view;
        for (; row; row &= row - 1) {
            unsigned x = (unsigned)__builtin_ctz(row);
            int64_t pixel = ((top + y) >> zoom) * raster->width + ((left + x) >> zoom);
            if (zoom > 0)
                raster->shares.at[pixel] += share;
            else if (tree_has_two_states(tree))
                raster->intensities[pixel] = UINT8_MAX;
            else
                raster->intensities[pixel] = raster_intensity(leaf_cell(tree, leaf, x, (unsigned)y),
                                                              raster->pattern->rule.states);
        }
    }
}

/* Draws a square, or leaves its quarters to be drawn. */
static moore_status draw(struct raster *raster, struct square square, int64_t x, int64_t y) {
    unsigned pixel_bits = MIN(square.level - raster->zoom, 32);
    if (square.id == 0 || x < 0 || x > ((raster->width - 1) >> pixel_bits) + 1 || y < 0 ||
        y > ((raster->height - 1) >> pixel_bits) + 1)
        return MOORE_OK;
    TRY(job_spend(raster->job, WORK_FOR_A_SQUARE));
    if (square.level == raster->zoom)
        return draw_parts(raster, square, x, y);
    if (square.level == LEAF_LEVEL) {
        draw_cells(raster, square.id, x * LEAF_SIDE - raster->leaf_x,
                   y * LEAF_SIDE - raster->leaf_y);
        return MOORE_OK;
    }
    x = 2 * x - big_bit(&raster->x, square.level - 1);
    y = 2 * y - big_bit(&raster->y, square.level - 1);
    for (unsigned i = 4; i-- > 0;) {
        struct placed_square quarter = {quarter_of(raster, square, i), x + i % 2, y + i / 2};
        if (quarter.square.id)
            TRY(ARRAY_APPEND(raster->job, raster->to_draw, quarter));
    }
    return MOORE_OK;
}

static moore_status draw_root(struct raster *raster) {
    for (unsigned bit = 0; bit < LEAF_LEVEL; bit++) {
        raster->leaf_x |= big_bit(&raster->x, bit) << bit;
        raster->leaf_y |= big_bit(&raster->y, bit) << bit;
    }
    struct square root = raster->pattern->root;
    TRY(tree_visit_stages(&raster->pattern->tree, root, prepare_density, raster, raster->job));
    unsigned distance = MAX(big_bit_length(&raster->x), big_bit_length(&raster->y));
    root.level = MAX(root.level, MAX(distance, raster->zoom));
    TRY(draw(raster, root, big_sign(&raster->x) < 0, big_sign(&raster->y) < 0));
    while (raster->to_draw.count > 0) {
        struct placed_square next = raster->to_draw.at[--raster->to_draw.count];
        TRY(draw(raster, next.square, next.x, next.y));
    }
    return MOORE_OK;
}

static moore_status convert_shares(const struct raster *raster) {
    size_t width = (size_t)raster->width;
    for (size_t y = 0; y < (size_t)raster->height; y++) {
        const float *shares = raster->shares.at + y * width;
        uint8_t *row = raster->intensities + y * width;
        for (size_t x = 0; x < width; x++)
            if (shares[x] > 0)
                row[x] = (uint8_t)ceil(UINT8_MAX * sqrt(MIN((double)shares[x], 1)));
        TRY(job_spend(raster->job, width));
    }
    return MOORE_OK;
}

static moore_status draw_all_states(const moore_pattern *pattern, const struct viewport *viewport,
                                    uint8_t *intensities, struct job *job) {
    struct raster raster = {.pattern = pattern,
                            .zoom = viewport->zoom,
                            .width = viewport->width,
                            .height = viewport->height,
                            .intensities = intensities,
                            .job = job};
    size_t pixels = (size_t)viewport->width * viewport->height;
    if (pixels == 0)
        return MOORE_OK;
    memset(intensities, 0, pixels);
    if (viewport->zoom > 0)
        TRY(ARRAY_RESERVE(job, raster.shares, pixels));
    big_subtract(&raster.x, &viewport->x, &pattern->x);
    big_subtract(&raster.y, &viewport->y, &pattern->y);
    map_init(&raster.densities, sizeof(struct density), &job->budget);
    moore_status status = draw_root(&raster);
    if (status == MOORE_OK && raster.zoom > 0)
        status = convert_shares(&raster);
    map_release(&raster.densities);
    ARRAY_RELEASE(job, raster.shares);
    ARRAY_RELEASE(job, raster.to_draw);
    return status;
}

moore_status raster_draw(const moore_pattern *pattern, const struct viewport *viewport,
                         uint8_t *intensities, struct job *job) {
    moore_pattern *shown = NULL;
    TRY(pattern_copy_shown(pattern, &shown, job));
    moore_status status = draw_all_states(shown ? shown : pattern, viewport, intensities, job);
    moore_pattern_free(shown);
    return status;
}

moore_status moore_pattern_rasterize(const moore_pattern *pattern, const moore_viewport *viewport,
                                     uint8_t *intensities, const moore_limits *limits,
                                     moore_error *error) {
    moore_viewport given;
    TRY(OPTIONS_READ(&given, viewport, error));
    if (given.zoom > MOORE_MAX_ZOOM)
        return FAIL(error, MOORE_BAD_ARGUMENT, "the zoom is %u; expected at most %d", given.zoom,
                    MOORE_MAX_ZOOM);
    struct viewport read = {.zoom = given.zoom, .width = given.width, .height = given.height};
    TRY(big_parse_integer(given.x ? given.x : "0", &read.x, error));
    TRY(big_parse_integer(given.y ? given.y : "0", &read.y, error));
    struct job job;
    TRY(job_start(&job, limits, error));
    return raster_draw(pattern, &read, intensities, &job);
}
