#include "report/difference.h"

#include <inttypes.h>
#include <string.h>

enum { WIDEST_DRAWING = 160, TALLEST_DRAWING = 100 };

static moore_window bounding_box(const moore_ruling *ruling) {
    const moore_point *points = ruling->points, *last = &points[ruling->point_count - 1];
    int64_t left = last->x, right = last->x;
    for (const moore_point *point = points; point < last; point++) {
        left = MIN(left, point->x);
        right = MAX(right, point->x);
    }
    return (moore_window){left, points->y, (size_t)(right - left + 1),
                          (size_t)(last->y - points->y + 1)};
}

static void draw(struct output *output, const moore_ruling *ruling, moore_window box) {
    static const char symbols[] = {
        [MOORE_MARK_RIGHT] = 'X', [MOORE_MARK_EXTRA] = '+', [MOORE_MARK_MISSING] = '-'};
    size_t next = 0;
    for (int64_t y = box.y; next < ruling->point_count; y++) {
        char row[WIDEST_DRAWING];
        memset(row, '.', sizeof row);
        for (; next < ruling->point_count && ruling->points[next].y == y; next++)
            row[ruling->points[next].x - box.x] = symbols[ruling->marks[next]];
        output_printf(output, "%.*s\n", (int)box.width, row);
    }
}

void difference_print_words(struct output *output, const moore_ruling *ruling) {
    if (ruling->distance == 0)
        return;
    output_printf(output,
                  "Up to generation %" PRIu64 " it comes nearest at generation %" PRIu64
                  ", where it is %" PRIu64 " cell%s off.\n",
                  ruling->measured, ruling->nearest_generation, ruling->distance,
                  plural(ruling->distance));
    moore_window box = bounding_box(ruling);
    if (box.width > WIDEST_DRAWING || box.height > TALLEST_DRAWING) {
        output_printf(output, "The cells lie too far apart to draw; --json lists them.\n");
        return;
    }
    output_printf(output,
                  "The plane then, from %" PRId64 ",%" PRId64
                  " (X is right, + is extra, - is missing):\n",
                  box.x, box.y);
    draw(output, ruling, box);
}
