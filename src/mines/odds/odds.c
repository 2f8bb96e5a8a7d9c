/* The odds of a position, as the API gives them. */
#include "mines/odds/counter.h"

#include <inttypes.h>
#include <stdlib.h>

struct moore_odds {
    size_t width, height;
    moore_fit fit;
    size_t x, y; /* of the hint that does not fit */
    char reason[200];
    double probabilities[]; /* only if it fits */
};

static void explain_hint(moore_odds *odds, const moore_position *position, uint32_t cell) {
    int hint = position->shows[cell], flags = 0, hidden = 0;
    for (unsigned i = 0; i < NEIGHBOURS; i++) {
        flags += position->shows[cell + position->around[i]] == MOORE_SHOWS_FLAG;
        hidden += position->shows[cell + position->around[i]] == MOORE_SHOWS_HIDDEN;
    }
    char cause[80] = " together with the other hints";
    if (flags > hint)
        snprintf(cause, sizeof cause, ": it touches %d flag%s", flags, plural((uint64_t)flags));
    else if (flags + hidden < hint)
        snprintf(cause, sizeof cause, ": it touches %d unopened cell%s", flags + hidden,
                 plural((uint64_t)flags + (uint64_t)hidden));
    odds->fit = MOORE_UNFIT_HINT;
    odds->x = position_x(position, cell);
    odds->y = position_y(position, cell);
    snprintf(odds->reason, sizeof odds->reason, "the %d at %zu,%zu cannot be met%s", hint, odds->x,
             odds->y, cause);
}

static void explain_total(moore_odds *odds, const struct counter *counter) {
    const struct known *known = &counter->known;
    uint64_t total = known->position->mines, decided = 0;
    for (uint32_t cell = 0; cell < known->position->size; cell++)
        decided += known->cells.at[cell].shows == MOORE_SHOWS_FLAG;
    uint64_t least = decided + (uint64_t)counter->least_mines;
    uint64_t most = decided + (uint64_t)counter->most_mines;
    char cause[80] = "the hints allow fewer and more, but not that many";
    if (total < least)
        snprintf(cause, sizeof cause, "the position needs at least %" PRIu64, least);
    else if (total > most)
        snprintf(cause, sizeof cause, "the position has room for at most %" PRIu64, most);
    odds->fit = MOORE_UNFIT_TOTAL;
    snprintf(odds->reason, sizeof odds->reason, "the total of %" PRIu64 " mine%s cannot be met: %s",
             total, plural(total), cause);
}

static moore_status find_odds(struct counter *counter, const moore_position *position,
                              moore_odds **result) {
    struct job *job = counter->job;
    TRY(known_load(&counter->known, position));
    TRY(counter_solve(counter));
    bool fits = !scaled_is_zero(counter->layouts);
    size_t size = fits ? (size_t)position->width * position->height * sizeof(double) : 0;
    TRY(budget_take(&job->budget, size, job->error));
    moore_odds *odds = *result = malloc(sizeof *odds + size);
    if (!odds)
        return FAIL_MEMORY(job->error);
    *odds = (moore_odds){.width = position->width, .height = position->height};
    if (counter->unmet)
        explain_hint(odds, position, counter->unmet);
    else if (!fits)
        explain_total(odds, counter);
    double *next = odds->probabilities;
    for (size_t y = 0; fits && y < odds->height; y++) {
        TRY(job_spend(job, 10 * odds->width));
        for (uint32_t x = 0, cell = position_cell(position, 0, y); x < odds->width; x++, cell++)
            *next++ = position->shows[cell] < MOORE_SHOWS_HIDDEN
                          ? -1
                          : counter_probability(counter, cell);
    }
    return MOORE_OK;
}

moore_status moore_position_odds(const moore_position *position, const moore_limits *limits,
                                 moore_odds **odds, moore_error *error) {
    struct job job;
    struct counter counter;
    *odds = NULL;
    TRY(analysis_start(&job, position, limits, error));
    counter_init(&counter, &job);
    moore_status status = find_odds(&counter, position, odds);
    counter_release(&counter);
    if (status != MOORE_OK) {
        moore_odds_free(*odds);
        *odds = NULL;
    }
    return status;
}

void moore_odds_free(moore_odds *odds) {
    free(odds);
}

moore_fit moore_odds_fit(const moore_odds *odds, size_t *x, size_t *y) {
    if (x && odds->fit == MOORE_UNFIT_HINT)
        *x = odds->x;
    if (y && odds->fit == MOORE_UNFIT_HINT)
        *y = odds->y;
    return odds->fit;
}

const char *moore_odds_reason(const moore_odds *odds) {
    return odds->reason;
}

double moore_odds_at(const moore_odds *odds, size_t x, size_t y) {
    if (odds->fit != MOORE_FITS || x >= odds->width || y >= odds->height)
        return -1;
    return odds->probabilities[y * odds->width + x];
}
