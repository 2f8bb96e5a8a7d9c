#include "base/seed.h"

#include "base/error.h"
#include "base/unicode.h"

#include <string.h>

moore_status seed_check(const char *seed, moore_error *error) {
    size_t length = strlen(seed);
    for (size_t i = 0, size = 0; i < length; i += size) {
        int32_t character = 0;
        size = utf8_decode((const uint8_t *)seed + i, length - i, &character);
        if (size == 0 || unicode_is_control(character))
            return FAIL(error, MOORE_BAD_ARGUMENT,
                        "byte %zu of the seed is no printable character; expected UTF-8 text",
                        i + 1);
    }
    return MOORE_OK;
}
