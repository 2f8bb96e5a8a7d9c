/* Running someone's program on an input, without a shell.
 *
 * It gets a process group of its own, which is killed when the program ends or passes a limit. Its
 * input is a file, as on most judges, so it makes no difference whether that is read. */
#ifndef MOORE_CLI_IO_PROGRAM_H
#define MOORE_CLI_IO_PROGRAM_H

#include "report/failure.h"

struct program_limits {
    double seconds;
    size_t output_size;
};

enum program_end {
    PROGRAM_EXITED,
    PROGRAM_SIGNALLED,
    PROGRAM_TOO_SLOW,
    PROGRAM_TOO_MUCH_OUTPUT /* one byte more than the limit is kept */
};

struct program_run {
    enum program_end end;
    int code; /* the exit code, or the signal's number */
    double seconds;
    char *output; /* from malloc, with a NUL after it */
    size_t output_size;
    char errors[2048]; /* the end of its standard error, likewise */
    size_t errors_size;
};

/* `arguments` ends with NULL. It fails if the program cannot be started, and after Ctrl-C. The
 * caller frees `run->output` in any case. */
moore_status program_run(char *const *arguments, const char *input, struct program_limits limits,
                         struct program_run *run, moore_error *error);

#endif
