/* Each cell of each generation is a literal. A cell whose state is the same for all candidates, as
 * far as its 3x3 block shows, is a constant; without B0, that leaves finitely many others. Cells
 * too far away to reach the window in time, outside its cone of influence, are left out. */
#include "puzzle/proof/encode.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "puzzle/proof/totalizer.h"

#include <assert.h>
#include <stdlib.h>

/* Stands for any variable while only the constants are worked out. */
enum { LITERAL_UNKNOWN = 1 };

/* One generation. A cell outside its bounds is dead, or is never asked for. */
struct layer {
    struct bounds bounds;
    ARRAY(literal) cells;
};

struct encoder {
    const moore_puzzle *puzzle;
    const struct transition *transition;
    struct formula *formula;
    struct job *job;
    struct question question;
    struct bounds red_box;
    struct bounds window; /* where the goal is tested */
    struct layer now, next;
    struct map sums; /* of cells in `now` */
};

static const struct bounds nowhere = {INT32_MAX / 2, INT32_MAX / 2, INT32_MIN / 2, INT32_MIN / 2};

static struct bounds common(struct bounds a, struct bounds b) {
    struct bounds both = {MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                          MIN(a.bottom, b.bottom)};
    return both.left <= both.right && both.top <= both.bottom ? both : nowhere;
}

static struct bounds including_all(struct bounds box, struct points cells, struct point shift) {
    for (size_t i = 0; i < cells.count; i++)
        box = bounds_around(box, point_bounds(point_sum(cells.at[i], shift)));
    return box;
}

static struct bounds scene_bounds(const moore_puzzle *puzzle) {
    return including_all(points_bounds(puzzle->red), puzzle->alive, (struct point){0, 0});
}

/* It holds every cell that the goal may want alive. */
static struct bounds goal_bounds(const moore_puzzle *puzzle) {
    if (puzzle->goal == GOAL_TRANSPORT)
        return including_all(nowhere, puzzle->red, puzzle->shift);
    return puzzle->target.count ? points_bounds(puzzle->target) : scene_bounds(puzzle);
}

static literal *cell_in(const struct layer *layer, struct point cell) {
    struct bounds box = layer->bounds;
    if (cell.x < box.left || cell.x > box.right || cell.y < box.top || cell.y > box.bottom)
        return NULL;
    return &layer->cells.at[(size_t)(cell.y - box.top) * (size_t)(box.right - box.left + 1) +
                            (size_t)(cell.x - box.left)];
}

static literal state_of(const struct layer *layer, struct point cell) {
    const literal *state = cell_in(layer, cell);
    return state ? *state : LITERAL_FALSE;
}

static moore_status clear(struct layer *layer, struct bounds box, struct job *job) {
    size_t count = 0;
    if (box.left <= box.right)
        count = (size_t)(box.right - box.left + 1) * (size_t)(box.bottom - box.top + 1);
    TRY(ARRAY_RESERVE(job, layer->cells, count));
    layer->bounds = box;
    for (size_t i = 0; i < count; i++)
        layer->cells.at[i] = LITERAL_FALSE;
    return MOORE_OK;
}

static literal next_state(struct encoder *encoder, struct point cell, bool adds_clauses) {
    literal block[BLOCK_CELLS];
    for (int32_t bit = 0; bit < BLOCK_CELLS; bit++)
        block[bit] =
            state_of(&encoder->now, point_sum(cell, (struct point){1 - bit % 3, 1 - bit / 3}));
    enum ternary state = transition_next_state(encoder->transition, block);
    if (state != TERNARY_UNKNOWN)
        return state == TERNARY_ALIVE ? LITERAL_TRUE : LITERAL_FALSE;
    if (!adds_clauses)
        return LITERAL_UNKNOWN;
    struct cnf *cnf = &encoder->formula->cnf;
    return encoder->transition->is_totalistic
               ? totalizer_encode(&encoder->sums, encoder->transition, cell, block, cnf)
               : transition_encode(encoder->transition, block, cnf);
}

