#include "puzzle/search/prune/running.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/map.h"
#include "puzzle/search/goal.h"

#include <assert.h>

/* The generations at which a run looks for its state in the transposition table. The other proofs
 * that remember the past begin after these, so a run ends just as the one that it joins did. */
static const uint64_t lookup_generations[TRANSPOSITION_LOOKUPS] = {8, 16, 32};

enum {
    FIRST_ESCAPE_GENERATION = 32,
    FIRST_SAVED_GENERATION = 128,
    WATCHED_PERIOD = 3, /* the longest that prune_watched sees */
    SMALL_SAMPLE = 48   /* up to this side, it costs less to wait until a ship has it dropped */
};

void prune_start(struct run *run) {
    cycle_finder_restart(&run->cycle, FIRST_SAVED_GENERATION);
    run->is_ship = false;
    run->hash_count = 0;
    run->watched_count = 0;
    escape_check_restart(&run->escape);
}

/* A ship's box changes by less than `period` cells between repeats. If it overhangs another box by
 * more, on a side from which it does not return, it does so for ever. */
static bool has_passed(const struct run *run, struct point move, uint64_t period,
                       struct bounds other) {
    struct bounds box = bitboard_bounds(&run->now);
    int64_t slack = (int64_t)period;
    return (move.x >= 0 && box.right - slack > other.right) ||
           (move.x <= 0 && box.left + slack < other.left) ||
           (move.y >= 0 && box.bottom - slack > other.bottom) ||
           (move.y <= 0 && box.top + slack < other.top);
}

/* For a run that had its present shape at `corner`, `period` generations ago. In the same place, it
 * has shown all its states. Otherwise it is a ship, and has shown a map all its shapes. */
static void prune_repeat(struct run *run, struct point corner, uint64_t period) {
    const struct problem *problem = run->problem;
    struct point move = point_difference(bitboard_corner(&run->now), corner);
    bool is_on_map = problem->search->map && run->last_answer + period > run->generation &&
                     !has_passed(run, move, period, bounds_widen(problem->red_box, problem->reach));
    run->is_ship = true;
    run->is_over = (move.x == 0 && move.y == 0) ||
                   (has_passed(run, move, period, problem->goal_box) && !is_on_map);
}

/* The generations since the saved state, if it had the present shape, or else 0. */
static uint64_t find_period(struct run *run) {
    const struct window *now = &run->now.box;
    const moore_span shape[] = {{&now->width, sizeof now->width},
                                {now->rows, bitboard_size(&run->now) * sizeof *now->rows}};
    uint64_t period =
        cycle_finder_see(&run->cycle, run->generation, shape, LENGTH(shape), run->scratch.job);
    if (cycle_finder_saved(&run->cycle, run->generation))
        run->saved_corner = bitboard_corner(&run->now);
    return period;
}

/* Periods that divide a step show at once, and the others by Brent's cycle finding. */
static void prune_cycle(struct run *run, unsigned length) {
    if (bitboard_same_shape(&run->now, &run->before))
        prune_repeat(run, bitboard_corner(&run->before), length);
    if (run->is_over || run->generation < FIRST_SAVED_GENERATION)
        return;
    uint64_t period = find_period(run);
    if (!period)
        return;
    prune_repeat(run, run->saved_corner, period);
    /* Saves this state instead, or a ship's next repeats would have ever more slack. */
    cycle_finder_restart(&run->cycle, 0);
    find_period(run);
}

moore_status prune_watched(struct run *run) {
    run->is_over = run->watched_count && bitboard_equals(&run->watched, &run->now);
    return run->is_over || run->watched_count++ % WATCHED_PERIOD
               ? MOORE_OK
               : bitboard_copy(&run->scratch, &run->watched, &run->now);
}

