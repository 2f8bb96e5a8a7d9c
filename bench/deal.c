/* Dealing fields that need no guess, as game ids, beside the generator of Simon Tatham's Mines.
 * Both run as whole processes on one core, and are measured in processor time. */
#include "base/arithmetic.h"
#include "bench.h"

#include <math.h>
#include <unistd.h>

enum { REPEATS = 2, MORE_OF_OURS = 20 };

static const struct {
    const char *size, *mines;
    int fields; /* the peer's, which take it about a second */
    double target;
} cases[] = {{"30x16", "99", 200, 5}, {"30x16", "170", 20, 1}, {"100x100", "2000", 8, 1}};

static double rate_of(const char *const *words, int fields) {
    double best = 0;
    for (int i = 0; i < REPEATS; i++)
        best = fmax(best, fields / run_process(words, "deal.out").processor_seconds);
    return best;
}

/* Debian puts it in a folder that root's PATH lacks. */
static const char *find_peer(void) {
    static const char debian[] = "/usr/games/sgt-mines";
    if (is_installed("sgt-mines"))
        return "sgt-mines";
    return access(debian, X_OK) == 0 ? debian : NULL;
}

void bench_deal(const char *moore) {
    const char *peer = find_peer();
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const char *size = cases[i].size, *mines = cases[i].mines;
        char work[64], request[64], our_count[16], their_count[16];
        snprintf(work, sizeof work, "no-guess fields, %s with %s", size, mines);
        snprintf(request, sizeof request, "%sn%s#1", size, mines);
        snprintf(our_count, sizeof our_count, "%d", MORE_OF_OURS * cases[i].fields);
        snprintf(their_count, sizeof their_count, "%d", cases[i].fields);
        const char *ours[] = {moore,    "mines",   "generate", "--no-guess", "--size",
                              size,     "--mines", mines,      "--count",    our_count,
                              "--seed", "1",       "--to",     "tatham",     NULL};
        const char *theirs[] = {peer, "--generate", their_count, request, NULL};
        double our_rate = rate_of(ours, MORE_OF_OURS * cases[i].fields);
        double their_rate = peer ? rate_of(theirs, cases[i].fields) : 0;
        report(work, (struct figure){"fields/s", our_rate},
               (struct figure){"sgt-mines", their_rate}, FASTER_BY_RATE, cases[i].target);
    }
}
