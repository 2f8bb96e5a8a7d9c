#include "report/failure.h"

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

/* The size of the well-formed UTF-8 character that comes next, or else 1. */
static size_t character_size(const unsigned char *bytes) {
    size_t size = 1u + (bytes[0] >= 0xC2) + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    bool is_overlong =
        (bytes[0] == 0xE0 && bytes[1] < 0xA0) || (bytes[0] == 0xF0 && bytes[1] < 0x90);
    for (size_t i = 1; i < size; i++)
        if ((bytes[i] & 0xC0) != 0x80)
            return 1;
    return is_overlong || bytes[0] > 0xF4 ? 1 : size;
}

/* File names and arguments may hold control characters, which a terminal would obey: C0, and C1
 * both in UTF-8 and as bare bytes. */
static void print_safely(const char *text) {
    for (const unsigned char *bytes = (const unsigned char *)text; *bytes;) {
        size_t size = character_size(bytes);
        unsigned code = size == 2 && bytes[0] == 0xC2 ? bytes[1] : bytes[0];
        if (code < ' ' || (code >= 0x7F && code < 0xA0))
            fputc('?', stderr);
        else
            fwrite(bytes, 1, size, stderr);
        bytes += size;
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
