/* Cells in bulk, cropping and combining, against a plain array. */
#include "pattern/cells.h"
#include "pattern/grid_copy.h"
#include "support/random.h"
#include "support/test.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 330, HEIGHT = 90, AREA = WIDTH * HEIGHT };

static moore_error error;
static uint64_t seed = 1;

/* A pattern, and what it should hold. All its cells lie in WIDTH by HEIGHT from x,y. */
struct model {
    moore_pattern *pattern;
    int64_t x, y;
    uint8_t cells[HEIGHT][WIDTH];
};

static const char *const rules[] = {"B3/S23", "23/3/3", "23/3/6", "23/3/256"};

static const moore_point corners[] = {{-150, -40},
                                      {INT64_MIN, INT64_MAX - HEIGHT + 1},
                                      {INT64_MAX - WIDTH + 1, INT64_MIN},
                                      {(INT64_C(1) << 62) - 99, 1000000007}};

static void move_by(moore_pattern *pattern, const char *dx, const char *dy) {
    moore_transform move = {.size = sizeof move, .dx = dx, .dy = dy};
    assert_ok(moore_pattern_transform(pattern, &move, NULL, &error), &error);
}

/* The root starts at no multiple of a leaf, and may be far beyond 64 bits. */
static struct model *model_new(const char *rule, moore_point corner) {
    static const char *const moves[] = {"0", "5", "-1003", "3^70", "-7^41"};
    struct model *model = calloc(1, sizeof *model);
    model->x = corner.x;
    model->y = corner.y;
    assert_ok(moore_pattern_new(rule, &model->pattern, &error), &error);
    move_by(model->pattern, moves[random_between(&seed, 0, 4)], moves[random_between(&seed, 0, 4)]);
    return model;
}

static void model_free(struct model *model) {
    moore_pattern_free(model->pattern);
    free(model);
}

static moore_window random_part(void) {
    int x = random_between(&seed, 0, WIDTH - 1), y = random_between(&seed, 0, HEIGHT - 1);
    return (moore_window){x, y, (size_t)random_between(&seed, 1, WIDTH - x),
                          (size_t)random_between(&seed, 1, HEIGHT - y)};
}

static moore_window placed(const struct model *model, moore_window part) {
    return (moore_window){model->x + part.x, model->y + part.y, part.width, part.height};
}

static uint8_t random_state(const struct model *model) {
    int states = (int)moore_pattern_states(model->pattern);
    return (uint8_t)(random_bits(&seed) % 3 ? random_between(&seed, 0, states - 1) : 0);
}

static void check_points(const struct model *model) {
    static moore_point points[AREA + 1];
    static uint8_t states[AREA + 1];
    size_t capacity = random_bits(&seed) % 2 ? AREA : random_bits(&seed) % 500, count = 0, seen = 0;
    points[capacity].x = 12345;
    assert_ok(moore_pattern_get_points(model->pattern, points, states, capacity, &count, &error),
              &error);
    assert_int_equal(points[capacity].x, 12345);
    int left = WIDTH, top = HEIGHT, right = 0, bottom = 0;
    for (int i = 0; i < AREA; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        if (!model->cells[y][x])
            continue;
        assert_true(seen >= capacity ||
                    (points[seen].x == model->x + x && points[seen].y == model->y + y &&
                     states[seen] == model->cells[y][x]));
        seen++;
        left = MIN(left, x), right = MAX(right, x), top = MIN(top, y), bottom = y;
    }
    assert_int_equal(count, seen);
    moore_window box, expected = {0};
    if (seen)
        expected = placed(model, (moore_window){left, top, (size_t)(right - left + 1),
                                                (size_t)(bottom - top + 1)});
    assert_ok(moore_pattern_bounding_box(model->pattern, &box, &error), &error);
    assert_memory_equal(&box, &expected, sizeof box);
}

static void check(const struct model *model) {
    static uint8_t found[HEIGHT][WIDTH], expected[HEIGHT][WIDTH];
    moore_window part = random_part();
    memset(found, 99, sizeof found);
    memset(expected, 99, sizeof expected);
    for (size_t y = 0; y < part.height; y++)
        memcpy(expected[y], &model->cells[(size_t)part.y + y][part.x], part.width);
    assert_ok(moore_pattern_get_cells(model->pattern, placed(model, part), (uint8_t *)found, WIDTH,
                                      &error),
              &error);
    assert_memory_equal(found, expected, sizeof found);
    unsigned state = 99;
    assert_ok(moore_pattern_get_cell(model->pattern, model->x + part.x, model->y + part.y, &state,
                                     &error),
              &error);
    assert_int_equal(state, model->cells[part.y][part.x]);
    check_points(model);
}

