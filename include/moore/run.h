/* Advancing a pattern in one go. moore/universe.h is quicker for many steps in a row. */
#ifndef MOORE_RUN_H
#define MOORE_RUN_H

#include "moore/pattern.h"

/* Every engine gives the same cells, under every rule and on every surface. */
typedef enum moore_engine {
    MOORE_ENGINE_AUTO,  /* whichever is faster, which may change during a run */
    MOORE_ENGINE_DENSE, /* steps every cell of a rectangle: for bounded grids */
    MOORE_ENGINE_TILED, /* steps what is changing: for chaotic and sparse patterns */
    MOORE_ENGINE_HASH   /* HashLife: for regular patterns and astronomical generations */
} moore_engine;

/* "auto", "dense", "tiled" or "hash"; NULL for any other number. */
MOORE_API const char *moore_engine_name(moore_engine engine);

/* A zero member means the default, and so does NULL in place of the whole. */
typedef struct moore_run_options {
    size_t size; /* sizeof(moore_run_options) */
    moore_engine engine;

    /* If `every` is a count, `sample` is called at the start, after each so many generations, and
     * at the end, with numbers in decimal. Returning false cancels the run. */
    const char *every;
    bool (*sample)(void *context, const char *generation, const char *population);
    void *context;
} moore_run_options;

#define MOORE_RUN_OPTIONS_INIT                                                                     \
    { sizeof(moore_run_options), MOORE_ENGINE_AUTO, NULL, NULL, NULL }

/* Advances the pattern by a count of `generations` such as "1000", "1e6" or "2^100". `used`, unless
 * NULL, receives the engine that finished the run.
 *
 * If a limit stops the run, the message says how far it got. The pattern is then still exact for
 * the generation that it gives as its own, which is that one unless memory was too short to keep
 * it. */
MOORE_API moore_status moore_pattern_advance(moore_pattern *pattern, const char *generations,
                                             const moore_run_options *options,
                                             const moore_limits *limits, moore_engine *used,
                                             moore_error *error);

#endif
