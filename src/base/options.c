#include "base/options.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <string.h>

static size_t size_of(const void *given) {
    return given ? *(const size_t *)given : 0;
}

moore_status options_check(const void *given, size_t size, moore_error *error) {
    for (size_t at = size; at < size_of(given); at++)
        if (((const uint8_t *)given)[at] != 0)
            return FAIL(error, MOORE_BAD_ARGUMENT,
                        "an option is set that needs a later libmoore than " MOORE_VERSION_STRING);
    return MOORE_OK;
}

moore_status options_read(void *copy, size_t size, size_t first_size, const void *given,
                          moore_error *error) {
    memset(copy, 0, size);
    if (given)
        memcpy(copy, given, size_of(given) ? MIN(size, size_of(given)) : first_size);
    *(size_t *)copy = size;
    return options_check(given, size, error);
}

moore_status results_write(void *given, const void *results, size_t size, size_t first_size,
                           moore_error *error) {
    size_t given_size = size_of(given);
    if (given_size < first_size)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the size of the struct for the results is not set; start from its _INIT");
    memset(given, 0, given_size);
    memcpy(given, results, MIN(size, given_size));
    *(size_t *)given = given_size;
    return MOORE_OK;
}
