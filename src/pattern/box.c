#include "pattern/box.h"

#include "base/arithmetic.h"
#include "base/error.h"

void big_box_from_window(struct big_box *box, moore_window window) {
    big_set(&box->x, window.x);
    big_set(&box->y, window.y);
    big_set_unsigned(&box->width, window.width);
    big_set_unsigned(&box->height, window.height);
}

void big_box_last(const struct big_box *box, struct big *x, struct big *y) {
    big_add(x, &box->x, &box->width);
    big_add(y, &box->y, &box->height);
    big_add_small(x, -1, 0);
    big_add_small(y, -1, 0);
}

bool big_box_fits_64_bits(const struct big_box *box) {
    struct big right, bottom;
    big_box_last(box, &right, &bottom);
    return !box->x.is_large && !box->y.is_large && !right.is_large && !bottom.is_large;
}

moore_status big_box_to_window(const struct big_box *box, moore_window *window,
                               moore_error *error) {
    uint64_t width = 0, height = 0;
    if (!big_box_fits_64_bits(box) || !big_to_uint64(&box->width, &width) ||
        !big_to_uint64(&box->height, &height) || (size_t)width != width || (size_t)height != height)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the pattern spreads too far for a window; its summary has the numbers");
    *window = (moore_window){box->x.low, box->y.low, (size_t)width, (size_t)height};
    return MOORE_OK;
}

moore_status big_box_parse(const char *const texts[4], struct big_box *region, moore_error *error) {
    struct big *numbers[] = {&region->x, &region->y, &region->width, &region->height};
    for (size_t i = 0; i < LENGTH(numbers); i++) {
        moore_error cause;
        if (big_parse_integer(texts[i] ? texts[i] : "0", numbers[i], &cause) != MOORE_OK)
            return FAIL(error, MOORE_BAD_ARGUMENT, "in the region, %s", cause.message);
    }
    if (big_sign(&region->width) <= 0 || big_sign(&region->height) <= 0)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the region is empty; expected a width and a height of 1 or more");
    return MOORE_OK;
}
