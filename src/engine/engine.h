/* The one interface of the engines.
 *
 * An engine takes a pattern's cells into a form of its own, advances them in strides, and stores
 * them back when asked. Some engines are made of others: race.c picks the faster of two as it goes,
 * and seams.c gives a bounded surface to one that knows only the infinite plane. */
#ifndef MOORE_ENGINE_ENGINE_H
#define MOORE_ENGINE_ENGINE_H

#include "engine/course.h"

/* A guess, from the pattern alone, at what an engine would take. It is good to a factor of a few.
 */
struct estimate {
    double seconds_to_open; /* with waking every cell, and storing them again */
    double seconds_per_generation, bytes;
};

struct engine {
    /* The state is zeroed memory of this size. It needs `close` even if `open` fails. */
    size_t state_size;
    moore_status (*open)(void *state, const struct engine *engine, struct course *course);
    void (*close)(void *state);

    /* Covers some of what remains of the course: a millisecond's worth or so, or as much as can be
     * done in one leap. After a failure the state is still that of the course's generation. */
    moore_status (*advance)(void *state);

    /* Writes the cells into the course's pattern, or else leaves that as it was. */
    moore_status (*store)(void *state);

    /* May be NULL, if storing the cells and counting those is as good. */
    moore_status (*count)(void *state, struct big *population);

    /* May be NULL, if the time has no floor that can be foreseen. */
    moore_status (*estimate)(const struct course *course, struct estimate *estimate);

    const struct engine *parts[2];
};

/* An engine at work. All zero is a closed one. */
struct runner {
    const struct engine *engine;
    struct course *course;
    void *state;
};

/* Starts from the course's pattern, and sets the course back to its generation. */
moore_status runner_open(struct runner *runner, const struct engine *engine, struct course *course);
void runner_close(struct runner *runner);

moore_status runner_advance(struct runner *runner);
moore_status runner_store(struct runner *runner);
moore_status runner_count(struct runner *runner, struct big *population);

#endif
