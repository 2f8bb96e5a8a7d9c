#include "pattern/fit.h"

#include "base/error.h"
#include "pattern/measure.h"
#include "rule/suffix.h"

#include <inttypes.h>

static moore_status check_span(const struct surface *surface, char axis, const struct big *start,
                               const struct big *length, moore_status failure, moore_error *error) {
    int64_t size = axis == 'x' ? surface->width : surface->height;
    int64_t low = -(size / 2), high = low + size - 1, first = 0, last = 0;
    struct big end;
    big_add(&end, start, length);
    big_add_small(&end, -1, 0);
    if (size == 0 ||
        (big_to_int64(start, &first) && big_to_int64(&end, &last) && first >= low && last <= high))
        return MOORE_OK;
    return FAIL(error, failure,
                "the pattern does not fit the grid %s: its cells span %c = %.15g to %.15g, and the "
                "grid %" PRId64 " to %" PRId64,
                suffix_name(surface).text, axis, big_to_double(start), big_to_double(&end), low,
                high);
}

moore_status box_check_fit(const struct big_box *box, const struct surface *surface,
                           moore_status failure, moore_error *error) {
    TRY(check_span(surface, 'x', &box->x, &box->width, failure, error));
    return check_span(surface, 'y', &box->y, &box->height, failure, error);
}

moore_status pattern_check_fit(const moore_pattern *pattern, moore_status failure,
                               struct job *job) {
    if (pattern->root.id == 0 || surface_is_infinite_plane(&pattern->rule.surface))
        return MOORE_OK;
    struct big_box box;
    TRY(pattern_box(pattern, &box, job));
    return box_check_fit(&box, &pattern->rule.surface, failure, job->error);
}
