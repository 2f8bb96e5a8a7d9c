/* What the tests of pictures share. */
#ifndef MOORE_TESTS_SUPPORT_PICTURES_H
#define MOORE_TESTS_SUPPORT_PICTURES_H

#include "moore/pattern.h"
#include "oracle/board.h"

/* The board's top-left cell goes to 0,0. */
moore_pattern *pattern_from_board(struct board board, const char *rule);

#endif
