/* Repairing a field until logic clears it: a local search, like the perturbation in Tatham's Mines.
 *
 * A pass plays the field from the first click. Where logic is stuck, a mine is added or taken away
 * beside one of the hints that it is stuck at, and the total is restored in the part that no hint
 * has touched yet. A change may spoil an earlier step, so only a pass that changes nothing counts:
 * it is a plain game, won without a guess. Each pass needs fewer changes than the one before it, as
 * a rule, so even a huge field takes only a few. */
#ifndef MOORE_MINES_DEAL_REPAIR_H
#define MOORE_MINES_DEAL_REPAIR_H

#include "mines/deal/uniform.h"

/* Moves mines about on a dealt grid, outside the safe area. It soon gives up on a field that does
 * not improve, and then `is_clear` is false. */
moore_status repair(const moore_deal_options *deal, const struct safe_area *safe_area,
                    struct random *random, struct grid *grid, struct job *job, bool *is_clear);

#endif
