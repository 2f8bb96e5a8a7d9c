/* A verdict as a player reads it. Names of ships come from identify/, but only into the wording:
 * verify.c has reached the verdict by then. */
#include "base/error.h"
#include "identify/census.h"
#include "pattern/pattern.h"
#include "puzzle/difference.h"
#include "puzzle/show.h"
#include "puzzle/verify.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The ruling comes first, so that one pointer stands for both. */
struct result {
    moore_ruling ruling;
    struct judgement judgement;
    moore_error failure;
    char warning[2 * MOORE_RULE_SIZE + 64];
    char *picture;
    struct difference difference;
};

static void warn(const moore_puzzle *puzzle, const moore_pattern *answer,
                 const struct placement *placement, struct result *result) {
    struct rule_name own = rule_name(&answer->rule), used = rule_name(&puzzle->rule);
    if (strcmp(own.text, used.text) != 0) {
        snprintf(result->warning, sizeof result->warning,
                 "the answer is judged under the puzzle's rule %s, not %s", used.text, own.text);
        result->ruling.warning = result->warning;
    } else if (placement->is_offset) {
        result->ruling.warning =
            "the answer's cells do not start at its 0,0, so they lie that much beyond the place "
            "given; if the file has them in place already, give none";
    } else if (placement->may_be_scene) {
        result->ruling.warning =
            "all of the pattern is judged as the answer, since it fits the red "
            "box; if it is a whole scene, give its place";
    } else if (!placement->is_scene) {
        result->ruling.warning = answer->origin_warning;
    }
}

static moore_status explain_escape(struct judge *judge, const struct part *ship,
                                   struct judgement *judgement) {
    static const char *const headings[3][3] = {{"north-west", "north", "north-east"},
                                               {"west", "", "east"},
                                               {"south-west", "south", "south-east"}};
    uint64_t departure = 0;
    TRY(fate_departure(&judge->fate, ship, &departure));
    struct part copy = *ship;
    struct census census = {0};
    moore_status status =
        census_take(&judge->stepper, &(struct parts){.at = &copy, .count = 1}, NULL, &census);
    const char *name = census.tallies ? census.tallies->name : NULL;
    census_release(&census);
    TRY(status);
    struct point shift = ship->track.shift;
    return judgement_set(
        judgement, FINDING_NEVER,
        "a %s escapes at generation %" PRIu64
        ", heading %s, and nothing can ever stop it or bring it back",
        name ? name : "spaceship", departure,
        headings[1 + (shift.y > 0) - (shift.y < 0)][1 + (shift.x > 0) - (shift.x < 0)]);
}

static moore_status explain_settling(const struct fate *fate, struct judgement *judgement) {
    uint64_t lifespan = 0, population = 0;
    if (fate->parts.count == 0)
        return judgement_set(judgement, FINDING_NEVER, "nothing is alive from generation %" PRIu64,
                             fate->examined);
    TRY(fate_lifespan(fate, &lifespan, &population));
    for (size_t i = 0; i < fate->parts.count; i++)
        if (track_moves(&fate->parts.at[i].track))
            return judgement_set(judgement, FINDING_NEVER,
                                 "it settles at generation %" PRIu64
                                 ", and leaves live cells for ever where the goal allows none",
                                 lifespan);
    int64_t period = parts_period(&fate->parts);
    char how[64] = "";
    if (period == 1)
        strcpy(how, " as a still life");
    else if (period)
        snprintf(how, sizeof how, " with period %" PRId64, period);
    return judgement_set(judgement, FINDING_NEVER,
                         "it repeats from generation %" PRIu64 "%s, and never meets the goal",
                         lifespan, how);
}

/* Goes back over a run that is proved never to meet the goal, to say what went wrong, and when. */
static moore_status explain(struct judge *judge, struct judgement *judgement) {
    const struct fate *fate = &judge->fate;
    const struct part *ship = judge_escaped_ship(judge);
    job_limit_work(judge->stepper.job, UINT64_MAX, NULL); /* what is left to do is sure to end */
    if (ship)
        return explain_escape(judge, ship, judgement);
    if (fate->kind == FATE_SETTLED)
        return explain_settling(fate, judgement);
    return judgement_set(judgement, FINDING_NEVER,
                         "it grows for ever, by %" PRIu64 " cell%s every %" PRId64 " generation%s",
                         fate->growth.cells, plural(fate->growth.cells), fate->growth.period,
                         plural((uint64_t)fate->growth.period));
}

