/* The judge tests the goal at every generation. Whatever gets proved on the way sets a deadline,
 * after which the goal cannot be met for the first time. See docs/puzzles.md. */
#include "puzzle/judge.h"

#include "identify/census.h"
#include "reference/fate.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

struct hearing {
    struct stepper *stepper;
    struct judgement *judgement;
    bool is_explained;
    struct fate fate;
    struct cell_set required, allowed; /* the goal is met by any set between these two */
    int64_t goal_fronts[DIRECTION_COUNT];
    struct cell_set spare[2];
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

static moore_status set_up(struct hearing *hearing, const moore_puzzle *puzzle,
                           struct points answer, uint64_t max_generations) {
    struct stepper *stepper = hearing->stepper;
    struct cell_set *spare = hearing->spare;
    struct point here = {0, 0};
    if (puzzle->goal == GOAL_TRANSPORT)
        TRY(cell_set_set(stepper, &hearing->required, answer, puzzle->shift));
    else
        TRY(cell_set_set(stepper, &hearing->required, puzzle->target, here));
    TRY(cell_set_set(stepper, &spare[0], puzzle->either, here));
    TRY(cell_set_blend(stepper, &hearing->allowed, &hearing->required, BLEND_UNION, &spare[0]));
    if (hearing->allowed.count)
        cell_set_fronts(&hearing->allowed, hearing->goal_fronts);

