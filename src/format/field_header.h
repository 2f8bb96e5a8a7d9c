/* The numbers in a field's text: its header, and whatever titles stand above that. */
#ifndef MOORE_FORMAT_FIELD_HEADER_H
#define MOORE_FORMAT_FIELD_HEADER_H

#include "format/symbols.h"
#include "pattern/grid.h"

/* Whether a number, perhaps a signed one, comes next. */
bool at_number(struct text *text);

/* Whether the line ahead starts with a number and holds no words. */
bool at_field_header(struct text *text);

/* Reads a header and what follows it. */
typedef moore_status body_reader(struct text *text, void *context, moore_error *error);

/* Passes the lines above the header, and then calls `read`. `expected` describes a header, for the
 * message that there is none. */
moore_status read_after_titles(struct text *text, const char *expected, body_reader *read,
                               void *context, moore_error *error);

struct number {
    uint64_t value;
    struct place place;
};

/* Reads the next number, on this line or a later one. `what` names it in messages. */
moore_status header_read_number(struct text *text, const char *what, struct number *number,
                                moore_error *error);

struct field_size {
    struct number rows, columns;
};

moore_status header_read_size(struct text *text, struct field_size *size, moore_error *error);

/* Makes the grid, or blames the header for a size that is zero or does not fit in memory. */
moore_status header_make_grid(struct field_size size, struct grid *grid, moore_error *error);

#endif
