/* One ply of expectimax: scores a guess by the positions that it can lead to, one for each hint
 * that it can show. */
#include "base/arithmetic.h"
#include "mines/player/evaluate.h"
#include "mines/player/player.h"

#include <assert.h>
#include <math.h>

enum { WORK_FOR_FIFTY_FIFTIES = 50000000, WORK_FOR_CANDIDATES = 200000000 };

/* Scores this close are equal, so that rounding decides nothing. */
static const double tie = 1e-9;

static const double avoidance_weight = 0.72, neighbour_weight = 0.0015, variance_weight = 0.018;
static const double most_variance_removed = 2;

/* The hints that a cell could show, the likeliest first by a rough estimate. */
static unsigned list_hints(const struct player *player, uint32_t cell, int hints[NEIGHBOURS + 1]) {
    const struct known *known = &player->counter.known;
    struct cell_state state = known->cells.at[cell];
    double mean = 0;
    EACH_DIRECTION (i, state.hidden)
        mean += 1 - player_choice(player, known_neighbour(known, cell, i))->safety;
    int most = neighbours_in(state.hidden), above = (int)mean + 1, below = (int)mean;
    unsigned count = 0;
    while (below >= 0 || above <= most) {
        bool goes_up = below < 0 || (above <= most && above - mean < mean - below);
        hints[count++] = (goes_up ? above++ : below--) - state.need;
    }
    return count;
}

/* The highest value that a hint can have, with the variance that it removes. */
static double top_value(void) {
    return 1 + variance_weight * most_variance_removed;
}

/* Starts from the bound, and takes off what each hint falls short by. So it can give up, with a
 * score of at most `floor`, as soon as it cannot pass that. */
static moore_status score_guess(struct player *player, const struct choice *choice, double floor,
                                double *score) {
    struct counter *counter = &player->counter;
    struct known *known = &counter->known;
    size_t start = known->trail.count;
    int hints[NEIGHBOURS + 1];
    known_assume(known, choice->cell, false);
    unsigned count = list_hints(player, choice->cell, hints), outcomes = 0;
    double unseen = choice->safety, left = choice->score_bound;
    moore_status status = MOORE_OK;
    for (unsigned i = 0; i < count && status == MOORE_OK && left > floor && unseen > tie; i++) {
        size_t kept = known->trail.count;
        known_show(known, choice->cell, hints[i]);
        status = counter_count(counter);
        if (status == MOORE_OK && !scaled_is_zero(counter->layouts)) {
            double chance = scaled_ratio(counter->layouts, player->layouts);
            double removed =
                fmin(fmax(player->variance - total_variance(counter), 0), most_variance_removed);
            left -= chance *
                    (top_value() - evaluate_position(counter, start) - variance_weight * removed);
            unseen -= chance;
            outcomes++;
        }
        known_undo(known, kept);
        known_unshow(known, choice->cell);
    }
    known_undo(known, start);
    /* A dead cell is never better than a living one. */
    *score = outcomes == 1 && unseen <= tie ? left / 1000 : left;
    return status;
}

/* Far from the frontier, only the number of a cell's neighbours matters. Returns that, or -1. */
static int kind_in_interior(const struct known *known, uint32_t cell) {
    struct cell_state state = known->cells.at[cell];
    unsigned hints = state.hints;
    EACH_DIRECTION (i, state.hidden)
        hints |= known->cells.at[known_neighbour(known, cell, i)].hints;
    return hints ? -1 : neighbours_in(state.hidden);
}

static moore_status list_candidates(struct player *player, bool only_fifty_fifties) {
    const struct known *known = &player->counter.known;
    double avoided_by_kind[NEIGHBOURS + 1];
    for (unsigned i = 0; i < LENGTH(avoided_by_kind); i++)
        avoided_by_kind[i] = -1;
    player->candidates.count = 0;
    for (uint32_t i = 0; i < player->choices.count; i++) {
        struct choice *choice = &player->choices.at[i];
        int kind = kind_in_interior(known, choice->cell);
        TRY(job_spend(known->job, 30));
        if ((only_fifty_fifties && !choice->is_fifty_fifty) ||
            (kind >= 0 && choice->risk_avoided <= avoided_by_kind[kind] + tie))
            continue;
        if (kind >= 0)
            avoided_by_kind[kind] = choice->risk_avoided;
        int neighbours = neighbours_in(known->cells.at[choice->cell].hidden);
        choice->score_bound = choice->safety * (top_value() - neighbour_weight * neighbours) +
                              avoidance_weight * MIN(choice->risk_avoided, 1 - choice->safety);
        struct candidate candidate = {llround(choice->score_bound / tie), i};
        TRY(ARRAY_APPEND(known->job, player->candidates, candidate));
    }
    return MOORE_OK;
}

/* Takes out the candidate with the highest bound, and of those the first in reading order. Few are
 * ever taken, and each then costs a count, so this is cheaper than sorting them all. */
static const struct choice *take_candidate(struct player *player) {
    assert(player->candidates.count > 0);
    struct candidate *first = player->candidates.at, *end = first + player->candidates.count--;
    struct candidate *best = first;
    for (struct candidate *next = first; next < end; next++)
        if (next->rank > best->rank || (next->rank == best->rank && next->index < best->index))
            best = next;
    const struct choice *choice = &player->choices.at[best->index];
    *best = end[-1];
    return choice;
}

/* Branch and bound: stops at the first candidate whose bound cannot beat the best score. */
static moore_status score_candidates(struct player *player, uint32_t *cell) {
    const struct choice *choice = take_candidate(player);
    *cell = choice->cell;
    for (double best = 0; choice && choice->score_bound > best + tie;) {
        double score = 0;
        TRY(score_guess(player, choice, best + tie, &score));
        if (score > best + tie) {
            best = score;
            *cell = choice->cell;
        }
        choice = player->candidates.count ? take_candidate(player) : NULL;
    }
    return MOORE_OK;
}

moore_status look_ahead(struct player *player, bool only_fifty_fifties, uint32_t *cell) {
    struct job *job = player->counter.job;
    if (!only_fifty_fifties) {
        double safest = 0;
        for (size_t i = 0; i < player->choices.count; i++)
            safest = MAX(safest, player->choices.at[i].safety);
        job_begin_optional(job, WORK_FOR_FIFTY_FIFTIES);
        TRY(job_end_optional(job, weigh_possible_fifty_fifties(player, safest * 0.85)));
    }
    TRY(list_candidates(player, only_fifty_fifties));
    job_begin_optional(job, WORK_FOR_CANDIDATES);
    return job_end_optional(job, score_candidates(player, cell));
}
