/* The judge tests the goal at every generation. Whatever gets proved on the way sets a deadline,
 * after which the goal cannot be met for the first time. See docs/puzzles.md. */
#include "puzzle/judge.h"

#include "analysis/census.h"
#include "analysis/fate.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

struct trial {
    struct physics *physics;
    struct judgement *judgement;
    bool is_explained;
    struct fate fate;
    struct world required, allowed; /* the goal is met by any world between these two */
    int64_t goal_fronts[DIRECTION_COUNT];
    struct world spare[2];
    moore_tally *census;
};

__attribute__((format(printf, 3, 4))) static moore_status
conclude(struct judgement *judgement, enum finding finding, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(judgement->reason, sizeof judgement->reason, format, arguments);
    va_end(arguments);
    judgement->finding = finding;
    return MOORE_OK;
}

static moore_status set_up(struct trial *trial, const moore_puzzle *puzzle, struct points answer,
                           uint64_t max_generations) {
    struct physics *physics = trial->physics;
    struct world *spare = trial->spare;
    struct point here = {0, 0};
    if (puzzle->goal == GOAL_TRANSPORT)
        TRY(world_set(physics, &trial->required, answer, puzzle->shift));
    else
        TRY(world_set(physics, &trial->required, puzzle->target, here));
    TRY(world_set(physics, &spare[0], puzzle->either, here));
    TRY(world_blend(physics, &trial->allowed, &trial->required, BLEND_UNION, &spare[0]));
    if (trial->allowed.count)
        world_fronts(&trial->allowed, trial->goal_fronts);

    TRY(world_set(physics, &spare[0], puzzle->alive, here));
    TRY(world_set(physics, &spare[1], answer, here));
    TRY(world_pile(physics, &spare[0], &spare[1], here));
    world_tidy(&spare[0]);
    return fate_start(&trial->fate, physics, &spare[0], max_generations, true);
}

/* The generation from which a live cell that keeps to this track rules out the goal. */
static uint64_t deadline_by(const struct trial *trial, const struct track *track) {
    uint64_t wait = trial->allowed.count ? track_leaves(track, trial->goal_fronts) : 0;
    return wait == UINT64_MAX ? wait : trial->fate.examined + wait;
}

/* The free ship that is the first to be past the goal, or NULL. */
static const struct part *leading_ship(const struct trial *trial) {
    const struct parts *parts = &trial->fate.parts;
    const struct part *best = NULL;
    for (size_t i = 0; i < parts->count; i++) {
        const struct part *part = &parts->at[i];
        if (part->is_free && track_moves(&part->track) &&
            (!best || deadline_by(trial, &part->track) < deadline_by(trial, &best->track)))
            best = part;
    }
    return best;
}

static uint64_t find_deadline(const struct trial *trial) {
    const struct fate *fate = &trial->fate;
    uint64_t deadline = UINT64_MAX;
    for (size_t i = 0; i < fate->parts.count; i++)
        if (fate->parts.at[i].is_free)
            deadline = MIN(deadline, deadline_by(trial, &fate->parts.at[i].track));
    if (fate->growth.scout.period)
        deadline = MIN(deadline, deadline_by(trial, &fate->growth.scout));
    if (fate->outlook == OUTLOOK_SETTLED && !leading_ship(trial)) {
        /* Every phase gets its turn. Generation 0 has had none, since it does not count. */
        uint64_t period = (uint64_t)parts_period(&fate->parts);
        if (period)
            deadline = MIN(deadline, MAX(fate->examined, UINT64_C(1)) + period - 1);
    }
    return deadline;
}

static moore_status explain_cycle(struct trial *trial) {
    uint64_t lifespan = trial->fate.examined, population = 0;
    if (trial->fate.parts.count == 0)
        return conclude(trial->judgement, FINDING_NEVER,
                        "nothing is alive from generation %" PRIu64, lifespan);
    TRY(fate_lifespan(&trial->fate, &lifespan, &population));
    int64_t period = parts_period(&trial->fate.parts);
    char how[64] = "";
    if (period == 1)
        strcpy(how, " as a still life");
    else if (period)
        snprintf(how, sizeof how, " with period %" PRId64, period);
    return conclude(trial->judgement, FINDING_NEVER,
                    "it repeats from generation %" PRIu64 "%s, and never meets the goal", lifespan,
                    how);
}

static moore_status explain_escape(struct trial *trial, const struct part *ship) {
    static const char *const headings[3][3] = {{"north-west", "north", "north-east"},
                                               {"west", "", "east"},
                                               {"south-west", "south", "south-east"}};
    uint64_t departure = 0;
    TRY(fate_departure(&trial->fate, ship, &departure));
    TRY(census_add(trial->physics, &trial->census, ship));
    struct point shift = ship->track.shift;
    return conclude(trial->judgement, FINDING_NEVER,
                    "a %s escapes at generation %" PRIu64
                    ", heading %s, and nothing can ever stop it or bring it back",
                    trial->census->name ? trial->census->name : "spaceship", departure,
                    headings[1 + (shift.y > 0) - (shift.y < 0)][1 + (shift.x > 0) - (shift.x < 0)]);
}

