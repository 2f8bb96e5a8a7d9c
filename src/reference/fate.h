/* Running a cell set until something is proved about all its future. */
#ifndef MOORE_REFERENCE_FATE_H
#define MOORE_REFERENCE_FATE_H

#include "reference/growth.h"
#include "reference/parts.h"

enum fate_kind {
    FATE_UNKNOWN, /* though some parts may be isolated, if escapes are sought */
    FATE_SETTLED, /* all the parts are isolated; a dead set has none */
    FATE_GROWS
};

struct snapshot {
    struct cell_set cells;
    uint64_t generation, population;
};

struct fate {
    struct stepper *stepper;
    uint64_t last; /* the generation at which the caller will stop */
    bool seeks_escapes;

    struct cell_set now;
    uint64_t generation;

    /* What is known, as of the generation `examined`. Once the kind is known, it all stays. */
    enum fate_kind kind;
    uint64_t examined;
    struct parts parts;
    struct growth growth;

    /* The rest is private. */
    uint64_t next_examination, next_thorough;
    ARRAY(struct snapshot) snapshots; /* one for each examination, from generation 0 on */
    size_t last_thorough;             /* an index into those */
    ARRAY(uint64_t) populations;      /* of the latest generations */
};

/* Takes over the cells of `start`. The fate needs fate_release even if this fails. */
moore_status fate_start(struct fate *fate, struct stepper *stepper, struct cell_set *start,
                        uint64_t last, bool seeks_escapes);
void fate_release(struct fate *fate);

/* Advances a generation, and now and then examines the cell set. After the last generation it fails
 * with MOORE_TIMED_OUT. */
moore_status fate_step(struct fate *fate);

/* The first generation from which all the parts have been on their tracks with nothing else alive,
 * and the population then. The pattern has settled. */
moore_status fate_lifespan(const struct fate *fate, uint64_t *lifespan, uint64_t *population);

/* The first generation from which one isolated part has been on its track, touching nothing. */
moore_status fate_departure(const struct fate *fate, const struct part *part, uint64_t *departure);

#endif
