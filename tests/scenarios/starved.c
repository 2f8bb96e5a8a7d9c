/* Fails each allocation of each scenario in turn: once alone, and once with all that follow. The
 * library must say that memory ran out, or else give the right result, and leak nothing. */
#include "scenarios/famine.h"
#include "scenarios/trial.h"

#include <inttypes.h>
#include <string.h>

static struct trial trial;

/* What went wrong, or NULL. `*digest` is set by a run that is not starved. */
static const char *fault_of(const struct scenario *scenario, int variant, uint64_t first,
                            uint64_t last, uint64_t *digest, bool *was_starved) {
    int64_t holdings = famine_holdings();
    trial_start(&trial, 2);
    famine_start(first, last);
    moore_status status = scenario->run(&trial, variant);
    *was_starved = famine_end();
    trial_end(&trial);
    if (first == UINT64_MAX)
        *digest = trial.digest;
    if (famine_holdings() != holdings)
        return "memory leaked";
    if (trial.has_broken_word)
        return "a promise of the API was broken";
    if (status == MOORE_OK)
        return trial.digest == *digest ? NULL : "the result changed";
    bool is_truthful = *was_starved && status == MOORE_OUT_OF_MEMORY &&
                       trial.error.status == status && strstr(trial.error.message, "memory");
    return is_truthful ? NULL : "the error is not the true one";
}

static bool withstands(const struct scenario *scenario, int variant) {
    uint64_t digest = 0, number = 0;
    bool was_starved = false;
    const char *fault = fault_of(scenario, variant, UINT64_MAX, 0, &digest, &was_starved);
    for (was_starved = true; was_starved && !fault;) {
        number++;
        fault = fault_of(scenario, variant, number, number, &digest, &was_starved);
        if (!fault)
            fault = fault_of(scenario, variant, number, UINT64_MAX, &digest, &was_starved);
    }
    if (!fault && number == 1)
        fault = "no allocation was seen";
    printf("%s %d, up to allocation %" PRIu64 ": %s", scenario->name, variant, number,
           fault ? fault : "passed");
    printf(fault ? " (%s)\n" : "\n", trial.error.message);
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
                    have_passed &= withstands(scenario, variant);
    return !have_passed;
}
