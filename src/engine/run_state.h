/* What the engines of one universe share: the pattern, its rule, and how far there is to go. */
#ifndef MOORE_ENGINE_RUN_STATE_H
#define MOORE_ENGINE_RUN_STATE_H

#include "moore/run.h"
#include "pattern/grid.h"
#include "pattern/pattern.h"
#include "rule/compiled.h"

/* HashLife abandons a step, and covers nothing, once that has taken `seconds`. So it keeps its
 * steps short enough to end in time at the speed that is expected of it. */
struct time_limit {
    double seconds, seconds_per_generation;
};

struct run_state {
    moore_pattern *pattern; /* as last stored, with the generation of that moment */
    bool has_edits;         /* the engine's cells were edited after that */
    struct grid *grid;      /* if not NULL, the cells, which the dense engine steps in place */
    struct tree *fine;      /* if not NULL, where HashLife works; see hashlife/fine.h */
    const struct compiled_rule *rule;
    struct job *job;

    struct big generation; /* the one that the engine has reached */
    struct big remaining;  /* up to the next that the caller must see */
    double step;           /* roughly, from the last that it saw to that one */
    double beyond;         /* and from there to the end */
    moore_engine engine;   /* the last that did any work */
    struct time_limit time_limit;
};

/* Notes that `count` times 2^`shift` generations were covered, and takes them from what remains. */
static inline void run_count_generations(struct run_state *run, int64_t count, unsigned shift) {
    big_add_small(&run->generation, count, shift);
    big_add_small(&run->remaining, -count, shift);
}

/* Covers all that remains but its remainder by `period`. */
void run_skip_cycles(struct run_state *run, uint64_t period);

/* Goes back, or on, to the generation of the pattern. */
void run_match_pattern(struct run_state *run);

/* Each bit that is set in what remains costs HashLife a step, and the shortest are of little use.
 * So the other engines pause where a multiple of this remains, for HashLife to take over. */
enum { RUN_ALIGNMENT = 32 };

static inline int64_t run_distance_to_aligned(const struct run_state *run) {
    return run->remaining.low & (RUN_ALIGNMENT - 1);
}

/* What remains, or `most` if that is less. */
static inline int64_t run_remaining(const struct run_state *run, int64_t most) {
    int64_t remaining = 0;
    return big_to_int64(&run->remaining, &remaining) && remaining < most ? remaining : most;
}

/* The same, but cut short to end at an aligned generation, if it would pass one. */
int64_t run_batch_size(const struct run_state *run, int64_t most);

/* Roughly how many leaves of the stored pattern are not empty. */
moore_status run_count_leaves(const struct run_state *run, double *leaves);

/* Roughly how many generations there are to the end. */
static inline double run_distance(const struct run_state *run) {
    return big_to_double(&run->remaining) + run->beyond;
}

static inline unsigned run_parity(const struct run_state *run) {
    return rule_parity(run->rule, (uint64_t)run->generation.low);
}

/* Starts a store. */
void run_start_store(const struct run_state *run, struct tree_builder *builder);

/* Ends it, given the status of filling the builder: passes its cells to builder_finish, releases
 * it, and collects what earlier stores left in the tree when that has become much. */
moore_status run_finish_store(struct run_state *run, moore_status status,
                              struct tree_builder *builder, const struct big *x,
                              const struct big *y);

#endif
