/* Every engine, on every kernel, against the naive oracle. */
#include "pattern/walk.h"
#include "support/boards.h"
#include "support/kernels.h"
#include "support/random.h"
#include "support/test.h"
#include "universe/universe.h"

#include <stdlib.h>
#include <string.h>

static moore_error error;

/* A board, and where its top-left cell lies on the plane. */
struct scene {
    struct board board;
    int x, y;
};

struct trial {
    struct board_rule rule;
    struct surface surface;
    struct scene start;
    int first_generation, steps;
};

/* Rules that are no more than functions of nine states. The first is chaos. Under the second,
 * states drift to the south-east, so that squares recur. */
static int scramble(const uint8_t block[9], int states) {
    uint64_t seed = 0;
    for (int i = 0; i < 9; i++)
        seed = 257 * seed + block[i];
    return seed ? random_between(&seed, 0, states - 1) : 0;
}

static int drift(const uint8_t block[9], int states) {
    return block[0] == block[8] ? block[5] : block[0] % states;
}

static int (*present_function)(const uint8_t block[9], int states);

static unsigned ask_present_function(const struct rule *rule, const uint8_t block[9]) {
    return (unsigned)present_function(block, (int)rule->states);
}

static moore_pattern *pattern_of(const struct trial *trial, struct job *job) {
    struct rule rule = {.states = (unsigned)trial->rule.states, .surface = trial->surface};
    memcpy(rule.next, trial->rule.next, sizeof rule.next);
    static struct rule_function function = {"Trial", .neighbours = BLOCK_RING,
                                            .next = ask_present_function};
    function.states = rule.states;
    present_function = trial->rule.function;
    if (present_function)
        rule_set_function(&rule, &function);
    moore_pattern *pattern = NULL;
    assert_ok(pattern_new(&rule, &pattern, &error), &error);
    struct tree_builder builder;
    builder_init(&builder, &pattern->tree, &job->budget, &error);
    struct scene start = trial->start;
    for (int y = 0; y < start.board.height; y++)
        for (int x = 0; x < start.board.width; x++)
            assert_ok(
                builder_paint(&builder, start.x + x, start.y + y, 1, *board_at(start.board, x, y)),
                &error);
    assert_ok(builder_finish(&builder, pattern, NULL, NULL), &error);
    builder_release(&builder);
    big_set(&pattern->generation, trial->first_generation);
    return pattern;
}

static moore_status draw_run(void *context, struct run run) {
    const struct scene *scene = context;
    assert_in_range(run.y - scene->y, 0, scene->board.height - 1);
    assert_in_range(run.x - scene->x, 0, scene->board.width - run.length);
    memset(board_at(scene->board, (int)run.x - scene->x, (int)run.y - scene->y), (int)run.state,
           (size_t)run.length);
    return MOORE_OK;
}

/* Under B0, a pattern's cells are those that differ from the background. */
static void flip_if_background_lives(struct board board, const struct board_rule *rule,
                                     int generation) {
    if (rule->next[0] && (rule->next[511] || generation % 2))
        for (int i = 0; i < board.width * board.height; i++)
            board.cells[i] ^= 1;
}

/* The oracle knows only dead cells beyond a plane's edge, so a plane becomes a torus with a wall of
 * background round it. */
static void step_oracle(struct board board, const struct board_rule *rule, int generation) {
    int wall = rule->shape == SHAPE_PLANE;
    struct board_rule walled = *rule;
    walled.shape = wall ? SHAPE_TORUS : rule->shape;
    struct board outer = board_new(board.width + wall, board.height + wall);
    for (int y = 0; y < board.height; y++)
        memcpy(board_at(outer, 0, y), board_at(board, 0, y), (size_t)board.width);
    flip_if_background_lives(outer, rule, generation);
    board_step(outer, &walled);
    flip_if_background_lives(outer, rule, generation + 1);
    for (int y = 0; y < board.height; y++)
        memcpy(board_at(board, 0, y), board_at(outer, 0, y), (size_t)board.width);
    board_free(outer);
}

static bool note_population(void *last, const char *generation, const char *population) {
    (void)generation;
    *(long *)last = strtol(population, NULL, 10);
    return true;
}

static void check_engine(const struct trial *trial, struct board expected, moore_engine engine,
                         const struct kernel *kernel, const char *every) {
    struct job job;
    job_start(&job, NULL, &error);
    moore_pattern *pattern = pattern_of(trial, &job);
    long population = 0;
    moore_run_options options = {sizeof options, engine, every, note_population, &population};
    struct big steps;
    big_set(&steps, trial->steps);
    moore_universe *universe = NULL;
    const moore_pattern *present = NULL;
    assert_ok(universe_on_pattern(pattern, &options, kernel, &universe, &error), &error);
    assert_ok(universe_advance(universe, &steps, &job), &error);
    assert_ok(universe_pattern(universe, &job, &present), &error);
    moore_universe_free(universe);

    struct scene found = trial->start;
    found.board = board_new(expected.width, expected.height);
    assert_ok(pattern_walk_runs(pattern, NULL, NULL, draw_run, &found, &job), &error);
    size_t size = (size_t)expected.width * (size_t)expected.height;
    if (memcmp(found.board.cells, expected.cells, size) != 0)
        fail_msg("engine %d on %s: %d steps of %dx%d, shape %d, %d states", engine, kernel->name,
                 trial->steps, expected.width, expected.height, trial->rule.shape,
                 trial->rule.states);
    for (size_t i = 0; i < size && every; i++)
        population -= expected.cells[i] != 0;
    assert_int_equal(population, 0);
    board_free(found.board);
    moore_pattern_free(pattern);
    assert_int_equal(job.budget.used, 0);
}

