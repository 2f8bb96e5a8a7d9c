/* A puzzle with an answer in it, as one pattern. */
#include "base/error.h"
#include "moore/picture.h"
#include "pattern/measure.h"
#include "puzzle/placement.h"
#include "puzzle/show.h"

static moore_status place(struct stepper *stepper, const moore_puzzle *puzzle,
                          const moore_pattern *answer, const moore_verify_options *options,
                          struct placement *placement) {
    struct job *job = stepper->job;
    struct big population;
    TRY(pattern_population(answer, &population, job));
    if (answer->rule.states > 2)
        return FAIL(job->error, MOORE_BAD_ARGUMENT,
                    "the answer has %u states; expected only live and dead cells",
                    answer->rule.states);
    bool is_huge = big_to_double(&population) > PICTURE_SIDE_MAX * PICTURE_SIDE_MAX;
    if (!is_huge)
        TRY(puzzle_place(stepper, puzzle, answer, options, placement));
    if (is_huge || placement->is_far_off)
        return FAIL(job->error, MOORE_BAD_ARGUMENT,
                    "the answer has cells far outside the red box; expected one that fits it");
    return MOORE_OK;
}

moore_status moore_puzzle_scene(const moore_puzzle *puzzle, const moore_pattern *answer,
                                const moore_verify_options *options, const moore_limits *limits,
                                moore_pattern **scene, moore_error *error) {
    *scene = NULL;
    moore_verify_options chosen;
    struct job job;
    struct stepper stepper;
    struct placement placement = {0};
    TRY(OPTIONS_READ(&chosen, options, error));
    TRY(job_start(&job, limits, error));
    stepper_init(&stepper, &puzzle->rule, &job);
    moore_status status = place(&stepper, puzzle, answer, &chosen, &placement);
    if (status == MOORE_OK)
        status = answer_scene(puzzle, cell_list_points(&placement.answer), scene, error);
    ARRAY_RELEASE(&job, placement.answer);
    stepper_release(&stepper);
    return status;
}
