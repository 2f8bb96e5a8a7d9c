#include "puzzle/search/quest.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "kernel/kernel.h"

#include <stdlib.h>

static moore_status add_to_zone(struct quest *quest, struct points cells, struct point shift,
                                struct job *job) {
    struct points *zone = &quest->zone;
    TRY(array_reserve(&zone->at, &quest->zone_capacity, zone->count + cells.count, sizeof *zone->at,
                      &job->budget, job->error));
    for (size_t i = 0; i < cells.count; i++)
        zone->at[zone->count++] = (struct point){cells.at[i].x + shift.x, cells.at[i].y + shift.y};
    return MOORE_OK;
}

moore_status quest_init(struct quest *quest, const moore_puzzle *puzzle,
                        const moore_solve_options *search, struct record *record, struct job *job) {
    *quest = (struct quest){
        .puzzle = puzzle,
        .max_population = (size_t)MIN(search->max_population, puzzle->red.count),
        .max_generations = search->max_generations,
        .zone_bounds = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN},
        .record = record,
    };
    const struct kernel *kernel = NULL;
    TRY(kernel_choose(&kernel, job->error));
    quest->kernel = kernel->window;
    circuit_compile(puzzle->rule.next, &quest->circuit);

    if (puzzle->goal == GOAL_TRANSPORT)
        TRY(add_to_zone(quest, puzzle->red, puzzle->shift, job));
    if (puzzle->goal == GOAL_MATCH) {
        TRY(add_to_zone(quest, puzzle->target, (struct point){0, 0}, job));
        TRY(add_to_zone(quest, puzzle->either, (struct point){0, 0}, job));
    }
    if (quest->zone.count) {
        qsort(quest->zone.at, quest->zone.count, sizeof *quest->zone.at, point_compare);
        quest->zone_bounds = points_bounds(quest->zone);
    }
    return MOORE_OK;
}

void quest_release(struct quest *quest, struct job *job) {
    array_free(quest->zone.at, quest->zone_capacity, sizeof *quest->zone.at, &job->budget);
}
