#include "pattern/fit.h"

#include "base/error.h"
#include "pattern/measure.h"
#include "rule/suffix.h"

#include <inttypes.h>

static moore_status check_span(const moore_pattern *pattern, char axis, const struct big *start,
                               const struct big *length, moore_status blame, moore_error *error) {
    const struct surface *surface = &pattern->rule.surface;
    int64_t size = axis == 'x' ? surface->width : surface->height;
    int64_t low = -(size / 2), high = low + size - 1, first = 0, last = 0;
    struct big end;
    big_add(&end, start, length);
    big_add_small(&end, -1, 0);
    if (size == 0 ||
        (big_to_int64(start, &first) && big_to_int64(&end, &last) && first >= low && last <= high))
        return MOORE_OK;
    return FAIL(error, blame,
                "the pattern does not fit the grid %s: its cells span %c = %.15g to %.15g, and the "
                "grid %" PRId64 " to %" PRId64,
                suffix_name(surface).text, axis, big_to_double(start), big_to_double(&end), low,
                high);
}

moore_status pattern_check_fit(const moore_pattern *pattern, moore_status blame, struct job *job) {
    if (pattern->root.id == 0 || surface_is_infinite_plane(&pattern->rule.surface))
        return MOORE_OK;
    struct big_box box;
    TRY(pattern_box(pattern, &box, job));
    TRY(check_span(pattern, 'x', &box.x, &box.width, blame, job->error));
    return check_span(pattern, 'y', &box.y, &box.height, blame, job->error);
}
