/* Trying every layout of a small field, for a player who misses nothing.
 *
 * Such a player keeps the set of layouts that fit what it has seen, and may open any cell
 * that is safe in all of them. The hint splits the set. Opening a safe cell never does harm, so it
 * does not matter which comes first, and the layouts that need no guess are those that end up
 * alone. */
#ifndef MOORE_MINES_DEAL_ENUMERATE_H
#define MOORE_MINES_DEAL_ENUMERATE_H

#include "mines/deal/uniform.h"

/* Whether the field is small enough. */
bool can_enumerate(const moore_deal_options *deal);

/* Sets the grid to one of the layouts that need no guess, each equally likely, if any `exists`. */
moore_status deal_by_enumeration(const moore_deal_options *deal, struct random *random,
                                 struct grid *grid, struct job *job, bool *exists);

#endif
