/* Reading minefields, and printing them as --to and --json ask. */
#ifndef MOORE_CLI_REPORT_LAYOUTS_H
#define MOORE_CLI_REPORT_LAYOUTS_H

#include "command.h"

/* Reads the first operand, in the dialect that --dialect names if it is given. */
moore_status layouts_read(struct call *call, moore_minefields **fields);
const char *layouts_dialect_name(const moore_minefields *fields);

/* The same, in place of dealing. There must be a field, and any first click must be safe. `fields`
 * needs freeing even if this fails. */
moore_status layouts_read_to_play(struct call *call, moore_minefields **fields);

/* In the order of --to's choices. */
enum layout_format { LAYOUT_JUDGE, LAYOUT_MBF, LAYOUT_TATHAM, LAYOUT_TATHAM_PLAIN };

struct layouts {
    struct call *call;
    enum layout_format format;
    uint64_t count, printed;
    const char *seed;           /* or NULL */
    const moore_limits *limits; /* on counting the 3BV; NULL unless the caller sets it */

    /* What is printed may wait here, so that a failure leaves standard output empty. */
    struct output *output, memory;
    struct json json;

    bool has_small_id; /* which has been remarked on */
    bool has_first;    /* the same for all the fields so far */
    moore_click first;
    uint64_t least_3bv, most_3bv, total_3bv;
};

/* Starts on `count` fields, and must not move. Unless this fails, it needs layouts_close. */
moore_status layouts_open(struct call *call, uint64_t count, const char *seed, bool may_fail_later,
                          struct layouts *layouts);

/* `first` may be NULL. */
moore_status layouts_print(struct layouts *layouts, const moore_field *field,
                           const moore_click *first);

/* If all were printed, it ends the output, and names the first click, 3BV and seed in a remark. */
moore_status layouts_close(struct layouts *layouts, moore_status status);

#endif
