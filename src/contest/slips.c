/* Solves the task as a student would, a cell at a time, with one mistake after another. */
#include "contest/slips.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum { CELL_STEPS_MAX = 1 << 24 };

/* A slip may be made in several ways, which give different outputs. */
enum mistake {
    IN_PLACE,
    TORUS,
    NEGATIVE_INDEX, /* Python's a[-1] wraps, while the index past the end is guarded against */
    ROWS_RUN_ON,    /* in one flat array, a row's last cell touches the next row's first */
    COUNTING_ITSELF,
    BOUNDS_SWAPPED,
    TRANSPOSED,
    STEP_TOO_MANY,
    STEP_TOO_FEW,
    NO_DIAGONALS,
    EDGES_KEPT,
    EDGES_CLEARED, /* the loops leave them out of a new array of zeros */
    MISTAKE_COUNT
};

static const moore_slip slip_of[MISTAKE_COUNT] = {
    [IN_PLACE] = MOORE_SLIP_IN_PLACE,
    [TORUS] = MOORE_SLIP_WRAPPING,
    [NEGATIVE_INDEX] = MOORE_SLIP_WRAPPING,
    [ROWS_RUN_ON] = MOORE_SLIP_WRAPPING,
    [COUNTING_ITSELF] = MOORE_SLIP_COUNTING_ITSELF,
    [BOUNDS_SWAPPED] = MOORE_SLIP_SWAPPED,
    [TRANSPOSED] = MOORE_SLIP_SWAPPED,
    [STEP_TOO_MANY] = MOORE_SLIP_STEP_TOO_MANY,
    [STEP_TOO_FEW] = MOORE_SLIP_STEP_TOO_FEW,
    [NO_DIAGONALS] = MOORE_SLIP_NO_DIAGONALS,
    [EDGES_KEPT] = MOORE_SLIP_EDGES_SKIPPED,
    [EDGES_CLEARED] = MOORE_SLIP_EDGES_SKIPPED,
};

const char *moore_slip_name(moore_slip slip) {
    static const char *const names[] = {
        [MOORE_SLIP_IN_PLACE] = "updating in place",
        [MOORE_SLIP_WRAPPING] = "wrapping round the edges",
        [MOORE_SLIP_COUNTING_ITSELF] = "counting the cell itself",
        [MOORE_SLIP_SWAPPED] = "rows and columns swapped",
        [MOORE_SLIP_STEP_TOO_MANY] = "one step too many",
        [MOORE_SLIP_STEP_TOO_FEW] = "one step too few",
        [MOORE_SLIP_NO_DIAGONALS] = "leaving out the diagonal neighbours",
        [MOORE_SLIP_EDGES_SKIPPED] = "skipping the cells on the edges",
    };
    return slip < LENGTH(names) ? names[slip] : NULL;
}

struct solver {
    const moore_test *test;
    enum mistake mistake;
    ptrdiff_t width, height;
    char *rows;    /* the field, as text */
    uint8_t *seen; /* 1 for each cell that counts as a neighbour, with a margin of one all round */
};

static char *symbol_at(const struct solver *solver, ptrdiff_t x, ptrdiff_t y) {
    return &solver->rows[y * (solver->width + 1) + x];
}

static uint8_t *seen_at(const struct solver *solver, ptrdiff_t x, ptrdiff_t y) {
    return &solver->seen[(y + 1) * (solver->width + 2) + x + 1];
}

/* Whether the solver takes a place, which may lie just outside the field, for a live neighbour. */
static bool sees_life(const struct solver *solver, ptrdiff_t x, ptrdiff_t y) {
    ptrdiff_t width = solver->width, height = solver->height;
    enum mistake mistake = solver->mistake;
    if (mistake == BOUNDS_SWAPPED && (x >= height || y >= width))
        return false;
    if (mistake == ROWS_RUN_ON)
        y += (x == width) - (x < 0);
    if (x < 0 && (mistake == TORUS || mistake == ROWS_RUN_ON || mistake == NEGATIVE_INDEX))
        x = width - 1;
    if (x == width && (mistake == TORUS || mistake == ROWS_RUN_ON))
        x = 0;
    if (y < 0 && (mistake == TORUS || mistake == NEGATIVE_INDEX))
        y = height - 1;
    if (y == height && mistake == TORUS)
        y = 0;
    return x >= 0 && x < width && y >= 0 && y < height && *symbol_at(solver, x, y) != '.';
}

