/* The tree in which HashLife works under a rule that is a function of many states.
 *
 * No circuit steps such a rule, so a block of 32x32 cells is far too much to compute afresh. In
 * this tree a leaf is therefore a square of 4x4 cells, a byte for each, in the room of a two-state
 * leaf. All else works as in any tree, except that each level's number is too high by FINE_LEVELS.
 */
#ifndef MOORE_ENGINE_HASHLIFE_FINE_H
#define MOORE_ENGINE_HASHLIFE_FINE_H

#include "engine/run_state.h"

enum { FINE_LEVELS = 2 };

/* Copy a square of the run's pattern to its fine tree, and back. */
moore_status fine_from_pattern(const struct run_state *run, struct square square,
                               struct square *fine);
moore_status fine_to_pattern(const struct run_state *run, struct square fine,
                             struct square *square);

/* The leaf in the middle of four, up to 2 generations on. */
uint32_t fine_middle(const struct run_state *run, const uint32_t leaves[4], unsigned generations);

#endif
