/* What a search has found: the best answer so far, and the candidates that stayed open. The order
 * in which they are added changes nothing. */
#ifndef MOORE_PUZZLE_SEARCH_RESULTS_H
#define MOORE_PUZZLE_SEARCH_RESULTS_H

#include "moore/solve.h"
#include "puzzle/judge.h"
#include "puzzle/search/candidate.h"

#include <pthread.h>

struct entry {
    struct points cells; /* from malloc */
    uint64_t generation; /* at which it meets the goal, or up to which it does not */
};

struct counts {
    uint64_t runs, open;
};

struct results {
    pthread_mutex_t lock; /* for the answer, which any thread may add to */
    bool has_answer;
    struct entry answer;

    /* One thread at a time adds to the rest: a worker to its unit's, the scheduler to the totals.
     */
    struct counts counts[CANDIDATE_MAX + 1]; /* of enumeration, by population */
    struct entry *open; /* the first MOORE_OPEN_LISTED, in the order of answers; from malloc */
    size_t listed;
};

void results_init(struct results *results);
void results_release(struct results *results);

/* Keeps an answer if it is the best so far, once the judge has confirmed it. */
moore_status results_add_answer(struct results *results, const moore_puzzle *puzzle,
                                struct entry answer, struct job *job);

/* Lists a candidate that stayed open, without counting it. */
moore_status results_list_open(struct results *results, struct entry candidate, moore_error *error);

/* The population of the best answer, or UINT64_MAX. */
uint64_t results_best_population(struct results *results);

/* The fewest cells with which an answer at that generation would be too large to win, or
 * UINT64_MAX. */
uint64_t results_too_many_at(struct results *results, uint64_t generation);

/* Whether some open candidate might turn out to be better than the answer, or to be one. */
bool results_are_in_doubt(const struct results *results);

#endif
