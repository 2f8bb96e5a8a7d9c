#include "base/cycle.h"
#include "support/test.h"

/* A sequence whose states differ only in their last bytes, and that enters its cycle at `start`. */
static uint64_t period_found(uint64_t start, uint64_t period, uint64_t memory) {
    static uint64_t state[1500];
    struct job job;
    struct cycle_finder finder = {0};
    job_start(&job, &(moore_limits){.max_memory = memory}, NULL);
    uint64_t found = 0;
    for (uint64_t time = 0; time <= 3 * (start + period) && !found; time++) {
        state[LENGTH(state) - 1] = time < start ? time : start + (time - start) % period;
        const moore_span parts[] = {{state, 8}, {NULL, 0}, {state + 1, sizeof state - 8}};
        found = cycle_finder_see(&finder, time, parts, LENGTH(parts), &job);
    }
    cycle_finder_release(&finder, &job);
    assert_int_equal(job.budget.used, 0);
    return found;
}

TEST(every_period_is_found_within_three_times_its_end) {
    for (uint64_t start = 0; start < 20; start++)
        for (uint64_t period = 1; period < 40; period++)
            assert_int_equal(period_found(start, period, 0), period);
}

TEST(without_memory_nothing_is_claimed) {
    assert_int_equal(period_found(3, 5, 100), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_period_is_found_within_three_times_its_end),
        cmocka_unit_test(without_memory_nothing_is_claimed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
