#include "puzzle/judge.h"

#include "analysis/world.h"
#include "base/arithmetic.h"
#include "base/error.h"

struct trial {
    struct physics physics;
    struct world now, earlier, required, allowed;
};

static moore_status set_up(struct trial *trial, const moore_puzzle *puzzle, struct points answer) {
    struct physics *physics = &trial->physics;
    struct point none = {0, 0};
    bool is_transport = puzzle->goal == GOAL_TRANSPORT;
    TRY(world_set(physics, &trial->required, puzzle->alive, none));
    TRY(world_set(physics, &trial->earlier, answer, none));
    TRY(world_blend(physics, &trial->now, &trial->required, BLEND_UNION, &trial->earlier));
    TRY(world_set(physics, &trial->required, is_transport ? answer : puzzle->target,
                  puzzle->shift));
    TRY(world_set(physics, &trial->earlier, puzzle->either, none));
    return world_blend(physics, &trial->allowed, &trial->required, BLEND_UNION, &trial->earlier);
}

static moore_status conclude(struct judgement *judgement, enum finding finding, const char *why) {
    judgement->finding = finding;
    snprintf(judgement->reason, sizeof judgement->reason, "%s", why);
    return MOORE_OK;
}

static moore_status play(struct trial *trial, uint64_t last, struct judgement *judgement) {
    for (uint64_t generation = 0; generation < last;) {
        if ((generation & (generation - 1)) == 0)
            TRY(world_copy(&trial->physics, &trial->earlier, &trial->now));
        TRY(world_step(&trial->physics, &trial->now));
        judgement->generation = ++generation;
        if (world_includes(&trial->allowed, &trial->now) &&
            world_includes(&trial->now, &trial->required))
            return conclude(judgement, FINDING_MEETS_GOAL, "it meets the goal");
        if (world_equals(&trial->now, &trial->earlier))
            return conclude(judgement, FINDING_NEVER, "it repeats");
    }
    return MOORE_OK;
}

moore_status puzzle_judge(const moore_puzzle *puzzle, struct points answer,
                          uint64_t max_generations, struct job *job, struct judgement *judgement) {
    *judgement = (struct judgement){.finding = FINDING_NOT_YET};
    for (size_t i = 0; i < answer.count; i++)
        if (!points_hold(puzzle->red, answer.at[i]))
            return conclude(judgement, FINDING_NEVER, "a cell is outside the red box");
    if (puzzle->goal == GOAL_TRANSPORT && answer.count == 0)
        return conclude(judgement, FINDING_NEVER, "the answer is empty");
    struct trial trial = {0};
    physics_init(&trial.physics, &puzzle->rule, job);
    moore_status status = set_up(&trial, puzzle, answer);
    if (status == MOORE_OK)
        status = play(&trial, MIN(max_generations, (uint64_t)WORLD_AGE), judgement);
    world_release(&trial.physics, &trial.now);
    world_release(&trial.physics, &trial.earlier);
    world_release(&trial.physics, &trial.required);
    world_release(&trial.physics, &trial.allowed);
    physics_release(&trial.physics);
    return status;
}
