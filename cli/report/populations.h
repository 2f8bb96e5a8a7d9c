/* The populations that --every asks for. CSV goes out as it comes; JSON waits in memory, to be
 * whole or absent. */
#ifndef MOORE_CLI_REPORT_POPULATIONS_H
#define MOORE_CLI_REPORT_POPULATIONS_H

#include "command.h"

struct populations {
    struct output *csv; /* NULL with --json */
    bool has_any;
    struct output memory;
    struct json json;
};

/* The populations must not move, and need populations_close. */
void populations_open(struct call *call, struct populations *populations);

/* A callback for moore_run_options. It returns false after a failed write, or Ctrl-C. */
bool populations_add(void *populations, const char *generation, const char *population);

/* Adds the key "populations", if there are any. */
void populations_print_json(struct populations *populations, struct json *json);

/* Takes the run's status, and returns the one that holds. */
moore_status populations_close(struct call *call, struct populations *populations,
                               moore_status status);

#endif
