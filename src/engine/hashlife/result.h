/* Gosper's HashLife.
 *
 * Nothing travels faster than a cell a generation, so a square of level k settles what its middle,
 * of level k - 1, will be for 2^(k-2) generations. That middle is the square's result. It is made
 * of the results of nine overlapping smaller squares, and then of four more built from those. Since
 * equal squares are one node, and a node remembers its result, nothing is ever worked out twice. */
#ifndef MOORE_ENGINE_HASHLIFE_RESULT_H
#define MOORE_ENGINE_HASHLIFE_RESULT_H

#include "engine/run_state.h"

/* Replaces a square with its middle, 2^`exponent` generations on. `exponent` is at most its level
 * less 2, and must be 0 where the run's parity is odd. If the run's spare time runs out first,
 * the square stays as it is. In a fine tree, the exponent is too high by as much as the levels. */
moore_status hashlife_result(struct run_state *run, struct square *square, unsigned exponent);

#endif
