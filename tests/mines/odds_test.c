/* The odds of positions: small ones against brute force, and large ones against algebra. */
#include "support/random.h"
#include "support/test.h"
#include "support/views.h"

#include <gmp.h>
#include <math.h>
#include <string.h>

static moore_error error;

static moore_position *blank(size_t width, size_t height, uint64_t mines) {
    moore_position *position = NULL;
    assert_ok(moore_position_new(width, height, mines, &position, &error), &error);
    return position;
}

static moore_odds *odds_of(const moore_position *position) {
    moore_odds *odds = NULL;
    assert_ok(moore_position_odds(position, NULL, &odds, &error), &error);
    return odds;
}

static void assert_close(double found, double expected) {
    if (!(fabs(found - expected) < 1e-10))
        fail_msg("found %.15g; expected %.15g", found, expected);
}

static moore_fit compare_with_brute_force(const struct view *view) {
    static struct layouts layouts;
    bool meets_hints = view_list(view, &layouts);
    moore_position *position = position_of_view(view);
    moore_odds *odds = odds_of(position);
    size_t x = 0, y = 0;
    moore_fit fit = moore_odds_fit(odds, &x, &y);
    assert_int_equal(fit == MOORE_FITS, layouts.count > 0);
    assert_int_equal(fit == MOORE_UNFIT_HINT, !meets_hints);
    assert_true(fit != MOORE_UNFIT_HINT || moore_position_get(position, x, y) <= 8);
    for (int cell = 0; cell < view->width * view->height; cell++) {
        double found =
            moore_odds_at(odds, (size_t)(cell % view->width), (size_t)(cell / view->width));
        int mined = 0;
        for (int i = 0; i < layouts.count; i++)
            mined += (int)(layouts.at[i] >> cell & 1);
        bool has_odds = fit == MOORE_FITS && view->cells[cell] > '8';
        assert_close(found, has_odds ? (double)mined / layouts.count : -1);
        assert_int_equal(found == 0, has_odds && mined == 0);
        assert_int_equal(found == 1, has_odds && mined == layouts.count);
    }
    moore_odds_free(odds);
    moore_position_free(position);
    return fit;
}

TEST(small_positions_agree_with_brute_force) {
    uint64_t seed = 1;
    int seen[3] = {0};
    for (int trial = 0; trial < 4000; trial++) {
        struct view view = random_view(&seed, VIEW_HIDDEN_MAX);
        char *cell = &view.cells[random_between(&seed, 0, view.width * view.height - 1)];
        if (trial % 4 == 0 && *cell < '8')
            ++*cell;
        if (trial % 4 == 1)
            view.mines = random_between(&seed, MAX(view.mines - 2, 0), view.mines + 2);
        seen[compare_with_brute_force(&view)]++;
    }
    for (size_t fit = 0; fit < LENGTH(seen); fit++)
        assert_true(seen[fit] > 100);
}

/* In each strip H1H1H, either the middle cell is a mine or both of the ends are. The rest of the
 * row is interior. With exact integers, this finds the chance of the first. */
static double chance_of_middle(unsigned long strips, unsigned long interior, unsigned long mines) {
    mpz_t all, middles, ways, completions;
    mpz_inits(all, middles, ways, completions, NULL);
    for (unsigned long ends = 0; ends <= strips && strips + ends <= mines; ends++) {
        mpz_bin_uiui(ways, strips, ends);
        mpz_bin_uiui(completions, interior, mines - strips - ends);
        mpz_mul(ways, ways, completions);
        mpz_addmul_ui(all, ways, strips);
        mpz_addmul_ui(middles, ways, strips - ends);
    }
    mpz_mul_2exp(middles, middles, 64);
    mpz_tdiv_q(middles, middles, all);
    double chance = ldexp(mpz_get_d(middles), -64);
    mpz_clears(all, middles, ways, completions, NULL);
    return chance;
}

TEST(counts_far_beyond_a_double_stay_exact) {
    static const unsigned long cases[][3] = {{1500, 3000, 3000},
                                             {1500, 0, 1501},
                                             {1500, 0, 3000},
                                             {1500, 2000, 4999},
                                             {3, 60000, 20000}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        unsigned long strips = cases[i][0], interior = cases[i][1], mines = cases[i][2];
        moore_position *position = blank(5 * strips + interior, 1, mines);
        for (size_t x = 0; x < 5 * strips; x += 5) {
            moore_position_set(position, x + 1, 0, 1);
            moore_position_set(position, x + 3, 0, 1);
        }
        moore_odds *odds = odds_of(position);
        double middle = chance_of_middle(strips, interior, mines);
        for (size_t x = 0; x < 5 * strips; x += 5) {
            assert_close(moore_odds_at(odds, x, 0), 1 - middle);
            assert_close(moore_odds_at(odds, x + 2, 0), middle);
            assert_int_equal(moore_odds_at(odds, x + 2, 0) == 0, middle == 0);
        }
        if (interior)
            assert_close(moore_odds_at(odds, 5 * strips, 0),
                         ((double)mines - (double)strips * (2 - middle)) / (double)interior);
        moore_odds_free(odds);
        moore_position_free(position);
    }
}

/* Each 5 has flags above and below, and on either side a column of three hidden cells. So the 1,201
 * columns hold 0, 3, 0, ... mines in one way, or 1, 2, 1, ... in 3^1201 ways, or the reverse. The
 * three cells past the end hold what is left of the total, which is 1,800 and `spare`. */
