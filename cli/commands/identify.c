/* moore identify */
#include "io/load.h"
#include "report/identity.h"

static moore_status check_options(struct call *call) {
    return option_positive_count(call, OPTION_MAX_GENERATIONS, &(uint64_t){0});
}

static moore_status run(struct call *call) {
    uint64_t max_generations = 0;
    moore_pattern *pattern = NULL;
    moore_identity *identity = NULL;
    TRY(option_count(call, OPTION_MAX_GENERATIONS, &max_generations));
    TRY(pattern_load(call, operand(call, 0), &pattern));
    moore_status status = (call->options[OPTION_OBJECTS] ? moore_identify_objects : moore_identify)(
        pattern, max_generations, &call->limits, &identity, &call->error);
    moore_pattern_free(pattern);
    TRY(status);
    identity_print(call, identity);
    call_add_verdict(call, identity->kind == MOORE_KIND_UNKNOWN ? EXIT_UNDECIDED : EXIT_DONE);
    moore_identity_free(identity);
    return MOORE_OK;
}

const struct command identify_command = {
    .name = "identify",
    .operands = "[PATTERN...]",
    .most_operands = SIZE_MAX,
    .summary = "say what a pattern is, or becomes",
    .description =
        "Says whether a pattern is a still life, an oscillator or a spaceship, or else\n"
        "whether it dies, settles or grows for ever. Each of these is proved. Without a\n"
        "proof the answer is 'unknown', and the exit code 3. It gives up after some\n"
        "seconds' work, unless --max-generations says how far to go.\n\n"
        "Several patterns get a line each, and the limits hold for each of them.\n",
    .examples = "  moore identify r-pentomino\n"
                "  moore identify xq4_6frc --json\n"
                "  moore identify soup.rle --max-generations 1e6\n"
                "  moore identify acorn --objects\n"
                "  moore identify *.rle --json\n",
    .options = (const enum option_id[]){OPTION_MAX_GENERATIONS, OPTION_RULE, OPTION_RULE_FOLDER,
                                        OPTION_THREADS, OPTION_TIMEOUT, OPTION_MAX_MEMORY,
                                        OPTION_OBJECTS, OPTION_ENCODING, OPTION_COUNT},
    .run = run,
    .check_batch = check_options,
    .prints_report = true,
    .undecided_json = {"type", "unknown", "reason"},
};
