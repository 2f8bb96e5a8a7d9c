/* Where on a puzzle's picture the cells of an answer file belong. See docs/puzzles.md. */
#ifndef MOORE_PUZZLE_PLACEMENT_H
#define MOORE_PUZZLE_PLACEMENT_H

#include "puzzle/puzzle.h"
#include "reference/cell_set.h"

struct placement {
    struct cell_list answer; /* in the picture's coordinates */
    bool is_scene;
    bool may_be_scene; /* it fits the red cells as it is, but would also do as a scene */
    bool is_offset;    /* dead rows or columns in the file were added to the place given */
    bool is_far_off;   /* it is nowhere near the picture, and `answer` is empty */
};

/* Starts from zero. The caller releases `answer`, even if this fails. */
moore_status puzzle_place(struct stepper *stepper, const moore_puzzle *puzzle,
                          const moore_pattern *pattern, const moore_verify_options *options,
                          struct placement *placement);

#endif
