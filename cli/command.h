/* A command, and one call of it. */
#ifndef MOORE_CLI_COMMAND_H
#define MOORE_CLI_COMMAND_H

#include "io/output.h"
#include "options/options.h"

enum exit_code {
    EXIT_DONE = 0,     /* done, valid, or found */
    EXIT_NO = 1,       /* a definite no */
    EXIT_TROUBLE = 2,  /* bad usage, bad input, or a failed read or write */
    EXIT_UNDECIDED = 3 /* a limit came first */
};

struct call {
    const struct command *command;
    const char *options[OPTION_COUNT]; /* NULL if not given, and "" for a flag that was */
    char **operands;                   /* after the command's name */
    size_t operand_count;

    const moore_cluster *cluster; /* NULL unless this is moore-mpi */

    struct output output;
    enum exit_code verdict; /* the exit code if the command returns MOORE_OK */
    moore_error error;      /* why it did not */
    const char *culprit;    /* the file that `error` is about, or NULL */
};

struct command {
    const char *name;  /* one or two words */
    const char *alias; /* a shorter name, or NULL */
    const char *operands;
    size_t fewest_operands, most_operands;
    const char *summary, *description, *examples;
    const enum option_id *options; /* besides the common ones; ends with OPTION_COUNT */
    moore_status (*run)(struct call *call);
    /* For a command that gives a verdict: how its JSON starts, up to the value of the reason, when
     * a limit has left `run` with nothing to print. */
    const char *undecided_json;
};

/* Every command, in the order of the help; NULL comes last. */
extern const struct command *const commands[];

extern const struct command life_command, run_command, convert_command, identify_command,
    puzzle_verify_command, puzzle_solve_command, puzzle_check_command, soup_command, merge_command,
    mines_hints_command;
extern const struct command mines_generate_command, mines_convert_command, mines_play_command;

extern const struct command mines_solve_command, mines_autoplay_command;
extern const struct command web_command;

extern const struct command render_command, view_command;

/* Operand `index`, or NULL if it was left out. */
static inline const char *operand(const struct call *call, size_t index) {
    return index < call->operand_count ? call->operands[index] : NULL;
}

#endif
