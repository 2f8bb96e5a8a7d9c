#include "engine/choose.h"

#include "base/arithmetic.h"
#include "engine/auto.h"
#include "engine/bounded.h"
#include "engine/dense/dense.h"
#include "engine/hashlife/hashlife.h"
#include "engine/tiled/tiled.h"

const char *moore_engine_name(moore_engine engine) {
    static const char *const names[] = {[MOORE_ENGINE_AUTO] = "auto",
                                        [MOORE_ENGINE_DENSE] = "dense",
                                        [MOORE_ENGINE_TILED] = "tiled",
                                        [MOORE_ENGINE_HASH] = "hash"};
    return (size_t)engine < LENGTH(names) ? names[engine] : NULL;
}

const struct engine *engine_choose(moore_engine choice, const struct run_state *run,
                                   struct composite_engines *room) {
    if (choice == MOORE_ENGINE_DENSE)
        return &dense_engine;
    room->auto_on_plane = auto_engine(&tiled_engine, &hashlife_engine);
    const struct engine *plane = &room->auto_on_plane;
    if (choice != MOORE_ENGINE_AUTO || run->fine) /* tiles would then gain little, even in chaos */
        plane = choice == MOORE_ENGINE_TILED ? &tiled_engine : &hashlife_engine;
    if (surface_is_infinite_plane(&run->pattern->rule.surface))
        return plane;
    room->bounded = bounded_engine(plane);
    room->auto_on_grid = auto_engine(&dense_engine, &room->bounded);
    return choice == MOORE_ENGINE_AUTO ? &room->auto_on_grid : &room->bounded;
}