static void set_window(struct model *model) {
    moore_window part = random_part();
    bool clears = random_bits(&seed) % 4 == 0;
    for (size_t y = 0; y < part.height; y++)
        for (size_t x = 0; x < part.width; x++)
            model->cells[(size_t)part.y + y][(size_t)part.x + x] = clears ? 0 : random_state(model);
    assert_ok(moore_pattern_set_cells(model->pattern, placed(model, part),
                                      (uint8_t *)model->cells + part.y * WIDTH + part.x, WIDTH,
                                      &error),
              &error);
}

static void set_points(struct model *model) {
    moore_point points[3000];
    uint8_t states[LENGTH(points)];
    moore_window part = random_part();
    size_t count = random_bits(&seed) % LENGTH(points) >> random_between(&seed, 0, 5);
    bool has_states = random_bits(&seed) % 2;
    for (size_t i = 0; i < count; i++) {
        int64_t x = part.x + (int64_t)(random_bits(&seed) % part.width);
        int64_t y = part.y + (int64_t)(random_bits(&seed) % part.height);
        points[i] = (moore_point){model->x + x, model->y + y};
        model->cells[y][x] = states[i] = has_states ? random_state(model) : 1;
    }
    assert_ok(
        moore_pattern_set_points(model->pattern, points, has_states ? states : NULL, count, &error),
        &error);
}

static void crop(struct model *model) {
    moore_window part = random_part(), window = placed(model, part);
    char texts[4][24];
    int64_t numbers[] = {window.x, window.y, (int64_t)window.width, (int64_t)window.height};
    for (size_t i = 0; i < 4; i++)
        snprintf(texts[i], sizeof texts[i], "%" PRId64, numbers[i]);
    for (int64_t y = 0; y < HEIGHT; y++)
        for (int64_t x = 0; x < WIDTH; x++)
            if ((size_t)(x - part.x) >= part.width || (size_t)(y - part.y) >= part.height)
                model->cells[y][x] = 0;
    const char *const region[] = {texts[0], texts[1], texts[2], texts[3]};
    assert_ok(moore_pattern_crop(model->pattern, region, NULL, &error), &error);
}

static void combine(struct model *model, size_t rule) {
    moore_combine_mode mode = (moore_combine_mode)random_between(&seed, 0, 3);
    size_t most = mode <= MOORE_COMBINE_XOR ? rule : LENGTH(rules) - 1;
    struct model *other =
        model_new(rules[random_bits(&seed) % (most + 1)], (moore_point){model->x, model->y});
    set_window(other);
    set_points(other);
    for (int i = 0; i < AREA; i++) {
        uint8_t *a = &model->cells[i / WIDTH][i % WIDTH], b = other->cells[i / WIDTH][i % WIDTH];
        const int results[] = {b ? b : *a, *a && b ? 0 : *a + b, b ? *a : 0, b ? 0 : *a};
        *a = (uint8_t)results[mode];
    }
    assert_ok(moore_pattern_combine(model->pattern, other->pattern, mode, NULL, &error), &error);
    check(other);
    model_free(other);
}

static void through_a_grid(struct model *model) {
    moore_window part = random_part(), window = placed(model, part);
    struct job job;
    struct grid grid;
    assert_ok(job_start(&job, NULL, &error), &error);
    assert_ok(grid_init(&grid, part.width, part.height, &error), &error);
    assert_ok(pattern_to_grid(model->pattern, &grid, window.x, window.y, &job), &error);
    for (ptrdiff_t y = 0; y < (ptrdiff_t)part.height; y++)
        for (ptrdiff_t x = 0; x < (ptrdiff_t)part.width; x++) {
            uint8_t *cell = &model->cells[part.y + y][part.x + x];
            assert_true(line_get(grid_line(&grid, y), x) == (*cell == 1));
            *cell = random_bits(&seed) % 2;
            line_set(grid_line(&grid, y), x, *cell);
        }
    assert_ok(pattern_from_grid(model->pattern, &grid, window.x, window.y, &job), &error);
    assert_int_equal(job.budget.used, 0);
    grid_release(&grid);
}

TEST(every_change_matches_an_array) {
    void (*const changes[])(struct model *) = {set_window, set_points, crop, through_a_grid};
    for (size_t i = 0; i < 3 * LENGTH(rules) * LENGTH(corners); i++) {
        size_t rule = i % LENGTH(rules);
        struct model *model = model_new(rules[rule], corners[i / LENGTH(rules) % LENGTH(corners)]);
        check(model);
        for (int round = 0; round < 25; round++) {
            size_t change = random_bits(&seed) % (LENGTH(changes) + 1);
            change < LENGTH(changes) ? changes[change](model) : combine(model, rule);
            check(model);
        }
        model_free(model);
    }
}

