/* A pattern that is being run.
 *
 * A universe keeps its engine, its compiled rule and its caches from call to call, so many short
 * steps cost about what one long one does, and looking at it in between is cheap. It has no threads
 * between calls. Even the calls that only look may change its caches, so one thread at a time may
 * use it.
 *
 * A bounded grid has Golly's coordinates: B3/S23:T1024,1024 runs from -512 to 511. Under a B0 rule,
 * the cells are those that differ from the background. */
#ifndef MOORE_UNIVERSE_H
#define MOORE_UNIVERSE_H

#include "moore/edit.h"
#include "moore/run.h"

typedef struct moore_universe moore_universe;

/* Starts from a copy of `start`. Of the options, which may be NULL, `engine` chooses the engine,
 * and `every` has each step take samples. */
MOORE_API moore_status moore_universe_new(const moore_pattern *start,
                                          const moore_run_options *options,
                                          moore_universe **universe, moore_error *error);

MOORE_API void moore_universe_free(moore_universe *universe);

/* Stepping. The `limits` hold for this call, and their memory covers all that the universe keeps.
 *
 * If one of them stops the call, the message says how far it got. The universe is then exact for
 * the generation that it gives as its own, which is that one unless memory was too short to keep
 * it, and it can be stepped again. */

MOORE_API moore_status moore_universe_step(moore_universe *universe, uint64_t generations,
                                           const moore_limits *limits, moore_error *error);

/* The same, for a count of any size, such as "1e30" or "2^100". */
MOORE_API moore_status moore_universe_advance(moore_universe *universe, const char *generations,
                                              const moore_limits *limits, moore_error *error);

/* Looking. A number that does not fit its type fails the call with MOORE_BAD_ARGUMENT;
 * moore_pattern_summarize gives it as text. */

MOORE_API moore_status moore_universe_generation(const moore_universe *universe,
                                                 uint64_t *generation, moore_error *error);

MOORE_API moore_status moore_universe_population(moore_universe *universe, uint64_t *population,
                                                 moore_error *error);

/* These two are as for patterns; see moore/pattern.h. */
MOORE_API moore_status moore_universe_bounding_box(moore_universe *universe, moore_window *box,
                                                   moore_error *error);
MOORE_API bool moore_universe_grid(const moore_universe *universe, moore_window *grid);

/* The engine that took the last step. Before the first, it is the one that was asked for. */
MOORE_API moore_engine moore_universe_engine(const moore_universe *universe);

/* Lends the present state as a pattern, to be summarized, drawn or copied. The universe owns it,
 * and it is good until the next step or edit. */
MOORE_API moore_status moore_universe_pattern(moore_universe *universe, const moore_limits *limits,
                                              const moore_pattern **present, moore_error *error);

/* Cells, as for patterns; see moore/edit.h. An edit keeps the generation and HashLife's results. If
 * it fails, nothing changes. */

MOORE_API moore_status moore_universe_get_cell(moore_universe *universe, int64_t x, int64_t y,
                                               unsigned *state, moore_error *error);
MOORE_API moore_status moore_universe_set_cell(moore_universe *universe, int64_t x, int64_t y,
                                               unsigned state, moore_error *error);

/* One byte for each cell, row after row, `stride` bytes apart. */
MOORE_API moore_status moore_universe_get_cells(moore_universe *universe, moore_window window,
                                                uint8_t *states, size_t stride, moore_error *error);
MOORE_API moore_status moore_universe_set_cells(moore_universe *universe, moore_window window,
                                                const uint8_t *states, size_t stride,
                                                moore_error *error);

MOORE_API moore_status moore_universe_get_points(moore_universe *universe, moore_point *points,
                                                 uint8_t *states, size_t capacity, size_t *count,
                                                 moore_error *error);
MOORE_API moore_status moore_universe_set_points(moore_universe *universe,
                                                 const moore_point *points, const uint8_t *states,
                                                 size_t count, moore_error *error);

#endif
