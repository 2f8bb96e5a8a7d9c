/* Printing a pattern, in the format that --to or the name of -o asks for. */
#ifndef MOORE_CLI_REPORT_PATTERN_H
#define MOORE_CLI_REPORT_PATTERN_H

#include "command.h"

struct pattern_format {
    bool is_apgcode;
    moore_format format; /* if not */
};

/* Goes by the extension. If that names no format, it takes RLE and returns false. */
bool pattern_format_of_file(const char *path, struct pattern_format *format);

/* Refuses to put a pattern's text under the name of a picture. `path` may be NULL. */
moore_status pattern_check_path(struct call *call, const char *path);

/* Checks the options that say how to print a pattern. Call it before a long job. */
moore_status pattern_check_output(struct call *call);

/* Writes to the call's output, with a remark if the format leaves out the rule. For an apgcode it
 * runs the pattern, to find its period. With --json it prints the keys below. It may crop the
 * pattern to --region. `losses`, unless NULL, receives what a format of cells left out. */
moore_status pattern_print(struct call *call, moore_pattern *pattern, unsigned *losses);

/* Begins the result with the keys generation, population, bounding_box and rule. */
moore_status pattern_begin_json(struct call *call, moore_pattern *pattern, struct json *json);

#endif
