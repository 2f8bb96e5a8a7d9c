/* Runs every scenario from several threads at once, each with threads of its own, and expects the
 * results of a lone thread. `make test-threads` runs it under ThreadSanitizer. */
#include "scenarios/cluster.h"
#include "scenarios/scenario.h"

#include <pthread.h>

enum { CALLERS = 2, THREADS_EACH = 3 };

struct caller {
    const struct scenario *scenario;
    int variant;
    unsigned threads;
    struct test test;
    moore_status status;
};

static void *call(void *context) {
    struct caller *caller = context;
    test_start(&caller->test, caller->threads);
    caller->test.is_large = true;
    caller->status = caller->scenario->run(&caller->test, caller->variant);
    test_end(&caller->test);
    return NULL;
}

static bool agrees(const struct scenario *scenario, int variant) {
    static struct caller lone, callers[CALLERS];
    pthread_t threads[CALLERS];
    for (size_t i = 0; i < CALLERS; i++) {
        callers[i] = (struct caller){scenario, variant, .threads = THREADS_EACH};
        if (pthread_create(&threads[i], NULL, call, &callers[i]) != 0)
            return false;
    }
    lone = (struct caller){scenario, variant, .threads = 1};
    call(&lone);
    bool have_agreed = lone.status == MOORE_OK;
    for (size_t i = 0; i < CALLERS; i++) {
        pthread_join(threads[i], NULL);
        have_agreed &= callers[i].status == MOORE_OK && !callers[i].test.broke_contract &&
                       callers[i].test.digest == lone.test.digest;
    }
    if (!have_agreed)
        printf("%s %d failed, or its results differ. %s\n", scenario->name, variant,
               callers->test.error.message);
    return have_agreed;
}

int main(void) {
    bool have_passed = true;
    for (const struct scenario *const *list = scenario_lists; *list; list++)
        for (const struct scenario *scenario = *list; scenario->name; scenario++)
            for (int variant = 0; variant < scenario->variants; variant++)
                have_passed &= agrees(scenario, variant);
    return !(have_passed && cluster_agrees());
}
