#include "base/error.h"
#include "field/field.h"
#include "mines/deal/scatter.h"
#include "mines/odds/position.h"

#include <inttypes.h>

moore_status moore_deal_check(const moore_deal_options *options, moore_error *error) {
    moore_deal_options deal;
    options_copy(&deal, sizeof deal, options);
    if (deal.width == 0 || deal.height == 0 || deal.width > POSITION_CELLS_MAX / deal.height)
        return FAIL(error, MOORE_BAD_ARGUMENT, "the size is %zux%zu; expected 1 to %d cells",
                    deal.width, deal.height, POSITION_CELLS_MAX);
    if (deal.first_x >= deal.width || deal.first_y >= deal.height)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the first click %zu,%zu is outside the field; expected 0,0 to %zu,%zu",
                    deal.first_x, deal.first_y, deal.width - 1, deal.height - 1);
    size_t room = deal.width * deal.height - clearing_of(&deal, deal.rules).count;
    if (deal.mines > room)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "too many mines: %zux%zu has room for %zu outside the first click%s, and not "
                    "for %" PRIu64,
                    deal.width, deal.height, room,
                    deal.rules == MOORE_RULES_MODERN ? " and its neighbours" : "", deal.mines);
    return MOORE_OK;
}

moore_status moore_deal(const moore_deal_options *options, const moore_limits *limits,
                        moore_field **field, moore_error *error) {
    *field = NULL;
    moore_deal_options deal;
    options_copy(&deal, sizeof deal, options);
    TRY(moore_deal_check(&deal, error));
    if (deal.no_guess)
        return FAIL(error, MOORE_BAD_ARGUMENT, "fields without guessing cannot be dealt yet");
    struct job job;
    job_start(&job, limits, error);
    TRY(budget_take(&job.budget, (uint64_t)grid_bytes(deal.width, deal.height), error));
    TRY(moore_field_new(deal.width, deal.height, field, error));
    struct random random = random_stream(deal.seed ? deal.seed : "moore", deal.number);
    struct clearing clearing = clearing_of(&deal, deal.rules);
    moore_status status = scatter(&deal, &clearing, &random, &(*field)->grid, &job);
    if (status != MOORE_OK) {
        moore_field_free(*field);
        *field = NULL;
    }
    return status;
}
