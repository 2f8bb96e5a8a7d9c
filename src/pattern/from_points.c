#include "pattern/from_points.h"

#include "base/array.h"
#include "base/error.h"
#include "pattern/cells.h"

moore_status pattern_from_points(const struct rule *rule, const struct points *lists, size_t count,
                                 struct point origin, moore_pattern **pattern, moore_error *error) {
    struct job job;
    TRY(job_start(&job, NULL, error));
    TRY(pattern_new(rule, pattern, error));
    ARRAY(moore_point) points = {0};
    moore_status status = MOORE_OK;
    for (const struct points *list = lists; list < lists + count; list++)
        for (size_t i = 0; i < list->count && status == MOORE_OK; i++)
            status = ARRAY_APPEND(&job, points,
                                  (moore_point){(int64_t)list->at[i].x - origin.x,
                                                (int64_t)list->at[i].y - origin.y});
    if (status == MOORE_OK)
        status = pattern_set_points(*pattern, points.at, NULL, points.count, &job);
    ARRAY_RELEASE(&job, points);
    if (status != MOORE_OK) {
        pattern_free(*pattern);
        *pattern = NULL;
    }
    return status;
}
