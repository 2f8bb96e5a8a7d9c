#include "mines/deal/deal.h"

#include "base/error.h"
#include "base/seed.h"
#include "field/field.h"
#include "mines/deal/enumerate.h"
#include "mines/deal/repair.h"
#include "mines/odds/position.h"

#include <inttypes.h>

enum { ATTEMPTS_BEFORE_ENUMERATING = 16 };

moore_status moore_deal_check(const moore_deal_options *options, moore_error *error) {
    moore_deal_options deal;
    TRY(OPTIONS_READ(&deal, options, error));
    TRY(position_check_size(deal.width, deal.height, error));
    if (deal.first_x >= deal.width || deal.first_y >= deal.height)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the first click %zu,%zu is outside the field; expected 0,0 to %zu,%zu",
                    deal.first_x, deal.first_y, deal.width - 1, deal.height - 1);
    if (deal.rules > MOORE_RULES_MODERN)
        return FAIL(error, MOORE_BAD_ARGUMENT, "there are no rules number %u",
                    (unsigned)deal.rules);
    TRY(seed_check(deal.seed ? deal.seed : DEFAULT_SEED, error));
    size_t room = deal.width * deal.height - safe_area_of(&deal, deal.rules).count;
    if (deal.mines > room)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "too many mines: %zux%zu has room for %zu outside the first click%s, and not "
                    "for %" PRIu64,
                    deal.width, deal.height, room,
                    deal.rules == MOORE_RULES_MODERN ? " and its neighbours" : "", deal.mines);
    return MOORE_OK;
}

/* Whether a short argument shows that every layout needs a guess. */
static bool always_needs_guess(const moore_deal_options *deal) {
    uint64_t cells = deal->width * deal->height;
    uint64_t neighbours = safe_area_of(deal, MOORE_RULES_MODERN).count - 1;
    /* The first hint proves a second cell safe only if it is 0, or counts every mine. */
    if (deal->mines == cells - 1 ||
        (deal->mines <= neighbours && deal->rules == MOORE_RULES_CLASSIC))
        return false;
    if (deal->mines > cells - 1 - neighbours)
        return true;
    /* Across a strip two cells wide, every other hint sees both cells or neither. So it cannot be
     * told which of them holds a lone mine, and with a 0 first, an odd total leaves one. */
    return (deal->width == 2 || deal->height == 2) && deal->mines % 2 == 1;
}

static moore_status deal_without_guesses(const moore_deal_options *deal, struct random *random,
                                         struct grid *grid, struct job *job, bool *exists) {
    /* Where there is room for it, the first click shows a 0. Only enumeration finds the few fields
     * that need no guess after another start. */
    struct safe_area safe_area = safe_area_of(deal, MOORE_RULES_MODERN);
    if (deal->mines > deal->width * deal->height - safe_area.count)
        safe_area = safe_area_of(deal, deal->rules);
    *exists = false;
    if (always_needs_guess(deal))
        return MOORE_OK;
    for (uint64_t attempt = 0; !*exists; attempt++) {
        if (attempt == ATTEMPTS_BEFORE_ENUMERATING && can_enumerate(deal))
            return deal_by_enumeration(deal, random, grid, job, exists);
        for (size_t y = 0; y < grid->height && attempt > 0; y++)
            line_clear(grid_line(grid, (ptrdiff_t)y), grid->width);
        TRY(job_check(job));
        TRY(deal_uniformly(deal, &safe_area, random, grid, job));
        TRY(repair(deal, &safe_area, random, grid, job, exists));
    }
    return MOORE_OK;
}

moore_status deal_field(const moore_deal_options *deal, struct job *job, moore_field **field) {
    TRY(moore_field_new(deal->width, deal->height, field, job->error));
    struct grid *grid = &(*field)->grid;
    struct random random = random_stream(deal->seed ? deal->seed : DEFAULT_SEED, deal->number);
    struct safe_area safe_area = safe_area_of(deal, deal->rules);
    bool exists = true;
    moore_status status = deal->no_guess ? deal_without_guesses(deal, &random, grid, job, &exists)
                                         : deal_uniformly(deal, &safe_area, &random, grid, job);
    if (status == MOORE_OK && !exists)
        status =
            FAIL(job->error, MOORE_IMPOSSIBLE,
                 "impossible: every %zux%zu field with %" PRIu64 " mine%s needs a guess after a "
                 "first click at %zu,%zu%s",
                 deal->width, deal->height, deal->mines, plural(deal->mines), deal->first_x,
                 deal->first_y, deal->rules == MOORE_RULES_MODERN ? " under modern rules" : "");
    if (status != MOORE_OK) {
        moore_field_free(*field);
        *field = NULL;
    }
    return status;
}

moore_status moore_deal(const moore_deal_options *options, const moore_limits *limits,
                        moore_field **field, moore_error *error) {
    *field = NULL;
    moore_deal_options deal;
    TRY(OPTIONS_READ(&deal, options, error));
    TRY(moore_deal_check(&deal, error));
    struct job job;
    TRY(job_start(&job, limits, error));
    job.progress.unit = "fields";
    TRY(budget_take(&job.budget, (uint64_t)grid_bytes(deal.width, deal.height), error));
    return deal_field(&deal, &job, field);
}
