/* The scheduler on a toy job, whose result is the sum of a hash of each unit done. */
#include "base/error.h"
#include "base/map.h"
#include "share/merge.h"
#include "support/random.h"
#include "support/test.h"

#include <inttypes.h>

enum { STAGES = 3, UNITS = 41, HELD = 4 };

static moore_error error;

static moore_status add_sum(void *sum, moore_span results, moore_error *failure) {
    uint64_t more = 0;
    if (!span_take_number(&results, "", &more))
        return checkpoint_fail_malformed(failure);
    *(uint64_t *)sum += more;
    return MOORE_OK;
}

static void write_sum(void *sum, struct buffer *results) {
    buffer_printf(results, "%" PRIu64 "\n", *(uint64_t *)sum);
}

static struct shared_job shared_job_of(void *sum) {
    return (struct shared_job){MOORE_JOB_SOUP, BYTES("toy\n"), sum, add_sum, write_sum};
}

static bool keep(void *saved, moore_span checkpoint) {
    buffer_release(saved);
    buffer_add(saved, checkpoint.bytes, checkpoint.size);
    return true;
}

/* Holds several units at once and finishes them in random order, as threads do, until `units_left`
 * is 0. */
static moore_status run_stage(struct scheduler *scheduler, uint64_t *seed, int *units_left) {
    uint64_t held[HELD];
    for (size_t i = 0; i < HELD; i++)
        TRY(scheduler_claim(scheduler, &held[i], &error));
    while (MIN(MIN(held[0], held[1]), MIN(held[2], held[3])) < UNITS) {
        uint64_t *unit = &held[random_bits(seed) % HELD],
                 hash = hash_pair(scheduler->state.stage, *unit + 1);
        if (*unit >= UNITS)
            continue;
        if ((*units_left)-- == 0)
            return MOORE_TIMED_OUT;
        struct buffer results = {0};
        write_sum(&hash, &results);
        assert_ok(scheduler_submit(scheduler, *unit, buffer_span(&results), &error), &error);
        buffer_release(&results);
        TRY(scheduler_claim(scheduler, unit, &error));
    }
    return scheduler_end_stage(scheduler);
}

static moore_status run_shard(uint64_t shard, uint64_t count, struct buffer *saved,
                              uint64_t *seed) {
    struct buffer old = *saved;
    *saved = (struct buffer){0};
    moore_sharing sharing = {sizeof sharing, buffer_span(&old), keep, saved, shard, count, NULL};
    struct job job;
    job_start(&job, NULL, &error);
    struct scheduler scheduler;
    uint64_t sum = 0;
    int units_left = random_between(seed, 0, 9);
    moore_status status = scheduler_open(&scheduler, shared_job_of(&sum), &sharing, &job);
    while (status == MOORE_OK && scheduler.state.stage < STAGES)
        status = run_stage(&scheduler, seed, &units_left);
    status = scheduler_close(&scheduler, status, NULL);
    buffer_release(&old);
    return status;
}

TEST(each_unit_counts_once_however_the_job_is_cut_and_stopped) {
    uint64_t seed = 31, expected = 0;
    for (uint64_t i = 0; i < STAGES * UNITS; i++)
        expected += hash_pair(i / UNITS, i % UNITS + 1);
    static const size_t shard_counts[] = {1, 2, 3, 7, 50};
    for (size_t i = 0; i < LENGTH(shard_counts); i++) {
        struct buffer saved[50] = {{0}};
        moore_checkpoint checkpoints[50];
        for (size_t shard = 0; shard < shard_counts[i]; shard++) {
            moore_status status = MOORE_TIMED_OUT;
            while (status == MOORE_TIMED_OUT)
                status = run_shard(shard + 1, shard_counts[i], &saved[shard], &seed);
            assert_ok(status, &error);
            checkpoints[shard] = (moore_checkpoint){"part", buffer_span(&saved[shard])};
        }
        uint64_t sum = 0;
        struct extent extent;
        moore_error unfinished;
        assert_ok(merge_results(checkpoints, shard_counts[i], shared_job_of(&sum), &extent,
                                &unfinished, &error),
                  &error);
        assert_int_equal(sum, expected);
        assert_int_equal(extent.stages, STAGES);
        for (size_t shard = 0; shard < shard_counts[i]; shard++)
            buffer_release(&saved[shard]);
    }
}

TEST(any_cut_or_changed_byte_is_noticed) {
    uint64_t seed = 32;
    struct buffer saved = {0};
    assert_int_equal(run_shard(1, 1, &saved, &seed), MOORE_TIMED_OUT);
    moore_job_kind kind = MOORE_JOB_SOLVE;
    assert_ok(moore_checkpoint_kind(buffer_span(&saved), &kind, &error), &error);
    assert_int_equal(kind, MOORE_JOB_SOUP);
    for (size_t i = 0; i < saved.size; i++) {
        assert_int_equal(moore_checkpoint_kind((moore_span){saved.bytes, i}, &kind, &error),
                         MOORE_BAD_INPUT);
        saved.bytes[i] ^= 1;
        assert_int_equal(moore_checkpoint_kind(buffer_span(&saved), &kind, &error),
                         MOORE_BAD_INPUT);
        saved.bytes[i] ^= 1;
    }
    buffer_release(&saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_unit_counts_once_however_the_job_is_cut_and_stopped),
        cmocka_unit_test(any_cut_or_changed_byte_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
