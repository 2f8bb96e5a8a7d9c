#include "base/arithmetic.h"
#include "describe/put.h"

const char *moore_verdict_name(moore_verdict verdict) {
    static const char *const names[] = {[MOORE_VERDICT_VALID] = "valid",
                                        [MOORE_VERDICT_INVALID] = "invalid",
                                        [MOORE_VERDICT_UNDECIDED] = "undecided"};
    return verdict < LENGTH(names) ? names[verdict] : NULL;
}

static void put_cells(moore_value_sink sink, const char *key, const moore_ruling *ruling,
                      moore_mark mark) {
    put_array(sink, key);
    for (size_t i = 0; i < ruling->point_count; i++)
        if (ruling->marks[i] == mark)
            put_point(sink, NULL, ruling->points[i]);
    put_end(sink);
}

static void put_distance(moore_value_sink sink, const moore_ruling *ruling) {
    bool was_run = ruling->nearest_generation > 0;
    put_count_if(sink, "distance", was_run, ruling->distance);
    put_count_if(sink, "nearest_generation", was_run, ruling->nearest_generation);
    put_count(sink, "generations_measured", ruling->measured);
    put_cells(sink, "extra", ruling, MOORE_MARK_EXTRA);
    put_cells(sink, "missing", ruling, MOORE_MARK_MISSING);
}

void moore_ruling_describe(const moore_ruling *ruling, moore_value_sink sink) {
    bool is_valid = ruling->verdict == MOORE_VERDICT_VALID;
    put_string(sink, "status", moore_verdict_name(ruling->verdict));
    put_count(sink, "population", ruling->population);
    put_count_if(sink, "generation", is_valid, ruling->generation);
    if (!is_valid)
        put_count(sink, "generations_checked", ruling->generation);
    put_string(sink, "reason", ruling->reason);
    put_bool(sink, "scene", ruling->is_scene);
    put_rows(sink, "answer", ruling->answer);
    put_distance(sink, ruling);
}
