#include "analysis/draw.h"

#include "base/error.h"

static moore_status paint(struct mosaic *mosaic, const struct points *lists, size_t count,
                          struct point origin) {
    for (const struct points *list = lists; list < lists + count; list++)
        for (size_t i = 0; i < list->count; i++)
            TRY(mosaic_paint(mosaic, (int64_t)list->at[i].x - origin.x,
                             (int64_t)list->at[i].y - origin.y, 1, 1));
    return MOORE_OK;
}

moore_status pattern_from_points(const struct rule *rule, const struct points *lists, size_t count,
                                 struct point origin, moore_pattern **pattern, moore_error *error) {
    TRY(pattern_new(rule, pattern, error));
    struct budget budget = {.limit = memory_default_limit()};
    struct mosaic mosaic;
    mosaic_init(&mosaic, 1, &budget, error);
    moore_status status = paint(&mosaic, lists, count, origin);
    if (status == MOORE_OK)
        status = pattern_set_cells(*pattern, &mosaic, NULL, NULL);
    mosaic_release(&mosaic);
    if (status != MOORE_OK) {
        pattern_free(*pattern);
        *pattern = NULL;
    }
    return status;
}
