#include "puzzle/search/arrivals.h"

#include "base/error.h"

#include <math.h>

moore_status arrivals_add(struct map *arrivals, uint64_t hash, struct arrival arrival,
                          moore_error *error) {
    struct arrival *known = map_obtain(arrivals, arrival_key(hash), error);
    if (!known)
        return MOORE_OUT_OF_MEMORY;
    *known = known->starts || arrival.starts > 1 ? (struct arrival){.starts = 2} : arrival;
    return MOORE_OK;
}

double arrivals_expected_answers(const struct map *arrivals, uint64_t samples) {
    size_t once = 0;
    for (size_t i = 0; i < arrivals->count; i++)
        once += ((const struct arrival *)map_value_at(arrivals, i))->starts == 1;
    return (double)once / (double)samples;
}

static moore_status count_by_shift(const struct map *arrivals, struct map *counts,
                                   moore_error *error) {
    for (size_t i = 0; i < arrivals->count; i++) {
        const struct arrival *arrival = map_value_at(arrivals, i);
        struct bounds shifts = arrival->shifts;
        for (int32_t dy = shifts.top; dy <= shifts.bottom && arrival->starts == 1; dy++)
            for (int32_t dx = shifts.left; dx <= shifts.right; dx++) {
                uint64_t *count = map_obtain(counts, (struct map_key){dx, dy}, error);
                if (!count)
                    return MOORE_OUT_OF_MEMORY;
                ++*count;
            }
    }
    return MOORE_OK;
}

moore_status arrivals_expected_destinations(const struct map *arrivals, uint64_t samples,
                                            const struct map *solved, double *expected,
                                            moore_error *error) {
    /* A sum of whole numbers does not depend on the order in which the threads met things. */
    const double unit = 0x1p-40;
    struct budget unlimited = {.limit = UINT64_MAX};
    struct map counts;
    map_init(&counts, sizeof(uint64_t), &unlimited);
    moore_status status = count_by_shift(arrivals, &counts, error);
    uint64_t sum = 0;
    for (size_t i = 0; i < counts.count; i++) {
        double mean = (double)*(const uint64_t *)map_value_at(&counts, i) / (double)samples;
        if (!map_find(solved, *map_key_at(&counts, i)))
            sum += (uint64_t)(-expm1(-mean) / unit);
    }
    *expected = (double)sum * unit;
    map_release(&counts);
    return status;
}
