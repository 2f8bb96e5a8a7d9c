/* The populations that --every asks for. CSV goes out as it comes; JSON waits in memory, to be
 * whole or absent. */
#ifndef MOORE_CLI_REPORT_SAMPLES_H
#define MOORE_CLI_REPORT_SAMPLES_H

#include "command.h"

struct samples {
    struct output *csv; /* NULL with --json */
    bool has_any;
    struct output memory;
    struct json json;
};

/* The samples must not move, and need samples_close. */
void samples_open(struct call *call, struct samples *samples);

/* A callback for moore_run_options. It returns false after a failed write, or Ctrl-C. */
bool samples_add(void *samples, const char *generation, const char *population);

/* Adds the key "populations", if any sample was taken. */
void samples_print_json(struct samples *samples, struct json *json);

/* Takes the run's status, and returns the one that holds. */
moore_status samples_close(struct call *call, struct samples *samples, moore_status status);

#endif
