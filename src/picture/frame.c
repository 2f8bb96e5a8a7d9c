#include "picture/frame.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <inttypes.h>

enum { DEFAULT_SIDE = 1024, DEFAULT_MAX_SCALE = 24, COUNT_BITS = 40 };

static void span_include(struct big *start, struct big *size, const struct big *other_start,
                         const struct big *other_size) {
    struct big end, other_end;
    big_add(&end, start, size);
    big_add(&other_end, other_start, other_size);
    if (big_compare(other_start, start) < 0)
        *start = *other_start;
    big_subtract(size, big_compare(&other_end, &end) > 0 ? &other_end : &end, start);
}

void region_include(struct big_box *region, const struct big_box *box) {
    if (big_sign(&region->width) == 0) {
        *region = *box;
    } else if (big_sign(&box->width) != 0) {
        span_include(&region->x, &region->width, &box->x, &box->width);
        span_include(&region->y, &region->height, &box->y, &box->height);
    }
}

/* The dots that cover so many cells: at least 1, and at most 2^COUNT_BITS. */
static int64_t dots_for(const struct big *cells, unsigned zoom) {
    struct big last = *cells;
    big_add_small(&last, -big_sign(cells), 0);
    if (big_bit_length(&last) > zoom + COUNT_BITS)
        return INT64_C(1) << COUNT_BITS;
    int64_t dots = 0;
    for (unsigned bit = 0; bit < COUNT_BITS; bit++)
        dots |= (int64_t)big_bit(&last, zoom + bit) << bit;
    return dots + 1;
}

struct extent {
    int64_t width, height;
};

/* The dots for a region. One that the user did not choose gets a margin, as far as `room` allows.
 */
static struct extent extent_for(const struct big_box *region, unsigned zoom, bool has_margin,
                                struct extent room) {
    struct extent extent = {dots_for(&region->width, zoom), dots_for(&region->height, zoom)};
    int64_t margin = MAX(2, MAX(extent.width, extent.height) / 64);
    margin = has_margin ? MIN(margin, MIN(room.width, room.height) / 8) : 0;
    return (struct extent){extent.width + 2 * margin, extent.height + 2 * margin};
}

static unsigned zoom_to_fit(const struct big_box *region, bool has_margin, struct extent room) {
    unsigned zoom = 0;
    for (;; zoom++) {
        struct extent extent = extent_for(region, zoom, has_margin, room);
        if (extent.width <= room.width && extent.height <= room.height)
            return zoom;
    }
}

/* Where a span of `dots` starts, if it has the same middle as the given span of cells. */
static struct big centred(const struct big *start, const struct big *cells, uint32_t dots,
                          unsigned zoom) {
    struct big excess = *cells, corner = *start;
    big_add_small(&excess, -(int64_t)dots, zoom);
    int sign = big_sign(&excess);
    if (sign < 0)
        big_negate(&excess, &excess);
    for (unsigned bit = big_bit_length(&excess); bit > 1; bit--)
        if (big_bit(&excess, bit - 1))
            big_add_small(&corner, sign, bit - 2);
    return corner;
}

static moore_status check_size(struct extent size, int64_t scale,
                               const moore_render_options *options, moore_error *error) {
    char words[64] = "far too large";
    if (MAX(size.width, size.height) < INT64_C(1) << COUNT_BITS)
        snprintf(words, sizeof words, "%" PRId64 " by %" PRId64 " pixels", size.width, size.height);
    if (MAX(size.width, size.height) > MOORE_PICTURE_MAX_SIDE ||
        size.width * size.height > MOORE_PICTURE_MAX_PIXELS)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the picture would be %s; the limit is %d pixels a side and %d in all", words,
                    MOORE_PICTURE_MAX_SIDE, MOORE_PICTURE_MAX_PIXELS);
    if (options->format == MOORE_PICTURE_SVG &&
        size.width * size.height > MOORE_PICTURE_MAX_SVG_SQUARES * scale * scale)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the picture would be %s, with more squares than the limit for SVG, %d; PNG "
                    "holds more",
                    words, MOORE_PICTURE_MAX_SVG_SQUARES);
    if (size.width * size.height * options->frames > INT64_C(1) << 32)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the picture would be %" PRIu32
                    " frames of %s; the limit is 2^32 pixels in all",
                    options->frames, words);
    return MOORE_OK;
}

moore_status frame_choose(const struct big_box *region, const moore_render_options *options,
                          struct frame *frame, moore_error *error) {
    bool has_margin = !options->region[2], has_size = options->width != 0;
    struct extent size = {options->width, options->height};
    struct extent room = has_size ? size : (struct extent){DEFAULT_SIDE, DEFAULT_SIDE};
    unsigned zoom = options->zoom;
    if (!options->scale && !options->zoom)
        zoom = zoom_to_fit(region, has_margin, room);
    struct extent dots = extent_for(region, zoom, has_margin, room);
    int64_t scale = zoom ? 1 : options->scale;
    if (scale == 0) {
        scale = MIN(room.width / dots.width, room.height / dots.height);
        scale = has_size ? scale : MIN(scale, DEFAULT_MAX_SCALE);
    }
    if (!has_size)
        size = (struct extent){dots.width * scale, dots.height * scale};
    TRY(check_size(size, scale, options, error));

    *frame =
        (struct frame){.scale = (int)scale, .width = (int)size.width, .height = (int)size.height};
    struct viewport *viewport = &frame->viewport;
    viewport->zoom = zoom;
    viewport->width = (uint32_t)divide_up((size_t)size.width, (size_t)scale);
    viewport->height = (uint32_t)divide_up((size_t)size.height, (size_t)scale);
    viewport->x = centred(&region->x, &region->width, (uint32_t)(size.width / scale), zoom);
    viewport->y = centred(&region->y, &region->height, (uint32_t)(size.height / scale), zoom);
    return MOORE_OK;
}