static int count_neighbours(const struct solver *solver, ptrdiff_t x, ptrdiff_t y) {
    const uint8_t *above = seen_at(solver, x, y - 1), *here = seen_at(solver, x, y),
                  *below = seen_at(solver, x, y + 1);
    int count = above[0] + here[-1] + here[1] + below[0];
    if (solver->mistake != NO_DIAGONALS)
        count += above[-1] + above[1] + below[-1] + below[1];
    return count + (solver->mistake == COUNTING_ITSELF ? here[0] : 0);
}

static char next_symbol(const struct solver *solver, char symbol, int count) {
    if (solver->test->task == MOORE_TASK_LIFE)
        return count == 3 || (count == 2 && symbol == 'X') ? 'X' : '.';
    return (char)(symbol == '*' && solver->mistake != COUNTING_ITSELF ? '*' : '0' + count);
}

static void step(const struct solver *solver) {
    for (ptrdiff_t y = -1; y <= solver->height; y++)
        for (ptrdiff_t x = -1; x <= solver->width; x++)
            *seen_at(solver, x, y) = sees_life(solver, x, y);
    ptrdiff_t inset = solver->mistake == EDGES_KEPT;
    for (ptrdiff_t y = inset; y < solver->height - inset; y++) {
        for (ptrdiff_t x = inset; x < solver->width - inset; x++) {
            char *symbol = symbol_at(solver, x, y);
            bool is_cleared =
                solver->mistake == EDGES_CLEARED &&
                (x == 0 || y == 0 || x == solver->width - 1 || y == solver->height - 1);
            *symbol = next_symbol(solver, *symbol, is_cleared ? 0 : count_neighbours(solver, x, y));
            if (solver->mistake == IN_PLACE)
                *seen_at(solver, x, y) = sees_life(solver, x, y);
        }
    }
}

static void solve(const struct solver *solver) {
    const moore_test *test = solver->test;
    memcpy(solver->rows, strchr(test->input.bytes, '\n') + 1, test->answer.size);
    int64_t steps = 1;
    if (test->task == MOORE_TASK_LIFE)
        steps = (int64_t)test->steps + (solver->mistake == STEP_TOO_MANY) -
                (solver->mistake == STEP_TOO_FEW);
    for (; steps > 0; steps--)
        step(solver);

    /* Only a square can be transposed without a change of shape, which compare.c looks for. */
    bool transposes = solver->mistake == TRANSPOSED && solver->width == solver->height;
    for (ptrdiff_t y = 0; transposes && y < solver->height; y++) {
        for (ptrdiff_t x = 0; x < y; x++) {
            char symbol = *symbol_at(solver, x, y);
            *symbol_at(solver, x, y) = *symbol_at(solver, y, x);
            *symbol_at(solver, y, x) = symbol;
        }
    }
}

moore_status slips_find(const moore_test *test, moore_span rows, unsigned *slips,
                        moore_error *error) {
    moore_test_size size = moore_test_measure(test);
    if (rows.size != test->answer.size || size.steps >= CELL_STEPS_MAX / rows.size)
        return MOORE_OK;
    struct solver solver = {.test = test,
                            .width = (ptrdiff_t)size.width,
                            .height = (ptrdiff_t)size.height,
                            .rows = malloc(rows.size),
                            .seen = calloc(size.width + 2, size.height + 2)};
    bool has_memory = solver.rows && solver.seen;
    for (; has_memory && solver.mistake < MISTAKE_COUNT; solver.mistake++) {
        solve(&solver);
        if (memcmp(solver.rows, rows.bytes, rows.size) == 0)
            *slips |= 1U << slip_of[solver.mistake];
    }
    free(solver.rows);
    free(solver.seen);
    return has_memory ? MOORE_OK : FAIL_MEMORY(error);
}
