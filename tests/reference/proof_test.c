/* Each proof is tried on scenes built to be near misses, and the oracle then runs on to see whether
 * what was proved comes true. */
#include "reference/fate.h"
#include "support/cell_sets.h"
#include "support/random.h"
#include "support/test.h"

static moore_error error;
static struct job job;
static struct rule rule;
static struct stepper stepper;

static const char glider[] = ".X./..X/XXX", lwss[] = "X..X./....X/X...X/.XXXX";
static const char hwss[] = "..XX.../X....X./......X/X.....X/.XXXXXX";
static const char gun[] =
    "........................X/......................X.X/"
    "............XX......XX............XX/...........X...X....XX............XX/"
    "XX........X.....X...XX/XX........X...X.XX....X.X/"
    "..........X.....X.......X/...........X...X/............XX";

static void use_rule(const char *text) {
    stepper_release(&stepper);
    assert_ok(rule_parse(text, &rule, &error), &error);
    stepper_init(&stepper, &rule, &job);
}

/* The isolated parts run alone, and so does the rest; together they must make up the whole. */
static void check_isolated_parts(const struct sparse *start, const struct parts *parts, long time) {
    struct sparse whole = {0}, rest = {0}, sum = {0};
    size_t population = 0;
    for (size_t i = 0; i < parts->count; i++) {
        const struct part *part = &parts->at[i];
        struct sparse cells = sparse_from_cell_set(&part->cells);
        sparse_run(&cells, rule.next, part->is_isolated ? time : 0);
        sparse_add_all(part->is_isolated ? &sum : &rest, &cells, 0, 0);
        population += part->is_isolated ? cells.count : 0;
        sparse_free(&cells);
    }
    sparse_run(&rest, rule.next, time);
    sparse_add_all(&sum, &rest, 0, 0);
    sparse_add_all(&whole, start, 0, 0);
    sparse_run(&whole, rule.next, time);
    assert_int_equal(whole.count, population + rest.count);
    assert_true(sparse_equals(&whole, &sum, 0, 0));
    sparse_free(&whole);
    sparse_free(&rest);
    sparse_free(&sum);
}

/* Returns how many parts were proved to be isolated. The short window leaves the most to the
 * margins. */
static size_t prove_and_check(const struct sparse *scene, bool seeks_escapes, long time) {
    struct cell_set set = cell_set_from_sparse(&stepper, scene);
    struct parts parts = {0};
    bool is_settled = false;
    assert_ok(parts_split(&stepper, &set, 4, &parts), &error);
    for (size_t i = 0; i < parts.count; i++)
        assert_ok(part_observe(&stepper, &parts.at[i], 4), &error);
    assert_ok(seeks_escapes ? parts_prove_escapes(&stepper, &parts)
                            : parts_prove_settled(&stepper, &parts, &is_settled),
              &error);
    size_t count = 0;
    for (size_t i = 0; i < parts.count; i++)
        count += parts.at[i].is_isolated;
    if (count)
        check_isolated_parts(scene, &parts, time);
    parts_release(&stepper, &parts);
    cell_set_release(&stepper, &set);
    return count;
}

static void add_object(struct sparse *scene, const char *rows, int way, int phase, int x, int y) {
    struct sparse object = {0};
    sparse_draw(&object, rows, way, 0, 0);
    sparse_run(&object, rule.next, phase);
    sparse_add_all(scene, &object, x, y);
    sparse_free(&object);
}

TEST(parts_that_are_said_never_to_meet_do_not) {
    static const char *const objects[] = {glider, lwss, hwss, "XX/XX", "XXX", ".XX./X..X/.XX."};
    uint64_t seed = 1;
    size_t proofs = 0;
    use_rule("B3/S23");
    for (int round = 0; round < 12000; round++) {
        struct sparse scene = {0};
        for (int i = 0; i < 2 + round % 2; i++)
            add_object(&scene, objects[random_between(&seed, 0, i ? 5 : 2)],
                       random_between(&seed, 0, 7), random_between(&seed, 0, 3),
                       random_between(&seed, -12, 12), random_between(&seed, -12, 12));
        proofs += prove_and_check(&scene, false, 100) > 0;
        proofs += prove_and_check(&scene, true, 100) > 0;
        sparse_free(&scene);
    }
    assert_in_range(proofs, 5000, 20000);
}

/* The rules differ in just the conditions that the speed limit rests on. */
TEST(nothing_catches_a_ship_that_is_said_to_escape) {
    static const char *const rules[] = {"B3/S23", "B36/S23", "B3/S234w", "B3/S235a", "B32i/S23"};
    uint64_t seed = 2;
    for (size_t r = 0; r < LENGTH(rules); r++) {
        size_t proofs = 0;
        use_rule(rules[r]);
        for (int round = 0; round < 1500; round++) {
            struct sparse scene = {0};
            int front = random_between(&seed, -7, 0), percent = random_between(&seed, 30, 100);
            for (int x = -10; x <= 10; x++)
                for (int depth = 0; depth < 4; depth++)
                    if (random_between(&seed, 1, 100) <= percent)
                        sparse_add(&scene, x, front - depth - x);
            add_object(&scene, round % 2 ? glider : lwss, round % 4 < 2 ? 0 : 4,
                       random_between(&seed, 0, 3), 0, 0);
            proofs += prove_and_check(&scene, true, 30);
            sparse_free(&scene);
        }
        if (r < 2)
            assert_in_range(proofs, 300, 1200);
        else if (r < 4)
            assert_int_equal(proofs, 0);
    }
}

