/* What 'judge stress' found. */
#ifndef MOORE_CLI_REPORT_STRESS_H
#define MOORE_CLI_REPORT_STRESS_H

#include "command.h"
#include "io/program.h"

enum attempt_kind { ATTEMPT_COMPARED, ATTEMPT_RUNTIME_ERROR, ATTEMPT_TIME_LIMIT };

/* One run of the solution. */
struct attempt {
    enum attempt_kind kind;
    double time_limit;
    struct program_run run;
    moore_comparison comparison; /* counts as accepted unless the output was compared */
};

struct stress_result {
    moore_task task;
    uint64_t tests; /* that were run, with the one that failed */
    struct {
        uint64_t number; /* from 1 */
        const char *name;
        double seconds;
    } slowest;

    moore_test *failed;      /* as it was shrunk; NULL if none failed */
    const char *failed_name; /* before that */
    bool is_shrinking_cut_short;
    struct attempt attempt; /* on `failed`; its texts hold no NUL */
};

void stress_print(struct call *call, const struct stress_result *result);

#endif
