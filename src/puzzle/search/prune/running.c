#include "puzzle/search/prune/running.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/map.h"

#include <assert.h>

/* The generations at which a run looks for its state in the transposition table. */
static const uint64_t lookup_generations[TRANSPOSITION_LOOKUPS] = {8, 16, 32};

enum { ESCAPE_INTERVAL = 2 * BITBOARD_STEP, FIRST_SAVED_GENERATION = 128 };

void prune_start(struct run *run) {
    cycle_finder_restart(&run->cycle, FIRST_SAVED_GENERATION);
    run->is_ship = false;
    run->hash_count = 0;
    for (size_t i = 0; i < LENGTH(run->escape.fronts); i++)
        run->escape.fronts[i] = INT32_MIN;
}

/* For a run that had its present shape at `corner`, `period` generations ago. In the same place, it
 * has shown all its states. Otherwise it is a ship, whose box changes by less than `period` cells
 * between repeats. If it overhangs the goal's box by more, on a side from which it does not return,
 * it does so for ever. */
static void prune_repeat(struct run *run, struct point corner, uint64_t period) {
    struct bounds box = bitboard_bounds(&run->now), goal = run->problem->goal_box;
    struct point move = {box.left - corner.x, box.top - corner.y};
    int64_t slack = (int64_t)period;
    run->is_ship = true;
    run->is_over |= (move.x == 0 && move.y == 0) ||
                    (move.x >= 0 && box.right - slack > goal.right) ||
                    (move.x <= 0 && box.left + slack < goal.left) ||
                    (move.y >= 0 && box.bottom - slack > goal.bottom) ||
                    (move.y <= 0 && box.top + slack < goal.top);
}

/* The generations since the saved state, if it had the present shape, or else 0. */
static uint64_t find_period(struct run *run) {
    const struct bitboard *now = &run->now;
    const moore_span shape[] = {{&now->width, sizeof now->width},
                                {now->words.at, now->words.count * sizeof *now->words.at}};
    uint64_t period =
        cycle_finder_see(&run->cycle, run->generation, shape, LENGTH(shape), run->scratch.job);
    if (cycle_finder_saved(&run->cycle, run->generation))
        run->saved_corner = (struct point){now->left, now->top};
    return period;
}

/* Periods that divide a step show at once, and the others by Brent's cycle finding. */
static void prune_cycle(struct run *run) {
    if (bitboard_same_shape(&run->now, &run->before))
        prune_repeat(run, (struct point){run->before.left, run->before.top}, BITBOARD_STEP);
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

/* Ends the run if one that failed was in the very same state at the same generation. */
static moore_status prune_transposition(struct run *run) {
    const struct transpositions *table = &run->problem->transpositions;
    uint64_t hash = hash_pair(bitboard_hash(&run->now), run->generation);
    uint64_t id = transpositions_find(table, hash);
    if (id) {
        struct point cells[CANDIDATE_MAX];
        struct bitboard *replay = run->spare;
        transpositions_cells(table, id, cells);
        TRY(bitboard_set(&run->scratch, replay, &run->problem->alive,
                         (struct points){cells, table->population}));
        for (uint64_t done = 0; done < run->generation; done += BITBOARD_STEP)
            TRY(bitboard_advance(&run->scratch, replay, BITBOARD_STEP, replay));
        run->is_over = bitboard_equals(replay, &run->now);
    }
    if (!run->is_over)
        run->hashes[run->hash_count++] = hash;
    return MOORE_OK;
}

moore_status prune_run(struct run *run) {
    const struct problem *problem = run->problem;
    assert(!run->is_over && run->generation % BITBOARD_STEP == 0);
    prune_cycle(run);
    if (!run->is_over && problem->transpositions.slots && run->hash_count < TRANSPOSITION_LOOKUPS &&
        run->generation == lookup_generations[run->hash_count])
        TRY(prune_transposition(run));
    if (!run->is_over && problem->circuit.kind == CIRCUIT_LIFE &&
        run->generation % ESCAPE_INTERVAL == 0)
        TRY(escape_check(&run->scratch, &run->escape, &run->now, ESCAPE_INTERVAL, &run->is_over));
    return MOORE_OK;
}

void prune_remember(struct run *run, const struct candidate *candidate) {
    assert(run->is_over);
    /* An arrival that was no answer for this class may be one for another that joins it. */
    if (run->has_met_goal || run->has_arrival || run->hash_count == 0)
        return;
    struct transpositions *table = &run->problem->transpositions;
    uint64_t id = transpositions_id(table, candidate);
    for (size_t i = 0; i < run->hash_count; i++)
        transpositions_add(table, run->hashes[i], id);
    run->table_entries += run->hash_count;
}
