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
    uint64_t work; /* strips stepped so far: a clock that runs the same on every machine */
    uint64_t next_check;
    struct triple *triples; /* room for a step */
    size_t capacity;
};

void physics_init(struct physics *physics, const struct rule *rule, struct job *job);
void physics_release(struct physics *physics);

/* Adds to the work done, and now and then asks the job whether to go on. */
moore_status physics_spend(struct physics *physics, uint64_t work);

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

/* Advances one generation. */
moore_status world_step(struct physics *physics, struct world *world);

bool world_equals(const struct world *a, const struct world *b);
bool world_includes(const struct world *whole, const struct world *part);

/* Whether `b` is `a` moved, and if so how far. Two empty worlds are, by 0,0. */
bool world_matches(const struct world *a, const struct world *b, struct point *shift);

uint64_t world_population(const struct world *world);

/* For these the world is not empty. */
struct point world_first(const struct world *world);
struct bounds world_bounds(const struct world *world);

/* Hands out a world's cells in reading order. Start from {world}. */
struct tour {
    const struct world *world;
    size_t next;
    uint64_t bits;
};

bool tour_next(struct tour *tour, struct point *cell);

#endif
