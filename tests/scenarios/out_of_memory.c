/* Fails the allocations of each scenario in turn, the first few from each call stack: once alone,
 * and once with all that follow. The library must say that memory ran out, or else give the right
 * result, and leak nothing. */
#include "scenarios/failing_alloc.h"
#include "scenarios/scenario.h"

#include <inttypes.h>
#include <string.h>

/* A soup makes the same few calls thousands of times. */
enum { MOST_FROM_ONE_STACK = 2 };

static struct test test;

/* What went wrong, or NULL. `*digest` is set by a run in which no allocation fails. */
static const char *fault_of(const struct scenario *scenario, int variant, uint64_t first,
                            uint64_t last, uint64_t *digest, bool *had_failure) {
    int64_t outstanding = failing_alloc_outstanding();
    test_start(&test, 2);
    failing_alloc_start(first, last);
    moore_status status = scenario->run(&test, variant);
    *had_failure = failing_alloc_end();
    test_end(&test);
    if (first == UINT64_MAX)
        *digest = test.digest;
    if (failing_alloc_outstanding() != outstanding)
        return "memory leaked";
    if (test.broke_contract)
        return "a promise of the API was broken";
    if (status == MOORE_OK)
        return test.digest == *digest ? NULL : "the result changed";
    bool is_truthful = *had_failure && status == MOORE_OUT_OF_MEMORY &&
                       test.error.status == status && strstr(test.error.message, "memory");
    return is_truthful ? NULL : "the error is not the true one";
}

static bool passes(const struct scenario *scenario, int variant) {
    uint64_t digest = 0, number = 0;
    bool had_failure = false;
    const char *fault = fault_of(scenario, variant, UINT64_MAX, 0, &digest, &had_failure);
    for (had_failure = true; had_failure && !fault;) {
        do
            number++;
        while (failing_alloc_repeats(number) >= MOST_FROM_ONE_STACK);
        fault = fault_of(scenario, variant, number, number, &digest, &had_failure);
        if (!fault)
            fault = fault_of(scenario, variant, number, UINT64_MAX, &digest, &had_failure);
    }
    if (!fault && number == 1)
        fault = "no allocation was seen";
    printf("%s %d, up to allocation %" PRIu64 ": %s", scenario->name, variant, number,
           fault ? fault : "passed");
    printf(fault ? " (%s)\n" : "\n", test.error.message);
    fflush(stdout);
    return !fault;
}

/* An argument picks one scenario. */
int main(int count, char **arguments) {
    bool have_passed = true;
    for (const struct scenario *const *list = scenario_lists; *list; list++)
        for (const struct scenario *scenario = *list; scenario->name; scenario++)
            for (int variant = 0; variant < scenario->variants; variant++)
                if (count < 2 || strcmp(arguments[1], scenario->name) == 0)
                    have_passed &= passes(scenario, variant);
    return !have_passed;
}