    TRY(cell_set_set(stepper, &spare[0], puzzle->alive, here));
    TRY(cell_set_set(stepper, &spare[1], answer, here));
    TRY(cell_set_pile(stepper, &spare[0], &spare[1], here));
    cell_set_tidy(&spare[0]);
    return fate_start(&hearing->fate, stepper, &spare[0], max_generations, true);
}

/* The generation from which a live cell that keeps to this track rules out the goal. */
static uint64_t deadline_by(const struct hearing *hearing, const struct track *track) {
    uint64_t wait = hearing->allowed.count ? track_leaves(track, hearing->goal_fronts) : 0;
    return wait == UINT64_MAX ? wait : hearing->fate.examined + wait;
}

/* The free ship that is the first to be past the goal, or NULL. */
static const struct part *leading_ship(const struct hearing *hearing) {
    const struct parts *parts = &hearing->fate.parts;
    const struct part *best = NULL;
    for (size_t i = 0; i < parts->count; i++) {
        const struct part *part = &parts->at[i];
        if (part->is_free && track_moves(&part->track) &&
            (!best || deadline_by(hearing, &part->track) < deadline_by(hearing, &best->track)))
            best = part;
    }
    return best;
}

static uint64_t find_deadline(const struct hearing *hearing) {
    const struct fate *fate = &hearing->fate;
    uint64_t deadline = UINT64_MAX;
    for (size_t i = 0; i < fate->parts.count; i++)
        if (fate->parts.at[i].is_free)
            deadline = MIN(deadline, deadline_by(hearing, &fate->parts.at[i].track));
    if (fate->growth.scout.period)
        deadline = MIN(deadline, deadline_by(hearing, &fate->growth.scout));
    if (fate->outlook == OUTLOOK_SETTLED && !leading_ship(hearing)) {
        /* Every phase gets its turn. Generation 0 has had none, since it does not count. */
        uint64_t period = (uint64_t)parts_period(&fate->parts);
        if (period)
            deadline = MIN(deadline, MAX(fate->examined, UINT64_C(1)) + period - 1);
    }
    return deadline;
}

static moore_status explain_cycle(struct hearing *hearing) {
    uint64_t lifespan = hearing->fate.examined, population = 0;
    if (hearing->fate.parts.count == 0)
        return conclude(hearing->judgement, FINDING_NEVER,
                        "nothing is alive from generation %" PRIu64, lifespan);
    TRY(fate_lifespan(&hearing->fate, &lifespan, &population));
    int64_t period = parts_period(&hearing->fate.parts);
    char how[64] = "";
    if (period == 1)
        strcpy(how, " as a still life");
    else if (period)
        snprintf(how, sizeof how, " with period %" PRId64, period);
    return conclude(hearing->judgement, FINDING_NEVER,
                    "it repeats from generation %" PRIu64 "%s, and never meets the goal", lifespan,
                    how);
}

static moore_status explain_escape(struct hearing *hearing, const struct part *ship) {
    static const char *const headings[3][3] = {{"north-west", "north", "north-east"},
                                               {"west", "", "east"},
                                               {"south-west", "south", "south-east"}};
    uint64_t departure = 0;
    TRY(fate_departure(&hearing->fate, ship, &departure));
    TRY(census_add(hearing->stepper, &hearing->census, ship));
    struct point shift = ship->track.shift;
    return conclude(hearing->judgement, FINDING_NEVER,
                    "a %s escapes at generation %" PRIu64
                    ", heading %s, and nothing can ever stop it or bring it back",
                    hearing->census->name ? hearing->census->name : "spaceship", departure,
                    headings[1 + (shift.y > 0) - (shift.y < 0)][1 + (shift.x > 0) - (shift.x < 0)]);
}

static moore_status explain(struct hearing *hearing) {
    const struct fate *fate = &hearing->fate;
    const struct part *ship = leading_ship(hearing);
    hearing->stepper->work_limit = UINT64_MAX; /* what is left to do is sure to end */
    if (ship && deadline_by(hearing, &ship->track) <= fate->generation)
        return explain_escape(hearing, ship);
    if (fate->outlook == OUTLOOK_GROWING)
        return conclude(hearing->judgement, FINDING_NEVER,
                        "it grows for ever, by %" PRIu64 " cell%s every %" PRId64 " generation%s",
                        fate->growth.cells, plural(fate->growth.cells), fate->growth.period,
                        plural((uint64_t)fate->growth.period));
    if (!ship)
        return explain_cycle(hearing);
    uint64_t lifespan = 0, population = 0;
    TRY(fate_lifespan(fate, &lifespan, &population));
    return conclude(hearing->judgement, FINDING_NEVER,
                    "it settles at generation %" PRIu64
                    ", and leaves live cells for ever where the goal allows none",
                    lifespan);
}

static moore_status play(struct hearing *hearing) {
    struct fate *fate = &hearing->fate;
    uint64_t deadline = find_deadline(hearing);
    while (fate->generation < deadline) {
        if (fate->generation == fate->last)
            return conclude(hearing->judgement, FINDING_NOT_YET,
                            "the limit on generations was reached");
        uint64_t examined = fate->examined;
        enum outlook outlook = fate->outlook;
        TRY(fate_step(fate));
        hearing->judgement->generation = fate->generation;
        if (cell_set_includes(&hearing->allowed, &fate->now) &&
            cell_set_includes(&fate->now, &hearing->required))
            return conclude(hearing->judgement, FINDING_MEETS_GOAL,
                            "it meets the goal at generation %" PRIu64, fate->generation);
        /* Each examination's proofs replace the last one's, so that the reason is at hand. */
        if (fate->examined != examined || fate->outlook != outlook)
            deadline = find_deadline(hearing);
    }
    return hearing->is_explained
               ? explain(hearing)
               : conclude(hearing->judgement, FINDING_NEVER, "it never meets the goal");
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

static moore_status hold_trial(struct hearing *hearing, const moore_puzzle *puzzle,
                               struct points answer, uint64_t max_generations) {
    *hearing->judgement = (struct judgement){.finding = FINDING_NOT_YET};
    if (breaks_the_rules(puzzle, answer, hearing->judgement))
        return MOORE_OK;
    moore_status status = set_up(hearing, puzzle, answer, max_generations);
    if (status == MOORE_OK)
        status = play(hearing);
    fate_release(&hearing->fate);
    cell_set_release(hearing->stepper, &hearing->required);
    cell_set_release(hearing->stepper, &hearing->allowed);
    cell_set_release(hearing->stepper, &hearing->spare[0]);
    cell_set_release(hearing->stepper, &hearing->spare[1]);
    census_free(hearing->census);
    return status;
}

moore_status puzzle_judge(const moore_puzzle *puzzle, struct points answer,
                          uint64_t max_generations, struct job *job, struct judgement *judgement) {
    struct stepper stepper;
    stepper_init(&stepper, &puzzle->rule, job);
    struct hearing hearing = {.stepper = &stepper, .judgement = judgement};
    moore_status status = hold_trial(&hearing, puzzle, answer, max_generations);
    stepper_release(&stepper);
    return status;
}

moore_status puzzle_judge_and_explain(struct stepper *stepper, const moore_puzzle *puzzle,
                                      struct points answer, uint64_t max_generations,
                                      struct judgement *judgement) {
    struct hearing hearing = {.stepper = stepper, .judgement = judgement, .is_explained = true};
    return hold_trial(&hearing, puzzle, answer, max_generations);
}
