/* moore life */
#include "io/input.h"
#include "report/populations.h"
#include "report/progress.h"
#include "report/text.h"

#include <inttypes.h>

struct life {
    moore_field *field;
    uint64_t steps, generation;
    uint64_t every; /* 0 without --every */
    struct populations populations;
};

static moore_status print_json(struct call *call, struct life *life) {
    struct json json = call_begin_json(call);
    json_count(&json, "width", moore_field_width(life->field));
    json_count(&json, "height", moore_field_height(life->field));
    json_count(&json, "generation", life->generation);
    json_count(&json, "population", moore_field_population(life->field));
    json_array(&json, "field");
    TRY(moore_field_write(life->field, call->options[OPTION_SYMBOLS], json_lines(&json, NULL),
                          &call->error));
    json_end(&json);
    populations_print_json(&life->populations, &json);
    json_end(&json);
    return MOORE_OK;
}

/* Tries the rule and the symbols on a field of no cells, so that a typo shows before the work. */
static moore_status check_options(struct call *call) {
    const char *rule = call->options[OPTION_RULE], *symbols = call->options[OPTION_SYMBOLS];
    if (symbols && call->options[OPTION_EVERY] && !call->options[OPTION_JSON])
        return REFUSE(call, "--symbols cannot go with --every, which prints no field");
    if (!rule && !symbols)
        return MOORE_OK;
    moore_field *nothing = NULL;
    TRY(moore_field_new(0, 0, &nothing, &call->error));
    moore_status status =
        moore_field_step(nothing, 0, rule, MOORE_EDGES_DEAD, NULL, NULL, &call->error);
    if (status == MOORE_OK)
        status = moore_field_write(nothing, symbols, output_sink(&call->output), &call->error);
    moore_field_free(nothing);
    return status;
}

static moore_status step(struct call *call, struct life *life, uint64_t steps,
                         const moore_limits *limits) {
    moore_edges edges = call->options[OPTION_TORUS] ? MOORE_EDGES_TORUS : MOORE_EDGES_DEAD;
    uint64_t taken = 0;
    moore_status status = moore_field_step(life->field, steps, call->options[OPTION_RULE], edges,
                                           limits, &taken, &call->error);
    life->generation += taken;
    return status;
}

/* A short step ends before the library looks at its clock, so the time is checked here too. */
static moore_status step_and_sample(struct call *call, struct life *life) {
    double start = progress_clock();
    for (;;) {
        struct decimal generation, population;
        if (!populations_add(&life->populations, decimal_of(life->generation, &generation),
                             decimal_of(moore_field_population(life->field), &population)))
            return FAIL(&call->error, MOORE_CANCELLED, "interrupted");
        uint64_t left = life->steps - life->generation;
        if (left == 0)
            return MOORE_OK;
        if (limits_are_spent(call, start))
            return MOORE_TIMED_OUT;
        moore_limits limits = limits_since(call, start);
        TRY(step(call, life, MIN(left, life->every), &limits));
    }
}

static moore_status step_and_print(struct call *call, struct life *life) {
    moore_status status = life->every ? limits_restate(call, step_and_sample(call, life))
                                      : step(call, life, life->steps, &call->limits);
    if (status != MOORE_OK)
        return FAIL(&call->error, status, "%s at step %" PRIu64 " of %" PRIu64, call->error.message,
                    life->generation, life->steps);
    if (call->options[OPTION_JSON])
        return print_json(call, life);
    if (life->every)
        return MOORE_OK;
    return moore_field_write(life->field, call->options[OPTION_SYMBOLS], output_sink(&call->output),
                             &call->error);
}

static moore_status run(struct call *call) {
    struct life life = {0};
    struct input input;
    uint64_t own_steps = 0;
    TRY(option_count(call, OPTION_GENERATIONS, &life.steps));
    TRY(option_positive_count(call, OPTION_EVERY, &life.every));
    TRY(check_options(call));
    TRY(input_open_text(call, operand(call, 0), &input));
    TRY(input_close(call, &input,
                    moore_field_read(input_source(&input), &life.field, &own_steps, &call->error)));
    if (!call->options[OPTION_GENERATIONS])
        life.steps = own_steps;
    populations_open(call, &life.populations);
    moore_status status = populations_close(call, &life.populations, step_and_print(call, &life));
    moore_field_free(life.field);
    return status;
}

const struct command life_command = {
    .name = "life",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "step Life on a bounded field",
    .description =
        "Steps Life on a bounded field and prints the result. The input is three numbers\n"
        "(rows, columns, steps) and then the rows, with X for a live cell and . for a\n"
        "dead one. Cells outside the field are always dead. -g replaces the steps.\n",
    .examples = "  echo '3 3 1  ... XXX ...' | moore life\n"
                "  moore life field.txt --torus -r B36/S23 -o result.txt\n"
                "  moore life field.txt --symbols ' #'\n"
                "  moore life field.txt -g 1000 --every 10\n",
    .options = (const enum option_id[]){OPTION_GENERATIONS, OPTION_EVERY, OPTION_RULE, OPTION_TORUS,
                                        OPTION_SYMBOLS, OPTION_THREADS, OPTION_TIMEOUT,
                                        OPTION_MAX_MEMORY, OPTION_ENCODING, OPTION_COUNT},
    .threads_help = "step a large field on up to N cores (default: all)",
    .run = run,
};
