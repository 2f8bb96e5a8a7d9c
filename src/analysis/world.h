/* Live cells on the infinite plane, and a plain, exact way to step them.
 *
 * A world is a sorted list of the 64-cell strips that are not empty, so it costs the same however
 * far apart its parts fly, and two worlds are equal exactly when their lists are. The proofs and
 * the judge stand on this file alone: it shares nothing with the engines and searches that they
 * check. */
#ifndef MOORE_ANALYSIS_WORLD_H
#define MOORE_ANALYSIS_WORLD_H

#include "analysis/points.h"
#include "base/job.h"
#include "rule/rule.h"

/* Cells that start nearer than WORLD_REACH to 0,0 may take WORLD_AGE steps. Even the difference of
 * two coordinates then fits in 32 bits. */
enum { WORLD_REACH = 1 << 28, WORLD_AGE = 1 << 29 };

/* What worlds live under: a two-state rule without B0, and a job that pays for them. */
struct physics {
    const struct rule *rule;
    bool is_life;
    struct job *job;
    bool counts_generations; /* whether the job's progress is that of this run; false at first */
    uint64_t work; /* strips stepped so far: a clock that runs the same on every machine */
    uint64_t work_limit, next_check;
    struct triple *triples; /* room for a step */
    size_t capacity;
};

void physics_init(struct physics *physics, const struct rule *rule, struct job *job);
void physics_release(struct physics *physics);

/* Makes the run the whole of the job: it reports the progress, and if `max_generations` is 0 it
 * limits the work to some seconds' worth. Returns the last generation allowed. */
uint64_t physics_take_charge(struct physics *physics, uint64_t max_generations);

/* Adds to the work done, and now and then asks the job whether to go on. Passing the work limit,
 * which starts as none, fails with MOORE_TIMED_OUT. */
moore_status physics_spend(struct physics *physics, uint64_t work);

/* array_reserve and array_free, at the job's expense. */
#define RESERVE(physics, items, capacity, needed)                                                  \
    array_reserve(&(items), &(capacity), needed, sizeof *(items), &(physics)->job->budget,         \
                  (physics)->job->error)
#define RELEASE(physics, items, capacity)                                                          \
    array_free(items, capacity, sizeof *(items), &(physics)->job->budget)

struct strip {
    int64_t place; /* grows in reading order */
    uint64_t bits; /* the lowest is the leftmost */
};

/* All zero is an empty world. */
struct world {
    struct strip *strips;
    size_t count, capacity;
};

void world_release(struct physics *physics, struct world *world);

static inline void world_swap(struct world *a, struct world *b) {
    struct world held = *a;
    *a = *b;
    *b = held;
}

/* Adds a cell that comes after all the others in reading order. */
moore_status world_append(struct physics *physics, struct world *world, struct point cell);

/* These replace the cells of `world`, which must not be one of their other arguments. */
moore_status world_set(struct physics *physics, struct world *world, struct points cells,
                       struct point shift);
moore_status world_copy(struct physics *physics, struct world *world, const struct world *from);
moore_status world_move(struct physics *physics, struct world *world, const struct world *from,
                        struct point shift);

enum blend { BLEND_UNION, BLEND_COMMON, BLEND_WITHOUT, BLEND_DIFFERENCE };
moore_status world_blend(struct physics *physics, struct world *world, const struct world *a,
                         enum blend blend, const struct world *b);

/* Unites many worlds at once: pile them up, moved, and then tidy the pile before any other use. */
moore_status world_pile(struct physics *physics, struct world *pile, const struct world *from,
                        struct point shift);
void world_tidy(struct world *pile);

/* Advances one generation. */
moore_status world_step(struct physics *physics, struct world *world);

bool world_equals(const struct world *a, const struct world *b);
bool world_includes(const struct world *whole, const struct world *part);

/* Whether `b` is `a` moved, and if so how far. Two empty worlds are, by 0,0. */
bool world_matches(const struct world *a, const struct world *b, struct point *shift);

uint64_t world_population(const struct world *world);

/* The eight ways to look, as steps. Odd ones are diagonal, and opposites are four apart. */
enum { DIRECTION_COUNT = 8 };
extern const struct point directions[DIRECTION_COUNT];

static inline int64_t dot(struct point a, struct point b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

/* For each direction, the greatest dot product of it and a cell. The world is not empty. */
void world_fronts(const struct world *world, int64_t fronts[DIRECTION_COUNT]);

/* A world's cells as a list. Start from zero. */
struct listing {
    struct points cells;
    size_t capacity;
};

moore_status world_list(struct physics *physics, const struct world *world,
                        struct listing *listing);
void listing_release(struct physics *physics, struct listing *listing);

/* Hands out a world's cells in reading order. Start from {world}. */
struct tour {
    const struct world *world;
    size_t next;
    uint64_t bits;
};

bool tour_next(struct tour *tour, struct point *cell);

#endif
