#include "mines/player/evaluate.h"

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
    unsigned count = 0, cells = 0, group_cells = 0;
    double mines = 0;
    for (unsigned set = known->cells.at[cell].hidden | (unsigned)known_is_hidden(known, cell) << 8;
         set; set &= set - 1, cells++) {
        unsigned i = (unsigned)__builtin_ctz(set), at = 0;
        uint32_t near = i < NEIGHBOURS ? known_neighbour(known, cell, i) : cell;
        if (!known->cells.at[near].hints)
            return false;
        const struct group *group = &frontier->groups.at[groups[count] = frontier->index.at[near]];
        while (groups[at] != groups[count])
            at++;
        group_cells += at == count ? group->size : 0;
        count += at == count;
        mines += group->probability;
    }
    return group_cells == cells && fabs(mines - (int)(mines + 0.5)) < 1e-9;
}

/* Keeps the lowest risks, in order. */
static void insert_risk(double risks[RISKS], double risk) {
    for (unsigned i = 0; i < RISKS; i++) {
        double higher = MAX(risks[i], risk);
        risks[i] = MIN(risks[i], risk);
        risk = higher;
    }
}

double evaluate_position(const struct counter *counter, size_t kept) {
    const struct known *known = &counter->known;
    double risks[RISKS];
    for (int i = 0; i < RISKS; i++)
        risks[i] = i < counter->interior ? counter->interior_probability : 1;
    for (size_t i = kept; i < known->trail.count; i++)
        if (known->cells.at[known->trail.at[i]].shows == SHOWS_SAFE &&
            !seems_dead(counter, known->trail.at[i]))
            insert_risk(risks, 0);
    for (size_t i = 0; i < counter->frontier.groups.count; i++) {
        const struct group *group = &counter->frontier.groups.at[i];
        uint32_t hint = counter->frontier.clues.at[group->clues[0]].cell;
        EACH_DIRECTION (j, group->probability < risks[RISKS - 1] ? group->cells : 0)
            if (!seems_dead(counter, known_neighbour(known, hint, j)))
                insert_risk(risks, group->probability);
    }
    if (risks[0] == 1) /* only luck is left */
        return scaled_ratio(scaled_of(1), counter->layouts);
    double weighted_risk = 0, risk = 0;
    for (unsigned i = 0; i < RISKS; i++) {
        risk = risks[i] < 1 ? risks[i] : risk; /* to run out of moves is no risk */
        weighted_risk += weights[i] * risk;
    }
    return 1 / (1 + weighted_risk);
}

double total_variance(const struct counter *counter) {
    double risk = counter->interior_probability;
    double variance = (double)counter->interior * risk * (1 - risk);
    for (size_t i = 0; i < counter->frontier.groups.count; i++) {
        const struct group *group = &counter->frontier.groups.at[i];
        variance += group->size * group->probability * (1 - group->probability);
    }
    return variance;
}
