/* The dealer: uniform fields, and fields that need no guess. */
#include "mines/deal/enumerate.h"
#include "support/random.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

static moore_error error;

static moore_deal_options request(size_t width, size_t height, uint64_t mines, size_t first,
                                  moore_rules rules) {
    moore_deal_options deal = MOORE_DEAL_OPTIONS_INIT;
    deal.width = width;
    deal.height = height;
    deal.mines = mines;
    deal.first_x = first % width;
    deal.first_y = first / width;
    deal.rules = rules;
    return deal;
}

/* A small layout is a word, with a bit for each cell in reading order. */
static uint32_t dealt_layout(const moore_deal_options *deal, bool *exists) {
    moore_field *field = NULL;
    moore_status status = moore_deal(deal, NULL, &field, &error);
    assert_int_equal(status, field ? MOORE_OK : MOORE_IMPOSSIBLE);
    uint32_t layout = 0;
    for (size_t cell = 0; field && cell < deal->width * deal->height; cell++)
        layout |= (uint32_t)moore_field_get(field, cell % deal->width, cell / deal->width) << cell;
    *exists = field != NULL;
    moore_field_free(field);
    return layout;
}

enum { MOST_CELLS = 16 };

/* Every layout that a request allows, for a brute force that shares nothing with the dealer. */
struct all_layouts {
    int cells;
    uint32_t around[MOST_CELLS];
    size_t count;
    uint32_t layouts[1 << MOST_CELLS];
};

static const struct all_layouts *all_layouts_of(const moore_deal_options *deal) {
    static struct all_layouts all;
    int width = (int)deal->width, first = (int)(deal->first_y * deal->width + deal->first_x);
    all.cells = width * (int)deal->height;
    for (int a = 0; a < all.cells; a++) {
        all.around[a] = 0;
        for (int b = 0; b < all.cells; b++)
            if (abs(a % width - b % width) <= 1 && abs(a / width - b / width) <= 1)
                all.around[a] |= 1U << b;
    }
    uint32_t clear = deal->rules == MOORE_RULES_MODERN ? all.around[first] : 1U << first;
    all.count = 0;
    for (uint32_t layout = 0; layout < 1U << all.cells; layout++)
        if (!(layout & clear) && __builtin_popcount(layout) == (int)deal->mines)
            all.layouts[all.count++] = layout;
    return &all;
}

/* Opens whatever is safe in every layout that fits the hints so far, until nothing new is. */
static bool needs_no_guess(const struct all_layouts *all, uint32_t layout) {
    for (uint32_t open = 0;;) {
        uint32_t safe = (1U << all->cells) - 1;
        for (size_t i = 0; i < all->count; i++) {
            bool fits = !(all->layouts[i] & open);
            for (int cell = 0; cell < all->cells && fits; cell++)
                fits = !(open >> cell & 1) ||
                       __builtin_popcount(all->layouts[i] & all->around[cell]) ==
                           __builtin_popcount(layout & all->around[cell]);
            safe &= fits ? ~all->layouts[i] : ~0U;
        }
        if (safe == open)
            return (open | layout) == (1U << all->cells) - 1;
        open = safe;
    }
}

static void assert_uniform(const unsigned *counts, const uint32_t *layouts, size_t kinds,
                           size_t draws) {
    double expected = (double)draws / (double)kinds, chi_squared = 0, seen = 0;
    for (size_t i = 0; i < kinds; i++) {
        chi_squared += pow(counts[layouts[i]] - expected, 2) / expected;
        seen += counts[layouts[i]];
    }
    assert_int_equal(seen, draws);
    assert_true(fabs(chi_squared - (double)(kinds - 1)) < 4 * sqrt(2 * (double)(kinds - 1)));
}

