/* moore mines generate */
#include "options/deal.h"
#include "report/layouts.h"
#include "report/progress.h"

#include <inttypes.h>

struct batch {
    moore_deal_options deal;
    bool is_full; /* of mines, so that there is no first click */
    moore_limits limits;
    moore_progress progress;
    double started, last_shown;
};

static bool show_batch(void *batch, const moore_progress *progress) {
    (void)progress;
    return progress_show(NULL, &((struct batch *)batch)->progress);
}

/* --timeout is for all the fields. Without it, each has a limit of its own. */
static double time_left(const struct call *call, const struct batch *batch) {
    return call->limits.timeout > 0 ? limits_since(call, batch->started).timeout
                                    : deal_time_limit(&batch->deal);
}

/* A full field is the same whatever the seed, and is dealt unless a safe click is asked for. */
static bool asks_for_full_field(const struct call *call, const moore_deal_options *deal) {
    return deal->mines == (uint64_t)deal->width * deal->height && !deal->no_guess &&
           !call->options[OPTION_FIRST_CLICK] && !call->options[OPTION_CLICK_RULES];
}

static void fill(moore_field *field) {
    for (size_t y = 0; y < moore_field_height(field); y++)
        for (size_t x = 0; x < moore_field_width(field); x++)
            moore_field_set(field, x, y, true);
}

static moore_status deal_next(struct call *call, struct batch *batch, struct layouts *layouts) {
    moore_field *field = NULL;
    if (limits_are_spent(call, batch->started))
        return MOORE_TIMED_OUT;
    batch->limits.timeout = time_left(call, batch);
    TRY(moore_deal(&batch->deal, &batch->limits, &field, &call->error));
    batch->limits.timeout = time_left(call, batch);
    moore_click first = {batch->deal.first_x, batch->deal.first_y};
    if (batch->is_full)
        fill(field);
    moore_status status = layouts_print(layouts, field, batch->is_full ? NULL : &first);
    moore_field_free(field);
    return status;
}

/* Fields that are held back until all are dealt count towards --max-memory. */
static moore_status check_held_output(struct call *call, const struct output *output) {
    bool is_limited = call->limits.max_memory && output->kind == OUTPUT_MEMORY && output->file;
    if (is_limited && (double)ftello(output->file) > (double)call->limits.max_memory)
        return FAIL(
            &call->error, MOORE_OUT_OF_MEMORY,
            "the memory limit of %s was reached; with -o FILE, the fields are not held in memory",
            call->options[OPTION_MAX_MEMORY]);
    return MOORE_OK;
}

static moore_status deal_all(struct call *call, struct batch *batch, struct layouts *layouts) {
    for (moore_deal_options *deal = &batch->deal; deal->number < layouts->count; deal->number++) {
        double now = progress_clock();
        batch->progress.done = (double)deal->number;
        if (now - batch->last_shown >= 0.1) {
            batch->last_shown = now;
            if (!show_batch(batch, NULL))
                return FAIL(&call->error, MOORE_CANCELLED, "interrupted");
        }
        TRY(check_held_output(call, layouts->output));
        moore_status status = deal_next(call, batch, layouts);
        if (status == MOORE_TIMED_OUT)
            return FAIL(&call->error, status,
                        "gave up at the time limit of %g s, with %" PRIu64
                        " of %.0f dealt%s; --timeout "
                        "sets the limit",
                        call->limits.timeout > 0 ? call->limits.timeout : deal_time_limit(deal),
                        deal->number, batch->progress.total,
                        deal->no_guess && deal->number == 0 ? ", though one may exist" : "");
        TRY(status);
    }
    return MOORE_OK;
}

static moore_status run(struct call *call) {
    struct batch batch = {.limits = call->limits, .started = progress_clock()};
    struct new_seed seed = new_seed();
    uint64_t count = 1;
    TRY(deal_options_read(call, LEVEL_BEGINNER, &batch.deal));
    batch.is_full = asks_for_full_field(call, &batch.deal);
    batch.deal.mines = batch.is_full ? 0 : batch.deal.mines;
    TRY(moore_deal_check(&batch.deal, &call->error));
    TRY(option_count(call, OPTION_FIELDS, &count));

    if (count == 0)
        return REFUSE(call, "--count is 0; expected 1 or more");
    batch.deal.seed = batch.deal.seed ? batch.deal.seed : seed.text;
    batch.limits.progress = show_batch;
    batch.limits.context = &batch;
    batch.progress = (moore_progress){"fields", 0, (double)count};
    bool may_fail_later = (count > 1 && (batch.deal.no_guess || call->limits.timeout > 0)) ||
                          (call->options[OPTION_JSON] && call->options[OPTION_LAYOUT_TO]);
    struct layouts layouts;
    TRY(layouts_open(call, count, batch.deal.seed, may_fail_later, &layouts));
    layouts.limits = &batch.limits;
    return layouts_close(&layouts, deal_all(call, &batch, &layouts));
}

const struct command mines_generate_command = {
    .name = "mines generate",
    .operands = "",
    .summary = "deal minefields, also ones that need no guess",
    .description =
        "Deals random minefields on which the first click is safe, as input for\n"
        "'moore mines'. Unless told otherwise, the level is beginner, the click is in the\n"
        "centre and the seed is new. The click, the 3BV and a new seed are named on\n"
        "standard error. A seed gives the same fields on every machine. With as many\n"
        "mines as cells, the field is full, and has no first click.\n\n"
        "With --no-guess, logic alone clears each field from that click. The exit code is\n"
        "1 if it is proved that no such field exists, and 3 if time ran out first.\n",
    .examples = "  moore mines generate --level expert --no-guess | moore mines\n"
                "  moore mines generate --size 50x20 --mines 200 --first 0,0 --seed 1 -o a.mbf\n"
                "  moore mines generate --no-guess --count 10 --to tatham\n",
    .options =
        (const enum option_id[]){OPTION_LEVEL, OPTION_FIELD_SIZE, OPTION_MINES, OPTION_FIRST_CLICK,
                                 OPTION_CLICK_RULES, OPTION_NO_GUESS, OPTION_FIELDS, OPTION_SEED,
                                 OPTION_LAYOUT_TO, OPTION_THREADS, OPTION_TIMEOUT,
                                 OPTION_MAX_MEMORY, OPTION_COUNT},
    .run = run,
};