static moore_status explain(struct trial *trial) {
    const struct fate *fate = &trial->fate;
    const struct part *ship = leading_ship(trial);
    trial->physics->work_limit = UINT64_MAX; /* what is left to do is sure to end */
    if (ship && deadline_by(trial, &ship->track) <= fate->generation)
        return explain_escape(trial, ship);
    if (fate->outlook == OUTLOOK_GROWING)
        return conclude(trial->judgement, FINDING_NEVER,
                        "it grows for ever, by %" PRIu64 " cell%s every %" PRId64 " generation%s",
                        fate->growth.cells, plural(fate->growth.cells), fate->growth.period,
                        plural((uint64_t)fate->growth.period));
    if (!ship)
        return explain_cycle(trial);
    uint64_t lifespan = 0, population = 0;
    TRY(fate_lifespan(fate, &lifespan, &population));
    return conclude(trial->judgement, FINDING_NEVER,
                    "it settles at generation %" PRIu64
                    ", and leaves live cells for ever where the goal allows none",
                    lifespan);
}

static moore_status play(struct trial *trial) {
    struct fate *fate = &trial->fate;
    uint64_t deadline = find_deadline(trial);
    while (fate->generation < deadline) {
        if (fate->generation == fate->last)
            return conclude(trial->judgement, FINDING_NOT_YET,
                            "the limit on generations was reached");
        uint64_t examined = fate->examined;
        enum outlook outlook = fate->outlook;
        TRY(fate_step(fate));
        trial->judgement->generation = fate->generation;
        if (world_includes(&trial->allowed, &fate->now) &&
            world_includes(&fate->now, &trial->required))
            return conclude(trial->judgement, FINDING_MEETS_GOAL,
                            "it meets the goal at generation %" PRIu64, fate->generation);
        /* Each examination's proofs replace the last one's, so that the reason is at hand. */
        if (fate->examined != examined || fate->outlook != outlook)
            deadline = find_deadline(trial);
    }
    return trial->is_explained
               ? explain(trial)
               : conclude(trial->judgement, FINDING_NEVER, "it never meets the goal");
}

/* Returns true, with the judgement made, if the answer may not even be tried. */
static bool breaks_the_rules(const moore_puzzle *puzzle, struct points answer,
                             struct judgement *judgement) {
    size_t strays = 0;
    struct point first = {0, 0};
    for (size_t i = 0; i < answer.count; i++)
        if (!points_hold(puzzle->red, answer.at[i]) && strays++ == 0)
            first = answer.at[i];
    if (strays) {
        struct bounds red = points_bounds(puzzle->red);
        char others[48] = "";
        if (strays > 1)
            snprintf(others, sizeof others, ", and so %s %zu more", strays == 2 ? "is" : "are",
                     strays - 1);
        conclude(judgement, FINDING_NEVER,
                 "the cell at %" PRId32 ",%" PRId32 " is outside the red box%s", first.x - red.left,
                 first.y - red.top, others);
    } else if (puzzle->goal == GOAL_TRANSPORT && answer.count == 0) {
        conclude(judgement, FINDING_NEVER, "the answer is empty, so there is nothing to carry");
    }
    return judgement->finding == FINDING_NEVER;
}

static moore_status hold_trial(struct trial *trial, const moore_puzzle *puzzle,
                               struct points answer, uint64_t max_generations) {
    *trial->judgement = (struct judgement){.finding = FINDING_NOT_YET};
    if (breaks_the_rules(puzzle, answer, trial->judgement))
        return MOORE_OK;
    moore_status status = set_up(trial, puzzle, answer, max_generations);
    if (status == MOORE_OK)
        status = play(trial);
    fate_release(&trial->fate);
    world_release(trial->physics, &trial->required);
    world_release(trial->physics, &trial->allowed);
    world_release(trial->physics, &trial->spare[0]);
    world_release(trial->physics, &trial->spare[1]);
    census_free(trial->census);
    return status;
}

moore_status puzzle_judge(const moore_puzzle *puzzle, struct points answer,
                          uint64_t max_generations, struct job *job, struct judgement *judgement) {
    struct physics physics;
    physics_init(&physics, &puzzle->rule, job);
    struct trial trial = {.physics = &physics, .judgement = judgement};
    moore_status status = hold_trial(&trial, puzzle, answer, max_generations);
    physics_release(&physics);
    return status;
}

moore_status puzzle_judge_and_explain(struct physics *physics, const moore_puzzle *puzzle,
                                      struct points answer, uint64_t max_generations,
                                      struct judgement *judgement) {
    struct trial trial = {.physics = physics, .judgement = judgement, .is_explained = true};
    return hold_trial(&trial, puzzle, answer, max_generations);
}
