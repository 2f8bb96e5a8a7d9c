#include "support/cell_sets.h"

#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>

void sparse_draw(struct sparse *sparse, const char *rows, int way, int x, int y) {
    for (int u = 0, v = 0; *rows; rows++) {
        int across = way & 4 ? v : u, down = way & 4 ? u : v;
        if (*rows == 'X')
            sparse_add(sparse, x + (way & 1 ? -across : across), y + (way & 2 ? -down : down));
        v += *rows == '/';
        u = *rows == '/' ? 0 : u + 1;
    }
}

void sparse_add_random(struct sparse *sparse, uint64_t *seed, int x, int y, int side, int percent) {
    for (int i = 0; i < side * side; i++)
        if (random_between(seed, 1, 100) <= percent)
            sparse_add(sparse, x + i % side, y + i / side);
}

struct points points_from_sparse(const struct sparse *sparse) {
    struct points points = {calloc(sparse->count + 1, sizeof *points.at), sparse->count};
    if (!points.at)
        abort();
    for (size_t i = 0; i < points.count; i++)
        points.at[i] = (struct point){sparse->cells[i].x, sparse->cells[i].y};
    qsort(points.at, points.count, sizeof *points.at, point_compare);
    return points;
}

struct cell_set cell_set_from_sparse(struct stepper *stepper, const struct sparse *sparse) {
    struct cell_set set = {0};
    struct points points = points_from_sparse(sparse);
    assert_int_equal(cell_set_from_points(stepper, &set, points, (struct point){0, 0}), MOORE_OK);
    free(points.at);
    return set;
}

struct sparse sparse_from_cell_set(const struct cell_set *set) {
    struct sparse sparse = {0};
    struct cell_cursor cursor = {.set = set};
    for (struct point cell; cell_cursor_next(&cursor, &cell);)
        sparse_add(&sparse, cell.x, cell.y);
    return sparse;
}
