#include "failure.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

void failure_describe(moore_error *error, moore_status status, const char *format, ...) {
    moore_error described = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(described.message, sizeof described.message, format, arguments);
    va_end(arguments);
    *error = described;
}

/* File names and arguments may hold control characters, which a terminal would obey. */
static void print_safely(const char *text) {
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        bool is_c1 = byte[0] == 0xC2 && byte[1] >= 0x80 && byte[1] < 0xA0;
        fputc(*byte < ' ' || *byte == 0x7F || is_c1 ? '?' : *byte, stderr);
        byte += is_c1;
    }
}

void failure_print(const moore_error *error, const char *file) {
    fputs("moore: ", stderr);
    if (file) {
        print_safely(file);
        if (error->line)
            fprintf(stderr, ":%" PRIu64 ":%" PRIu64, error->line, error->column);
        fputs(": ", stderr);
    }
    print_safely(error->message);
    fputc('\n', stderr);
}

void remark(const char *format, ...) {
    moore_error note = {.status = MOORE_OK};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    failure_print(&note, NULL);
}
