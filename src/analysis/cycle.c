#include "analysis/cycle.h"

#include "base/error.h"

moore_status cycle_identify(const moore_pattern *pattern, uint64_t max_generations, struct job *job,
                            moore_identity *identity) {
    (void)max_generations;
    (void)identity;
    return FAIL(job->error, MOORE_BAD_ARGUMENT,
                "patterns under %s cannot be identified; expected a two-state rule without B0, on "
                "the infinite plane",
                rule_name(&pattern->rule).text);
}
