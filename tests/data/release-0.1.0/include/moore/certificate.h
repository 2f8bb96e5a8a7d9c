/* Proofs that a puzzle has no answer within some bounds. See docs/proofs.md. */
#ifndef MOORE_CERTIFICATE_H
#define MOORE_CERTIFICATE_H

#include "moore/puzzle.h"

/* A certificate is a set of files with plain names, which are written and read one at a time. */

typedef struct moore_folder_sink {
    /* Begins a file, or returns false. */
    bool (*begin)(void *context, const char *name, moore_sink *sink);

    /* Ends the file. Only if it `is_kept` does it replace any older one of its name, and then as a
     * whole. Returns false on failure. */
    bool (*end)(void *context, bool is_kept);

    void *context;
} moore_folder_sink;

typedef struct moore_folder_source {
    /* Returns 1 with a source that lasts until the next call, 0 if there is no such file, or -1 on
     * failure. */
    int (*open)(void *context, const char *name, moore_source *source);
    void *context;
} moore_folder_source;

/* No answer of up to so many cells meets the goal at any generation from 1 to this one. These
 * come in arrays, so they will never have more members. */
typedef struct moore_claim {
    uint64_t max_population; /* UINT64_MAX for any */
    uint64_t max_generations;
} moore_claim;

/* Only the library makes one, so later versions may add members. */
typedef struct moore_audit {
    moore_verdict verdict;

    /* What was proved, with rising generations and falling populations. An invalid certificate
     * proves nothing, and an undecided one what was checked before the limit. A valid one has no
     * claim if its search ruled out no generation. */
    const moore_claim *claims;
    size_t claim_count;

    /* Unless it is valid: why not, and in which of its files. */
    moore_error reason;
    const char *file;
} moore_audit;

/* Rebuilds each formula from the puzzle, and checks its proof. This needs no SAT solver. Reaching a
 * limit is no failure: it leaves the verdict undecided. */
MOORE_API moore_status moore_puzzle_check(const moore_puzzle *puzzle,
                                          moore_folder_source certificate,
                                          const moore_limits *limits, moore_audit **audit,
                                          moore_error *error);

MOORE_API void moore_audit_free(moore_audit *audit);

#endif
