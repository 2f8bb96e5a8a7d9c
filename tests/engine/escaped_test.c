/* Ships that are removed from the tiles and put back, against the naive oracle. */
#include "engine/tiled/escaped.h"
#include "support/cell_sets.h"
#include "support/random.h"
#include "support/test.h"

static moore_error error;

/* What the runs have exercised. */
struct coverage {
    size_t removed, put_back;
};

static moore_status add_cell(void *ships, struct map_key cell) {
    return map_obtain(ships, cell, &error) ? MOORE_OK : MOORE_OUT_OF_MEMORY;
}

static void assert_same_cells(const struct escaped_ships *escaped, struct tiles *tiles,
                              const struct sparse *expected) {
    struct map ships;
    map_init(&ships, 0, tiles->map.budget);
    assert_ok(escaped_visit(escaped, add_cell, &ships), &error);
    for (size_t i = 0; i < expected->count; i++) {
        struct map_key cell = {expected->cells[i].x, expected->cells[i].y};
        uint32_t rows[TILE_SIDE];
        tiles_read(tiles, cell, rows);
        assert_int_equal((rows[0] & 1) + (map_find(&ships, cell) != NULL), 1);
    }
    assert_int_equal(escaped_population(escaped) + tiles_population(tiles), expected->count);
    map_release(&ships);
}

/* Runs for `periods` of a ship, in passes that are all full or else of a length that changes now
 * and then. An explosion ends the run. */
static void run(const char *rule_text, struct sparse sparse, int periods, uint64_t *seed,
                struct coverage *coverage) {
    struct rule rule;
    struct compiled_rule compiled;
    const struct kernel *kernel = NULL;
    assert_ok(rule_parse(rule_text, &rule, &error), &error);
    assert_ok(kernel_choose(&kernel, &error), &error);
    rule_compile(&rule, CELLS_ARE_ALIVE, kernel, &compiled);
    struct job job;
    job_start(&job, NULL, &error);
    struct tiles tiles;
    struct escaped_ships escaped = {0};
    assert_ok(tiles_init(&tiles, &compiled, &job), &error);
    for (size_t i = 0; i < sparse.count; i++)
        assert_ok(tiles_write(&tiles, (struct map_key){sparse.cells[i].x, sparse.cells[i].y}, true),
                  &error);
    unsigned length = TILE_HALO;
    bool varies = random_bits(seed) % 2;
    for (int pass = 0; escaped.now < periods * SHIP_PERIOD && sparse.count < 1000; pass++) {
        if (varies && random_bits(seed) % 40 == 0)
            length = (unsigned)random_between(seed, 1, TILE_HALO);
        size_t before = escaped.ships.count;
        assert_ok(escaped_pass(&escaped, &tiles, 0, length), &error);
        sparse_run(&sparse, rule.next, length);
        coverage->removed += escaped.ships.count > before;
        coverage->put_back += escaped.ships.count < before;
        if (pass % 50 == 49 || escaped.ships.count != before)
            assert_same_cells(&escaped, &tiles, &sparse);
    }
    ARRAY_RELEASE(&job, escaped.ships);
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
    sparse_run(&later, rule.next, TILE_HALO);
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
    struct coverage coverage = {0};
    for (int trial = 0; trial < 100; trial++) {
        struct sparse sparse = {0};
        int passes = random_between(&seed, 70, 380);
        for (int count = random_between(&seed, 1, 4); count > 0; count--)
            aim(&sparse, "B3/S23", ships[random_bits(&seed) % LENGTH(ships)], 0, 0, passes, &seed);
        if (trial % 3 == 0)
            sparse_draw(&sparse, "XX/XX", 0, 0, 0);
        run("B3/S23", sparse, passes + 100, &seed, &coverage);
    }
    assert_true(coverage.removed > 30 && coverage.put_back > 30);
}

/* A ship 8 cells behind another, at the speed of light, is 8 generations later just where that one
 * was: the tiles must not take that for sleep. */
TEST(ships_at_the_speed_of_light_follow_and_meet_each_other) {
    static const char rule[] = "B2/S", moon[] = ".X/X./X./.X";
    uint64_t seed = 22;
    struct coverage coverage = {0};
    for (int trial = 0; trial < 40; trial++) {
        struct sparse sparse = {0}, leader = {0};
        int passes = random_between(&seed, 130, 200);
        aim(&leader, rule, moon, 0, 0, passes, &seed);
        for (int i = 0; i < 4; i++)
            sparse_add_all(&sparse, &leader, i % 2 * 8, i / 2 * 8);
        aim(&sparse, rule, moon, 0, trial % 4 ? 0 : 400, passes, &seed);
        sparse_free(&leader);
        run(rule, sparse, passes + 8, &seed, &coverage);
    }
    assert_true(coverage.removed > 20 && coverage.put_back > 5);
}

TEST(soups_emit_their_gliders) {
    uint64_t seed = 23;
    struct coverage coverage = {0};
    for (int trial = 0; trial < 6; trial++) {
        struct sparse sparse = {0};
        for (int i = 0; i < 3; i++)
            sparse_add_random(&sparse, &seed, random_between(&seed, -200, 200),
                              random_between(&seed, -200, 200), 16, 50);
        run(trial % 3 ? "B3/S23" : "B36/S23", sparse, 700, &seed, &coverage);
    }
    assert_true(coverage.removed > 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ships_hit_and_graze_each_other_and_still_lifes),
        cmocka_unit_test(ships_at_the_speed_of_light_follow_and_meet_each_other),
        cmocka_unit_test(soups_emit_their_gliders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
