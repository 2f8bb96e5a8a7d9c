/* moore mines solve */
#include "io/input.h"
#include "report/heat_map.h"
#include "report/progress.h"

#include <stdlib.h>
#include <string.h>

/* All the positions are read first, so that a malformed one leaves the output empty. */
struct batch {
    struct call *call;
    moore_position **positions;
    size_t count, capacity;
    uint64_t cells;   /* of all the positions, which take a byte each */
    const char *name; /* of the input */
    double start;     /* the time limit is for the whole batch */
};

struct analysis {
    const moore_position *position;
    moore_odds *odds;
    struct move best;
};

static uint64_t cells_of(const moore_position *position) {
    return (uint64_t)moore_position_width(position) * moore_position_height(position);
}

static void remove_flags(moore_position *position) {
    for (size_t y = 0; y < moore_position_height(position); y++)
        for (size_t x = 0; x < moore_position_width(position); x++)
            if (moore_position_get(position, x, y) == MOORE_SHOWS_FLAG)
                moore_position_set(position, x, y, MOORE_SHOWS_HIDDEN);
}

static moore_status keep(void *context, moore_position *position) {
    struct batch *batch = context;
    if (batch->count == batch->capacity) {
        size_t capacity = 2 * batch->capacity + 1;
        moore_position **grown = realloc(batch->positions, capacity * sizeof(moore_position *));
        if (!grown) {
            moore_position_free(position);
            return FAIL(&batch->call->error, MOORE_OUT_OF_MEMORY, "out of memory");
        }
        batch->positions = grown;
        batch->capacity = capacity;
    }
    if (batch->call->options[OPTION_IGNORE_FLAGS])
        remove_flags(position);
    batch->positions[batch->count++] = position;
    batch->cells += cells_of(position);
    return MOORE_OK;
}

static struct move first_safe(const struct analysis *analysis) {
    for (size_t y = 0; y < moore_position_height(analysis->position); y++)
        for (size_t x = 0; x < moore_position_width(analysis->position); x++)
            if (moore_odds_at(analysis->odds, x, y) == 0)
                return (struct move){true, x, y};
    return (struct move){0};
}

/* The library counts the position that it is given, but not the others, nor odds that are held. */
static moore_limits limits_left(const struct batch *batch, const struct analysis *analysis) {
    moore_limits limits = limits_since(batch->call, batch->start);
    uint64_t cells = cells_of(analysis->position);
    uint64_t held = batch->cells - cells + (analysis->odds ? cells * sizeof(double) : 0);
    if (limits.max_memory)
        limits.max_memory = limits.max_memory > held ? limits.max_memory - held : 1;
    return limits;
}

static moore_status analyse(const struct batch *batch, struct analysis *analysis) {
    moore_error *error = &batch->call->error;
    moore_limits limits = limits_left(batch, analysis);
    TRY(moore_position_odds(analysis->position, &limits, &analysis->odds, error));
    struct move *best = &analysis->best;
    *best = first_safe(analysis);
    if (best->exists || moore_odds_fit(analysis->odds, NULL, NULL) != MOORE_FITS)
        return MOORE_OK;
    limits = limits_left(batch, analysis);
    return moore_position_best_move(analysis->position, &limits, &best->exists, &best->x, &best->y,
                                    error);
}

/* Lists the cells that have this probability. */
static void print_cells(struct output *output, const struct analysis *analysis,
                        double probability) {
    bool has_any = false;
    for (size_t y = 0; y < moore_position_height(analysis->position); y++)
        for (size_t x = 0; x < moore_position_width(analysis->position); x++) {
            if (moore_odds_at(analysis->odds, x, y) != probability)
                continue;
            output_printf(output, " %zu,%zu", x, y);
            has_any = true;
        }
    output_printf(output, has_any ? "\n" : " none\n");
}

static void print_json(struct call *call, const struct analysis *analysis) {
    moore_point best = {(int64_t)analysis->best.x, (int64_t)analysis->best.y};
    struct json json = call_begin_json(call);
    moore_odds_describe(analysis->odds, analysis->position, analysis->best.exists ? &best : NULL,
                        json_values(&json));
    json_end(&json);
}

static void print_text(struct call *call, const struct analysis *analysis) {
    struct output *output = &call->output;
    struct move best = analysis->best;
    heat_map_print(output, analysis->position, analysis->odds, best);
    output_printf(output, "\nsafe: ");
    print_cells(output, analysis, 0);
    output_printf(output, "mines:");
    print_cells(output, analysis, 1);
    double risk = moore_odds_at(analysis->odds, best.x, best.y);
    if (!best.exists)
        output_printf(output, "best:  none, since every safe cell is open\n");
    else if (risk == 0)
        output_printf(output, "best:  %zu,%zu, which is safe\n", best.x, best.y);
    else
        output_printf(output, "best:  %zu,%zu, a guess with a risk of %.2f%%\n", best.x, best.y,
                      percentage(risk, 2));
}

