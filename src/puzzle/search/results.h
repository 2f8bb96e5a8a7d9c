/* What a search has found, or one unit of it. The order in which things are added changes nothing.
 */
#ifndef MOORE_PUZZLE_SEARCH_RESULTS_H
#define MOORE_PUZZLE_SEARCH_RESULTS_H

#include "moore/solve.h"
#include "puzzle/judge.h"
#include "puzzle/search/arrivals.h"
#include "puzzle/search/candidate.h"
#include "puzzle/search/ranking.h"

#include <pthread.h>

struct counts {
    uint64_t runs, open;
};

/* It must not move. While a search is on, its answers may be larger than its bound allows: their
 * classes will not be run again if the bound is raised. */
struct results {
    pthread_mutex_t lock; /* for whatever several threads share */
    struct budget budget;

    bool has_answer;
    struct entry answer; /* the best */
    struct ranking answers, misses;
    struct ranking open;     /* the first MOORE_OPEN_LISTED candidates that stayed open */
    struct map destinations; /* the best entry for each shift */

    struct counts counts[CANDIDATE_MAX + 1]; /* of enumeration, by population */
    bool lacks_larger_answers; /* some of those runs were by release 0.1.0, which dropped them */

    uint64_t samples;
    struct map arrivals; /* in the puzzle's destination */
    struct map shapes;   /* for a map: the arrivals in any destination, whatever their place */
};

/* `search` says how much to list. */
void results_init(struct results *results, const moore_solve_options *search, uint64_t memory);
void results_release(struct results *results);

/* Leaves them empty, but with the cutoffs as they were. */
void results_clear(struct results *results);

/* Each of these keeps an answer if it is good enough, once the judge has confirmed it. Any thread
 * may call them. */
moore_status results_add_answer(struct results *results, const moore_puzzle *puzzle,
                                struct entry answer, struct job *job);
moore_status results_add_destination(struct results *results, const moore_puzzle *puzzle,
                                     struct point shift, struct entry answer, struct job *job);

/* The same, without the judge, for results that are one thread's own. */
moore_status results_keep_destination(struct results *results, struct point shift,
                                      struct entry answer, moore_error *error);

bool results_would_be_best(struct results *results, struct entry answer);

/* The population of the best answer, or UINT64_MAX. */
uint64_t results_best_population(struct results *results);

/* The fewest cells with which an answer at that generation would be too large to win, or
 * UINT64_MAX. */
uint64_t results_too_many_at(struct results *results, uint64_t generation);

void results_drop_answers(struct results *results);

/* Forgets all about candidates of more than `population` cells. */
void results_drop_larger(struct results *results, uint64_t population);

/* Whether some open candidate might turn out to be better than `answer`, or if that is NULL, to be
 * one. The open ones must be sorted. */
bool results_are_in_doubt(const struct results *results, const struct entry *answer);

#endif
