#include "mines/player/outlook.h"

#include "base/arithmetic.h"

#include <math.h>

/* What the risk of the safest cell counts for, that of the next, and so on. These weights, like
 * those in lookahead.c, come from a regression on Expert games that were played out after each of
 * several guesses. */
static const double weights[] = {0.8, 0.3, 0.13, 0.07, 0.07, 0.07};
enum { RISKS = LENGTH(weights) };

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
    return room == cells && fabs(mines - (int)(mines + 0.5)) < 1e-9;
}

/* Keeps the lowest risks, in order. */
static void offer(double risks[RISKS], double risk) {
    for (unsigned i = 0; i < RISKS; i++) {
        double higher = MAX(risks[i], risk);
        risks[i] = MIN(risks[i], risk);
        risk = higher;
    }
}

double outlook_worth(const struct counter *counter, size_t kept) {
    const struct known *known = &counter->known;
    double risks[RISKS];
    for (int i = 0; i < RISKS; i++)
        risks[i] = i < counter->interior ? counter->interior_probability : 1;
    for (size_t i = kept; i < known->trail.count; i++)
        if (known->spots.at[known->trail.at[i]].shows == SHOWS_CLEAR &&
            !seems_dead(counter, known->trail.at[i]))
            offer(risks, 0);
    for (size_t i = 0; i < counter->frontier.groups.count; i++) {
        const struct group *group = &counter->frontier.groups.at[i];
        uint32_t hint = counter->frontier.clues.at[group->clues[0]].cell;
        EACH_DIRECTION (j, group->probability < risks[RISKS - 1] ? group->cells : 0)
            if (!seems_dead(counter, known_neighbour(known, hint, j)))
                offer(risks, group->probability);
    }
    if (risks[0] == 1) /* only luck is left */
        return tally_ratio(tally_of(1), counter->layouts);
    double danger = 0, risk = 0;
    for (unsigned i = 0; i < RISKS; i++) {
        risk = risks[i] < 1 ? risks[i] : risk; /* to run out of moves is no danger */
        danger += weights[i] * risk;
    }
    return 1 / (1 + danger);
}

double outlook_doubt(const struct counter *counter) {
    double risk = counter->interior_probability;
    double doubt = (double)counter->interior * risk * (1 - risk);
    for (size_t i = 0; i < counter->frontier.groups.count; i++) {
        const struct group *group = &counter->frontier.groups.at[i];
        doubt += group->size * group->probability * (1 - group->probability);
    }
    return doubt;
}
