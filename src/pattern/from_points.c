#include "pattern/from_points.h"

#include "base/error.h"

static moore_status paint(struct tree_builder *builder, const struct points *lists, size_t count,
                          struct point origin) {
    for (const struct points *list = lists; list < lists + count; list++)
        for (size_t i = 0; i < list->count; i++)
            TRY(builder_paint(builder, (int64_t)list->at[i].x - origin.x,
                              (int64_t)list->at[i].y - origin.y, 1, 1));
    return MOORE_OK;
}

moore_status pattern_from_points(const struct rule *rule, const struct points *lists, size_t count,
                                 struct point origin, moore_pattern **pattern, moore_error *error) {
    TRY(pattern_new(rule, pattern, error));
    struct budget budget = {.limit = memory_default_limit()};
    struct tree_builder builder;
    builder_init(&builder, 1, &budget, error);
    moore_status status = paint(&builder, lists, count, origin);
    if (status == MOORE_OK)
        status = pattern_set_cells(*pattern, &builder, NULL, NULL);
    builder_release(&builder);
    if (status != MOORE_OK) {
        pattern_free(*pattern);
        *pattern = NULL;
    }
    return status;
}
