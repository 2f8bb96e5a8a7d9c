/* Which engines a universe gets, for the user's choice and the surface. */
#ifndef MOORE_ENGINE_CHOOSE_H
#define MOORE_ENGINE_CHOOSE_H

#include "engine/engine.h"

/* Room for the engines that are made of others. It must outlive the choice, and not move. */
struct composite_engines {
    struct engine auto_on_plane, bounded, auto_on_grid;
};

const struct engine *engine_choose(moore_engine choice, const struct run_state *run,
                                   struct composite_engines *room);

#endif
