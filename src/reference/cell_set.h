/* Live cells on the infinite plane, and a plain, exact way to step them.
 *
 * A cell set is a sorted list of the 64-cell strips that are not empty, so it costs the same
 * however far apart its parts fly, and two cell sets are equal exactly when their lists are. The
 * proofs and the judge stand on this file alone: it shares nothing with the engines and searches
 * that they check. */
#ifndef MOORE_REFERENCE_CELL_SET_H
#define MOORE_REFERENCE_CELL_SET_H

#include "base/job.h"
#include "pattern/points.h"
#include "rule/rule.h"

/* Cells that start nearer than CELL_SET_REACH to 0,0 may take CELL_SET_AGE steps. Even the
 * difference of two coordinates then fits in 32 bits. */
enum { CELL_SET_REACH = 1 << 28, CELL_SET_AGE = 1 << 29 };

/* What cell sets live under: a two-state rule without B0, and a job that pays for them. */
struct stepper {
    const struct rule *rule;
    bool is_life;
    struct job *job;
    bool counts_generations; /* whether the job's progress is that of this run; false at first */
    uint64_t work; /* strips stepped so far: a clock that runs the same on every machine */
    uint64_t work_limit, next_check;
    struct triple *triples; /* room for a step */
    size_t capacity;
};

void stepper_init(struct stepper *stepper, const struct rule *rule, struct job *job);
void stepper_release(struct stepper *stepper);

/* Makes the run the whole of the job: it reports the progress, and if `max_generations` is 0 it
 * limits the work to some seconds' worth. Returns the last generation allowed. */
uint64_t stepper_take_charge(struct stepper *stepper, uint64_t max_generations);

/* Adds to the work done, and now and then asks the job whether to go on. Passing the work limit,
 * which starts as none, fails with MOORE_TIMED_OUT. */
moore_status stepper_spend(struct stepper *stepper, uint64_t work);

/* array_reserve and array_free, at the job's expense. */
#define RESERVE(stepper, items, capacity, needed)                                                  \
    array_reserve(&(items), &(capacity), needed, sizeof *(items), &(stepper)->job->budget,         \
                  (stepper)->job->error)
#define RELEASE(stepper, items, capacity)                                                          \
    array_free(items, capacity, sizeof *(items), &(stepper)->job->budget)

struct strip {
    int64_t place; /* grows in reading order */
    uint64_t bits; /* the lowest is the leftmost */
};

/* All zero is an empty cell set. */
struct cell_set {
    struct strip *strips;
    size_t count, capacity;
};

void cell_set_release(struct stepper *stepper, struct cell_set *set);

static inline void cell_set_swap(struct cell_set *a, struct cell_set *b) {
    struct cell_set held = *a;
    *a = *b;
    *b = held;
}

/* Adds a cell that comes after all the others in reading order. */
moore_status cell_set_append(struct stepper *stepper, struct cell_set *set, struct point cell);

/* These replace the cells of `cell set`, which must not be one of their other arguments. */
moore_status cell_set_set(struct stepper *stepper, struct cell_set *set, struct points cells,
                          struct point shift);
moore_status cell_set_copy(struct stepper *stepper, struct cell_set *set,
                           const struct cell_set *from);
moore_status cell_set_move(struct stepper *stepper, struct cell_set *set,
                           const struct cell_set *from, struct point shift);

enum blend { BLEND_UNION, BLEND_COMMON, BLEND_WITHOUT, BLEND_DIFFERENCE };
moore_status cell_set_blend(struct stepper *stepper, struct cell_set *set, const struct cell_set *a,
                            enum blend blend, const struct cell_set *b);

/* Unites many cell sets at once: pile them up, moved, and then tidy the pile before any other use.
 */
moore_status cell_set_pile(struct stepper *stepper, struct cell_set *pile,
                           const struct cell_set *from, struct point shift);
void cell_set_tidy(struct cell_set *pile);

/* Advances one generation. */
moore_status cell_set_step(struct stepper *stepper, struct cell_set *set);

bool cell_set_equals(const struct cell_set *a, const struct cell_set *b);
bool cell_set_includes(const struct cell_set *whole, const struct cell_set *part);

/* Whether `b` is `a` moved, and if so how far. Two empty cell sets are, by 0,0. */
bool cell_set_matches(const struct cell_set *a, const struct cell_set *b, struct point *shift);

uint64_t cell_set_population(const struct cell_set *set);

/* The eight ways to look, as steps. Odd ones are diagonal, and opposites are four apart. */
enum { DIRECTION_COUNT = 8 };
extern const struct point directions[DIRECTION_COUNT];

static inline int64_t dot(struct point a, struct point b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

/* For each direction, the greatest dot product of it and a cell. The cell set is not empty. */
void cell_set_fronts(const struct cell_set *set, int64_t fronts[DIRECTION_COUNT]);

/* A cell set's cells as a list. Start from zero. */
struct listing {
    struct points cells;
    size_t capacity;
};

moore_status cell_set_list(struct stepper *stepper, const struct cell_set *set,
                           struct listing *listing);
void listing_release(struct stepper *stepper, struct listing *listing);

/* Hands out a cell set's cells in reading order. Start from {cell set}. */
struct cell_cursor {
    const struct cell_set *set;
    size_t next;
    uint64_t bits;
};

bool cell_cursor_next(struct cell_cursor *cursor, struct point *cell);

#endif
