/* What nearly every part of the command needs. */
#ifndef MOORE_CLI_BASICS_H
#define MOORE_CLI_BASICS_H

#include <stdint.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

#endif
