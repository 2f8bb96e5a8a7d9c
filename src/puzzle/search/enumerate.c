#include "base/arithmetic.h"
#include "base/error.h"
#include "puzzle/search/classes.h"
#include "puzzle/search/methods.h"

enum {
    /* A unit has at most this part of a population's candidates, within these bounds.
     * Checkpoints count on these, and on how classes.c and decide_each make units of them. */
    UNITS = 1 << 9,
    SMALLEST_UNIT = 1 << 10,
    LARGEST_UNIT = 1 << 30,

    /* Each further cell multiplies the dead ends by less than this. */
    DEAD_END_GROWTH = 12,
    FEWEST_DEAD_ENDS = 1 << 14
};

/* Moves on to the next candidate of the same population, or returns false. */
static bool next_candidate(struct candidate *candidate, size_t red_count) {
    for (size_t i = 0; i < candidate->count; i++) {
        size_t limit = i + 1 < candidate->count ? candidate->cells[i + 1] : red_count;
        if (++candidate->cells[i] < limit)
            return true;
        candidate->cells[i] = (uint32_t)i;
    }
    return false;
}

/* A crew's task, for red boxes that are too large to sort into classes. */
static moore_status decide_each(struct worker *worker, void *population) {
    struct candidate candidate = {.count = *(size_t *)population};
    for (size_t i = 0; i < candidate.count; i++)
        candidate.cells[i] = (uint32_t)i;
    for (bool has_more = true; has_more;) {
        bool is_mine = worker_claim(worker, SMALLEST_UNIT);
        for (size_t i = 0; i < SMALLEST_UNIT && has_more; i++) {
            if (is_mine)
                TRY(trial_decide(&worker->trial, &candidate));
            worker->runs += is_mine;
            has_more = next_candidate(&candidate, worker->crew->quest->puzzle->red.count);
        }
        if (is_mine)
            TRY(worker_hand_in(worker, candidate.count));
        TRY(trial_spend(&worker->trial, SMALLEST_UNIT));
    }
    return MOORE_OK;
}

static moore_status decide_all(struct crew *crew, struct scheduler *scheduler, struct rows *rows,
                               size_t population) {
    double candidates = ways_to_choose(crew->quest->puzzle->red.count, population);
    crew->job->progress = (moore_progress){"candidates", 0, candidates};
    crew->progress_per_weight = 1;
    if (!rows)
        return crew_run(crew, scheduler, decide_each, &population);
    double weight = 0;
    rows_select(rows, population, MAX(MIN(candidates / UNITS, LARGEST_UNIT), SMALLEST_UNIT));
    TRY(crew_weigh(crew, classes_decide, rows, &weight));
    crew->progress_per_weight = candidates / MAX(weight, 1);
    return crew_run(crew, scheduler, classes_decide, rows);
}

static moore_status search_population(struct crew *crew, struct scheduler *scheduler,
                                      struct rows *rows, size_t population) {
    if (population > CANDIDATE_MAX)
        return FAIL(crew->job->error, MOORE_OUT_OF_MEMORY, "the limit of %d cells was reached",
                    CANDIDATE_MAX);
    uint64_t entries = FEWEST_DEAD_ENDS;
    for (unsigned i = 0; i < crew->size; i++) {
        entries += DEAD_END_GROWTH * crew->workers[i].trial.dead_ends;
        crew->workers[i].trial.dead_ends = 0;
    }
    struct quest *quest = crew->quest;
    dead_ends_init(&quest->dead_ends, quest->puzzle->red, population, entries, &crew->job->budget);
    moore_status status = decide_all(crew, scheduler, rows, population);
    dead_ends_release(&quest->dead_ends, &crew->job->budget);
    return status;
}

static moore_status search_populations(struct crew *crew, struct scheduler *scheduler,
                                       struct rows *rows) {
    const struct quest *quest = crew->quest;
    for (;;) {
        uint64_t most = MIN(quest->max_population, record_population(quest->record));
        bool is_begun = false;
        TRY(scheduler_begin_stage(scheduler, scheduler->state.stage <= most, &is_begun));
        if (!is_begun)
            return MOORE_OK;
        TRY(search_population(crew, scheduler, rows, (size_t)scheduler->state.stage));
        TRY(scheduler_end_stage(scheduler));
    }
}

moore_status enumerate(struct crew *crew, struct scheduler *scheduler) {
    struct rows *rows = NULL;
    crew->is_shared = sharing_is_asked_for(&scheduler->sharing);
    TRY(rows_new(crew->quest->puzzle, &rows, crew->job->error));
    moore_status status = search_populations(crew, scheduler, rows);
    rows_free(rows);
    return status;
}
