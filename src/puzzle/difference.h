/* The plane at an answer's nearest generation, set against the goal. */
#ifndef MOORE_PUZZLE_DIFFERENCE_H
#define MOORE_PUZZLE_DIFFERENCE_H

#include "puzzle/judge.h"

/* As in moore_ruling. The lists are from malloc. */
struct difference {
    moore_point *points;
    uint8_t *marks;
    size_t count;
};

/* Starts from zero, and needs difference_release even if this fails. It works even if the judge's
 * job has stopped. */
moore_status difference_list(const struct judge *judge, struct difference *difference,
                             moore_error *error);
void difference_release(struct difference *difference);

#endif
