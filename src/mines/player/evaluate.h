/* Static evaluation: rough measures of how good a position is, from its odds. */
#ifndef MOORE_MINES_PLAYER_EVALUATE_H
#define MOORE_MINES_PLAYER_EVALUATE_H

#include "mines/odds/counter.h"

/* From 0 to 1: how safe the next few moves look. Those are among the undecided cells, and the safe
 * ones after the first `kept` of the trail. */
double evaluate_position(const struct counter *counter, size_t kept);

/* How much is still unknown: the sum of the cells' variances. */
double total_variance(const struct counter *counter);

#endif
