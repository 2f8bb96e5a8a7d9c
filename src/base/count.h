/* The spellings of a count: 1000000, 1e6, 2.5e3, 2^20. */
#ifndef MOORE_BASE_COUNT_H
#define MOORE_BASE_COUNT_H

#include "moore/base.h"

/* A count taken apart, but not yet evaluated: its digits, times 10 to the `exponent`, or raised to
 * that power. */
struct count_spelling {
    const char *digits; /* may hold one '.', which does not count */
    size_t length;
    bool is_power;
    uint64_t exponent; /* saturates */
};

/* Fails unless the whole of `text` spells a whole number from 0 up. */
moore_status count_spell_out(const char *text, struct count_spelling *count, moore_error *error);

#endif
