#include "contest/test_set.h"

#include "base/arithmetic.h"
#include "base/error.h"

static bool is_nowhere(size_t x, size_t y, moore_test_size size) {
    (void)x, (void)y, (void)size;
    return false;
}

static bool is_everywhere(size_t x, size_t y, moore_test_size size) {
    return !is_nowhere(x, y, size);
}

static size_t from_edge(size_t place, size_t side) {
    return MIN(place, side - 1 - place);
}

static bool is_on_edge(size_t x, size_t y, moore_test_size size) {
    return from_edge(x, size.width) == 0 || from_edge(y, size.height) == 0;
}

/* Each corner with the two cells beside it, which keep it alive. */
static bool is_in_corner(size_t x, size_t y, moore_test_size size) {
    return from_edge(x, size.width) + from_edge(y, size.height) <= 1;
}

static bool is_dark_square(size_t x, size_t y, moore_test_size size) {
    (void)size;
    return (x + y) % 2 == 0;
}

/* Blocks of 3x3 cells, each of which spells its own number in binary. */
static bool is_in_numbered_block(size_t x, size_t y, moore_test_size size) {
    return (y / 3 * (size.width / 3) + x / 3) >> (y % 3 * 3 + x % 3) & 1;
}

enum { LIFE = 1 << MOORE_TASK_LIFE, MINES = 1 << MOORE_TASK_MINES, BOTH = LIFE | MINES };
enum { MOST = -1, ONE_LESS = -2 };

/* Small cases come first, so that the first failure is easy to read. Square ones come before oblong
 * ones, so that swapped sides do not hide a wrong rule. */
static const struct test_case cases[] = {
    {"1x1-empty", BOTH, 1, 1, 0, .is_alive = is_nowhere},
    {"1x1-full", BOTH, 1, 1, 1, .is_alive = is_everywhere},
    {"no-steps", LIFE, 4, 4, 0, .percent = 50},
    {"one-step", LIFE, 4, 4, 1, .percent = 50},
    {"two-steps", LIFE, 4, 4, 2, .percent = 50},
    {"small", MINES, 4, 4, 0, .percent = 30},
    {"empty", BOTH, 4, 4, 2, .is_alive = is_nowhere},
    {"full", BOTH, 4, 4, 1, .is_alive = is_everywhere},
    {"ring", BOTH, 3, 3, 1, .is_alive = is_on_edge},
    {"corners", BOTH, 5, 5, 1, .is_alive = is_in_corner},
    {"edges", BOTH, 6, 6, 2, .is_alive = is_on_edge},
    {"wide", BOTH, 7, 3, 3, .percent = 40},
    {"tall", BOTH, 3, 7, 3, .percent = 40},
    {"one-row", BOTH, 9, 1, 1, .percent = 60},
    {"one-column", BOTH, 1, 9, 1, .percent = 60},
    {"two-rows", BOTH, 8, 2, 2, .percent = 50},
    {"two-columns", BOTH, 2, 8, 2, .percent = 50},
    {"chequered", BOTH, 11, 10, 1, .is_alive = is_dark_square},

    /* For shortcuts that stop early, or skip round a cycle. */
    {"blinker-odd", LIFE, 3, 3, ONE_LESS, .pattern = "blinker", .y = 1},
    {"blinker-even", LIFE, 3, 3, MOST, .pattern = "blinker", .y = 1},
    {"still-life", LIFE, 4, 4, MOST, .pattern = "block", .x = 1, .y = 1},
    {"dies-early", LIFE, 3, 3, 10, .pattern = "blinker"},
    {"late-cycle-odd", LIFE, 7, 6, ONE_LESS, .percent = 40},
    {"late-cycle-even", LIFE, 6, 7, MOST, .percent = 40},
    {"period-3", LIFE, 15, 15, MOST, .pattern = "pulsar", .x = 1, .y = 1},
    {"period-15", LIFE, 18, 11, MOST, .pattern = "pentadecathlon", .x = 4, .y = 4},
    {"glider-meets-wall", LIFE, 6, 10, 15, .pattern = "glider"},
    {"glider-meets-floor", LIFE, 10, 6, 15, .pattern = "glider"},
    {"glider-meets-corner", LIFE, 6, 6, 15, .pattern = "glider"},
    {"glider-flies", LIFE, 56, 56, MOST, .pattern = "glider"},

    {"every-neighbourhood", BOTH, 32 * 3, 16 * 3, 1, .is_alive = is_in_numbered_block},
    {"longest-row", BOTH, MOST, 1, 1, .percent = 70},
    {"longest-column", BOTH, 1, MOST, 1, .percent = 70},
    {"widest", BOTH, MOST, 5, 4, .percent = 40},
    {"tallest", BOTH, 5, MOST, 4, .percent = 40},
    {"largest-no-steps", LIFE, MOST, MOST, 0, .percent = 50},
    {"largest-empty", BOTH, MOST, MOST, 1, .is_alive = is_nowhere},
    {"largest-full", BOTH, MOST, MOST, 1, .is_alive = is_everywhere},
    {"largest-edges", BOTH, MOST, MOST, 3, .is_alive = is_on_edge},
    {"largest", BOTH, MOST, MOST, MOST, .percent = 35},
};

const struct test_case *test_case_at(moore_task task, uint64_t number) {
    for (size_t i = 0; i < LENGTH(cases) && task <= MOORE_TASK_MINES; i++)
        if (cases[i].tasks >> task & 1 && number-- == 0)
            return &cases[i];
    return NULL;
}

size_t moore_test_set_size(moore_task task) {
    size_t size = 0;
    while (test_case_at(task, size))
        size++;
    return size;
}

static uint64_t within(int wanted, uint64_t limit) {
    return wanted < 0 ? limit - MIN(limit, (uint64_t)(MOST - wanted))
                      : MIN((uint64_t)wanted, limit);
}

moore_test_size test_case_size(const struct test_case *test_case, moore_test_size most) {
    return (moore_test_size){(size_t)within(test_case->width, most.width),
                             (size_t)within(test_case->height, most.height),
                             within(test_case->steps, most.steps)};
}

static moore_status load_builtin(const char *name, moore_field **field, moore_error *error) {
    moore_pattern *pattern = NULL;
    TRY(moore_pattern_builtin(name, NULL, &pattern, error));
    moore_status status = moore_field_from_pattern(pattern, field, error);
    moore_pattern_free(pattern);
    return status;
}

moore_status test_case_draw(const struct test_case *test_case, moore_test_size size,
                            moore_field **field, moore_error *error) {
    moore_field *pattern = NULL;
    if (test_case->pattern)
        TRY(load_builtin(test_case->pattern, &pattern, error));
    moore_status status = moore_field_new(size.width, size.height, field, error);
    for (size_t y = 0; y < size.height && status == MOORE_OK; y++)
        for (size_t x = 0; x < size.width; x++)
            moore_field_set(*field, x, y,
                            pattern ? moore_field_get(pattern, x - test_case->x, y - test_case->y)
                                    : test_case->is_alive(x, y, size));
    moore_field_free(pattern);
    return status;
}