/* Works out the next generation within `*box`, and shrinks that to the cells that may be alive. */
static moore_status step(struct encoder *encoder, struct bounds *box, bool adds_clauses) {
    struct layer *next = &encoder->next;
    TRY(clear(next, *box, encoder->job));
    *box = nowhere;
    literal *state = next->cells.at;
    for (int32_t y = next->bounds.top; y <= next->bounds.bottom; y++) {
        for (int32_t x = next->bounds.left; x <= next->bounds.right; x++, state++) {
            *state = next_state(encoder, (struct point){x, y}, adds_clauses);
            if (*state != LITERAL_FALSE)
                *box = bounds_around(*box, (struct bounds){x, y, x, y});
        }
        TRY(encoder->formula->cnf.status);
        TRY(job_check(encoder->job));
    }
    map_release(&encoder->sums);
    struct layer before = encoder->now;
    encoder->now = *next;
    *next = before;
    return MOORE_OK;
}

/* Leaves the window's part of the last generation in `now`. */
static moore_status run(struct encoder *encoder, bool adds_clauses) {
    const moore_puzzle *puzzle = encoder->puzzle;
    struct bounds box = scene_bounds(puzzle);
    TRY(clear(&encoder->now, box, encoder->job));
    for (size_t i = 0; i < puzzle->alive.count; i++)
        *cell_in(&encoder->now, puzzle->alive.at[i]) = LITERAL_TRUE;
    for (size_t i = 0; i < puzzle->red.count; i++)
        *cell_in(&encoder->now, puzzle->red.at[i]) = encoder->formula->red.at[i];
    for (int32_t steps_left = (int32_t)encoder->question.generation; steps_left-- > 0;) {
        box = common(bounds_widen(box, 1), bounds_widen(encoder->window, steps_left));
        TRY(step(encoder, &box, adds_clauses));
    }
    return MOORE_OK;
}

static uint64_t rank_in(const moore_puzzle *puzzle, struct bounds box, struct point cell) {
    struct point shift = puzzle->shift;
    if (puzzle->goal != GOAL_TRANSPORT)
        return 1;
    if (abs(shift.x) >= abs(shift.y))
        return 1 + (uint64_t)(shift.x < 0 ? box.right - cell.x : cell.x - box.left);
    return 1 + (uint64_t)(shift.y < 0 ? box.bottom - cell.y : cell.y - box.top);
}

uint64_t rank_count(const moore_puzzle *puzzle) {
    struct bounds box = points_bounds(puzzle->red);
    return MAX(rank_in(puzzle, box, (struct point){box.left, box.top}),
               rank_in(puzzle, box, (struct point){box.right, box.bottom}));
}

static uint64_t rank_of(const struct encoder *encoder, size_t red) {
    return rank_in(encoder->puzzle, encoder->red_box, encoder->puzzle->red.at[red]);
}

static literal arrival_of(const struct encoder *encoder, size_t red) {
    return state_of(&encoder->now, point_sum(encoder->puzzle->red.at[red], encoder->puzzle->shift));
}

/* A red cell equals its destination, so where that is a constant, it is one too. This may put more
 * destinations out of reach, and so on. */
static moore_status propagate_destinations(struct encoder *encoder) {
    literal *red = encoder->formula->red.at;
    for (bool has_changed = true; has_changed;) {
        TRY(run(encoder, false));
        has_changed = false;
        for (size_t i = 0; i < encoder->puzzle->red.count; i++)
            if (red[i] == LITERAL_UNKNOWN && arrival_of(encoder, i) != LITERAL_UNKNOWN) {
                red[i] = arrival_of(encoder, i);
                has_changed = true;
            }
    }
    return MOORE_OK;
}

static bool may_be_alive(const moore_puzzle *puzzle, struct point cell) {
    if (puzzle->goal != GOAL_TRANSPORT)
        return points_hold(puzzle->target, cell) || points_hold(puzzle->either, cell);
    return points_hold(puzzle->red, point_difference(cell, puzzle->shift));
}

static void add_goal(struct encoder *encoder) {
    const moore_puzzle *puzzle = encoder->puzzle;
    struct cnf *cnf = &encoder->formula->cnf;
    struct bounds box = encoder->now.bounds;
    for (int32_t y = box.top; y <= box.bottom; y++)
        for (int32_t x = box.left; x <= box.right; x++)
            if (!may_be_alive(puzzle, (struct point){x, y}))
                CNF_ADD(cnf, -state_of(&encoder->now, (struct point){x, y}));
    for (size_t i = 0; i < puzzle->target.count; i++)
        CNF_ADD(cnf, state_of(&encoder->now, puzzle->target.at[i]));
    if (puzzle->goal != GOAL_TRANSPORT)
        return;
    const literal *red = encoder->formula->red.at;
    for (size_t i = 0; i < puzzle->red.count; i++) {
        CNF_ADD(cnf, red[i], -arrival_of(encoder, i));
        CNF_ADD(cnf, -red[i], arrival_of(encoder, i));
    }
}

