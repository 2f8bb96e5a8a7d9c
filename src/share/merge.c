#include "share/merge.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <inttypes.h>
#include <stdlib.h>

struct shard {
    struct checkpoint checkpoint; /* without `done` */
    struct extent extent;
    const char *name;
};

static int compare_shards(const void *a, const void *b) {
    uint64_t first = ((const struct shard *)a)->checkpoint.shard;
    uint64_t second = ((const struct shard *)b)->checkpoint.shard;
    return (first > second) - (first < second);
}

static moore_status read_shards(const moore_checkpoint *checkpoints, size_t count,
                                struct shard *shards, moore_error *error) {
    for (size_t i = 0; i < count; i++) {
        struct checkpoint *read = &shards[i].checkpoint, *first = &shards[0].checkpoint;
        const char *name = shards[i].name = checkpoints[i].name;
        moore_error cause;
        moore_status status = checkpoint_read(checkpoints[i].text, read, &cause);
        shards[i].extent = checkpoint_extent(read);
        ranges_release(&read->done);
        if (status != MOORE_OK)
            return FAIL(error, status, "%.100s: %s", name, cause.message);
        if (read->kind != first->kind || !span_equals(read->description, first->description))
            return FAIL(error, MOORE_BAD_INPUT, "%.100s is from another job than %.100s", name,
                        shards[0].name);
        if (read->shard_count != first->shard_count)
            return FAIL(error, MOORE_BAD_INPUT,
                        "%.100s is one of %" PRIu64 " shards, but %.100s is one of %" PRIu64, name,
                        read->shard_count, shards[0].name, first->shard_count);
    }
    qsort(shards, count, sizeof *shards, compare_shards);
    for (size_t i = 1; i < count; i++)
        if (compare_shards(&shards[i - 1], &shards[i]) == 0)
            return FAIL(error, MOORE_BAD_INPUT,
                        "shard %" PRIu64 "/%" PRIu64 " is repeated: in %.100s and in %.100s",
                        shards[i].checkpoint.shard, shards[i].checkpoint.shard_count,
                        shards[i - 1].name, shards[i].name);
    return MOORE_OK;
}

/* The shards in order, from malloc; they need freeing even if this fails. */
static moore_status list_shards(const moore_checkpoint *checkpoints, size_t count,
                                struct shard **shards, moore_error *error) {
    if (count == 0)
        return FAIL(error, MOORE_BAD_ARGUMENT, "there is no checkpoint to merge");
    *shards = calloc(count, sizeof **shards);
    return *shards ? read_shards(checkpoints, count, *shards, error) : FAIL_MEMORY(error);
}

moore_status merge_find_job(const moore_checkpoint *checkpoints, size_t count, moore_job_kind kind,
                            moore_span *description, moore_error *error) {
    struct shard *shards = NULL;
    moore_status status = list_shards(checkpoints, count, &shards, error);
    if (status == MOORE_OK && shards->checkpoint.kind != kind)
        status = FAIL(error, MOORE_BAD_ARGUMENT, "the checkpoints are from another kind of job");
    if (status == MOORE_OK)
        *description = shards->checkpoint.description;
    free(shards);
    return status;
}

static struct extent least_extent(const struct shard *shards, size_t count) {
    struct extent least =
        count < shards->checkpoint.shard_count ? (struct extent){0, 0} : shards->extent;
    for (const struct shard *shard = shards; shard < shards + count; shard++)
        if (shard->extent.stages < least.stages ||
            (shard->extent.stages == least.stages && shard->extent.units < least.units))
            least = shard->extent;
    return least;
}

/* Says "shard 2/4 is missing", or of those that are at `stages`, "shards 2/4, 3/4 are unfinished".
 */
static void name_unfinished(const struct shard *shards, size_t count, uint64_t stages,
                            moore_error *unfinished) {
    enum { MOST_NAMED = 12 };
    uint64_t all = shards->checkpoint.shard_count, total = all - count;
    for (size_t i = 0; i < count && count == all; i++)
        total += shards[i].checkpoint.stage == stages;

    struct buffer names = {0};
    for (uint64_t shard = 1, i = 0, named = 0; named < MIN(total, (uint64_t)MOST_NAMED); shard++) {
        bool is_here = i < count && shards[i].checkpoint.shard == shard;
        if (count < all ? !is_here : shards[i].checkpoint.stage == stages)
            buffer_printf(&names, "%s%" PRIu64 "/%" PRIu64, named++ ? ", " : "", shard, all);
        i += is_here;
    }
    if (total > MOST_NAMED)
        buffer_printf(&names, " and %" PRIu64 " more", total - MOST_NAMED);
    (void)FAIL(unfinished, MOORE_INCOMPLETE, "shard%s %s %s %s", plural(total),
               names.bytes ? names.bytes : "", total == 1 ? "is" : "are",
               count < all ? "missing" : "unfinished");
    buffer_release(&names);
}

moore_status merge_results(const moore_checkpoint *checkpoints, size_t count,
                           struct shared_job shared, struct extent *extent, moore_error *unfinished,
                           moore_error *error) {
    struct shard *shards = NULL;
    moore_status status = list_shards(checkpoints, count, &shards, error);
    for (size_t i = 0; i < count && status == MOORE_OK; i++)
        status = shared.add(shared.totals, shards[i].checkpoint.results, error);
    if (status == MOORE_OK) {
        *extent = least_extent(shards, count);
        name_unfinished(shards, count, extent->stages, unfinished);
    }
    free(shards);
    return status;
}
