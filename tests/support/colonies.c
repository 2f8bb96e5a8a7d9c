#include "support/colonies.h"

#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>

void colony_draw(struct colony *colony, const char *rows, int way, int x, int y) {
    for (int u = 0, v = 0; *rows; rows++) {
        int across = way & 4 ? v : u, down = way & 4 ? u : v;
        if (*rows == 'X')
            colony_add(colony, x + (way & 1 ? -across : across), y + (way & 2 ? -down : down));
        v += *rows == '/';
        u = *rows == '/' ? 0 : u + 1;
    }
}

void colony_sow(struct colony *colony, uint64_t *seed, int x, int y, int side, int percent) {
    for (int i = 0; i < side * side; i++)
        if (random_between(seed, 1, 100) <= percent)
            colony_add(colony, x + i % side, y + i / side);
}

struct points points_from_colony(const struct colony *colony) {
    struct points points = {calloc(colony->count + 1, sizeof *points.at), colony->count};
    if (!points.at)
        abort();
    for (size_t i = 0; i < points.count; i++)
        points.at[i] = (struct point){colony->cells[i].x, colony->cells[i].y};
    qsort(points.at, points.count, sizeof *points.at, point_compare);
    return points;
}

struct cell_set cell_set_from_colony(struct stepper *stepper, const struct colony *colony) {
    struct cell_set set = {0};
    struct points points = points_from_colony(colony);
    assert_int_equal(cell_set_set(stepper, &set, points, (struct point){0, 0}), MOORE_OK);
    free(points.at);
    return set;
}

struct colony colony_from_cell_set(const struct cell_set *set) {
    struct colony colony = {0};
    struct cell_cursor cursor = {.set = set};
    for (struct point cell; cell_cursor_next(&cursor, &cell);)
        colony_add(&colony, cell.x, cell.y);
    return colony;
}
