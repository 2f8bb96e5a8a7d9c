/* The one JSON writer. It places the commas, quotes and brackets.
 *
 * Each value takes a `key`, which is NULL inside an array. */
#ifndef MOORE_CLI_REPORT_JSON_H
#define MOORE_CLI_REPORT_JSON_H

#include "io/output.h"

/* Start from {output}. */
struct json {
    struct output *output;
    char closers[8]; /* '}' or ']' for each object or array that is open */
    size_t depth;
    bool needs_comma, is_inside_line;
    const char *line_key;
    struct { /* the last real number, since printf is slow and tables repeat theirs */
        double value;
        int digits;
        char text[32];
    } real;
};

void json_object(struct json *json, const char *key);
void json_array(struct json *json, const char *key);

/* Closes the innermost of them. The outermost object ends its line. */
void json_end(struct json *json);

/* NULL gives null. A byte that is not UTF-8, as in a file's name, becomes U+FFFD. */
void json_string(struct json *json, const char *key, const char *text);

void json_null(struct json *json, const char *key);
void json_bool(struct json *json, const char *key, bool value);
void json_count(struct json *json, const char *key, uint64_t count);
void json_integer(struct json *json, const char *key, int64_t integer);
void json_real(struct json *json, const char *key, double real, int digits);

/* An integer of any size, as the library spells it. */
void json_decimal(struct json *json, const char *key, const char *decimal);

/* These give null unless the value `exists`. A cell is [x,y]. */
void json_count_if(struct json *json, const char *key, bool exists, uint64_t count);
void json_cell_if(struct json *json, const char *key, bool exists, size_t x, size_t y);

/* Each line of UTF-8 written to the sink, up to its '\n', becomes a string. */
moore_sink json_lines(struct json *json, const char *key);

/* An array of the lines of `text`. */
void json_rows(struct json *json, const char *key, const char *text);

/* The values that the library describes become members of the object that is open. */
moore_value_sink json_values(struct json *json);

/* The value that another writer has left in an output in memory. */
void json_embed(struct json *json, const char *key, struct output *memory);

#endif
