/* Every candidate of one population, as a set of the orbits of the puzzle's symmetry. Without one,
 * each red cell is an orbit. The sets come in colexicographic order. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "puzzle/search/methods.h"
#include "puzzle/symmetry.h"

#include <stdlib.h>

enum { UNIT_CANDIDATES = 1 << 10 }; /* checkpoints count on this, and on the order */

struct orbit {
    uint32_t cells[ORBIT_MAX]; /* their indices among the red ones */
    size_t count;
    size_t total; /* the cells of this orbit and of all before it */
};

struct subsets {
    ARRAY(struct orbit) orbits;
    size_t population;
};

struct walk {
    const struct subsets *subsets;
    struct worker *worker;
    const struct orbit *chosen[CANDIDATE_MAX];
    uint64_t seen; /* candidates */
    bool is_mine;  /* the current unit */
};

static moore_status list_orbits(const struct problem *problem, struct subsets *subsets,
                                struct job *job) {
    struct points red = problem->puzzle->red;
    size_t total = 0;
    for (size_t i = 0; i < red.count; i++) {
        struct point cells[ORBIT_MAX];
        struct orbit orbit = {
            .count = puzzle_orbit(problem->puzzle, problem->red_box, red.at[i], cells)};
        if (orbit.count == 0 || point_compare(&cells[0], &red.at[i]) != 0)
            continue;
        for (size_t j = 0; j < orbit.count; j++) {
            const struct point *cell =
                bsearch(&cells[j], red.at, red.count, sizeof *red.at, point_compare);
            orbit.cells[j] = (uint32_t)(cell - red.at);
        }
        orbit.total = total += orbit.count;
        TRY(ARRAY_APPEND(job, subsets->orbits, orbit));
    }
    return MOORE_OK;
}

static double count_candidates(const struct subsets *subsets) {
    double ways[CANDIDATE_MAX + 1] = {1};
    for (size_t i = 0; i < subsets->orbits.count; i++)
        for (size_t size = subsets->orbits.at[i].count, n = subsets->population; n >= size; n--)
            ways[n] += ways[n - size];
    return ways[subsets->population];
}

static moore_status decide(struct walk *walk, size_t orbits) {
    struct candidate candidate;
    candidate.count = 0;
    while (orbits-- > 0)
        for (size_t i = 0; i < walk->chosen[orbits]->count; i++) {
            uint32_t cell = walk->chosen[orbits]->cells[i];
            size_t place = candidate.count++;
            for (; place > 0 && candidate.cells[place - 1] > cell; place--)
                candidate.cells[place] = candidate.cells[place - 1];
            candidate.cells[place] = cell;
        }
    return run_decide(&walk->worker->run, &candidate);
}

static moore_status visit(struct walk *walk, size_t orbits) {
    if (walk->seen++ % UNIT_CANDIDATES == 0) {
        if (walk->is_mine)
            TRY(worker_submit(walk->worker));
        walk->is_mine = worker_claim(walk->worker, UNIT_CANDIDATES);
    }
    return walk->is_mine ? decide(walk, orbits) : MOORE_OK;
}

/* Adds `cells` more, from the orbits before `end`, to the `depth` orbits that are chosen. */
static moore_status choose(struct walk *walk, size_t depth, size_t cells, size_t end) {
    if (cells == 0)
        return visit(walk, depth);
    for (size_t i = 0; i < end && walk->worker->claim != NO_CLAIM; i++) {
        const struct orbit *orbit = walk->chosen[depth] = &walk->subsets->orbits.at[i];
        if (orbit->count <= cells && orbit->total >= cells)
            TRY(choose(walk, depth + 1, cells - orbit->count, i));
    }
    return job_spend(&walk->worker->thread->job, end);
}

static moore_status walk_subsets(struct worker *worker, void *context) {
    struct walk walk = {context, .worker = worker};
    TRY(choose(&walk, 0, walk.subsets->population, walk.subsets->orbits.count));
    return walk.is_mine ? worker_submit(worker) : MOORE_OK;
}

moore_status decide_each(struct workers *workers, size_t population) {
    struct job *job = workers->group.job;
    struct subsets subsets = {.population = population};
    moore_status status = list_orbits(workers->problem, &subsets, job);
    job->progress = (moore_progress){"candidates", 0, count_candidates(&subsets)};
    workers->progress_per_weight = 1;
    if (status == MOORE_OK && job->progress.total > 0)
        status = workers_run(workers, UNITS_SCHEDULED, walk_subsets, &subsets);
    ARRAY_RELEASE(job, subsets.orbits);
    return status;
}
