/* A command, and one call of it. */
#ifndef MOORE_CLI_COMMAND_H
#define MOORE_CLI_COMMAND_H

#include "options/options.h"
#include "report/json.h"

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
    const char *label; /* the operand at hand, if the command is run for each of several */

    moore_limits limits; /* --threads, --timeout and --max-memory, with progress and Ctrl-C */
    const moore_cluster *cluster; /* NULL unless this is moore-mpi */

    struct output output;           /* the result */
    struct output scene, open_list; /* closed, unless --scene and --list-open are given */
    struct output saved;            /* likewise for --save */

    enum exit_code verdict; /* the exit code if the command returns MOORE_OK */
    moore_error error;      /* why it did not */
    const char *error_file; /* the file that `error` is about, or NULL */
};

/* What --json prints for a command with a verdict, if a limit leaves it with nothing to describe:
 * {"`key`":"`value`","`reason_key`":"the limit"}. */
struct undecided_json {
    const char *key, *value, *reason_key;
};

struct command {
    const char *name;  /* one or two words */
    const char *alias; /* a shorter name, or NULL */
    const char *operands;
    size_t fewest_operands, most_operands;
    const char *summary, *description, *examples;
    const enum option_id *options; /* besides the common ones; ends with OPTION_COUNT */
    const char *threads_help;      /* what --threads does here; NULL if it has no effect */
    moore_status (*run)(struct call *call);

    /* If not NULL, this checks the options once, and `run` is then called for each operand as if
     * that were the only one. */
    moore_status (*check_batch)(struct call *call);

    /* Its result is a report on work that may be long. If that cannot go to the file of -o, or is
     * undecided and would replace an older one, it goes to standard output. */
    bool prints_report;

    bool prints_nothing; /* it only draws on the terminal */
    bool lacks_json;     /* its result has no form in JSON */
    bool writes_folder;  /* -o names a folder, which the command fills by itself */
    bool rewrites_input; /* its result is its input in another form, which -o may replace */
    struct undecided_json undecided_json;
};

/* Every command, in the order of the help; NULL comes last. */
extern const struct command *const commands[];

extern const struct command life_command, run_command, convert_command, combine_command,
    identify_command, render_command, view_command, web_command;
extern const struct command puzzle_verify_command, puzzle_solve_command, puzzle_check_command,
    puzzle_show_command, puzzle_map_command, soup_command, merge_command;
extern const struct command mines_hints_command, mines_solve_command, mines_autoplay_command,
    mines_generate_command, mines_convert_command, mines_play_command;
extern const struct command judge_generate_command, judge_validate_command, judge_check_command,
    judge_stress_command;

/* FAIL, for bad usage. */
#define REFUSE(call, ...) FAIL(&(call)->error, MOORE_BAD_ARGUMENT, __VA_ARGS__)

/* Operand `index`, or NULL if it was left out. */
static inline const char *operand(const struct call *call, size_t index) {
    return index < call->operand_count ? call->operands[index] : NULL;
}

static inline bool is_worker_rank(const struct call *call) {
    return call->cluster && call->cluster->rank != 0;
}

/* Checks and opens the outputs, runs the command, and closes them. */
moore_status call_run(struct call *call);

enum exit_code exit_code_for(moore_status status);

/* Of several verdicts the most severe holds: trouble, then undecided, then no. */
void call_add_verdict(struct call *call, enum exit_code verdict);

/* Prints the call's error and adds its verdict, for a failure that must not hide other results. */
void call_report_failure(struct call *call, moore_status status);

/* Opens the result's JSON object, with the key "file" if the call has a label. */
struct json call_begin_json(struct call *call);

#endif
