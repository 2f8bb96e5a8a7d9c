/* Nearly every soup ends with all its tiles asleep. The few that hold a pulsar, a larger ship or
 * the like show it by a steady population, which prompts an attempt at the proof. Whatever is left
 * starts again on the reference stepper, which sees any period and can prove growth.
 *
 * Guesses only choose among these three; each counts objects only after a proof. All the limits are
 * counts, so a soup's result is the same on every machine. */
#include "soup/classify.h"

#include "reference/fate.h"
#include "soup/ash.h"
#include "soup/tiles.h"
#include "soup/trend.h"

#include <stdlib.h>

enum {
    GLIDER_INTERVAL = 40, /* a multiple of SOUP_STRIDE that divides SAMPLE_INTERVAL */
    MOST_TILES_STEPPED = 1 << 21,
    WORK_OF_A_TILE = 128,
    /* In strips, on the reference stepper. Unless the population is periodic, a proof is unlikely.
     */
    WORK_IF_PERIODIC = 1 << 28,
    WORK_IF_IRREGULAR = 1 << 23
};

struct classifier {
    struct stepper stepper;
    struct soup_census *census;
    struct soup_tiles tiles;
    struct ash ash;
    struct cell_set set;

    /* The current soup. */
    uint64_t number;
    bool is_counted;
};

moore_status classifier_new(const struct rule *rule, const struct kernel *kernel, struct job *job,
                            struct soup_census *census, struct classifier **classifier) {
    *classifier = calloc(1, sizeof **classifier);
    if (!*classifier)
        return FAIL_MEMORY(job->error);
    (*classifier)->census = census;
    stepper_init(&(*classifier)->stepper, rule, job);
    ash_init(&(*classifier)->ash, &(*classifier)->stepper, census);
    moore_status status = soup_tiles_init(&(*classifier)->tiles, &(*classifier)->stepper, kernel);
    if (status != MOORE_OK) {
        classifier_free(*classifier);
        *classifier = NULL;
    }
    return status;
}

void classifier_free(struct classifier *classifier) {
    if (!classifier)
        return;
    soup_tiles_release(&classifier->tiles);
    ash_release(&classifier->ash);
    cell_set_release(&classifier->stepper, &classifier->set);
    stepper_release(&classifier->stepper);
    free(classifier);
}

static moore_status count_removed_gliders(struct classifier *classifier) {
    if (classifier->tiles.gliders_removed == 0)
        return MOORE_OK;
    moore_span apgcode = {GLIDER_APGCODE, sizeof GLIDER_APGCODE - 1};
    size_t entry = 0;
    TRY(soup_census_find(classifier->census, apgcode, &entry, classifier->stepper.job->error));
    soup_census_count(classifier->census, entry, classifier->tiles.gliders_removed,
                      classifier->number);
    return MOORE_OK;
}

/* Tries a narrow window first, because it is cheaper and usually enough. */
static moore_status count_if_settled(struct classifier *classifier, int64_t narrow, int64_t wide) {
    TRY(soup_tiles_to_cell_set(&classifier->tiles, &classifier->set));
    TRY(ash_count_if_settled(&classifier->ash, &classifier->set, narrow, classifier->number,
                             &classifier->is_counted));
    if (!classifier->is_counted)
        TRY(ash_count_if_settled(&classifier->ash, &classifier->set, wide, classifier->number,
                                 &classifier->is_counted));
    return classifier->is_counted ? count_removed_gliders(classifier) : MOORE_OK;
}

/* Runs the tiles up to the next sample of the population, or until they all sleep. */
static moore_status run_to_next_sample(struct classifier *classifier) {
    struct soup_tiles *tiles = &classifier->tiles;
    uint64_t stepped = tiles->tiles_stepped;
    for (unsigned age = 0; age < SAMPLE_INTERVAL && !soup_tiles_are_asleep(tiles);
         age += GLIDER_INTERVAL) {
        TRY(soup_tiles_advance(tiles, GLIDER_INTERVAL));
        TRY(soup_tiles_remove_gliders(tiles));
    }
    return job_spend(classifier->stepper.job, WORK_OF_A_TILE * (tiles->tiles_stepped - stepped));
}

/* Unless the soup gets counted, `trend` becomes its last. */
static moore_status run_on_tiles(struct classifier *classifier, struct points cells,
                                 enum trend *trend) {
    struct soup_tiles *tiles = &classifier->tiles;
    struct population_samples samples = {0};
    TRY(soup_tiles_load(tiles, cells));
    while (samples.count < MOST_SAMPLES && tiles->tiles_stepped < MOST_TILES_STEPPED) {
        TRY(run_to_next_sample(classifier));
        if (soup_tiles_are_asleep(tiles))
            return count_if_settled(classifier, 2, SOUP_STRIDE);
        *trend = trend_after_sample(&samples, tiles_population(&tiles->tiles));
        if (*trend == TREND_STEADY)
            TRY(count_if_settled(classifier, 6, 30));
        if (classifier->is_counted || *trend == TREND_PERIODIC || *trend == TREND_EXPLOSIVE)
            break;
    }
    return MOORE_OK;
}

/* Running out of work leaves the fate unknown. */
static moore_status find_fate(struct classifier *classifier, struct points cells, uint64_t work,
                              struct fate *fate) {
    struct stepper *stepper = &classifier->stepper;
    TRY(cell_set_from_points(stepper, &classifier->set, cells, (struct point){0, 0}));
    TRY(fate_start(fate, stepper, &classifier->set, CELL_SET_MAX_STEPS, false));
    job_limit_work(stepper->job, WORK_OF_A_STRIP * work, "the soup has had its share of work");
    moore_status status = MOORE_OK;
    while (status == MOORE_OK && fate->kind == FATE_UNKNOWN)
        status = fate_step(fate);
    bool gave_up = job_is_out_of_work(stepper->job);
    job_limit_work(stepper->job, UINT64_MAX, NULL);
    return gave_up ? MOORE_OK : status;
}

static moore_status run_on_reference(struct classifier *classifier, struct points cells,
                                     uint64_t work, struct unsettled_soup *unsettled) {
    struct fate fate = {0};
    moore_status status = find_fate(classifier, cells, work, &fate);
    if (status == MOORE_OK && fate.kind == FATE_SETTLED) {
        status = ash_count(&classifier->ash, &fate.parts, classifier->number);
        classifier->is_counted = true;
    } else if (fate.kind == FATE_GROWS) {
        unsettled->growth = fate.growth.cells;
        unsettled->period = (uint64_t)fate.growth.period;
    }
    fate_release(&fate);
    return status;
}

moore_status classify_soup(struct classifier *classifier, struct points cells, uint64_t number) {
    enum trend trend = TREND_NONE;
    struct unsettled_soup unsettled = {number, 0, 0};
    classifier->number = number;
    classifier->is_counted = false;
    TRY(run_on_tiles(classifier, cells, &trend));
    if (!classifier->is_counted && trend != TREND_EXPLOSIVE)
        TRY(run_on_reference(classifier, cells,
                             trend == TREND_NONE ? WORK_IF_IRREGULAR : WORK_IF_PERIODIC,
                             &unsettled));
    if (!classifier->is_counted)
        TRY(soup_census_add_unsettled(classifier->census, unsettled,
                                      classifier->stepper.job->error));
    classifier->census->soups++;
    return MOORE_OK;
}