TEST(points_may_span_all_64_bits) {
    const moore_point points[] = {{INT64_MIN, INT64_MIN}, {INT64_MAX, INT64_MIN}, {-1, -1}, {0, 0},
                                  {INT64_MIN, INT64_MAX}, {INT64_MAX, INT64_MAX}};
    for (int round = 0; round < 40; round++) {
        struct model *model = model_new(NULL, corners[0]);
        moore_point found[LENGTH(points)];
        size_t count = 0;
        assert_ok(moore_pattern_set_points(model->pattern, points, NULL, LENGTH(points), &error),
                  &error);
        assert_ok(moore_pattern_get_points(model->pattern, found, NULL, 6, &count, &error), &error);
        assert_int_equal(count, LENGTH(points));
        assert_memory_equal(found, points, sizeof points);
        moore_window box;
        assert_int_equal(moore_pattern_bounding_box(model->pattern, &box, NULL),
                         MOORE_BAD_ARGUMENT);
        move_by(model->pattern, "1", "0");
        assert_int_equal(moore_pattern_get_points(model->pattern, found, NULL, 6, &count, NULL),
                         MOORE_BAD_ARGUMENT);
        model_free(model);
    }
}

static void assert_refused(const struct model *model, moore_status status, const char *words) {
    assert_int_equal(status, MOORE_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, words));
    check(model);
}

