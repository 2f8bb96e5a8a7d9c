/* Each cell of each generation is a literal. A cell whose state is the same for all candidates, as
 * far as its 3x3 block shows, is a constant; without B0, that leaves finitely many others. Cells
 * too far away to reach the window in time, outside its cone of influence, are left out. */
#include "puzzle/proof/encode.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "puzzle/proof/layer.h"
#include "puzzle/proof/totalizer.h"
#include "puzzle/symmetry.h"

#include <assert.h>
#include <stdlib.h>

/* Stands for any variable while only the constants are worked out. */
enum { LITERAL_UNKNOWN = 1 };

struct encoder {
    const moore_puzzle *puzzle;
    const struct transition *transition;
    struct formula *formula;
    struct job *job;
    struct question question;
    struct bounds red_box;
    struct bounds window; /* where the goal is tested */
    bool stays_symmetric; /* so that a cell and its images share one literal */
    struct layer now, next;
    struct map sums; /* of cells in `now` */
};

static const struct bounds nowhere = {INT32_MAX / 2, INT32_MAX / 2, INT32_MIN / 2, INT32_MIN / 2};

static struct bounds common(struct bounds a, struct bounds b) {
    struct bounds both = {MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                          MIN(a.bottom, b.bottom)};
    return both.left <= both.right && both.top <= both.bottom ? both : nowhere;
}

static bool lies_within(struct bounds a, struct bounds b) {
    return a.left >= b.left && a.top >= b.top && a.right <= b.right && a.bottom <= b.bottom;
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

/* The literal of an image of the cell that comes before it in the layer, or NULL. */
static const literal *earlier_image(const struct encoder *encoder, const struct layer *layer,
                                    struct point cell) {
    struct point images[ORBIT_MAX];
    size_t count = puzzle_images(encoder->puzzle, encoder->red_box, cell, images);
    for (size_t i = 0; i < count && point_compare(&images[i], &cell) < 0; i++)
        if (layer_cell(layer, images[i]))
            return layer_cell(layer, images[i]);
    return NULL;
}

static literal next_state(struct encoder *encoder, struct point cell, bool adds_clauses) {
    const literal *image =
        encoder->stays_symmetric ? earlier_image(encoder, &encoder->next, cell) : NULL;
    if (image)
        return *image;
    literal block[BLOCK_CELLS];
    for (int32_t bit = 0; bit < BLOCK_CELLS; bit++)
        block[bit] =
            layer_state(&encoder->now, point_sum(cell, (struct point){1 - bit % 3, 1 - bit / 3}));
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
    TRY(layer_clear(next, *box, encoder->job));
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
    TRY(layer_clear(&encoder->now, box, encoder->job));
    for (size_t i = 0; i < puzzle->alive.count; i++)
        *layer_cell(&encoder->now, puzzle->alive.at[i]) = LITERAL_TRUE;
    for (size_t i = 0; i < puzzle->red.count; i++)
        *layer_cell(&encoder->now, puzzle->red.at[i]) = encoder->formula->red.at[i];
    bool is_whole = true; /* no cell that may be alive has been left out */
    for (int32_t steps_left = (int32_t)encoder->question.generation; steps_left-- > 0;) {
        struct bounds reach = bounds_widen(box, 1),
                      cone = bounds_widen(encoder->window, steps_left);
        is_whole = is_whole && lies_within(reach, cone);
        box = common(reach, cone);
        TRY(step(encoder, &box, adds_clauses));
        if (adds_clauses && puzzle->generation && steps_left > 0 && is_whole)
            TRY(layer_forbid_goal(&encoder->now, puzzle, encoder->formula->red.at,
                                  &encoder->formula->cnf));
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
    return layer_state(&encoder->now,
                       point_sum(encoder->puzzle->red.at[red], encoder->puzzle->shift));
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

/* Whether the question and the symmetry allow a red cell to be alive. */
static bool is_usable(const struct encoder *encoder, struct point cell) {
    struct point orbit[ORBIT_MAX];
    size_t size = puzzle_orbit(encoder->puzzle, encoder->red_box, cell, orbit);
    for (size_t i = 0; i < size; i++)
        if (rank_in(encoder->puzzle, encoder->red_box, orbit[i]) > encoder->question.last_rank)
            return false;
    return size > 0;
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
    encoder->stays_symmetric = puzzle_stays_symmetric(puzzle);
    TRY(ARRAY_RESERVE(encoder->job, formula->red, puzzle->red.count));
    for (size_t i = 0; i < puzzle->red.count; i++)
        formula->red.at[i] =
            is_usable(encoder, puzzle->red.at[i]) ? LITERAL_UNKNOWN : LITERAL_FALSE;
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

/* Gives each orbit of red cells one variable, unless one of them is a constant. */
static void add_red_variables(struct encoder *encoder) {
    struct points cells = encoder->puzzle->red;
    struct cnf *cnf = &encoder->formula->cnf;
    literal *red = encoder->formula->red.at;
    for (size_t i = 0; i < cells.count; i++) {
        struct point orbit[ORBIT_MAX];
        size_t first = i;
        if (puzzle_orbit(encoder->puzzle, encoder->red_box, cells.at[i], orbit) > 1)
            first = (size_t)((struct point *)bsearch(orbit, cells.at, cells.count, sizeof *orbit,
                                                     point_compare) -
                             cells.at);
        if (red[i] == LITERAL_UNKNOWN)
            red[i] = first < i ? red[first] : cnf_variable(cnf);
        else if (red[i] != red[first])
            CNF_ADD(cnf, red[i] == LITERAL_TRUE ? red[first] : -red[first]);
    }
}

static moore_status encode(struct encoder *encoder) {
    struct formula *formula = encoder->formula;
    size_t count = encoder->puzzle->red.count;
    TRY(find_constants(encoder));
    add_red_variables(encoder);
    bool is_possible = true;
    if (encoder->puzzle->goal == GOAL_TRANSPORT)
        TRY(add_rank_clause(encoder, &is_possible));
    if (!is_possible)
        return MOORE_OK;
    TRY(run(encoder, true));
    layer_require_goal(&encoder->now, encoder->puzzle, formula->red.at, &formula->cnf);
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
