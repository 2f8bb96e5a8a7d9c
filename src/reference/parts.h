/* A cell set taken apart, and proofs that the parts never meet again. See docs/identify.md. */
#ifndef MOORE_REFERENCE_PARTS_H
#define MOORE_REFERENCE_PARTS_H

#include "reference/track.h"
#include "reference/union_find.h"

struct part {
    struct cell_set cells;
    /* Of an active part, only the fronts hold, and only for the present. */
    struct track track;
    bool is_active;   /* left alone, it does not come back within the window */
    bool is_isolated; /* proved to follow its track for ever, untouched */
};

/* Start from zero. The parts beyond `count` keep their memory for the next ones. */
struct parts {
    struct part *at;
    size_t count, capacity;
    int64_t window;
    ARRAY(size_t) owners; /* scratch space: for the root of each group, its part's index plus 1 */
};

void parts_release(struct stepper *stepper, struct parts *parts);

/* Adds a part with no cells yet. */
moore_status parts_add(struct stepper *stepper, struct parts *parts);

/* Adds a part for each group that has cells of `set`. The groups are of indices into `listed`,
 * which has all those cells and may have more. */
moore_status parts_add_groups(struct stepper *stepper, const struct cell_set *set,
                              struct points listed, struct union_find *groups, struct parts *parts);

/* Splits a cell set into the parts that keep out of each other's range for `window` generations. */
moore_status parts_split(struct stepper *stepper, const struct cell_set *set, int64_t window,
                         struct parts *parts);

/* The scratch space of parts_split, for a caller that splits many small sets. Start from {stepper}.
 */
struct splitter {
    struct stepper *stepper;
    struct cell_set phase, batch, envelope, spare;
    struct cell_list listed;
    struct union_find groups;
};

moore_status splitter_split(struct splitter *splitter, const struct cell_set *set, int64_t window,
                            struct parts *parts);
void splitter_release(struct splitter *splitter);

/* Runs a part alone for up to `window` generations, and sets its track. */
moore_status part_observe(struct stepper *stepper, struct part *part, int64_t window);

/* Puts in `cells` a part that is not active, as it is `age` generations later, or earlier if that
 * is negative. They must still be moved by `shift`. */
moore_status part_at_age(struct stepper *stepper, const struct part *part, int64_t age,
                         struct cell_set *cells, struct point *shift);

/* Marks all the observed parts as isolated if none is active and no two ever meet. */
moore_status parts_prove_settled(struct stepper *stepper, struct parts *parts, bool *is_settled);

/* Marks as isolated the ships that nothing can catch, whatever the other parts go on to do. It
 * reads only the tracks and `is_active`, so one active part with no cells can stand for all that is
 * not a ship. It allocates nothing. */
moore_status parts_prove_escapes(struct stepper *stepper, struct parts *parts);

/* The least common multiple of the periods, or 0 if that takes more than 63 bits. */
int64_t parts_period(const struct parts *parts);

#endif