TEST(a_refused_change_changes_nothing) {
    struct model *model = model_new("B3/S23:T9,6", (moore_point){-20, -20});
    struct model *other = model_new("23/3/4", (moore_point){-20, -20});
    moore_pattern *pattern = model->pattern;
    moore_window grid, all = {-20, -20, WIDTH, HEIGHT};
    assert_true(moore_pattern_grid(pattern, &grid));
    assert_memory_equal(&grid, (&(moore_window){-4, -3, 9, 6}), sizeof grid);
    assert_false(moore_pattern_grid(other->pattern, &grid));
    model->cells[17][16] = model->cells[22][24] = 1;
    assert_ok(moore_pattern_set_cells(pattern, all, (uint8_t *)model->cells, WIDTH, &error),
              &error);
    const struct {
        moore_point at;
        uint8_t state;
        const char *words;
    } cases[] = {{{-5, 0}, 1, "not fit the grid"},
                 {{5, 2}, 1, "not fit the grid"},
                 {{0, -4}, 1, "not fit the grid"},
                 {{4, 3}, 1, "not fit the grid"},
                 {{4, 2}, 2, "state 2"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        memset(other->cells, 0, sizeof other->cells);
        other->cells[20][20] = 1;
        other->cells[cases[i].at.y + 20][cases[i].at.x + 20] = cases[i].state;
        const uint8_t *cells = (uint8_t *)other->cells, states[] = {1, cases[i].state};
        const moore_point points[] = {{0, 0}, cases[i].at};
        assert_ok(moore_pattern_set_cells(other->pattern, all, cells, WIDTH, &error), &error);
        assert_refused(model, moore_pattern_set_cells(pattern, all, cells, WIDTH, &error),
                       cases[i].words);
        assert_refused(model, moore_pattern_set_points(pattern, points, states, 2, &error),
                       cases[i].words);
        assert_refused(
            model, moore_pattern_combine(pattern, other->pattern, MOORE_COMBINE_XOR, NULL, &error),
            cases[i].words);
    }
    uint8_t dead[4] = {0};
    assert_ok(moore_pattern_set_points(pattern, &(moore_point){99, 0}, dead, 1, &error), &error);
    assert_refused(model,
                   moore_pattern_set_cells(pattern, (moore_window){0, 0, 2, 2}, dead, 1, &error),
                   "stride");
    assert_refused(
        model,
        moore_pattern_get_cells(pattern, (moore_window){INT64_MAX, 0, 2, 1}, dead, 2, &error),
        "64-bit");
    assert_refused(model,
                   moore_pattern_crop(pattern, (const char *[]){"0", "0", "-1", "1"}, NULL, &error),
                   "width");
    model_free(model);
    model_free(other);
}

TEST(a_lacked_state_is_found_anywhere_in_a_window) {
    static uint8_t cells[HEIGHT][WIDTH];
    for (int round = 0; round < 300; round++) {
        struct model *model = model_new(rules[round % 3], corners[0]);
        moore_window part = random_part();
        size_t x = round % 2 ? random_bits(&seed) % part.width : round % 4 ? part.width - 1 : 0;
        uint8_t *cell = &cells[random_bits(&seed) % part.height][x];
        cells[0][0] = 1;
        *cell = (uint8_t)random_between(&seed, (int)moore_pattern_states(model->pattern), 255);
        assert_refused(model,
                       moore_pattern_set_cells(model->pattern, placed(model, part),
                                               (uint8_t *)cells, WIDTH, &error),
                       "has no state");
        *cell = 0;
        model_free(model);
    }
}

static size_t count_results(const struct tree *tree) {
    size_t count = 0;
    for (size_t id = 1; id < tree->node_store.count; id++)
        count += tree->nodes[id].result_key != 0;
    return count;
}

/* Every square that holds a far cell is given a result. The edits leave most of them alone. */
TEST(collecting_after_edits_keeps_results) {
    struct model *model = model_new(NULL, corners[0]);
    struct tree *tree = &model->pattern->tree;
    assert_ok(moore_pattern_set_cell(model->pattern, "2^20", "0", 1, &error), &error);
    for (size_t id = 1; id < tree->node_store.count; id++)
        tree->nodes[id].result_key = 1;
    while (tree->collected_bytes == 0)
        set_window(model);
    assert_true(count_results(tree) >= 10);
    model_free(model);
}

static void assert_population(const moore_pattern *pattern, const char *population) {
    moore_summary summary = MOORE_SUMMARY_INIT;
    assert_ok(moore_pattern_summarize(pattern, NULL, &summary, &error), &error);
    assert_string_equal(summary.population, population);
}

/* Doubles a cell into a full square of side 2^100. */
TEST(huge_patterns_are_never_expanded) {
    moore_pattern *square = NULL, *copy = NULL;
    assert_ok(moore_pattern_new(NULL, &square, &error), &error);
    assert_ok(moore_pattern_set_cell(square, "0", "0", 1, &error), &error);
    for (int i = 0; i < 200; i++) {
        char distance[16];
        snprintf(distance, sizeof distance, "2^%d", i / 2);
        assert_ok(moore_pattern_copy(square, NULL, &copy, &error), &error);
        move_by(copy, i % 2 ? "0" : distance, i % 2 ? distance : "0");
        assert_ok(moore_pattern_combine(square, copy, MOORE_COMBINE_OR, NULL, &error), &error);
        moore_pattern_free(copy);
    }
    assert_population(square, "1606938044258990275541962092341162602522202993782792835301376");
    size_t count = 0;
    assert_int_equal(moore_pattern_get_points(square, NULL, NULL, 0, &count, NULL),
                     MOORE_BAD_ARGUMENT);
    assert_ok(
        moore_pattern_crop(square, (const char *[]){"3^40", "7", "1e29", "1e21"}, NULL, &error),
        &error);
    assert_population(square, "100000000000000000000000000000000000000000000000000");
    assert_ok(moore_pattern_copy(square, NULL, &copy, &error), &error);
    move_by(copy, "3", "0");
    assert_ok(moore_pattern_combine(square, copy, MOORE_COMBINE_XOR, NULL, &error), &error);
    assert_population(square, "6000000000000000000000");
    assert_ok(moore_pattern_combine(square, square, MOORE_COMBINE_MINUS, NULL, &error), &error);
    assert_population(square, "0");
    moore_pattern_free(copy);
    moore_pattern_free(square);
}

TEST(repeated_edits_stay_within_a_budget) {
    struct model *model = model_new(NULL, corners[0]);
    struct budget budget = {.limit = 1 << 20};
    assert_ok(tree_set_budget(&model->pattern->tree, &budget, &error), &error);
    for (int round = 0; round < 1500; round++)
        round % 4 ? set_window(model) : set_points(model);
    for (int round = 0; round < 50000; round++) {
        struct big x, y;
        moore_window part = random_part();
        big_set(&x, model->x + part.x);
        big_set(&y, model->y + part.y);
        assert_ok(
            pattern_set_cell(model->pattern, &x, &y, model->cells[part.y][part.x] ^= 1, &error),
            &error);
    }
    check(model);
    model_free(model);
    assert_int_equal(budget.used, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_change_matches_an_array),
        cmocka_unit_test(points_may_span_all_64_bits),
        cmocka_unit_test(a_refused_change_changes_nothing),
        cmocka_unit_test(a_lacked_state_is_found_anywhere_in_a_window),
        cmocka_unit_test(collecting_after_edits_keeps_results),
        cmocka_unit_test(huge_patterns_are_never_expanded),
        cmocka_unit_test(repeated_edits_stay_within_a_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
