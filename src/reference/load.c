#include "reference/load.h"

#include "base/error.h"
#include "pattern/walk.h"

#include <assert.h>

struct loader {
    struct stepper *stepper;
    struct cell_set *set;
};

bool box_is_in_reach(const struct big_box *box) {
    return big_to_double(&box->width) <= (double)CELL_SET_REACH &&
           big_to_double(&box->height) <= (double)CELL_SET_REACH;
}

static moore_status add_run(void *context, struct run run) {
    struct loader *loader = context;
    for (int64_t x = run.x; x < run.x + run.length; x++)
        TRY(cell_set_append(loader->stepper, loader->set,
                            (struct point){(int32_t)x, (int32_t)run.y}));
    return stepper_spend(loader->stepper, (uint64_t)run.length);
}

moore_status cell_set_load(struct stepper *stepper, struct cell_set *set,
                           const moore_pattern *pattern, const struct big_box *box) {
    assert(set->count == 0 && box_is_in_reach(box));
    struct loader loader = {stepper, set};
    return pattern_walk_runs(pattern, &box->x, &box->y, add_run, &loader, stepper->job);
}
