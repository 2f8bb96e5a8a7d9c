/* The judge tests the goal at every generation. Whatever gets proved on the way sets a deadline,
 * after which the goal cannot be met for the first time. See docs/puzzles.md. */
#include "puzzle/judge.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "puzzle/symmetry.h"

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>

moore_status judgement_set(struct judgement *judgement, enum finding finding, const char *format,
                           ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(judgement->reason, sizeof judgement->reason, format, arguments);
    va_end(arguments);
    judgement->finding = finding;
    return MOORE_OK;
}

static moore_status set_up(struct judge *judge, struct points answer, uint64_t max_generations) {
    const moore_puzzle *puzzle = judge->puzzle;
    struct stepper *stepper = &judge->stepper;
    struct cell_set *spare = &judge->spare;
    struct point here = {0, 0};
    /* The start is put together in `required`, and then taken over by the fate. */
    TRY(cell_set_from_points(stepper, &judge->allowed, puzzle->alive, here));
    TRY(cell_set_from_points(stepper, spare, answer, here));
    TRY(cell_set_combine(stepper, &judge->required, &judge->allowed, SET_OR, spare));
    if (puzzle->generation)
        max_generations = MIN(max_generations, puzzle->generation);
    TRY(fate_start(&judge->fate, stepper, &judge->required, max_generations, true));

    if (puzzle->goal == GOAL_TRANSPORT)
        TRY(cell_set_from_points(stepper, &judge->required, answer, puzzle->shift));
    else
        TRY(cell_set_from_points(stepper, &judge->required, puzzle->target, here));
    TRY(cell_set_from_points(stepper, spare, puzzle->either, here));
    TRY(cell_set_combine(stepper, &judge->allowed, &judge->required, SET_OR, spare));
    if (judge->allowed.count)
        cell_set_fronts(&judge->allowed, judge->goal_fronts);
    return MOORE_OK;
}

/* The generation from which a live cell that keeps to this track rules out the goal. */
static uint64_t deadline_by(const struct judge *judge, const struct track *track) {
    uint64_t wait = judge->allowed.count ? track_leaves(track, judge->goal_fronts) : 0;
    return wait == UINT64_MAX ? wait : judge->fate.examined + wait;
}

/* The isolated ship that is the first to be past the goal, or NULL. */
static const struct part *leading_ship(const struct judge *judge) {
    const struct parts *parts = &judge->fate.parts;
    const struct part *best = NULL;
    for (size_t i = 0; i < parts->count; i++) {
        const struct part *part = &parts->at[i];
        if (part->is_isolated && track_moves(&part->track) &&
            (!best || deadline_by(judge, &part->track) < deadline_by(judge, &best->track)))
            best = part;
    }
    return best;
}

static uint64_t find_deadline(const struct judge *judge) {
    const struct fate *fate = &judge->fate;
    uint64_t deadline = UINT64_MAX;
    for (size_t i = 0; i < fate->parts.count; i++)
        if (fate->parts.at[i].is_isolated)
            deadline = MIN(deadline, deadline_by(judge, &fate->parts.at[i].track));
    if (fate->growth.witness.period)
        deadline = MIN(deadline, deadline_by(judge, &fate->growth.witness));
    if (fate->kind == FATE_SETTLED && !leading_ship(judge)) {
        /* Every phase must be tested. Generation 0 was not, since it does not count. */
        uint64_t period = (uint64_t)parts_period(&fate->parts);
        if (period)
            deadline = MIN(deadline, MAX(fate->examined, UINT64_C(1)) + period - 1);
    }
    return deadline;
}

const struct part *judge_escaped_ship(const struct judge *judge) {
    const struct part *ship = leading_ship(judge);
    return ship && deadline_by(judge, &ship->track) <= judge->fate.generation ? ship : NULL;
}

/* Advances a generation, and measures how far the plane is from the goal. */
static moore_status step(struct judge *judge) {
    struct judgement *judgement = &judge->judgement;
    const struct cell_set *now = &judge->fate.now;
    TRY(fate_step(&judge->fate));
    uint64_t distance = cell_set_count_outside(now, &judge->allowed) +
                        cell_set_count_outside(&judge->required, now);
    if (judgement->nearest_generation && distance >= judgement->distance)
        return MOORE_OK;
    TRY(cell_set_copy(&judge->stepper, &judge->nearest, now));
    judgement->distance = distance;
    judgement->nearest_generation = judge->fate.generation;
    return MOORE_OK;
}

static moore_status note_goal_met(struct judgement *judgement, uint64_t wanted) {
    if (judgement->generation < wanted)
        return judgement_set(judgement, FINDING_NEVER,
                             "it meets the goal too soon, at generation %" PRIu64
                             " instead of %" PRIu64,
                             judgement->generation, wanted);
    return judgement_set(judgement, FINDING_MEETS_GOAL, "it meets the goal at generation %" PRIu64,
                         judgement->generation);
}

