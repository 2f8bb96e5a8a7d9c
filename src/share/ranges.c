#include "share/ranges.h"

#include "base/error.h"

#include <stdlib.h>

void ranges_release(struct ranges *ranges) {
    free(ranges->at);
    *ranges = (struct ranges){0};
}

moore_status ranges_add(struct ranges *ranges, struct range range, moore_error *error) {
    struct range *at = realloc(ranges->at, (ranges->count + 1) * sizeof *at);
    if (!at)
        return FAIL_MEMORY(error);
    ranges->at = at;
    size_t place = ranges->count;
    for (; place > 0 && at[place - 1].first > range.first; place--)
        at[place] = at[place - 1];
    at[place] = range;

    size_t last = place ? place - 1 : 0;
    for (size_t i = last + 1; i <= ranges->count; i++) {
        if (at[i].first == at[last].end)
            at[last].end = at[i].end;
        else
            at[++last] = at[i];
    }
    ranges->count = last + 1;
    return MOORE_OK;
}

uint64_t ranges_next_gap(const struct ranges *ranges, uint64_t from) {
    for (size_t i = 0; i < ranges->count && ranges->at[i].first <= from; i++)
        if (from < ranges->at[i].end)
            return ranges->at[i].end;
    return from;
}