/* Decides which red cells are constants. */
static moore_status find_constants(struct encoder *encoder) {
    const moore_puzzle *puzzle = encoder->puzzle;
    struct formula *formula = encoder->formula;
    struct question question = encoder->question;
    assert(question.generation >= 1 && question.first_rank <= question.last_rank);
    if (question.generation > MARGIN_MAX || question.margin > MARGIN_MAX)
        return FAIL(encoder->job->error, MOORE_OUT_OF_MEMORY, "the formula would be too large");
    encoder->window = bounds_widen(goal_bounds(puzzle), (int32_t)question.margin);
    encoder->red_box = points_bounds(puzzle->red);
    TRY(ARRAY_RESERVE(encoder->job, formula->red, puzzle->red.count));
    for (size_t i = 0; i < puzzle->red.count; i++)
        formula->red.at[i] =
            rank_of(encoder, i) > question.last_rank ? LITERAL_FALSE : LITERAL_UNKNOWN;
    return puzzle->goal == GOAL_TRANSPORT ? propagate_destinations(encoder) : MOORE_OK;
}

/* Asks for a live cell in the question's ranks. */
static moore_status add_rank_clause(struct encoder *encoder, bool *is_possible) {
    struct formula *formula = encoder->formula;
    struct job *job = encoder->job;
    ARRAY(literal) clause = {0};
    TRY(ARRAY_RESERVE(job, clause, encoder->puzzle->red.count));
    for (size_t i = 0; i < encoder->puzzle->red.count; i++)
        if (rank_of(encoder, i) >= encoder->question.first_rank &&
            formula->red.at[i] != LITERAL_FALSE)
            clause.at[clause.count++] = formula->red.at[i];
    cnf_add(&formula->cnf, clause.at, clause.count);
    *is_possible = clause.count > 0;
    ARRAY_RELEASE(job, clause);
    return formula->cnf.status;
}

static moore_status encode(struct encoder *encoder) {
    struct formula *formula = encoder->formula;
    size_t count = encoder->puzzle->red.count;
    TRY(find_constants(encoder));
    for (size_t i = 0; i < count; i++)
        if (formula->red.at[i] == LITERAL_UNKNOWN)
            formula->red.at[i] = cnf_variable(&formula->cnf);
    bool is_possible = true;
    if (encoder->puzzle->goal == GOAL_TRANSPORT)
        TRY(add_rank_clause(encoder, &is_possible));
    if (!is_possible)
        return MOORE_OK;
    TRY(run(encoder, true));
    add_goal(encoder);
    if (encoder->question.max_population < count)
        cnf_add_at_most(&formula->cnf, formula->red.at, count,
                        (size_t)encoder->question.max_population);
    return formula->cnf.status;
}

static moore_status make(moore_status (*work)(struct encoder *), struct formula *formula,
                         const moore_puzzle *puzzle, const struct transition *transition,
                         struct question question, struct job *job) {
    *formula = (struct formula){.cnf.job = job};
    struct encoder encoder = {puzzle, transition, formula, job, .question = question};
    totalizer_init(&encoder.sums, &job->budget);
    moore_status status = work(&encoder);
    map_release(&encoder.sums);
    ARRAY_RELEASE(job, encoder.now.cells);
    ARRAY_RELEASE(job, encoder.next.cells);
    return status;
}

moore_status formula_encode(struct formula *formula, const moore_puzzle *puzzle,
                            const struct transition *transition, struct question question,
                            struct job *job) {
    return make(encode, formula, puzzle, transition, question, job);
}

moore_status formula_count_choices(const moore_puzzle *puzzle, const struct transition *transition,
                                   struct question question, struct job *job, size_t *count) {
    struct formula formula;
    moore_status status = make(find_constants, &formula, puzzle, transition, question, job);
    *count = 0;
    for (size_t i = 0; status == MOORE_OK && i < puzzle->red.count; i++)
        *count += formula.red.at[i] == LITERAL_UNKNOWN;
    formula_release(&formula);
    return status;
}

void formula_release(struct formula *formula) {
    ARRAY_RELEASE(formula->cnf.job, formula->red);
    cnf_release(&formula->cnf);
}
