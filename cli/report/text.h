/* Characters and numbers, on their way to the user. */
#ifndef MOORE_CLI_REPORT_TEXT_H
#define MOORE_CLI_REPORT_TEXT_H

#include <moore/moore.h>

struct character {
    unsigned code; /* U+FFFD for a byte that is not UTF-8 */
    size_t size;   /* in bytes */
    bool is_printable;
};

struct character character_at(const char *text);

/* File names and arguments may hold control characters, which a terminal would obey. This writes a
 * '?' for each of those, and for each byte that is not UTF-8. */
void text_write_safely(const char *text, moore_sink sink);

struct decimal {
    char digits[21];
};

/* Spells a count in `room`. It is several times as fast as printf, for the rows of --every. */
const char *decimal_of(uint64_t count, struct decimal *room);

#endif