/* The cell x + y = 2 ahead of the front depends, two generations on, on six cells behind it. */
TEST(the_diagonal_front_takes_two_generations_a_step) {
    static const int behind[6][2] = {{-1, -1}, {-1, 0}, {0, -1}, {0, 0}, {-1, 1}, {1, -1}};
    use_rule("B3/S23");
    for (int cells = 0; cells < 1 << 6; cells++) {
        struct sparse sparse = {0};
        for (int i = 0; i < 6; i++)
            if (cells >> i & 1)
                sparse_add(&sparse, behind[i][0], behind[i][1]);
        sparse_run(&sparse, rule.next, 2);
        assert_false(sparse_has(&sparse, 1, 1));
        sparse_free(&sparse);
    }
}

static void run_fate(struct fate *fate, const struct sparse *scene, uint64_t last) {
    struct cell_set set = cell_set_from_sparse(&stepper, scene);
    assert_ok(fate_start(fate, &stepper, &set, last, false), &error);
    while (fate->kind == FATE_UNKNOWN && fate->generation < last)
        assert_ok(fate_step(fate), &error);
}

/* With nothing flying, the lifespan is simply the first generation that comes back. */
static void check_lifespan(const struct sparse *soup, const struct fate *fate, long lifespan) {
    for (long generation = MAX(lifespan - 1, 0); generation <= lifespan; generation++) {
        struct sparse before = {0}, after = {0};
        sparse_add_all(&before, soup, 0, 0);
        sparse_run(&before, rule.next, generation);
        sparse_add_all(&after, &before, 0, 0);
        sparse_run(&after, rule.next, (long)parts_period(&fate->parts));
        assert_int_equal(sparse_equals(&before, &after, 0, 0), generation == lifespan);
        sparse_free(&before);
        sparse_free(&after);
    }
}

TEST(soups_settle_when_and_as_they_are_said_to) {
    static const char *const rules[] = {"B3/S23", "B36/S125", "B2-a/S12", "B3/S23", "B2/S34H"};
    uint64_t seed = 3;
    int settled = 0;
    for (int round = 0; round < 500; round++) {
        struct sparse soup = {0};
        struct fate fate;
        use_rule(rules[round % 5]);
        sparse_add_random(&soup, &seed, 0, 0, 7, 45);
        run_fate(&fate, &soup, 600);
        if (fate.kind == FATE_SETTLED) {
            uint64_t lifespan = 0, population = 0;
            bool has_ships = false;
            assert_ok(fate_lifespan(&fate, &lifespan, &population), &error);
            for (size_t i = 0; i < fate.parts.count; i++)
                has_ships |= track_moves(&fate.parts.at[i].track);
            if (!has_ships)
                check_lifespan(&soup, &fate, (long)lifespan);
            sparse_run(&soup, rule.next, (long)lifespan);
            assert_int_equal(soup.count, population);
            sparse_run(&soup, rule.next, (long)(fate.examined - lifespan));
            check_isolated_parts(&soup, &fate.parts, 400);
            settled++;
        }
        fate_release(&fate);
        sparse_free(&soup);
    }
    assert_in_range(settled, 400, 500);
}

/* For a thousand generations and more each of these looks like a plain gun. Then the stream meets
 * or just misses something that waits for it, flies at it, or crosses it. */
TEST(growth_is_not_claimed_while_something_is_in_the_way) {
    uint64_t seed = 4;
    int proofs = 0, refusals = 0;
    use_rule("B3/S23");
    for (int round = 0; round < 24; round++) {
        struct sparse scene = {0};
        int far = random_between(&seed, 380, 480), aside = random_between(&seed, -6, 6);
        sparse_draw(&scene, gun, 0, -14, 0);
        aside -= round % 2 ? 0 : random_between(&seed, 0, 1300);
        if (round % 6 < 2)
            sparse_draw(&scene, "XX/X.X/..X/..XX", 0, far + aside, far);
        else if (round % 6 < 4)
            sparse_draw(&scene, glider, 3, 2 * far + aside, 2 * far);
        else
            sparse_draw(&scene, gun, 2, aside - 14, 2 * far);
        struct fate fate;
        run_fate(&fate, &scene, 1024);
        refusals += fate.kind == FATE_UNKNOWN;
        if (fate.kind == FATE_GROWS) {
            sparse_run(&scene, rule.next, (long)fate.examined);
            size_t before = scene.count;
            sparse_run(&scene, rule.next, 60 * (long)fate.growth.period);
            assert_int_equal(scene.count, before + 60 * fate.growth.cells);
            proofs++;
        }
        fate_release(&fate);
        sparse_free(&scene);
    }
    assert_in_range(proofs, 3, 12);
    assert_int_equal(proofs + refusals, 24);
}

int main(void) {
    job_start(&job, NULL, &error);
    stepper_init(&stepper, &rule, &job);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_that_are_said_never_to_meet_do_not),
        cmocka_unit_test(nothing_catches_a_ship_that_is_said_to_escape),
        cmocka_unit_test(the_diagonal_front_takes_two_generations_a_step),
        cmocka_unit_test(soups_settle_when_and_as_they_are_said_to),
        cmocka_unit_test(growth_is_not_claimed_while_something_is_in_the_way),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    stepper_release(&stepper);
    return failures;
}
