/* moore run */
#include "io/interrupt.h"
#include "io/pattern.h"

#include <stdlib.h>

/* The samples of --every. CSV goes out as it comes; JSON waits, to be whole or absent. */
struct samples {
    struct output *output;
    FILE *json;
    char *json_text;
    size_t json_size;
    bool has_any;
};

static bool take_sample(void *context, const char *generation, const char *population) {
    struct samples *samples = context;
    if (samples->json)
        fprintf(samples->json, "%s[%s,%s]", samples->has_any ? "," : "", generation, population);
    else
        output_printf(samples->output, "%s%s,%s\n",
                      samples->has_any ? "" : "generation,population\n", generation, population);
    samples->has_any = true;
    return !samples->output->cause && !interrupt_came();
}

static moore_status print_json(struct call *call, const moore_pattern *pattern, moore_engine engine,
                               const struct samples *samples, const moore_limits *limits) {
    if (samples->json && (fflush(samples->json) != 0 || ferror(samples->json)))
        return FAIL(&call->error, MOORE_OUT_OF_MEMORY, "out of memory");
    TRY(pattern_print_keys(call, pattern, limits));
    output_printf(&call->output, ",\"engine\":\"%s\"", option_table[OPTION_ENGINE].choices[engine]);
    if (samples->json)
        output_printf(&call->output, ",\"populations\":[%s]", samples->json_text);
    output_printf(&call->output, "}\n");
    return MOORE_OK;
}

static moore_status advance_and_print(struct call *call, moore_pattern *pattern,
                                      moore_engine engine, struct target target,
                                      const moore_limits *limits) {
    bool is_json = call->options[OPTION_JSON];
    const char *every = call->options[OPTION_EVERY];
    struct samples samples = {.output = &call->output};
    if (every && is_json) {
        samples.json = open_memstream(&samples.json_text, &samples.json_size);
        if (!samples.json)
            return FAIL(&call->error, MOORE_OUT_OF_MEMORY, "out of memory");
    }
    moore_run_options options = {sizeof options, engine, every, take_sample, &samples};
    moore_status status = moore_pattern_advance(pattern, call->options[OPTION_GENERATIONS],
                                                &options, limits, &engine, &call->error);
    if (status == MOORE_OK && is_json)
        status = print_json(call, pattern, engine, &samples, limits);
    else if (status == MOORE_OK && !every)
        status = pattern_print(call, pattern, target, limits);
    if (samples.json)
        fclose(samples.json);
    free(samples.json_text);
    return status;
}

static moore_status check_options(struct call *call) {
    if (!call->options[OPTION_GENERATIONS])
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "the number of generations is missing; expected -g N, such as -g 1000");
    if (call->options[OPTION_TO] && (call->options[OPTION_EVERY] || call->options[OPTION_JSON]))
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "--to cannot go with --%s, which prints no pattern",
                    call->options[OPTION_EVERY] ? "every" : "json");
    static const enum option_id counts[] = {OPTION_GENERATIONS, OPTION_EVERY};
    for (size_t i = 0; i < LENGTH(counts); i++)
        if (call->options[counts[i]] &&
            moore_check_count(call->options[counts[i]], &call->error) != MOORE_OK)
            return option_blame(call, counts[i]);
    return MOORE_OK;
}

static moore_status run(struct call *call) {
    moore_limits limits;
    struct target target;
    size_t engine = MOORE_ENGINE_AUTO; /* the choices are in the order of moore_engine */
    TRY(check_options(call));
    TRY(option_limits(call, &limits));
    TRY(option_choice(call, OPTION_ENGINE, &engine));
    TRY(pattern_choose_target(call, &target));
    moore_pattern *pattern = NULL;
    TRY(pattern_load(call, operand(call, 0), &limits, &pattern));
    moore_status status = advance_and_print(call, pattern, (moore_engine)engine, target, &limits);
    moore_pattern_free(pattern);
    return status;
}

const struct command run_command = {
    .name = "run",
    .operands = "[PATTERN] -g N",
    .most_operands = 1,
    .summary = "advance a pattern on the infinite plane",
    .description =
        "Advances a pattern by N generations, exactly, and prints it. PATTERN is a file in\n"
        "any format, an apgcode, or a built-in name. If a limit comes first, it says how\n"
        "far the run got, prints no pattern, and exits with 3.\n",
    .examples = "  moore run r-pentomino -g 1103 --json\n"
                "  moore run gosper-gun -g 3e22 --json\n"
                "  moore run acorn -g 5206 --every 100 -o population.csv\n"
                "  moore run glider -g 100 -r B3/S23:T8,8 --to cells\n"
                "  moore run breeder.rle -g 2^40 --max-memory 2G -o later.mc.gz\n",
    .options = (const enum option_id[]){OPTION_GENERATIONS, OPTION_RULE, OPTION_ENGINE,
                                        OPTION_EVERY, OPTION_TO, OPTION_THREADS, OPTION_TIMEOUT,
                                        OPTION_MAX_MEMORY, OPTION_COUNT},
    .run = run,
};
