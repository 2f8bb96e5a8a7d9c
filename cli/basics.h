/* What nearly every part of the command needs. */
#ifndef MOORE_CLI_BASICS_H
#define MOORE_CLI_BASICS_H

#include <stdint.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static inline int clamp(int value, int low, int high) {
    return value < low ? low : MIN(value, high);
}

#endif
