#include "analysis/load.h"

#include "base/error.h"
#include "pattern/walk.h"

struct loader {
    struct physics *physics;
    struct world *world;
};

bool box_is_in_reach(const struct big_box *box) {
    return big_to_double(&box->width) <= WORLD_REACH && big_to_double(&box->height) <= WORLD_REACH;
}

static moore_status add_run(void *context, struct run run) {
    struct loader *loader = context;
    for (int64_t x = run.x; x < run.x + run.length; x++)
        TRY(world_append(loader->physics, loader->world,
                         (struct point){(int32_t)x, (int32_t)run.y}));
    return physics_spend(loader->physics, (uint64_t)run.length);
}

moore_status world_load(struct physics *physics, struct world *world, const moore_pattern *pattern,
                        const struct big_box *box) {
    struct loader loader = {physics, world};
    return pattern_walk_runs(pattern, &box->x, &box->y, add_run, &loader, physics->job);
}
