/* What the threads of a search share: the question, in the form that they need, and the findings.
 */
#ifndef MOORE_PUZZLE_SEARCH_QUEST_H
#define MOORE_PUZZLE_SEARCH_QUEST_H

#include "puzzle/search/dead_ends.h"
#include "puzzle/search/record.h"
#include "puzzle/search/sheet.h"

struct quest {
    const moore_puzzle *puzzle;
    size_t max_population;    /* no more than there are red cells */
    uint64_t max_generations; /* UINT64_MAX for all */
    const struct window_kernel *kernel;
    struct circuit circuit;

    /* The zone is the cells that may be alive when the goal is met, whatever the answer. */
    struct points zone;
    size_t zone_capacity;
    struct bounds zone_bounds; /* inside out if the zone is empty */

    struct record *record;
    struct dead_ends dead_ends;
};

/* The quest needs quest_release even if this fails. */
moore_status quest_init(struct quest *quest, const moore_puzzle *puzzle,
                        const moore_solve_options *search, struct record *record, struct job *job);
void quest_release(struct quest *quest, struct job *job);

#endif
