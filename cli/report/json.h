/* The parts of JSON that need more than printf. */
#ifndef MOORE_CLI_REPORT_JSON_H
#define MOORE_CLI_REPORT_JSON_H

#include "io/output.h"

/* Writes UTF-8 text as a string, with its quotes. */
void json_string(struct output *output, const char *text);

/* Turns the lines written to a sink into an array of strings. */
struct json_lines {
    struct output *output;
    bool is_inside_line, has_lines;
};

moore_sink json_lines_open(struct json_lines *lines, struct output *output);
void json_lines_close(struct json_lines *lines);

/* The same for lines that are at hand. */
void json_rows(struct output *output, const char *text);

#endif