static void check_trial(struct trial trial, int number) {
    static const char *const intervals[] = {NULL, NULL, "1", "3", "8"};
    struct board expected = board_copy(trial.start.board);
    for (int i = 0; i < trial.steps; i++)
        step_oracle(expected, &trial.rule, trial.first_generation + i);
    for (size_t i = 0; test_kernel_at(i); i++)
        for (moore_engine engine = MOORE_ENGINE_AUTO; engine <= MOORE_ENGINE_HASH; engine++)
            check_engine(&trial, expected, engine, test_kernel_at(i),
                         intervals[(size_t)number % LENGTH(intervals)]);
    board_free(expected);
    board_free(trial.start.board);
}

/* A soup of up to 40x40, somewhere on the board but `clear_x` and `clear_y` away from its edges. */
static struct trial random_trial(uint64_t *seed, int width, int height, int clear_x, int clear_y) {
    static const int state_counts[] = {2, 2, 2, 2, 3, 4, 7, 18, 256};
    struct trial trial = {.rule = random_rule(seed, random_between(seed, 0, RULE_KINDS - 1)),
                          .start = {board_new(width, height), -(width / 2), -(height / 2)}};
    trial.first_generation = random_between(seed, 0, 3);
    trial.rule.states = state_counts[random_between(seed, 0, LENGTH(state_counts) - 1)];
    trial.rule.next[0] &= trial.rule.states == 2;
    if (trial.rule.states > 2 && random_bits(seed) % 2)
        trial.rule.function = random_bits(seed) % 2 ? scramble : drift;
    int left = random_between(seed, clear_x, (width - 1) / 2),
        top = random_between(seed, clear_y, (height - 1) / 2);
    int right = random_between(seed, left, width - 1 - clear_x),
        bottom = random_between(seed, top, height - 1 - clear_y);
    for (int y = top; y <= MIN(bottom, top + 39); y++)
        for (int x = left; x <= MIN(right, left + 39); x++)
            *board_at(trial.start.board, x, y) =
                (uint8_t)random_between(seed, 0, random_bits(seed) % 8 ? 1 : trial.rule.states - 1);
    return trial;
}

TEST(engines_agree_on_the_infinite_plane) {
    uint64_t seed = 11;
    for (int i = 0; i < 60; i++) {
        int steps = random_between(&seed, 0, i % 10 ? 30 : 90), side = 2 * steps + 50;
        struct trial trial = random_trial(&seed, side, side, steps, steps);
        trial.steps = steps;
        trial.start.x = random_between(&seed, -1000, 1000);
        trial.start.y = random_between(&seed, -100, 0);
        check_trial(trial, i);
    }
}

TEST(engines_agree_on_bounded_grids) {
    uint64_t seed = 12;
    for (int i = 0; i < 120; i++) {
        enum board_shape shape = (enum board_shape)(i % SHAPE_COUNT);
        int most = i % 3 ? 50 : 5, width = random_between(&seed, 1, most);
        int height = shape == SHAPE_SPHERE ? width : random_between(&seed, 1, most);
        struct trial trial = random_trial(&seed, width, height, 0, 0);
        trial.rule.shape = shape;
        trial.rule.shift = random_between(&seed, -2, 2);
        trial.surface = surface_from_rule(&trial.rule, width, height);
        trial.steps = random_between(&seed, 1, i % 3 ? 20 : 600); /* small grids fall into cycles */
        check_trial(trial, i);
    }
}

TEST(engines_agree_on_tubes_and_strips) {
    uint64_t seed = 13;
    for (int i = 0; i < 24; i++) {
        int steps = random_between(&seed, 1, 80), length = 2 * steps + 30,
            girth = random_between(&seed, 1, 20);
        bool lies_flat = i % 2;
        struct trial trial = lies_flat ? random_trial(&seed, length, girth, steps, 0)
                                       : random_trial(&seed, girth, length, 0, steps);
        trial.rule.shape = i % 4 < 2 ? SHAPE_TORUS : SHAPE_PLANE;
        trial.surface =
            surface_from_rule(&trial.rule, lies_flat ? 0 : girth, lies_flat ? girth : 0);
        trial.steps = steps;
        check_trial(trial, i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(engines_agree_on_the_infinite_plane),
        cmocka_unit_test(engines_agree_on_bounded_grids),
        cmocka_unit_test(engines_agree_on_tubes_and_strips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
