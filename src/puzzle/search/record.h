/* What a search has to show: the best answer so far, and the candidates that stayed open. Any
 * thread may add to it, and the order in which they do changes nothing. */
#ifndef MOORE_PUZZLE_SEARCH_RECORD_H
#define MOORE_PUZZLE_SEARCH_RECORD_H

#include "moore/solve.h"
#include "puzzle/judge.h"
#include "puzzle/search/dead_ends.h"

#include <pthread.h>

struct entry {
    struct points cells; /* from malloc */
    uint64_t generation; /* at which it meets the goal, or up to which it does not */
};

struct counts {
    uint64_t runs, open;
};

struct record {
    pthread_mutex_t lock;
    bool has_answer;
    struct entry answer;

    struct counts counts[CANDIDATE_MAX + 1]; /* of enumeration, by population */
    struct entry *open; /* the first MOORE_OPEN_LISTED, in the order of answers; from malloc */
    size_t listed;
};

void record_init(struct record *record);
void record_release(struct record *record);

/* Keeps an answer if it is the best so far, once the judge has confirmed it. */
moore_status record_answer(struct record *record, const moore_puzzle *puzzle, struct entry answer,
                           struct job *job);

/* Counts and lists a candidate that stayed open. The two below do one of those each. */
moore_status record_open(struct record *record, struct entry candidate, moore_error *error);
moore_status record_list_open(struct record *record, struct entry candidate, moore_error *error);
void record_count(struct record *record, size_t population, struct counts counts);

/* The population of the best answer, or UINT64_MAX. */
uint64_t record_population(struct record *record);

/* The fewest cells with which an answer at that generation would be too large to win, or
 * UINT64_MAX. */
uint64_t record_too_many_at(struct record *record, uint64_t generation);

/* Whether some open candidate might turn out to be better than the answer, or to be one. */
bool record_is_in_doubt(const struct record *record);

#endif
