/* Small positions, for the oracle and for the library alike. */
#ifndef MOORE_TESTS_SUPPORT_VIEWS_H
#define MOORE_TESTS_SUPPORT_VIEWS_H

#include "moore/position.h"
#include "oracle/view.h"

/* Shows part of a random layout, with at most `hidden` cells hidden. */
struct view random_view(uint64_t *seed, int hidden);

/* The caller frees it. */
moore_position *position_of_view(const struct view *view);

#endif