/* The verdict stands whatever stops this, so a pattern that grows for ever gets only the default
 * effort. Returns the last generation that the distance covers. */
static uint64_t run_on(struct judge *judge, uint64_t max_generations) {
    job_limit_work(judge->stepper.job, STEPPER_DEFAULT_WORK, "");
    bool is_whole = judge_run_on(judge, max_generations != 0) == MOORE_OK;
    return is_whole && max_generations && judge->judgement.distance ? judge->fate.last
                                                                    : judge->fate.generation;
}

static moore_status note_distance(const struct judge *judge, struct result *result,
                                  moore_error *error) {
    moore_ruling *ruling = &result->ruling;
    TRY(difference_list(judge, &result->difference, error));
    ruling->distance = judge->judgement.distance;
    ruling->nearest_generation = judge->judgement.nearest_generation;
    ruling->points = result->difference.points;
    ruling->marks = result->difference.marks;
    ruling->point_count = result->difference.count;
    return MOORE_OK;
}

/* `status` is that of the verification, which has placed the answer. */
static moore_status describe(const moore_puzzle *puzzle, const moore_pattern *answer,
                             struct verification *verification, moore_status status,
                             struct result *result) {
    const struct placement *placement = &verification->placement;
    struct judge *judge = &verification->judge;
    result->picture = answer_draw(puzzle, cell_list_points(&placement->answer), '\n');
    if (!result->picture)
        return FAIL_MEMORY(&result->failure);
    result->ruling = (moore_ruling){.population = verification->population,
                                    .generation = judge->judgement.generation,
                                    .answer = result->picture,
                                    .is_scene = placement->is_scene,
                                    .measured = judge->judgement.generation};
    warn(puzzle, answer, placement, result);
    result->judgement = judge->judgement;
    if (status == MOORE_OK && judge->is_proved_by_fate)
        return explain(judge, &result->judgement);
    return status;
}

moore_status moore_puzzle_verify(const moore_puzzle *puzzle, const moore_pattern *answer,
                                 const moore_verify_options *options, const moore_limits *limits,
                                 moore_ruling **ruling, moore_error *error) {
    static const moore_verdict verdicts[] = {[FINDING_MEETS_GOAL] = MOORE_VERDICT_VALID,
                                             [FINDING_NEVER] = MOORE_VERDICT_INVALID,
                                             [FINDING_NOT_YET] = MOORE_VERDICT_UNDECIDED};
    *ruling = NULL;
    moore_verify_options chosen;
    TRY(OPTIONS_READ(&chosen, options, error));
    TRY(OPTIONS_CHECK(limits, error));
    struct result *result = calloc(1, sizeof *result);
    if (!result)
        return FAIL_MEMORY(error);
    struct job job;
    struct verification verification;
    job_start(&job, limits, &result->failure);
    moore_status status = puzzle_verify(puzzle, answer, &chosen, &job, &verification);
    if (verification.is_placed)
        status = describe(puzzle, answer, &verification, status, result);
    if (status == MOORE_OK && verification.judge.is_proved_by_fate)
        result->ruling.measured = run_on(&verification.judge, chosen.max_generations);
    bool is_cut_short = status_is_limit(status) && result->picture;
    if (status == MOORE_OK || is_cut_short)
        status = note_distance(&verification.judge, result, error);
    else if (error)
        *error = result->failure;
    verification_release(&verification);
    if (status != MOORE_OK) {
        moore_ruling_free(&result->ruling);
        return status;
    }
    result->ruling.verdict = verdicts[is_cut_short ? FINDING_NOT_YET : result->judgement.finding];
    result->ruling.reason = is_cut_short ? result->failure.message : result->judgement.reason;
    *ruling = &result->ruling;
    return MOORE_OK;
}

void moore_ruling_free(moore_ruling *ruling) {
    struct result *result = (struct result *)ruling;
    if (!result)
        return;
    free(result->picture);
    difference_release(&result->difference);
    free(result);
}
