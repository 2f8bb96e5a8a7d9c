#include "engine/run_state.h"

#include "base/error.h"
#include "pattern/measure.h"

static void cover(struct run_state *run, const struct big *generations) {
    big_add(&run->generation, &run->generation, generations);
    big_subtract(&run->remaining, &run->remaining, generations);
}

void run_skip_cycles(struct run_state *run, uint64_t period) {
    struct big skipped;
    big_set_unsigned(&skipped, big_remainder(&run->remaining, period));
    big_subtract(&skipped, &run->remaining, &skipped);
    cover(run, &skipped);
}

void run_match_pattern(struct run_state *run) {
    struct big distance;
    big_subtract(&distance, &run->pattern->generation, &run->generation);
    cover(run, &distance);
}

int64_t run_batch_size(const struct run_state *run, int64_t most) {
    int64_t size = run_remaining(run, most), first = run_distance_to_aligned(run);
    int64_t aligned = size < first ? 0 : size - (size - first) % RUN_ALIGNMENT;
    return aligned ? aligned : size;
}

moore_status run_count_leaves(const struct run_state *run, double *leaves) {
    struct big count;
    TRY(pattern_leaf_count(run->pattern, &count, run->job));
    *leaves = big_to_double(&count);
    return MOORE_OK;
}

void run_start_store(const struct run_state *run, struct tree_builder *builder) {
    builder_init(builder, &run->pattern->tree, &run->job->budget, run->job->error);
}

moore_status run_finish_store(struct run_state *run, moore_status status,
                              struct tree_builder *builder, const struct big *x,
                              const struct big *y) {
    moore_pattern *pattern = run->pattern;
    if (status == MOORE_OK)
        status = builder_finish(builder, pattern, x, y);
    builder_release(builder);
    /* If this fails, the garbage only stays. */
    if (status == MOORE_OK && tree_wants_collecting(&pattern->tree))
        tree_collect(&pattern->tree, &pattern->root, 1, true, NULL);
    return status;
}
