/* Between the oracle's boards and the library's grids. */
#ifndef MOORE_TESTS_SUPPORT_BOARDS_H
#define MOORE_TESTS_SUPPORT_BOARDS_H

#include "oracle/board.h"
#include "pattern/grid.h"
#include "rule/surface.h"

/* Each cell is alive with a chance of `percent`. */
struct board random_board(uint64_t *seed, int width, int height, int percent);

/* B3/S23 for `kind` 0, a random B/S rule for 1, any table at all for 2, and an isotropic one for 3.
 */
enum { RULE_KINDS = 4 };
struct board_rule random_rule(uint64_t *seed, int kind);

struct grid grid_from_board(struct board board);
bool grid_equals_board(const struct grid *grid, struct board board);

struct surface surface_from_rule(const struct board_rule *rule, int width, int height);

#endif
