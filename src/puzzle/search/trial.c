#include "puzzle/search/trial.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/map.h"

#include <stdlib.h>

/* The generations at which a run looks for its state among the dead ends. */
static const uint64_t stages[TRIAL_STAGES] = {8, 16, 32};

enum {
    LOOKOUT_INTERVAL = 2 * SHEET_LEAP,
    FIRST_MILESTONE = 128,

    /* A run that gets this old, or grows by this much, goes to the judge, whose engine suits sparse
     * patterns and who knows more proofs. */
    PATIENCE_GENERATIONS = 8192,
    PATIENCE_GROWTH = 384,

    /* Life settles in the end, while many rules fill the plane, so it is followed much further. */
    LIFE_HORIZON = 1 << 17
};

moore_status trial_init(struct trial *trial, struct quest *quest, struct job *job) {
    *trial = (struct trial){
        .quest = quest,
        .desk = {.kernel = quest->kernel, .circuit = &quest->circuit, .job = job},
        .watch = {.quest = quest, .desk = &trial->desk},
    };
    record_init(&trial->unit);
    return sheet_set(&trial->desk, &trial->watch.alive, &(struct sheet){0}, quest->puzzle->alive);
}

void trial_release(struct trial *trial) {
    struct sheet *sheets[] = {&trial->now, &trial->before, &trial->milestone, &trial->replay,
                              &trial->replay_next};
    for (size_t i = 0; i < LENGTH(sheets); i++)
        sheet_release(&trial->desk, sheets[i]);
    lookout_release(&trial->desk, &trial->lookout);
    watch_release(&trial->watch);
    desk_release(&trial->desk);
    record_release(&trial->unit);
}

static bool is_life(const struct trial *trial) {
    return trial->quest->circuit.kind == CIRCUIT_LIFE;
}

/* A run that repeats in place has shown all its states. One that repeats elsewhere is a ship, and
 * no phase of it is more than a period's growth short of the next repeat. */
static void compare_with(struct trial *trial, const struct sheet *earlier, uint64_t period) {
    if (!sheet_same_shape(&trial->now, earlier))
        return;
    struct point move = {trial->now.left - earlier->left, trial->now.top - earlier->top};
    trial->is_ship = true;
    trial->is_over |= (move.x == 0 && move.y == 0) ||
                      stays_outside(&trial->now, move, (int64_t)period, trial->quest->zone_bounds);
}

/* Periods that divide a leap show at once, and the others by Brent's method. */
static moore_status look_for_cycle(struct trial *trial) {
    uint64_t generation = trial->generation;
    compare_with(trial, &trial->before, SHEET_LEAP);
    if (trial->milestone_generation)
        compare_with(trial, &trial->milestone, generation - trial->milestone_generation);
    if (generation < FIRST_MILESTONE || (generation & (generation - 1)))
        return MOORE_OK;
    trial->milestone_generation = generation;
    return sheet_set(&trial->desk, &trial->milestone, &trial->now, (struct points){0});
}

/* Ends the run if a dead end was in the very same state at the same generation. */
static moore_status look_for_dead_end(struct trial *trial) {
    const struct dead_ends *table = &trial->quest->dead_ends;
    uint64_t hash = hash_pair(sheet_hash(&trial->now), trial->generation);
    uint64_t name = dead_ends_find(table, hash);
    if (name) {
        struct point cells[CANDIDATE_MAX];
        dead_ends_recall(table, name, cells);
        TRY(sheet_set(&trial->desk, &trial->replay, &trial->watch.alive,
                      (struct points){cells, table->population}));
        for (uint64_t done = 0; done < trial->generation; done += SHEET_LEAP) {
            TRY(sheet_advance(&trial->desk, &trial->replay, SHEET_LEAP, &trial->replay_next));
            sheet_swap(&trial->replay, &trial->replay_next);
        }
        trial->is_over = sheet_equals(&trial->replay, &trial->now);
    }
    if (!trial->is_over)
        trial->hashes[trial->stage++] = hash;
    return MOORE_OK;
}

static moore_status leap(struct trial *trial) {
    const struct quest *quest = trial->quest;
    unsigned length = (unsigned)MIN(quest->max_generations - trial->generation, SHEET_LEAP);
    TRY(trial_spend(trial, SHEET_LEAP * (trial->now.bands + 1) * (size_t)(trial->now.width + 8)));
    sheet_swap(&trial->now, &trial->before);
    TRY(sheet_advance(&trial->desk, &trial->before, length, &trial->now));
    TRY(watch_leap(&trial->watch, &trial->before, trial->generation, length, &trial->now));
    trial->generation += length;
    trial->is_over = trial->watch.has_met || trial->generation == quest->max_generations ||
                     sheet_is_empty(&trial->now);

    if (!trial->is_over)
        TRY(look_for_cycle(trial));
    if (!trial->is_over && quest->dead_ends.slots && trial->stage < TRIAL_STAGES &&
        trial->generation == stages[trial->stage])
        TRY(look_for_dead_end(trial));
    if (!trial->is_over && is_life(trial) && trial->generation % LOOKOUT_INTERVAL == 0)
        TRY(lookout_check(&trial->desk, &trial->lookout, &trial->now, LOOKOUT_INTERVAL,
                          quest->zone_bounds, &trial->is_over));
    return MOORE_OK;
}

