#include "puzzle/difference.h"

#include "base/error.h"

#include <stdlib.h>

/* A cursor that is asked about cells in reading order. */
struct lookup {
    struct cell_cursor cursor;
    struct point cell;
    bool has_cell;
};

static struct lookup lookup_in(const struct cell_set *set) {
    struct lookup lookup = {.cursor.set = set};
    lookup.has_cell = cell_cursor_next(&lookup.cursor, &lookup.cell);
    return lookup;
}

/* Whether the set has the cell. It passes that one, and all before it. */
static bool lookup_take(struct lookup *lookup, struct point cell) {
    int order = -1;
    while (order < 0 && lookup->has_cell && (order = point_compare(&lookup->cell, &cell)) <= 0)
        lookup->has_cell = cell_cursor_next(&lookup->cursor, &lookup->cell);
    return order == 0;
}

moore_status difference_list(const struct judge *judge, struct difference *difference,
                             moore_error *error) {
    if (!judge->judgement.nearest_generation)
        return MOORE_OK;
    size_t most =
        (size_t)(cell_set_population(&judge->nearest) + cell_set_population(&judge->required));
    difference->points = calloc(most + 1, sizeof *difference->points);
    difference->marks = calloc(most + 1, sizeof *difference->marks);
    if (!difference->points || !difference->marks)
        return FAIL_MEMORY(error);

    struct bounds red = points_bounds(judge->puzzle->red);
    struct lookup alive = lookup_in(&judge->nearest), required = lookup_in(&judge->required),
                  allowed = lookup_in(&judge->allowed);
    while (alive.has_cell || required.has_cell) {
        bool is_alive = !required.has_cell ||
                        (alive.has_cell && point_compare(&alive.cell, &required.cell) <= 0);
        struct point cell = is_alive ? alive.cell : required.cell;
        lookup_take(&alive, cell);
        lookup_take(&required, cell);
        difference->points[difference->count] = (moore_point){cell.x - red.left, cell.y - red.top};
        difference->marks[difference->count++] = !is_alive                     ? MOORE_MARK_MISSING
                                                 : lookup_take(&allowed, cell) ? MOORE_MARK_RIGHT
                                                                               : MOORE_MARK_EXTRA;
    }
    return MOORE_OK;
}

void difference_release(struct difference *difference) {
    free(difference->points);
    free(difference->marks);
}