/* Tells of a position that has no odds. `analysis` is NULL if a limit came first. */
static void print_failure(const struct batch *batch, size_t index,
                          const struct analysis *analysis) {
    const moore_odds *odds = analysis ? analysis->odds : NULL;
    struct call *call = batch->call;
    const char *status = odds ? "contradiction" : "undecided";
    const char *reason = odds ? moore_odds_reason(odds) : call->error.message;
    if (batch->count > 1)
        remark("%s: position %zu: %s: %s", batch->name, index + 1, status, reason);
    else
        remark("%s: %s: %s", batch->name, status, reason);
    if (call->options[OPTION_JSON] && analysis) {
        print_json(call, analysis);
    } else if (call->options[OPTION_JSON]) {
        struct json json = call_begin_json(call);
        json_string(&json, "status", status);
        json_string(&json, "reason", reason);
        json_end(&json);
    } else if (batch->count > 1 || call->options[OPTION_OUTPUT]) {
        output_printf(&call->output, "%s: %s\n", status, reason);
    }
    call_add_verdict(call, odds ? EXIT_NO : EXIT_UNDECIDED);
}

static moore_status solve(const struct batch *batch, size_t index) {
    struct call *call = batch->call;
    struct analysis analysis = {.position = batch->positions[index]};
    moore_status status = limits_restate(call, analyse(batch, &analysis));
    if (status == MOORE_OUT_OF_MEMORY && strstr(call->error.message, "the memory limit") &&
        call->limits.max_memory)
        status = FAIL(&call->error, status, "the memory limit of %s was reached",
                      call->options[OPTION_MAX_MEMORY]);
    bool is_json = call->options[OPTION_JSON];
    /* In a batch, a limit that stops one position leaves the others their answers. */
    if (status == MOORE_CANCELLED || (status != MOORE_OK && batch->count == 1)) {
        moore_odds_free(analysis.odds);
        return status;
    }
    if (!is_json && batch->count > 1)
        output_printf(&call->output, "%sPosition %zu\n", index ? "\n" : "", index + 1);
    if (status != MOORE_OK)
        print_failure(batch, index, NULL);
    else if (moore_odds_fit(analysis.odds, NULL, NULL) != MOORE_FITS)
        print_failure(batch, index, &analysis);
    else
        (is_json ? print_json : print_text)(call, &analysis);
    moore_odds_free(analysis.odds);
    return MOORE_OK;
}

static moore_status run(struct call *call) {
    struct batch batch = {.call = call, .start = progress_clock()};
    struct input input;
    uint64_t mines = 0;
    TRY(option_count(call, OPTION_MINES, &mines));

    moore_limits limits = call->limits;
    limits.timeout = 0; /* the input keeps the time */
    TRY(input_open_text(call, operand(call, 0), &input));
    moore_status status = moore_positions_read_limited(input_source(&input),
                                                       call->options[OPTION_MINES] ? &mines : NULL,
                                                       &limits, keep, &batch, &call->error);
    status = input_close(call, &input, status);
    batch.name = input.name;
    for (size_t i = 0; status == MOORE_OK && i < batch.count && !call->output.cause; i++)
        status = solve(&batch, i);
    for (size_t i = 0; i < batch.count; i++)
        moore_position_free(batch.positions[i]);
    free(batch.positions);
    return status;
}

const struct command mines_solve_command = {
    .name = "mines solve",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "find the exact odds and the best move of a position",
    .description =
        "Gives each hidden cell's exact chance of holding a mine, the cells that are\n"
        "certain, and the best move. A position is a line WIDTHxHEIGHTxMINES and then its\n"
        "rows: 0 to 8 for a hint, F for a flag, and H, ? or # for a hidden cell. With\n"
        "--mines it needs no header. Several may follow each other. Cells are named X,Y,\n"
        "from 0.\n"
        "Exits 1 if no layout fits, and 3 if counting them would pass a limit.\n",
    .examples = "  printf '5x2x2\\nHHHHH\\n11211\\n' | moore mines solve\n"
                "  printf '? 1 ? ? ?\\n' | moore mines solve --mines 2 --json\n"
                "  moore mines solve examples/position.mine --ignore-flags\n",
    .options =
        (const enum option_id[]){OPTION_MINES, OPTION_IGNORE_FLAGS, OPTION_THREADS, OPTION_TIMEOUT,
                                 OPTION_MAX_MEMORY, OPTION_ENCODING, OPTION_COUNT},
    .run = run,
    .prints_report = true,
    .undecided_json = {"status", "undecided", "reason"},
};
