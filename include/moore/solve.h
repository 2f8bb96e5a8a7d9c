/* The search for a puzzle's best answer. See docs/solving.md. */
#ifndef MOORE_SOLVE_H
#define MOORE_SOLVE_H

#include "moore/certificate.h"
#include "moore/share.h"

#define MOORE_UNBOUNDED UINT64_MAX

typedef enum moore_method {
    MOORE_METHOD_AUTO,
    MOORE_METHOD_ENUMERATE, /* every candidate, from the fewest cells up */
    MOORE_METHOD_SAMPLE,    /* random candidates, usually until a limit stops it */
    MOORE_METHOD_SAT        /* each generation in turn, by a SAT solver */
} moore_method;

/* Start from MOORE_SOLVE_OPTIONS_INIT, which lets later versions add members. */
typedef struct moore_solve_options {
    size_t size; /* sizeof(moore_solve_options) */
    moore_method method;
    uint64_t max_population;  /* or MOORE_UNBOUNDED; 0 allows only the empty answer */
    uint64_t max_generations; /* 1 or more, or MOORE_UNBOUNDED */
    const char *seed;         /* for sampling; default: "moore" */

    /* Where to write what SAT proves, or NULL. It makes MOORE_METHOD_AUTO choose SAT. */
    const moore_folder_sink *certificate;

    /* For enumeration and sampling, and for SAT with a bound on the generations and no
     * certificate. */
    const moore_sharing *sharing;

    bool all;   /* list every answer within the bounds in the solution's entries */
    bool first; /* stop at any answer; not together with `all` */

    /* Solve a transport puzzle for every destination too, by enumeration or by sampling. Not
     * together with `all` or `first`. */
    bool map;

    uint64_t best;    /* list so many of the best candidates met, be they answers or not */
    uint64_t samples; /* sampling ends after so many starts; 0 for no such end */
} moore_solve_options;

#define MOORE_SOLVE_OPTIONS_INIT                                                                   \
    {                                                                                              \
        sizeof(moore_solve_options), MOORE_METHOD_AUTO, MOORE_UNBOUNDED, MOORE_UNBOUNDED, NULL,    \
            NULL, NULL, false, false, false, 0, 0                                                  \
    }

typedef enum moore_outcome {
    MOORE_OUTCOME_FOUND,
    MOORE_OUTCOME_NONE, /* proved for every candidate within the bounds */
    MOORE_OUTCOME_UNDECIDED
} moore_outcome;

/* A candidate that a search met. */
typedef struct moore_entry {
    const char *answer; /* the red box, as lines of 'X' and '.' */
    uint64_t population;
    uint64_t distance;   /* the fewest cells by which it misses the goal; 0 for an answer */
    uint64_t generation; /* the first at that distance */
} moore_entry;

/* A shift that a map has reached, and the best answer that it met for it. */
typedef struct moore_destination {
    int64_t dx, dy;
    const char *answer; /* the red box, as lines of 'X' and '.' */
    uint64_t population, generation;
    bool is_optimal;
} moore_destination;

/* Only the library makes these, and later versions may add members. */
typedef struct moore_solution {
    moore_outcome outcome;
    moore_method method; /* these three as they were asked for */
    uint64_t max_population, max_generations;

    /* If one was found: the best answer, which the judge has confirmed. */
    const char *answer; /* the red box, as lines of 'X' and '.' */
    uint64_t population, generation;
    bool is_optimal; /* nothing within the bounds has fewer cells, or as many and is sooner */

    uint64_t searched; /* all candidates with fewer cells than this were tried */
    uint64_t decided;  /* and of those with fewer than this, none stayed open */
    uint64_t runs;     /* each stands for all the candidates with the same first generation */
    uint64_t open;     /* the runs that neither met the goal nor were proved never to */
    uint64_t excluded; /* SAT left no better answer, within max_population, up to this generation */

    moore_error stop; /* the limit that cut the search short; its status is MOORE_OK if none did */

    /* What `all` or `best` asked for, by distance, then population, then generation. Otherwise, if
     * there is no answer, the nearest miss that was met. Pruning may have skipped a nearer one. */
    const moore_entry *entries;
    size_t entry_count;

    /* Of sampling. The last two are for a transport puzzle. */
    uint64_t samples;
    uint64_t arrivals; /* the distinct states met that lie wholly in the destination */
    double
        answers_expected; /* how many are still to be found, by the Good-Turing estimate; or -1 */

    /* Of a map. Its destinations are ordered by dy, then dx, and NULL if there is no map. */
    const moore_destination *destinations;
    size_t destination_count;
    uint64_t reach;               /* it covers the shifts up to this far, or MOORE_UNBOUNDED */
    double destinations_expected; /* by sampling: how many more have an answer; or -1 */
} moore_solution;

/* Searches within the bounds; a `search` of NULL sets none. A time limit, a lack of memory or a
 * cancellation is no failure: the solution then tells how far the search got. The puzzle must
 * outlive the solution. */
MOORE_API moore_status moore_puzzle_solve(const moore_puzzle *puzzle,
                                          const moore_solve_options *search,
                                          const moore_limits *limits, moore_solution **solution,
                                          moore_error *error);

/* The solution of a whole job, from the checkpoints of its shards. If one is missing or unfinished,
 * `stop` names it. */
MOORE_API moore_status moore_puzzle_merge(const moore_checkpoint *checkpoints, size_t count,
                                          moore_solution **solution, moore_error *error);

MOORE_API void moore_solution_free(moore_solution *solution);

/* Makes a pattern of the answer and the puzzle's live cells, as moore_puzzle_scene would. */
MOORE_API moore_status moore_solution_scene(const moore_solution *solution, moore_pattern **scene,
                                            moore_error *error);

enum { MOORE_OPEN_LISTED = 10000 };

/* Writes a line for each open run, up to MOORE_OPEN_LISTED of the smallest: its red box with '/'
 * between the rows, a tab, and the last generation that was looked at. */
MOORE_API moore_status moore_solution_write_open(const moore_solution *solution, moore_sink sink,
                                                 moore_error *error);

#endif
