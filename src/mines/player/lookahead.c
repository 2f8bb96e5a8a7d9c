/* Scores a guess by the positions that it can lead to, one for each hint that it can show. */
#include "base/arithmetic.h"
#include "mines/player/player.h"

#include <math.h>
#include <stdlib.h>

static const double tie = 1e-9;

/* What a position offers for the next move, in living cells. */
struct outlook {
    unsigned safe;
    double best, second; /* the highest safeties */
};

/* Whether the cell can show only one number. The test is that it touches only whole groups, whose
 * mines average a whole number, and it errs rarely. */
static bool seems_dead(const struct counter *counter, uint32_t cell) {
    const struct known *known = &counter->known;
    const struct frontier *frontier = &counter->frontier;
    uint32_t groups[NEIGHBOURS + 1];
    unsigned count = 0, cells = 0, room = 0;
    double mines = 0;
    for (unsigned set = known->spots.at[cell].hidden | (unsigned)known_is_hidden(known, cell) << 8;
         set; set &= set - 1, cells++) {
        unsigned i = (unsigned)__builtin_ctz(set), at = 0;
        uint32_t near = i < NEIGHBOURS ? known_neighbour(known, cell, i) : cell;
        if (!known->spots.at[near].hints)
            return false;
        const struct group *group = &frontier->groups.at[groups[count] = frontier->index.at[near]];
        while (groups[at] != groups[count])
            at++;
        room += at == count ? group->size : 0;
        count += at == count;
        mines += group->probability;
    }
    return room == cells && fabs(mines - (int)(mines + 0.5)) < tie;
}

static void offer(struct outlook *outlook, double safety) {
    outlook->safe += safety == 1;
    outlook->second = MAX(outlook->second, MIN(outlook->best, safety));
    outlook->best = MAX(outlook->best, safety);
}

/* The cells that were decided after the first `kept` of the trail are news. */
static struct outlook look_around(const struct counter *counter, size_t kept) {
    const struct known *known = &counter->known;
    struct outlook outlook = {0};
    for (size_t i = kept; i < known->trail.count; i++)
        if (known->spots.at[known->trail.at[i]].shows == SHOWS_CLEAR &&
            !seems_dead(counter, known->trail.at[i]))
            offer(&outlook, 1);
    for (int64_t i = 0; i < MIN(counter->interior, 2); i++)
        offer(&outlook, 1 - counter->interior_probability);
    for (size_t i = 0; i < counter->frontier.groups.count; i++) {
        const struct group *group = &counter->frontier.groups.at[i];
        uint32_t hint = counter->frontier.clues.at[group->clues[0]].cell;
        if (1 - group->probability >= outlook.second)
            EACH_DIRECTION (j, group->cells)
                if (!seems_dead(counter, known_neighbour(known, hint, j)))
                    offer(&outlook, 1 - group->probability);
    }
    if (outlook.best == 0)
        outlook.best = 1 / counter->layouts.value; /* only luck is left */
    outlook.second = MAX(outlook.second, outlook.best / 2);
    return outlook;
}

static double worth(struct outlook outlook) {
    return (outlook.best * 0.8 + outlook.second * 0.2) * (1 - (outlook.safe ? 0 : 0.001));
}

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

/* Gives up, with a score of at most `floor`, once it cannot pass that. */
static moore_status judge(struct player *player, const struct choice *choice, double floor,
                          double *score) {
    struct counter *counter = &player->counter;
    struct known *known = &counter->known;
    size_t start = known->trail.count;
    int hints[NEIGHBOURS + 1];
    known_assume(known, choice->cell, false);
    unsigned count = list_hints(player, choice->cell, hints), outcomes = 0;
    double unseen = choice->safety, bonus = choice->promise / choice->safety;
    moore_status status = MOORE_OK;
    *score = choice->promise;
    for (unsigned i = 0; i<count && * score> floor && unseen > tie && status == MOORE_OK; i++) {
        size_t kept = known->trail.count;
        known_show(known, choice->cell, hints[i]);
        status = counter_count(counter);
        if (status == MOORE_OK && !tally_is_zero(counter->layouts)) {
            double chance = tally_ratio(counter->layouts, player->layouts);
            *score -= bonus * chance * (1 - worth(look_around(counter, start)));
            unseen -= chance;
            outcomes++;
        }
        known_undo(known, kept);
        known_unshow(known, choice->cell);
    }
    known_undo(known, start);
    if (outcomes == 1 && unseen <= tie)
        *score /= 1000; /* a dead cell is never better than a living one */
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
        choice.promise = choice.safety + 0.9 * MIN(choice.relief, 1 - choice.safety);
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
    effort_allow(effort, 50000000);
    if (!only_tosses)
        TRY(effort_forgive(effort, weigh_future_tosses(player, safest * 0.9)));
    TRY(list_candidates(player, only_tosses));
    *cell = player->candidates.at[0].cell;
    effort_allow(effort, 200000000);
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