static moore_status run_to_deadline(struct judge *judge) {
    struct fate *fate = &judge->fate;
    uint64_t wanted = judge->puzzle->generation;
    uint64_t deadline = find_deadline(judge);
    while (fate->generation < deadline) {
        if (fate->generation == fate->last)
            return judgement_set(&judge->judgement, FINDING_NOT_YET,
                                 "the limit on generations was reached");
        uint64_t examined = fate->examined;
        enum fate_kind kind = fate->kind;
        TRY(step(judge));
        judge->judgement.generation = fate->generation;
        if (judge->judgement.distance == 0)
            return note_goal_met(&judge->judgement, wanted);
        if (fate->generation == wanted)
            return judgement_set(&judge->judgement, FINDING_NEVER,
                                 "it does not meet the goal at generation %" PRIu64, wanted);
        /* Only the latest examination counts, so that the fate holds the proof at the end. */
        if (fate->examined != examined || fate->kind != kind)
            deadline = find_deadline(judge);
    }
    judge->is_proved_by_fate = true;
    return judgement_set(&judge->judgement, FINDING_NEVER, "it never meets the goal");
}

/* Once a pattern has settled and its ships are past the goal, its distance repeats. Returns the
 * generation by which every value has come up, or UINT64_MAX. */
static uint64_t last_new_distance(const struct judge *judge) {
    const struct fate *fate = &judge->fate;
    uint64_t period = fate->kind == FATE_SETTLED ? (uint64_t)parts_period(&fate->parts) : 0;
    uint64_t start = fate->examined;
    for (size_t i = 0; period && i < fate->parts.count; i++)
        if (track_moves(&fate->parts.at[i].track))
            start = MAX(start, deadline_by(judge, &fate->parts.at[i].track));
    return period && start < UINT64_MAX - period ? start + period : UINT64_MAX;
}

moore_status judge_run_on(struct judge *judge, bool is_bounded) {
    const struct fate *fate = &judge->fate;
    if (fate->stepper && fate->generation == 0) /* a proof was there from the start */
        TRY(step(judge));
    while (is_bounded && judge->judgement.distance > 0 &&
           fate->generation < MIN(fate->last, last_new_distance(judge)))
        TRY(step(judge));
    return MOORE_OK;
}

/* Returns true, with the judgement made, if the answer may not even be tried. */
static bool breaks_the_rules(const moore_puzzle *puzzle, struct points answer,
                             struct judgement *judgement) {
    size_t outside = 0;
    struct point first = {0, 0};
    for (size_t i = 0; i < answer.count; i++)
        if (!points_hold(puzzle->red, answer.at[i]) && outside++ == 0)
            first = answer.at[i];
    size_t unmatched = outside ? answer.count : puzzle_find_asymmetry(puzzle, answer);
    if (unmatched < answer.count) {
        struct bounds red = points_bounds(puzzle->red);
        judgement_set(judgement, FINDING_NEVER,
                      "the cell at %" PRId32 ",%" PRId32 " breaks the symmetry %s",
                      answer.at[unmatched].x - red.left, answer.at[unmatched].y - red.top,
                      box_symmetry_name(puzzle->symmetry));
    } else if (outside) {
        struct bounds red = points_bounds(puzzle->red);
        char others[48] = "";
        if (outside > 1)
            snprintf(others, sizeof others, ", and so %s %zu more", outside == 2 ? "is" : "are",
                     outside - 1);
        judgement_set(judgement, FINDING_NEVER,
                      "the cell at %" PRId32 ",%" PRId32 " is outside the red box%s",
                      first.x - red.left, first.y - red.top, others);
    } else if (puzzle->goal == GOAL_TRANSPORT && answer.count == 0) {
        judgement_set(judgement, FINDING_NEVER,
                      "the answer is empty, so there is nothing to carry");
    }
    return judgement->finding == FINDING_NEVER;
}

void judge_init(struct judge *judge, const moore_puzzle *puzzle, struct job *job) {
    *judge = (struct judge){.puzzle = puzzle, .judgement.finding = FINDING_NOT_YET};
    stepper_init(&judge->stepper, &puzzle->rule, job);
}

moore_status judge_run(struct judge *judge, struct points answer, uint64_t max_generations) {
    assert(!judge->fate.stepper);
    if (breaks_the_rules(judge->puzzle, answer, &judge->judgement))
        return MOORE_OK;
    TRY(set_up(judge, answer, max_generations));
    return run_to_deadline(judge);
}

void judge_release(struct judge *judge) {
    fate_release(&judge->fate);
    cell_set_release(&judge->stepper, &judge->required);
    cell_set_release(&judge->stepper, &judge->allowed);
    cell_set_release(&judge->stepper, &judge->nearest);
    cell_set_release(&judge->stepper, &judge->spare);
    stepper_release(&judge->stepper);
}

moore_status puzzle_judge(const moore_puzzle *puzzle, struct points answer,
                          uint64_t max_generations, struct job *job, struct judgement *judgement) {
    struct judge judge;
    judge_init(&judge, puzzle, job);
    moore_status status = judge_run(&judge, answer, max_generations);
    *judgement = judge.judgement;
    judge_release(&judge);
    return status;
}

moore_status puzzle_measure(const moore_puzzle *puzzle, struct points answer,
                            uint64_t max_generations, struct job *job,
                            struct judgement *judgement) {
    struct judge judge;
    judge_init(&judge, puzzle, job);
    moore_status status = judge_run(&judge, answer, max_generations);
    if (status == MOORE_OK)
        status = judge_run_on(&judge, max_generations != UINT64_MAX);
    *judgement = judge.judgement;
    judge_release(&judge);
    return status;
}
