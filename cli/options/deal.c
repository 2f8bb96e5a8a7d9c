#include "options/deal.h"

#include <inttypes.h>
#include <time.h>
#include <unistd.h>

const struct level levels[LEVEL_COUNT] = {{9, 9, 10}, {16, 16, 40}, {30, 16, 99}};

static moore_status read_first(struct call *call, size_t *x, size_t *y) {

    return option_pair(call, OPTION_FIRST_CLICK, ",", "a column and a row from 0, such as 3,3", x,
                       y);
}

moore_status deal_options_read(struct call *call, enum level_id fallback,
                               moore_deal_options *deal) {
    size_t level = fallback, rules = MOORE_RULES_CLASSIC;
    TRY(option_choice(call, OPTION_LEVEL, &level));
    TRY(option_choice(call, OPTION_CLICK_RULES, &rules));
    *deal = (moore_deal_options)MOORE_DEAL_OPTIONS_INIT;
    deal->width = levels[level].width;
    deal->height = levels[level].height;
    deal->mines = levels[level].mines;
    deal->rules = (moore_rules)rules;
    deal->no_guess = call->options[OPTION_NO_GUESS] != NULL;
    deal->seed = call->options[OPTION_SEED];
    TRY(option_size(call, OPTION_FIELD_SIZE, &deal->width, &deal->height));
    TRY(option_count(call, OPTION_MINES, &deal->mines));
    if (call->options[OPTION_FIELD_SIZE] && !call->options[OPTION_MINES] &&
        !call->options[OPTION_LEVEL])
        return REFUSE(
            call, "the number of mines is missing; expected it as in '--size 30x16 --mines 99'");
    deal->first_x = deal->width / 2;
    deal->first_y = deal->height / 2;
    return read_first(call, &deal->first_x, &deal->first_y);
}

moore_status first_click_read(struct call *call, const moore_minefields *fields, size_t index,
                              bool *is_known, moore_click *first) {
    const moore_field *field = moore_minefields_at(fields, index);
    const moore_click *own = moore_minefields_first(fields, index);
    *is_known = own || call->options[OPTION_FIRST_CLICK];
    *first = own ? *own : (moore_click){0, 0};
    TRY(read_first(call, &first->x, &first->y));
    bool is_inside = first->x < moore_field_width(field) && first->y < moore_field_height(field);
    if (*is_known && (!is_inside || moore_field_get(field, first->x, first->y)))
        return REFUSE(call, "the first click %zu,%zu is %s field %zu; expected a safe cell",
                      first->x, first->y, is_inside ? "on a mine in" : "outside", index + 1);
    return MOORE_OK;
}

struct new_seed new_seed(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    uint64_t bits = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
    /* Fibonacci hashing: calls at nearly the same time get seeds that look unrelated. */
    bits = (bits ^ (uint64_t)getpid() << 40) * UINT64_C(0x9E3779B97F4A7C15);
    struct new_seed seed;
    snprintf(seed.text, sizeof seed.text, "%012" PRIx64, bits >> 16);
    return seed;
}

double deal_time_limit(const moore_deal_options *deal) {
    size_t extra = deal->width * deal->height / 100000;
    return deal->no_guess ? (double)(10 + extra) : 0;
}
