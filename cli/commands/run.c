/* moore run */
#include "io/load.h"
#include "report/pattern.h"
#include "report/populations.h"
#include "report/text.h"

static moore_status print_json(struct call *call, moore_pattern *pattern, moore_engine engine,
                               struct populations *populations) {
    struct json json;
    TRY(pattern_begin_json(call, pattern, &json));
    json_string(&json, "engine", moore_engine_name(engine));
    populations_print_json(populations, &json);
    json_end(&json);
    return MOORE_OK;
}

/* The judge's input says how many steps to take. It keeps those that are left, so that --to judge
 * writes an input with the same answer. */
static moore_status advance(struct call *call, moore_pattern *pattern,
                            const moore_run_options *options, moore_engine *engine) {
    const char *generations = call->options[OPTION_GENERATIONS];
    uint64_t steps = 0, taken = 0;
    struct decimal decimal;
    bool has_steps = moore_pattern_steps(pattern, &steps);
    if (!generations && !has_steps)
        return REFUSE(call, "the number of generations is missing; expected -g N, such as -g 1000");
    if (!generations)
        generations = decimal_of(steps, &decimal);
    TRY(moore_pattern_advance(pattern, generations, options, &call->limits, engine, &call->error));
    bool is_short = moore_parse_count(generations, &taken, NULL) == MOORE_OK && taken < steps;
    if (has_steps)
        moore_pattern_set_steps(pattern, is_short ? steps - taken : 0);
    return MOORE_OK;
}

static moore_status advance_and_print(struct call *call, moore_pattern *pattern,
                                      struct populations *populations) {
    size_t choice = MOORE_ENGINE_AUTO; /* the choices are in the order of moore_engine */
    TRY(option_choice(call, OPTION_ENGINE, &choice));
    moore_engine engine = (moore_engine)choice;
    moore_run_options options = {sizeof options, engine, call->options[OPTION_EVERY],
                                 populations_add, populations};
    TRY(advance(call, pattern, &options, &engine));
    if (call->options[OPTION_JSON])
        return print_json(call, pattern, engine, populations);
    return options.every ? MOORE_OK : pattern_print(call, pattern, NULL);
}

static moore_status check_options(struct call *call) {
    static const enum option_id for_patterns[] = {OPTION_TO, OPTION_REGION};
    for (size_t i = 0; i < LENGTH(for_patterns); i++)
        if (call->options[for_patterns[i]] && call->options[OPTION_EVERY])
            return REFUSE(call, "--%s cannot go with --every, which prints no pattern",
                          option_table[for_patterns[i]].name);
    if (call->operand_count > 1 && !call->options[OPTION_JSON])
        return REFUSE(
            call,
            "'%.60s' is one argument too many; expected: moore run PATTERN -g N [-o FILE], "
            "or --json for several patterns",
            operand(call, 1));
    TRY(option_check_large_count(call, OPTION_GENERATIONS));
    TRY(option_check_large_count(call, OPTION_EVERY));
    TRY(option_choice(call, OPTION_ENGINE, &(size_t){0}));
    return pattern_check_output(call);
}

static moore_status run(struct call *call) {
    moore_pattern *pattern = NULL;
    struct populations populations;
    TRY(pattern_load(call, operand(call, 0), &pattern));
    populations_open(call, &populations);
    moore_status status =
        populations_close(call, &populations, advance_and_print(call, pattern, &populations));
    moore_pattern_free(pattern);
    return status;
}

const struct command run_command = {
    .name = "run",
    .operands = "[PATTERN...]",
    .most_operands = SIZE_MAX,
    .summary = "advance a pattern, by any number of generations",
    .description =
        "Advances a pattern by N generations, exactly, and prints it. PATTERN is a file\n"
        "in any format, an apgcode, or a built-in name. If a limit comes first, it says\n"
        "how far the run got, prints no pattern, and exits with 3.\n"
        "\n"
        "The input of 'moore life' is a pattern too, whose steps are the default for -g.\n"
        "With --json it takes several patterns, and prints a line for each.\n",
    .examples = "  moore run r-pentomino -g 1103 --json\n"
                "  moore run gosper-gun -g 3e22 --json\n"
                "  moore run acorn -g 5206 --every 100 -o population.csv\n"
                "  moore run glider -g 100 -r B3/S23:T8,8 --to cells\n"
                "  moore run acorn -g 1000 --region -20,-10,40x20 --to grid\n"
                "  moore run breeder.rle -g 2^40 --max-memory 2G -o later.mc.gz\n",
    .options = (const enum option_id[]){OPTION_GENERATIONS, OPTION_RULE, OPTION_RULE_FOLDER,
                                        OPTION_KEEP_MARKS, OPTION_ENGINE, OPTION_EVERY, OPTION_TO,
                                        OPTION_THREADS, OPTION_TIMEOUT, OPTION_MAX_MEMORY,
                                        OPTION_REGION, OPTION_ENCODING, OPTION_COUNT},
    .threads_help = "the most cores for the dense engine (default: all)",
    .run = run,
    .check_batch = check_options,
    .rewrites_input = true,
};
