#include "base/error.h"

#include "base/arithmetic.h"
#include "base/unicode.h"

#include <stdarg.h>
#include <string.h>

const char *moore_status_name(moore_status status) {
    static const char *const names[] = {
        [MOORE_OK] = "ok",
        [MOORE_BAD_INPUT] = "bad input",
        [MOORE_BAD_ARGUMENT] = "bad argument",
        [MOORE_IO_FAILED] = "input or output failed",
        [MOORE_OUT_OF_MEMORY] = "out of memory",
        [MOORE_TIMED_OUT] = "timed out",
        [MOORE_CANCELLED] = "cancelled",
        [MOORE_INCOMPLETE] = "incomplete",
        [MOORE_IMPOSSIBLE] = "impossible",
    };
    return (size_t)status < LENGTH(names) ? names[status] : "unknown status";
}

static void make_printable(char *message) {
    for (size_t left = strlen(message); left > 0;) {
        int32_t character = 0;
        size_t size = utf8_decode((const uint8_t *)message, left, &character);
        if (size == 0 || unicode_is_control(character)) {
            size = size ? size : 1;
            memset(message, '?', size);
        }
        message += size;
        left -= size;
    }
}

void error_describe(moore_error *error, moore_status status, struct place place, const char *format,
                    ...) {
    if (!error)
        return;
    char message[sizeof error->message]; /* the arguments may point into the old message */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    make_printable(message);
    *error = (moore_error){.status = status, .line = place.line, .column = place.column};
    memcpy(error->message, message, strlen(message));
}
