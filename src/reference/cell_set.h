/* Live cells on the infinite plane, and a plain, exact way to step them.
 *
 * A cell set is a sorted list of the 64-cell strips that are not empty, so it costs the same
 * however far apart its parts move, and two sets are equal exactly when their lists are. The proofs
 * and the judge step cells in no other way, so they share nothing with the engines and searches
 * that they check. */
#ifndef MOORE_REFERENCE_CELL_SET_H
#define MOORE_REFERENCE_CELL_SET_H

#include "base/array.h"
#include "pattern/points.h"
#include "rule/rule.h"

/* Cells that start nearer than CELL_SET_REACH to 0,0 may take CELL_SET_MAX_STEPS steps. Even the
 * difference of two coordinates then fits in 32 bits. */
enum { CELL_SET_REACH = 1 << 28, CELL_SET_MAX_STEPS = 1 << 29 };

/* Steps cell sets under a two-state rule without B0. Their memory and work count against `job`. */
struct stepper {
    const struct rule *rule;
    bool is_life;
    struct job *job;
    bool reports_progress;        /* whether the job's progress is the generation; false at first */
    ARRAY(struct triple) triples; /* scratch space for a step */
};

void stepper_init(struct stepper *stepper, const struct rule *rule, struct job *job);
void stepper_release(struct stepper *stepper);

/* For a job that is just one run. The job's progress becomes the generation, and if
 * `max_generations` is 0 its work is limited to some ten seconds' worth. Returns the last
 * generation allowed. */
uint64_t stepper_limit_run(struct stepper *stepper, uint64_t max_generations);

enum { WORK_OF_A_STRIP = 16 };
#define STEPPER_DEFAULT_WORK (UINT64_C(600000000) * WORK_OF_A_STRIP)

/* job_spend, for as much work as stepping this many strips. */
static inline moore_status stepper_spend(struct stepper *stepper, uint64_t strips) {
    return job_spend(stepper->job, WORK_OF_A_STRIP * strips);
}

struct strip {
    int64_t place; /* grows in reading order */
    uint64_t bits; /* the lowest is the leftmost */
};

/* All zero is an empty cell set. */
struct cell_set {
    struct strip *at;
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

/* Likewise for the cells from `first` to the right that are set in `bits`, the lowest first. */
moore_status cell_set_append_row(struct stepper *stepper, struct cell_set *set, struct point first,
                                 uint64_t bits);

/* These replace the cells of `set`, which must not be one of their other arguments. */
moore_status cell_set_from_points(struct stepper *stepper, struct cell_set *set,
                                  struct points cells, struct point shift);
moore_status cell_set_copy(struct stepper *stepper, struct cell_set *set,
                           const struct cell_set *from);
moore_status cell_set_move(struct stepper *stepper, struct cell_set *set,
                           const struct cell_set *from, struct point shift);

enum set_operation { SET_OR, SET_AND, SET_MINUS, SET_XOR };
moore_status cell_set_combine(struct stepper *stepper, struct cell_set *set,
                              const struct cell_set *a, enum set_operation operation,
                              const struct cell_set *b);

/* Unites many sets at once: add each one, moved, and then sort the union before any other use. */
moore_status cell_set_add_unsorted(struct stepper *stepper, struct cell_set *set,
                                   const struct cell_set *from, struct point shift);
void cell_set_sort(struct cell_set *set);

/* Advances one generation. */
moore_status cell_set_step(struct stepper *stepper, struct cell_set *set);

bool cell_set_equals(const struct cell_set *a, const struct cell_set *b);

/* How many cells of `set` are not in `other`. */
uint64_t cell_set_count_outside(const struct cell_set *set, const struct cell_set *other);

/* Whether `b` is `a` moved, and if so how far. Two empty cell sets are, by 0,0. */
bool cell_set_matches(const struct cell_set *a, const struct cell_set *b, struct point *shift);

uint64_t cell_set_population(const struct cell_set *set);

/* The eight directions, as steps. Odd ones are diagonal, and opposites are four apart. */
enum { DIRECTION_COUNT = 8 };
extern const struct point directions[DIRECTION_COUNT];

static inline int64_t dot(struct point a, struct point b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

/* For each direction, the greatest dot product of it and a cell. The cell set is not empty. */
void cell_set_fronts(const struct cell_set *set, int64_t fronts[DIRECTION_COUNT]);

/* Cells in reading order. Start from zero, and end with ARRAY_RELEASE. */
struct cell_list {
    struct point *at;
    size_t count, capacity;
};

static inline struct points cell_list_points(const struct cell_list *list) {
    return (struct points){list->at, list->count};
}

moore_status cell_set_list(struct stepper *stepper, const struct cell_set *set,
                           struct cell_list *list);

/* Iterates over a set's cells in reading order. Start from {set}. */
struct cell_cursor {
    const struct cell_set *set;
    size_t next;
    uint64_t bits;
};

bool cell_cursor_next(struct cell_cursor *cursor, struct point *cell);

#endif