TEST(each_allowed_layout_is_equally_likely) {
    moore_deal_options deals[] = {
        request(3, 3, 3, 4, MOORE_RULES_CLASSIC), request(4, 3, 9, 0, MOORE_RULES_CLASSIC),
        request(4, 3, 3, 11, MOORE_RULES_MODERN), request(1, 12, 2, 5, MOORE_RULES_MODERN)};
    for (moore_deal_options *deal = deals; deal < deals + LENGTH(deals); deal++) {
        unsigned counts[1 << 12] = {0};
        for (; deal->number < 20000; deal->number++)
            counts[dealt_layout(deal, &(bool){false})]++;
        const struct all_layouts *all = all_layouts_of(deal);
        assert_uniform(counts, all->layouts, all->count, 20000);
    }
}

TEST(a_draw_has_no_bias) {
    /* Scaling 32 bits to this count, with no second draw, would give a multiple of 3 half the
     * time. */
    struct random random = random_stream("bias", 0);
    int multiples = 0;
    for (int i = 0; i < 30000; i++)
        multiples += random_below(&random, 3U << 30) % 3 == 0;
    assert_in_range(multiples, 9600, 10400);
}

/* Returns whether a field was dealt. */
static bool check_by_brute_force(moore_deal_options deal) {
    const struct all_layouts *all = all_layouts_of(&deal);
    assert_int_equal(moore_deal_check(&deal, NULL) == MOORE_OK, all->count > 0);
    deal.no_guess = true;
    bool exists = all->count > 0;
    for (; exists && deal.number < 2; deal.number++) {
        uint32_t layout = dealt_layout(&deal, &exists);
        size_t matches = 0;
        for (size_t i = 0; i < all->count; i++)
            matches += exists ? all->layouts[i] == layout : needs_no_guess(all, all->layouts[i]);
        assert_int_equal(matches, exists);
        assert_true(!exists || needs_no_guess(all, layout));
    }
    return exists;
}

TEST(small_requests_are_met_or_truly_impossible) {
    static const size_t sizes[][2] = {{1, 1}, {2, 1}, {1, 3}, {9, 1}, {2, 2},
                                      {3, 2}, {2, 6}, {3, 3}, {4, 3}};
    int outcomes[2] = {0};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        size_t width = sizes[i][0], height = sizes[i][1], cells = width * height;
        for (size_t first = 0; first < (cells + 1) / 2; first++)
            for (uint64_t mines = 0; mines <= cells; mines++)
                for (moore_rules rules = 0; rules <= MOORE_RULES_MODERN; rules++)
                    outcomes[check_by_brute_force(request(width, height, mines, first, rules))]++;
    }
    assert_true(outcomes[false] > 200 && outcomes[true] > 200);
    for (uint64_t mines = 1; mines <= 12; mines++)
        assert_true(check_by_brute_force(request(4, 4, mines, 0, MOORE_RULES_CLASSIC)));
}

TEST(enumeration_picks_evenly_among_the_fields_without_guesses) {
    moore_deal_options deal = request(4, 3, 2, 0, MOORE_RULES_CLASSIC);
    const struct all_layouts *all = all_layouts_of(&deal);
    uint32_t clear[64];
    size_t kinds = 0;
    for (size_t i = 0; i < all->count; i++)
        if (needs_no_guess(all, all->layouts[i]))
            clear[kinds++] = all->layouts[i];
    assert_in_range(kinds, 10, all->count - 1);
    unsigned counts[1 << 12] = {0};
    struct random random = random_stream("enumerate", 0);
    struct job job;
    struct grid grid;
    job_start(&job, NULL, &error);
    assert_ok(grid_init(&grid, 4, 3, &error), &error);
    for (int draw = 0; draw < 3000; draw++) {
        assert_ok(deal_by_enumeration(&deal, &random, &grid, &job, &(bool){false}), &error);
        uint32_t layout = 0;
        for (int cell = 0; cell < 12; cell++)
            layout |= (uint32_t)line_get(grid_line(&grid, cell / 4), cell % 4) << cell;
        counts[layout]++;
    }
    assert_uniform(counts, clear, kinds, 3000);
    grid_release(&grid);
}

