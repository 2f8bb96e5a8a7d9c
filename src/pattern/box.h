/* Rectangles of any size, anywhere on the plane. */
#ifndef MOORE_PATTERN_BOX_H
#define MOORE_PATTERN_BOX_H

#include "base/big.h"
#include "moore/pattern.h"

struct big_box {
    struct big x, y, width, height; /* all 0 for an empty pattern */
};

void big_box_from_window(struct big_box *box, moore_window window);

/* Whether every cell has 64-bit coordinates. */
bool big_box_fits_64_bits(const struct big_box *box);

/* Fails with MOORE_BAD_ARGUMENT unless that is so, and the sizes fit too. */
moore_status big_box_to_window(const struct big_box *box, moore_window *window, moore_error *error);

/* Reads x, y, width and height. The sizes must be 1 or more. */
moore_status big_box_parse(const char *const texts[4], struct big_box *region, moore_error *error);

/* The bottom-right cell. */
void big_box_last(const struct big_box *box, struct big *x, struct big *y);

/* Whether an offset is from 0 to 2^`level` - 1. */
static inline bool is_within_level(const struct big *offset, unsigned level) {
    return big_sign(offset) >= 0 && big_bit_length(offset) <= level;
}

#endif
