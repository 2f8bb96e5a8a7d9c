#include "report/verdict.h"

#include <inttypes.h>

enum exit_code verdict_exit_code(moore_verdict verdict) {
    static const enum exit_code codes[] = {[MOORE_VERDICT_VALID] = EXIT_DONE,
                                           [MOORE_VERDICT_INVALID] = EXIT_NO,
                                           [MOORE_VERDICT_UNDECIDED] = EXIT_UNDECIDED};
    return codes[verdict];
}

void print_claim(struct output *output, const char *kind, uint64_t population,
                 uint64_t generations) {
    output_printf(output, "No %s of ", kind);
    if (population == MOORE_UNBOUNDED)
        output_printf(output, "any size");
    else
        output_printf(output, "up to %" PRIu64 " cell%s", population, plural(population));
    if (generations == MOORE_UNBOUNDED)
        output_printf(output, " meets the goal at any generation.\n");
    else
        output_printf(output, " meets the goal by generation %" PRIu64 ".\n", generations);
}