static moore_status start(struct trial *trial, struct points candidate) {
    trial->generation = trial->milestone_generation = trial->promised = 0;
    trial->stage = 0;
    trial->is_ship = false;
    trial->is_over = trial->quest->max_generations == 0;
    trial->watch.candidate = candidate;
    trial->watch.has_met = trial->watch.has_guess = false;
    for (size_t i = 0; i < DIAGONALS; i++)
        trial->lookout.fronts[i] = INT32_MIN;
    return sheet_set(&trial->desk, &trial->now, &trial->watch.alive, candidate);
}

/* Goes on until the run is over, or has worn out its patience. */
static moore_status follow(struct trial *trial, int32_t widest) {
    while (!trial->is_over && (trial->is_ship || trial->generation < trial->promised ||
                               (trial->generation < PATIENCE_GENERATIONS &&
                                MAX(trial->now.width, trial->now.height) <= widest)))
        TRY(leap(trial));
    return MOORE_OK;
}

static int32_t widest_allowed(const struct trial *trial) {
    return MAX(trial->now.width, trial->now.height) + PATIENCE_GROWTH;
}

/* How many more generations the judge may take. Without a bound from the user, that includes the
 * time for a glider to reach the zone. */
static uint64_t horizon(const struct trial *trial) {
    const struct quest *quest = trial->quest;
    if (quest->max_generations != UINT64_MAX)
        return quest->max_generations - trial->generation;
    struct bounds now = sheet_bounds(&trial->now), zone = quest->zone_bounds;
    int32_t way = 0;
    if (quest->zone.count)
        way = MAX(MAX(zone.right - now.right, now.left - zone.left),
                  MAX(zone.bottom - now.bottom, now.top - zone.top));
    return 4 * (uint64_t)MAX(way, 0) + (is_life(trial) ? LIFE_HORIZON : trial->generation);
}

/* Asks the judge when the run will next lie in the zone: a question about the whole class, which
 * the puzzle's own goal is not. */
static moore_status ask_judge(struct trial *trial, struct judgement *judgement) {
    moore_puzzle question = *trial->quest->puzzle;
    if (question.goal == GOAL_TRANSPORT) {
        question.goal = GOAL_MATCH;
        question.either = trial->quest->zone;
        question.shift = (struct point){0, 0};
    }
    TRY(sheet_list(&trial->desk, &trial->now, &question.alive));
    qsort(question.alive.at, question.alive.count, sizeof *question.alive.at, point_compare);
    return puzzle_judge(&question, (struct points){0}, horizon(trial), trial->desk.job, judgement);
}

/* Returns with the run over, unless it stays open. Then `generation` is how far it was followed. */
static moore_status follow_to_end(struct trial *trial) {
    int32_t widest = widest_allowed(trial);
    for (;;) {
        TRY(follow(trial, widest));
        if (trial->is_over)
            return MOORE_OK;
        struct judgement judgement;
        TRY(ask_judge(trial, &judgement));
        trial->promised = trial->generation + judgement.generation;
        if (judgement.finding != FINDING_MEETS_GOAL) {
            trial->generation = trial->promised;
            trial->is_over = judgement.finding == FINDING_NEVER ||
                             trial->generation >= trial->quest->max_generations;
            return MOORE_OK;
        }
    }
}

moore_status trial_decide(struct trial *trial, const struct candidate *candidate) {
    struct quest *quest = trial->quest;
    struct point at[CANDIDATE_MAX];
    struct points cells = {at, candidate->count};
    for (size_t i = 0; i < candidate->count; i++)
        at[i] = quest->puzzle->red.at[candidate->cells[i]];
    TRY(start(trial, cells));
    TRY(follow_to_end(trial));
    if (!trial->is_over)
        return record_open(&trial->unit, (struct entry){cells, trial->generation},
                           trial->desk.job->error);

    /* A guess that failed for this class may be the answer for another that joins it. */
    if (trial->watch.has_met || trial->watch.has_guess || trial->stage == 0)
        return MOORE_OK;
    uint64_t name = dead_ends_name(&quest->dead_ends, candidate);
    for (size_t i = 0; i < trial->stage; i++)
        dead_ends_add(&quest->dead_ends, trial->hashes[i], name);
    trial->dead_ends += trial->stage;
    return MOORE_OK;
}

moore_status trial_glance(struct trial *trial, struct points candidate) {
    TRY(start(trial, candidate));
    return follow(trial, widest_allowed(trial));
}
