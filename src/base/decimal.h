/* Whole numbers to and from decimal digits, for the places where printf and strtoull do not fit:
 * loops that print millions of them, and text that arrives a character at a time. */
#ifndef MOORE_BASE_DECIMAL_H
#define MOORE_BASE_DECIMAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DECIMAL_MAX_DIGITS = 20 };

/* Writes the digits, with no NUL after them, and returns how many they are. */
static inline size_t decimal_format(uint64_t number, char *digits) {
    size_t length = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        length++;
    for (size_t i = length; i-- > 0; number /= 10)
        digits[i] = (char)('0' + number % 10);
    return length;
}

/* Adds the character `digit` at the end of a number. On overflow it returns false, and the number
 * becomes UINT64_MAX. */
static inline bool decimal_append(uint64_t *number, int32_t digit) {
    bool overflows = __builtin_mul_overflow(*number, 10, number) ||
                     __builtin_add_overflow(*number, (uint64_t)(digit - '0'), number);
    if (overflows)
        *number = UINT64_MAX;
    return !overflows;
}

#endif
