/* Ships that are lifted off the tiles and put back, against the naive oracle. */
#include "engine/course.h"
#include "engine/tiled/fleet.h"
#include "support/cell_sets.h"
#include "support/random.h"
#include "support/test.h"

static moore_error error;

/* What the runs have exercised. */
struct traffic {
    size_t lifted, landed;
};

static void assert_same_cells(const struct fleet *fleet, const struct tiles *tiles,
                              const struct sparse *expected) {
    struct tree_builder builder;
    builder_init(&builder, 1, tiles->map.budget, &error);
    assert_ok(fleet_paint(fleet, &builder), &error);
    for (size_t i = 0; i < expected->count; i++) {
        struct sparse_cell cell = expected->cells[i];
        uint32_t rows[TILE_SIDE];
        struct plane *leaf = NULL;
        tiles_read(tiles, (struct map_key){cell.x, cell.y}, rows);
        assert_ok(builder_leaf(&builder, cell.x >> LEAF_LEVEL, cell.y >> LEAF_LEVEL, &leaf),
                  &error);
        unsigned flying = leaf->rows[cell.y & (LEAF_SIDE - 1)] >> (cell.x & (LEAF_SIDE - 1)) & 1;
        assert_int_equal((rows[0] & 1) + flying, 1);
    }
    uint64_t population = fleet_population(fleet);
    for (size_t id = 1; id < tiles->map.count; id++)
        for (size_t y = 0; y < TILE_SIDE; y++)
            population += (uint64_t)__builtin_popcount(tiles_rows(tiles, id, tiles->buffer)[y]);
    assert_int_equal(population, expected->count);
    builder_release(&builder);
}

/* Now and then a pass is a short one, which lands every ship. An explosion ends the run. */
static void fly(const char *rule_text, struct sparse sparse, int passes, uint64_t *seed,
                struct traffic *traffic) {
    struct rule rule;
    struct compiled_rule compiled;
    const struct kernel *kernel = NULL;
    assert_ok(rule_parse(rule_text, &rule, &error), &error);
    assert_ok(kernel_choose(&kernel, &error), &error);
    rule_compile(&rule, CELLS_ARE_ALIVE, kernel, &compiled);
    struct job job;
    job_start(&job, NULL, &error);
    struct tiles tiles;
    struct fleet fleet = {0};
    assert_ok(tiles_init(&tiles, &compiled, &job), &error);
    for (size_t i = 0; i < sparse.count; i++)
        assert_ok(tiles_write(&tiles, (struct map_key){sparse.cells[i].x, sparse.cells[i].y}, true),
                  &error);
    for (int pass = 0; pass < passes && sparse.count < 1000; pass++) {
        unsigned generations = random_bits(seed) % 400 ? TILE_RIM : 1 + (unsigned)pass % 3;
        size_t before = fleet.count;
        assert_ok(fleet_pass(&fleet, &tiles, 0, generations), &error);
        sparse_run(&sparse, rule.next, generations);
        traffic->lifted += fleet.count > before;
        traffic->landed += fleet.count < before && generations == TILE_RIM;
        if (pass % 50 == 49 || fleet.count != before)
            assert_same_cells(&fleet, &tiles, &sparse);
    }
    fleet_release(&fleet, &tiles);
    tiles_release(&tiles);
    sparse_free(&sparse);
    assert_int_equal(job.budget.used, 0);
}

/* Adds a ship that will pass near x,y after `passes`. */
static void aim(struct sparse *sparse, const char *rule_text, const char *picture, int x, int y,
                int passes, uint64_t *seed) {
    struct rule rule;
    assert_ok(rule_parse(rule_text, &rule, &error), &error);
    struct sparse ship = {0}, later = {0};
    sparse_draw(&ship, picture, random_between(seed, 0, 7), 0, 0);
    sparse_add_all(&later, &ship, 0, 0);
    sparse_run(&later, rule.next, TILE_RIM);
    int step = 0;
    while (!sparse_equals(&ship, &later, step % 9 - 4, step / 9 - 4))
        assert_in_range(++step, 0, 80);
    sparse_run(&ship, rule.next, random_between(seed, 0, 3));
    sparse_add_all(sparse, &ship, x - passes * (step % 9 - 4) + random_between(seed, -9, 9),
                   y - passes * (step / 9 - 4) + random_between(seed, -9, 9));
    sparse_free(&ship);
    sparse_free(&later);
}

TEST(ships_hit_and_graze_each_other_and_still_lifes) {
    static const char *const ships[] = {".X./..X/XXX", ".X./..X/XXX", ".XXXX/X...X/....X/X..X.",
                                        ".XXXXXX/X.....X/......X/X....X./..XX..."};
    uint64_t seed = 21;
    struct traffic traffic = {0};
    for (int trial = 0; trial < 100; trial++) {
        struct sparse sparse = {0};
        int passes = random_between(&seed, 70, 380);
        for (int count = random_between(&seed, 1, 4); count > 0; count--)
            aim(&sparse, "B3/S23", ships[random_bits(&seed) % LENGTH(ships)], 0, 0, passes, &seed);
        if (trial % 3 == 0)
            sparse_draw(&sparse, "XX/XX", 0, 0, 0);
        fly("B3/S23", sparse, passes + 100, &seed, &traffic);
    }
    assert_true(traffic.lifted > 30 && traffic.landed > 30);
}

/* A ship 8 cells behind another, at the speed of light, is 8 generations later just where that one
 * was: the tiles must not take that for sleep. */
TEST(ships_at_the_speed_of_light_follow_and_meet_each_other) {
    static const char rule[] = "B2/S", moon[] = ".X/X./X./.X";
    uint64_t seed = 22;
    struct traffic traffic = {0};
    for (int trial = 0; trial < 40; trial++) {
        struct sparse sparse = {0}, leader = {0};
        int passes = random_between(&seed, 130, 200);
        aim(&leader, rule, moon, 0, 0, passes, &seed);
        for (int i = 0; i < 4; i++)
            sparse_add_all(&sparse, &leader, i % 2 * 8, i / 2 * 8);
        aim(&sparse, rule, moon, 0, trial % 4 ? 0 : 400, passes, &seed);
        sparse_free(&leader);
        fly(rule, sparse, passes + 8, &seed, &traffic);
    }
    assert_true(traffic.lifted > 20 && traffic.landed > 5);
}

TEST(soups_shed_their_gliders) {
    uint64_t seed = 23;
    struct traffic traffic = {0};
    for (int trial = 0; trial < 6; trial++) {
        struct sparse sparse = {0};
        for (int i = 0; i < 3; i++)
            sparse_add_random(&sparse, &seed, random_between(&seed, -200, 200),
                              random_between(&seed, -200, 200), 16, 50);
        fly(trial % 3 ? "B3/S23" : "B36/S23", sparse, 700, &seed, &traffic);
    }
    assert_true(traffic.lifted > 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ships_hit_and_graze_each_other_and_still_lifes),
        cmocka_unit_test(ships_at_the_speed_of_light_follow_and_meet_each_other),
        cmocka_unit_test(soups_shed_their_gliders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
