#include "puzzle/search/prune/red_box.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <stdlib.h>

static void tabulate_rule(struct rows *rows, const struct rule *rule) {
    rows->min_cells = 3;
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        if (rule->next[block])
            rows->min_cells = MIN(rows->min_cells, __builtin_popcount(block));
    static const unsigned reversed[] = {0, 4, 2, 6, 1, 5, 3, 7};
    for (unsigned cells = 0; cells < LENGTH(rows->next); cells++)
        for (unsigned x = 0; x < SPAN - 2; x++) {
            unsigned block = 0;
            for (unsigned y = 0; y < 3; y++)
                block = block << 3 | reversed[cells >> (y * SPAN + x) & 7];
            rows->next[cells] |= (uint8_t)(rule->next[block] << x);
        }
}

moore_status rows_new(const moore_puzzle *puzzle, bool is_life, struct rows **made,
                      moore_error *error) {
    *made = NULL;
    struct bounds red = points_bounds(puzzle->red);
    if (red.right - red.left >= RED_SIDE_MAX || red.bottom - red.top >= RED_SIDE_MAX)
        return MOORE_OK;
    struct rows *rows = *made = calloc(1, sizeof *rows);
    if (!rows)
        return FAIL_MEMORY(error);
    rows->is_life = is_life;
    tabulate_rule(rows, &puzzle->rule);
    rows->width = red.right - red.left + 1 + 2 * BORDER;
    rows->count = (size_t)(red.bottom - red.top + 1) + 2 * BORDER;
    uint32_t seen = 0;
    for (size_t y = 0; y < rows->count; y++) {
        struct row *row = &rows->at[y];
        for (int x = 0; x < rows->width; x++) {
            struct point cell = {red.left - BORDER + x, red.top - BORDER + (int32_t)y};
            bool is_red = points_hold(puzzle->red, cell);
            row->alive |= (uint64_t)points_hold(puzzle->alive, cell) << x;
            row->red |= (uint64_t)is_red << x;
            row->cell_at[x] = seen;
            seen += is_red;
        }
        row->red_below = puzzle->red.count - seen;
    }
    return MOORE_OK;
}

void rows_select(struct rows *rows, size_t population, double unit_weight) {
    rows->population = population;
    rows->unit_weight = unit_weight;
    for (struct row *row = rows->at; row < rows->at + rows->count; row++)
        for (size_t used = 0; used <= population; used++)
            row->completions[used] = ways_to_choose(row->red_below, population - used);
}