static double chance_past_chain(uint64_t spare) {
    enum { LINKS = 1200, END = 2 * LINKS + 1 };
    moore_position *position = blank(END + 1, 3, 2 * LINKS + 3 * LINKS / 2 + spare);
    for (size_t x = 1; x < END; x += 2) {
        moore_position_set(position, x, 0, MOORE_SHOWS_FLAG);
        moore_position_set(position, x, 1, 5);
        moore_position_set(position, x, 2, MOORE_SHOWS_FLAG);
    }
    moore_odds *odds = odds_of(position);
    double chance = moore_odds_at(odds, END, 0);
    moore_odds_free(odds);
    moore_position_free(position);
    return chance;
}

TEST(a_chance_below_every_double_is_still_no_certainty) {
    double tiny = chance_past_chain(1), nearly_certain = chance_past_chain(5);
    assert_true(tiny > 0 && tiny < 1e-300);
    assert_true(nearly_certain < 1 && nearly_certain > 1 - 1e-15);
    assert_true(chance_past_chain(0) == 0);
    assert_true(chance_past_chain(6) == 1);
}

enum { SIDE = 61 };

/* Shows each safe cell of a random field with the chance `shown`, or for 0 those of a lattice. */
static moore_position *random_position(uint64_t seed, int side, int density, int shown,
                                       bool is_turned) {
    static bool mines[SIDE + 2][SIDE + 2];
    uint64_t total = 0;
    memset(mines, 0, sizeof mines);
    for (int i = 0; i < side * side; i++)
        total += mines[i / side + 1][i % side + 1] = random_between(&seed, 0, 99) < density;
    moore_position *position = blank((size_t)side, (size_t)side, total);
    for (int i = 0; i < side * side; i++) {
        int x = i % side, y = i / side, hint = 0;
        for (int j = 0; j < 9; j++)
            hint += mines[y + j / 3][x + j % 3];
        if (!mines[y + 1][x + 1] && (shown ? random_between(&seed, 0, 99) < shown : x & y & 1))
            moore_position_set(position, (size_t)(is_turned ? y : x), (size_t)(is_turned ? x : y),
                               hint);
    }
    return position;
}

/* A hint is the expected number of mines round it, and so is the total. */
static void assert_expectations(const moore_position *position, const moore_odds *odds) {
    size_t side = moore_position_width(position);
    double total = 0;
    for (size_t i = 0; i < side * side; i++) {
        double around = 0;
        for (size_t j = 0; j < 9; j++)
            around += fmax(moore_odds_at(odds, i % side + j % 3 - 1, i / side + j / 3 - 1), 0);
        if (moore_position_get(position, i % side, i / side) <= 8)
            assert_close(around, moore_position_get(position, i % side, i / side));
        total += fmax(moore_odds_at(odds, i % side, i / side), 0);
    }
    assert_close(total / 100, (double)moore_position_mines(position) / 100);
}

/* These need probing, other orders and wide states, and turning the board changes all of those. */
TEST(tangled_frontiers_are_consistent) {
    static const int cases[][3] = {{60, 20, 18}, {24, 25, 30}, {30, 30, 50}, {15, 30, 0}};
    for (size_t i = 0; i < 3 * LENGTH(cases); i++) {
        const int *recipe = cases[i % LENGTH(cases)];
        size_t side = (size_t)recipe[0];
        moore_position *position = random_position(i, recipe[0], recipe[1], recipe[2], false);
        moore_position *turned = random_position(i, recipe[0], recipe[1], recipe[2], true);
        moore_odds *odds = odds_of(position), *turned_odds = odds_of(turned);
        assert_expectations(position, odds);
        for (size_t cell = 0; cell < side * side; cell++)
            assert_close(moore_odds_at(odds, cell % side, cell / side),
                         moore_odds_at(turned_odds, cell / side, cell % side));
        moore_odds_free(odds);
        moore_odds_free(turned_odds);
        moore_position_free(position);
        moore_position_free(turned);
    }
}

static bool refuse(void *context, const moore_progress *progress) {
    (void)context, (void)progress;
    return false;
}

TEST(a_hopeless_frontier_stops_at_each_limit) {
    moore_position *position = random_position(1, SIDE, 35, 0, false);
    moore_limits limits[] = {MOORE_LIMITS_INIT, MOORE_LIMITS_INIT, MOORE_LIMITS_INIT};
    const moore_status expected[] = {MOORE_TIMED_OUT, MOORE_OUT_OF_MEMORY, MOORE_CANCELLED};
    limits[0].timeout = 0.01;
    limits[1].max_memory = 1 << 16;
    limits[2].progress = refuse;
    for (size_t i = 0; i < LENGTH(limits); i++) {
        moore_odds *odds = NULL;
        assert_int_equal(moore_position_odds(position, &limits[i], &odds, &error), expected[i]);
        assert_null(odds);
    }
    moore_position_free(position);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_positions_agree_with_brute_force),
        cmocka_unit_test(counts_far_beyond_a_double_stay_exact),
        cmocka_unit_test(a_chance_below_every_double_is_still_no_certainty),
        cmocka_unit_test(tangled_frontiers_are_consistent),
        cmocka_unit_test(a_hopeless_frontier_stops_at_each_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