/* Ends the run if one that failed was in the very same state at the same generation. */
static moore_status prune_transposition(struct run *run) {
    const struct transpositions *table = &run->problem->transpositions;
    uint64_t hash = bitboard_hash(&run->now) ^ hash_pair(run->generation, 0);
    if (run->hash_count == 0) {
        run->is_over = recent_holds(&run->recent, hash, &run->now);
        if (run->is_over)
            return goal_confirm_unmarked(run, &run->is_over);
    }
    uint64_t id = transpositions_find(table, hash);
    if (id) {
        struct point cells[CANDIDATE_MAX];
        struct bitboard *replay = run->spare;
        transpositions_cells(table, id, cells);
        TRY(bitboard_set(&run->scratch, replay, &run->problem->alive,
                         (struct points){cells, table->population}));
        TRY(bitboard_advance(&run->scratch, replay, (unsigned)run->generation, replay));
        run->is_over = bitboard_equals(replay, &run->now);
    }
    if (run->is_over && run->hash_count == 0)
        recent_add(&run->recent, hash, &run->now);
    if (!run->is_over)
        run->hashes[run->hash_count++] = hash;
    return goal_confirm_unmarked(run, &run->is_over);
}

/* Samples have no table, and look among the recent states after their first step. */
static moore_status prune_sample(struct run *run) {
    uint64_t hash = bitboard_hash(&run->now);
    run->is_over = recent_holds(&run->recent, hash, &run->now);
    if (run->is_over)
        return MOORE_OK;
    run->hashes[run->hash_count++] = hash;
    return bitboard_copy(&run->scratch, &run->early, &run->now);
}

/* For a map. Once a ship leads by more than the red box can span, the only arrivals to come are of
 * the ship alone. If those are in the class, it all depends on whether the rest dies. A sample is
 * given up without waiting for that lead. */
static moore_status prune_escape_from_map(struct run *run, const struct escape *escape) {
    struct window red = run->problem->red.box;
    int64_t rear = -escape->track.fronts[(escape->diagonal + DIAGONALS) % DIRECTION_COUNT];
    if (run->is_ship || (!run->is_sample && rear - escape->rest < red.width + red.height))
        return MOORE_OK;
    bool is_in_class = false;
    struct bitboard *phase = &run->spare[1];
    for (int i = 0; i < SHIP_PERIOD && !is_in_class; i++) {
        TRY(bitboard_advance(&run->scratch, i ? phase : escape->ship, 1, phase));
        TRY(goal_may_be_in_class(run, phase, &is_in_class));
    }
    run->is_over = !is_in_class;
    if (is_in_class && !run->is_sample)
        run->max_side = 0;
    return MOORE_OK;
}

static moore_status prune_escape(struct run *run, unsigned length) {
    TRY(escape_check(&run->scratch, &run->escape, &run->now, length));
    for (size_t i = 0; i < run->escape.count && !run->is_over; i++) {
        const struct escape *escape = &run->escape.found[i];
        if (track_leaves(&escape->track, run->problem->goal_fronts) != 0)
            continue;
        if (run->problem->search->map)
            TRY(prune_escape_from_map(run, escape));
        else
            run->is_over = true;
    }
    return MOORE_OK;
}

moore_status prune_run(struct run *run, unsigned length) {
    const struct problem *problem = run->problem;
    assert(!run->is_over);
    prune_cycle(run, length);
    if (!run->is_over && problem->transpositions.slots && run->hash_count < TRANSPOSITION_LOOKUPS &&
        run->generation == lookup_generations[run->hash_count])
        TRY(prune_transposition(run));
    if (!run->is_over && run->is_sample && run->generation == length && run->recent.slots.count)
        TRY(prune_sample(run));
    if (!run->is_over && problem->circuit.kind == CIRCUIT_LIFE &&
        run->generation >= FIRST_ESCAPE_GENERATION &&
        (!run->is_sample || MAX(run->now.box.width, run->now.box.height) > SMALL_SAMPLE))
        TRY(prune_escape(run, length));
    return MOORE_OK;
}

void prune_remember(struct run *run, const struct candidate *candidate) {
    assert(run->is_over);
    if (run->is_telling || run->hash_count == 0)
        return;
    struct transpositions *table = &run->problem->transpositions;
    uint64_t id = transpositions_id(table, candidate);
    for (size_t i = 0; i < run->hash_count; i++)
        transpositions_add(table, run->hashes[i], id);
    run->table_entries += run->hash_count;
}

void prune_remember_sample(struct run *run) {
    if (!run->is_telling && run->hash_count)
        recent_add(&run->recent, run->hashes[0], &run->early);
}
