/* The one interface of the engines.
 *
 * An engine takes a pattern's cells into a form of its own, advances them, and stores them back
 * when asked. Some engines are made of others: auto.c picks the faster of two as it goes, and
 * bounded.c gives a bounded grid to one that knows only the infinite plane. */
#ifndef MOORE_ENGINE_ENGINE_H
#define MOORE_ENGINE_ENGINE_H

#include "engine/run_state.h"

/* A guess, from the pattern alone, at what an engine would take, good to a factor of a few. */
struct estimate {
    double seconds_to_open; /* with waking every cell, and storing them again */
    double seconds_per_generation, bytes;
};

struct engine {
    /* The state is zeroed memory of this size. It needs `close` even if `open` fails. */
    size_t state_size;
    moore_status (*open)(void *state, const struct engine *engine, struct run_state *run);

    /* Covers some of the generations that remain: a millisecond's worth or so, or one step of
     * HashLife. After a failure the cells can still be stored, as of the run's generation; but if
     * memory ran out, nothing else may be done. */
    moore_status (*advance)(void *state);

    /* The rest may be NULL. */
    void (*close)(void *state);

    /* Writes the cells into the run's pattern, or else leaves that as it was. An engine that works
     * in the pattern itself needs none. */
    moore_status (*store)(void *state);

    /* Quicker ways to what can also be had by storing. The last two work as for patterns, but are
     * given only two states and windows that are not empty. They may decline by returning false;
     * after set_cells has, the engine may only be stored. */
    moore_status (*count)(void *state, struct big *population);
    bool (*get_cells)(void *state, moore_window window, uint8_t *states, size_t stride);
    bool (*set_cells)(void *state, moore_window window, const uint8_t *states, size_t stride);

    /* Called before the library returns to its caller, which may then fork: ends any threads. */
    void (*suspend)(void *state);

    /* For an engine whose time has a floor that can be foreseen. */
    moore_status (*estimate)(const struct run_state *run, struct estimate *estimate);

    /* For an engine that is made of others: those, and the instance that has the cells now. */
    const struct engine *parts[2];
    struct instance *(*delegate)(void *state);
};

/* An engine with its state. All zero is a closed one, whose cells are in the pattern. */
struct instance {
    const struct engine *engine;
    struct run_state *run;
    void *state;
};

/* Starts from the run's pattern, and sets the run back to its generation. */
moore_status instance_open(struct instance *instance, const struct engine *engine,
                           struct run_state *run);
void instance_close(struct instance *instance);

static inline moore_status instance_advance(struct instance *instance) {
    return instance->engine->advance(instance->state);
}

/* These take a closed instance too. */
moore_status instance_store(struct instance *instance);
void instance_suspend(struct instance *instance);
bool instance_get_cells(struct instance *instance, moore_window window, uint8_t *states,
                        size_t stride);
bool instance_set_cells(struct instance *instance, moore_window window, const uint8_t *states,
                        size_t stride);
moore_status instance_count(struct instance *instance, struct run_state *run,
                            struct big *population);

#endif
