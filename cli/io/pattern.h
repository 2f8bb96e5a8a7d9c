/* Patterns on the command line: the PATTERN operand, and --to. */
#ifndef MOORE_CLI_IO_PATTERN_H
#define MOORE_CLI_IO_PATTERN_H

#include "command.h"

/* Loads a file, or failing that an apgcode or a built-in name. NULL or "-" is standard input.
 * -r replaces the rule. */
moore_status pattern_load(struct call *call, const char *operand, const moore_limits *limits,
                          moore_pattern **pattern);

/* The same, for an answer to a puzzle. */
moore_status answer_load(struct call *call, const char *operand, const moore_limits *limits,
                         moore_pattern **answer);

/* Two parts of that: whether it is to be read as a file, and the reader's warning, if any. */
bool operand_names_file(const char *operand);
void pattern_warn(const moore_pattern *pattern);

struct target {
    bool is_apgcode;
    moore_format format; /* if not */
};

/* Goes by the extension. If that names no format, it takes RLE and returns false. */
bool pattern_target_of_file(const char *path, struct target *target);

/* Refuses to put a pattern's text under the name of a picture. `path` may be NULL. */
moore_status pattern_check_path(struct call *call, const char *path);

/* Goes by --to, or else by the extension of -o, or else takes RLE. Call it before a long job. */
moore_status pattern_choose_target(struct call *call, struct target *target);

/* Writes to the call's output, with a remark if the format leaves out the rule. For an apgcode it
 * runs the pattern, to find its period. */
moore_status pattern_print(struct call *call, moore_pattern *pattern, struct target target,
                           const moore_limits *limits);

/* Prints {"generation":0,"population":5,"bounding_box":{...},"rule":"B3/S23" and leaves the object
 * open for more keys. */
moore_status pattern_print_keys(struct call *call, const moore_pattern *pattern,
                                const moore_limits *limits);

#endif
