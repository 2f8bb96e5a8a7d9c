/* A puzzle with an answer in it, as one pattern. */
#include "base/error.h"
#include "moore/picture.h"
#include "pattern/measure.h"
#include "puzzle/placement.h"

static moore_status compose(struct physics *physics, const moore_puzzle *puzzle,
                            struct points answer, moore_pattern *scene) {
    struct bounds red = points_bounds(puzzle->red);
    const struct points parts[] = {puzzle->alive, answer};
    struct mosaic mosaic;
    mosaic_init(&mosaic, 1, &physics->job->budget, physics->job->error);
    moore_status status = MOORE_OK;
    for (size_t part = 0; part < 2; part++)
        for (size_t i = 0; i < parts[part].count && status == MOORE_OK; i++) {
            struct point cell = parts[part].at[i];
            status =
                mosaic_paint(&mosaic, (int64_t)cell.x - red.left, (int64_t)cell.y - red.top, 1, 1);
        }
    if (status == MOORE_OK)
        status = pattern_set_cells(scene, &mosaic, NULL, NULL);
    mosaic_release(&mosaic);
    return status;
}

static moore_status place(struct physics *physics, const moore_puzzle *puzzle,
                          const moore_pattern *answer, const moore_verify_options *options,
                          struct placement *placement) {
    struct job *job = physics->job;
    struct big population;
    TRY(pattern_population(answer, &population, job));
    if (answer->rule.states > 2)
        return FAIL(job->error, MOORE_BAD_ARGUMENT,
                    "the answer has %u states; expected only live and dead cells",
                    answer->rule.states);
    bool is_huge = big_to_double(&population) > PICTURE_SIDE_MAX * PICTURE_SIDE_MAX;
    if (!is_huge)
        TRY(puzzle_place(physics, puzzle, answer, options, placement));
    if (is_huge || placement->is_far_off)
        return FAIL(job->error, MOORE_BAD_ARGUMENT,
                    "the answer has cells far outside the red box; expected one that fits it");
    return MOORE_OK;
}

moore_status moore_puzzle_scene(const moore_puzzle *puzzle, const moore_pattern *answer,
                                const moore_verify_options *options, const moore_limits *limits,
                                moore_pattern **scene, moore_error *error) {
    TRY(pattern_new(&puzzle->rule, scene, error));
    moore_verify_options chosen;
    struct job job;
    struct physics physics;
    struct placement placement = {0};
    options_copy(&chosen, sizeof chosen, options);
    job_start(&job, limits, error);
    physics_init(&physics, &puzzle->rule, &job);
    moore_status status = place(&physics, puzzle, answer, &chosen, &placement);
    if (status == MOORE_OK)
        status = compose(&physics, puzzle, placement.answer.cells, *scene);
    listing_release(&physics, &placement.answer);
    physics_release(&physics);
    if (status != MOORE_OK) {
        pattern_free(*scene);
        *scene = NULL;
    }
    return status;
}
