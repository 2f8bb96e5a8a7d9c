/* Scores a guess by the positions that it can lead to, one for each hint that it can show. */
#include "base/arithmetic.h"
#include "mines/player/outlook.h"
#include "mines/player/player.h"

#include <math.h>
#include <stdlib.h>

enum { WORK_FOR_TOSSES = 50000000, WORK_FOR_CANDIDATES = 200000000 };

/* Scores this close are equal, so that rounding decides nothing. */
static const double tie = 1e-9;

static const double relief_weight = 0.72, neighbour_weight = 0.0015, doubt_weight = 0.018;
static const double most_doubt_lifted = 2;

/* The hints that a cell could show, the likeliest first by a rough estimate. */
static unsigned list_hints(const struct player *player, uint32_t cell, int hints[NEIGHBOURS + 1]) {
    const struct known *known = &player->counter.known;
    struct spot spot = known->spots.at[cell];
    double mean = 0;
    EACH_DIRECTION (i, spot.hidden)
        mean += 1 - player_choice(player, known_neighbour(known, cell, i))->safety;
    int most = neighbours_in(spot.hidden), above = (int)mean + 1, below = (int)mean;
    unsigned count = 0;
    while (below >= 0 || above <= most) {
        bool goes_up = below < 0 || (above <= most && above - mean < mean - below);
        hints[count++] = (goes_up ? above++ : below--) - spot.need;
    }
    return count;
}

/* The highest worth that a hint can have, with the doubt that it lifts. */
static double top_worth(void) {
    return 1 + doubt_weight * most_doubt_lifted;
}

/* Starts from the promise, and takes off what each hint falls short by. So it can give up, with a
 * score of at most `floor`, as soon as it cannot pass that. */
static moore_status judge(struct player *player, const struct choice *choice, double floor,
                          double *score) {
    struct counter *counter = &player->counter;
    struct known *known = &counter->known;
    size_t start = known->trail.count;
    int hints[NEIGHBOURS + 1];
    known_assume(known, choice->cell, false);
    unsigned count = list_hints(player, choice->cell, hints), outcomes = 0;
    double unseen = choice->safety, left = choice->promise;
    moore_status status = MOORE_OK;
    for (unsigned i = 0; i < count && status == MOORE_OK && left > floor && unseen > tie; i++) {
        size_t kept = known->trail.count;
        known_show(known, choice->cell, hints[i]);
        status = counter_count(counter);
        if (status == MOORE_OK && !tally_is_zero(counter->layouts)) {
            double chance = tally_ratio(counter->layouts, player->layouts);
            double lifted =
                fmin(fmax(player->doubt - outlook_doubt(counter), 0), most_doubt_lifted);
            left -= chance * (top_worth() - outlook_worth(counter, start) - doubt_weight * lifted);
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

static int by_promise(const void *a, const void *b) {
    const struct choice *first = a, *second = b;
    int64_t difference = llround(second->promise / tie) - llround(first->promise / tie);
    if (difference)
        return difference < 0 ? -1 : 1;
    return first->cell < second->cell ? -1 : 1;
}

/* Far from the frontier, only the number of a cell's neighbours matters. Returns that, or -1. */
static int kind_in_interior(const struct known *known, uint32_t cell) {
    struct spot spot = known->spots.at[cell];
    unsigned hints = spot.hints;
    EACH_DIRECTION (i, spot.hidden)
        hints |= known->spots.at[known_neighbour(known, cell, i)].hints;
    return hints ? -1 : neighbours_in(spot.hidden);
}

static moore_status list_candidates(struct player *player, bool only_tosses) {
    struct counter *counter = &player->counter;
    double relief_of_kind[NEIGHBOURS + 1];
    for (unsigned i = 0; i < LENGTH(relief_of_kind); i++)
        relief_of_kind[i] = -1;
    player->candidates.count = 0;
    for (size_t i = 0; i < player->choices.count; i++) {
        struct choice choice = player->choices.at[i];
        int kind = kind_in_interior(&counter->known, choice.cell);
        if ((only_tosses && !choice.is_toss) ||
            (kind >= 0 && choice.relief <= relief_of_kind[kind] + tie))
            continue;
        if (kind >= 0)
            relief_of_kind[kind] = choice.relief;
        int neighbours = neighbours_in(counter->known.spots.at[choice.cell].hidden);
        choice.promise = choice.safety * (top_worth() - neighbour_weight * neighbours) +
                         relief_weight * MIN(choice.relief, 1 - choice.safety);
        TRY(RESERVE(&counter->effort, player->candidates, player->candidates.count + 1));
        player->candidates.at[player->candidates.count++] = choice;
    }
    qsort(player->candidates.at, player->candidates.count, sizeof *player->candidates.at,
          by_promise);
    return MOORE_OK;
}

moore_status look_ahead(struct player *player, bool only_tosses, uint32_t *cell) {
    struct effort *effort = &player->counter.effort;
    double safest = 0, best = 0;
    for (size_t i = 0; i < player->choices.count; i++)
        safest = MAX(safest, player->choices.at[i].safety);
    effort_allow(effort, WORK_FOR_TOSSES);
    if (!only_tosses)
        TRY(effort_forgive(effort, weigh_future_tosses(player, safest * 0.85)));
    TRY(list_candidates(player, only_tosses));
    *cell = player->candidates.at[0].cell;
    effort_allow(effort, WORK_FOR_CANDIDATES);
    for (size_t i = 0; i < player->candidates.count; i++) {
        const struct choice *candidate = &player->candidates.at[i];
        double score = 0;
        if (candidate->promise <= best + tie)
            break;
        moore_status status = judge(player, candidate, best + tie, &score);
        if (status != MOORE_OK)
            return effort_forgive(effort, status);
        if (score > best + tie) {
            best = score;
            *cell = candidate->cell;
        }
    }
    return MOORE_OK;
}