/* Opens only the cells that the exact solver, which shares no reasoning with the dealer, calls
 * safe. */
static bool exact_solver_clears(const moore_deal_options *deal) {
    moore_field *field = NULL;
    moore_game *game = NULL;
    assert_ok(moore_deal(deal, NULL, &field, &error), &error);
    assert_int_equal(moore_field_population(field), deal->mines);
    assert_ok(moore_game_new(field, &game, &error), &error);
    moore_game_state state = moore_game_reveal(game, deal->first_x, deal->first_y);
    for (uint64_t left = 0; state == MOORE_GAME_ON && left != moore_game_cells_left(game);) {
        left = moore_game_cells_left(game);
        moore_odds *odds = NULL;
        assert_ok(moore_position_odds(moore_game_position(game), NULL, &odds, &error), &error);
        for (size_t cell = 0; cell < deal->width * deal->height; cell++)
            if (moore_odds_at(odds, cell % deal->width, cell / deal->width) == 0)
                state = moore_game_reveal(game, cell % deal->width, cell / deal->width);
        moore_odds_free(odds);
    }
    moore_game_free(game);
    moore_field_free(field);
    return state == MOORE_GAME_WON;
}

TEST(the_exact_solver_never_has_to_guess) {
    static const size_t cases[][4] = {/* width, height, mines, fields */
                                      {9, 9, 10, 200},   {9, 9, 35, 100},    {9, 9, 71, 50},
                                      {30, 16, 99, 100}, {30, 16, 170, 30},  {30, 16, 400, 10},
                                      {1, 60, 20, 20},   {60, 2, 30, 20},    {20, 2, 3, 2},
                                      {3, 60, 50, 20},   {100, 100, 2000, 1}};
    uint64_t seed = 1;
    for (size_t i = 0; i < LENGTH(cases); i++) {
        for (uint64_t number = 0; number < cases[i][3]; number++) {
            size_t first = (size_t)(random_bits(&seed) % (cases[i][0] * cases[i][1]));
            moore_deal_options deal =
                request(cases[i][0], cases[i][1], cases[i][2], first, MOORE_RULES_CLASSIC);
            deal.no_guess = true;
            deal.number = number;
            assert_true(exact_solver_clears(&deal));
        }
    }
    moore_deal_options plain = request(30, 16, 170, 100, MOORE_RULES_MODERN);
    assert_false(exact_solver_clears(&plain));
}

static bool stop(void *context, const moore_progress *progress) {
    (void)context, (void)progress;
    return false;
}

TEST(limits_end_a_search_without_a_field) {
    moore_deal_options deal = request(1500, 1500, 1200000, 0, MOORE_RULES_CLASSIC);
    deal.no_guess = true;
    moore_limits limits[] = {MOORE_LIMITS_INIT, MOORE_LIMITS_INIT, MOORE_LIMITS_INIT};
    limits[0].timeout = 1e-6;
    limits[1].max_memory = 4 << 20;
    limits[2].progress = stop;
    moore_status expected[] = {MOORE_TIMED_OUT, MOORE_OUT_OF_MEMORY, MOORE_CANCELLED};
    for (size_t i = 0; i < LENGTH(limits); i++) {
        moore_field *field = NULL;
        assert_int_equal(moore_deal(&deal, &limits[i], &field, &error), expected[i]);
        assert_null(field);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allowed_layout_is_equally_likely),
        cmocka_unit_test(a_draw_has_no_bias),
        cmocka_unit_test(small_requests_are_met_or_truly_impossible),
        cmocka_unit_test(enumeration_picks_evenly_among_the_fields_without_guesses),
        cmocka_unit_test(the_exact_solver_never_has_to_guess),
        cmocka_unit_test(limits_end_a_search_without_a_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
