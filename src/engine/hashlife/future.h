/* The heart of HashLife.
 *
 * Nothing travels faster than a cell a generation, so a square of level k settles what its middle,
 * of level k - 1, will be for 2^(k-2) generations. That middle is the square's future. It is made
 * of the futures of nine overlapping smaller squares, and then of four more built from those. Since
 * equal squares are one node, and a node remembers its future, nothing is ever worked out twice. */
#ifndef MOORE_ENGINE_HASHLIFE_FUTURE_H
#define MOORE_ENGINE_HASHLIFE_FUTURE_H

#include "engine/course.h"

/* Replaces a square with its middle, 2^`exponent` generations on. `exponent` is at most its level
 * less 2, and must be 0 where the course's parity is odd. If the course's patience runs out first,
 * the square stays as it is. */
moore_status find_future(struct course *course, struct square *square, unsigned exponent);

#endif
