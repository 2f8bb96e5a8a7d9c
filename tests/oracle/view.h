/* A small Minesweeper position, solved by trying every layout. */
#ifndef MOORE_TESTS_ORACLE_VIEW_H
#define MOORE_TESTS_ORACLE_VIEW_H

#include <stdbool.h>
#include <stdint.h>

enum { VIEW_CELLS = 64, VIEW_HIDDEN_MAX = 14 };

struct view {
    int width, height, mines;
    char cells[VIEW_CELLS]; /* in reading order: a digit, 'H' or 'F' */
};

/* A layout has a bit for each mine. */
struct layouts {
    uint64_t at[1 << VIEW_HIDDEN_MAX];
    int count;
};

int view_hint(const struct view *view, uint64_t layout, int cell);

/* Lists the layouts that fit. Returns whether any would, were the total another. */
bool view_list(const struct view *view, struct layouts *layouts);

/* How many of the layouts perfect play wins, if it opens this hidden cell first. */
int view_wins(const struct view *view, const uint64_t *layouts, int count, int cell);

#endif
