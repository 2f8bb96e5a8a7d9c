/* Nearly every soup ends with all its tiles asleep. The few that hold a pulsar, a larger ship or
 * the like show it by a steady population, which prompts an attempt at the proof. Whatever is left
 * starts again on the reference stepper, which sees any period and can prove growth.
 *
 * Guesses only choose among these three; each counts objects only after a proof. All the limits are
 * counts, so a soup's result is the same on every machine.
 *
 * One soup has too few tiles awake to fill the kernel's lanes, so several run side by side, each on
 * its own tiles and at its own generation. */
#include "soup/classify.h"

#include "reference/fate.h"
#include "soup/ash.h"
#include "soup/gliders.h"
#include "soup/tiles.h"
#include "soup/trend.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    SOUPS_AT_ONCE = 8,
    GLIDER_INTERVAL = 40, /* a multiple of SOUP_STRIDE that divides SAMPLE_INTERVAL */
    MOST_TILES_STEPPED = 1 << 21,
    WORK_OF_A_TILE = 128,
    /* In strips, on the reference stepper. Unless the population is periodic, a proof is unlikely.
     */
    WORK_IF_PERIODIC = 1 << 28,
    WORK_IF_IRREGULAR = 1 << 23
};

struct soup {
    bool is_running;
    uint64_t number, generation, tiles_stepped, gliders_removed;
    struct tiles tiles;
    struct population_samples samples;
    enum trend trend; /* after the last sample */
    size_t cell_count;
    struct point cells[SOUP_MOST_CELLS]; /* of generation 0 */
};

struct classifier {
    struct stepper stepper;
    struct compiled_rule rule;
    struct soup_census *census;
    struct gliders gliders;
    struct ash ash;
    struct cell_set set;
    struct placed_tiles sorted;
    size_t running;
    struct soup soups[SOUPS_AT_ONCE];
};

moore_status classifier_new(const struct rule *rule, const struct kernel *kernel, struct job *job,
                            struct soup_census *census, struct classifier **classifier) {
    struct classifier *made = calloc(1, sizeof *made);
    *classifier = NULL;
    if (!made)
        return FAIL_MEMORY(job->error);
    made->census = census;
    stepper_init(&made->stepper, rule, job);
    rule_compile(rule, CELLS_ARE_ALIVE, kernel, &made->rule);
    ash_init(&made->ash, &made->stepper, census);
    moore_status status = gliders_init(&made->gliders, &made->stepper);
    for (size_t i = 0; i < SOUPS_AT_ONCE && status == MOORE_OK; i++)
        status = tiles_init(&made->soups[i].tiles, &made->rule, job);
    if (status == MOORE_OK)
        *classifier = made;
    else
        classifier_free(made);
    return status;
}

void classifier_free(struct classifier *classifier) {
    if (!classifier)
        return;
    for (size_t i = 0; i < SOUPS_AT_ONCE; i++)
        tiles_release(&classifier->soups[i].tiles);
    ash_release(&classifier->ash);
    cell_set_release(&classifier->stepper, &classifier->set);
    ARRAY_RELEASE(classifier->stepper.job, classifier->sorted);
    stepper_release(&classifier->stepper);
    free(classifier);
}

static void end_soup(struct classifier *classifier, struct soup *soup) {
    soup->is_running = false;
    classifier->running--;
    classifier->census->soups++;
}

static moore_status count_removed_gliders(struct classifier *classifier, const struct soup *soup) {
    if (soup->gliders_removed == 0)
        return MOORE_OK;
    moore_span apgcode = {GLIDER_APGCODE, sizeof GLIDER_APGCODE - 1};
    size_t entry = 0;
    TRY(soup_census_find(classifier->census, apgcode, &entry, classifier->stepper.job->error));
    soup_census_count(classifier->census, entry, soup->gliders_removed, soup->number);
    return MOORE_OK;
}

/* Tries a narrow window first, because it is cheaper and usually enough. */
static moore_status end_if_settled(struct classifier *classifier, struct soup *soup, int64_t narrow,
                                   int64_t wide) {
    struct cell_set *set = &classifier->set;
    bool is_settled = false;
    TRY(soup_tiles_to_cell_set(&soup->tiles, &classifier->sorted, &classifier->stepper, set));
    TRY(ash_count_if_settled(&classifier->ash, set, narrow, soup->number, &is_settled));
    if (!is_settled)
        TRY(ash_count_if_settled(&classifier->ash, set, wide, soup->number, &is_settled));
    if (!is_settled)
        return MOORE_OK;
    end_soup(classifier, soup);
    return count_removed_gliders(classifier, soup);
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

/* Ends a soup that was not proved to settle on the tiles. */
static moore_status end_on_reference(struct classifier *classifier, struct soup *soup) {
    struct fate fate = {.kind = FATE_UNKNOWN};
    moore_status status = MOORE_OK;
    if (soup->trend != TREND_EXPLOSIVE)
        status = find_fate(classifier, (struct points){soup->cells, soup->cell_count},
                           soup->trend == TREND_NONE ? WORK_IF_IRREGULAR : WORK_IF_PERIODIC, &fate);
    struct unsettled_soup unsettled = {soup->number, 0, 0};
    if (fate.kind == FATE_GROWS) {
        unsettled.growth = fate.growth.cells;
        unsettled.period = (uint64_t)fate.growth.period;
    }
    if (status == MOORE_OK)
        status = fate.kind == FATE_SETTLED
                     ? ash_count(&classifier->ash, &fate.parts, soup->number)
                     : soup_census_add_unsettled(classifier->census, unsettled,
                                                 classifier->stepper.job->error);
    fate_release(&fate);
    end_soup(classifier, soup);
    return status;
}

/* Removes a soup's escaped gliders, and ends it unless it is to go on on the tiles. */
static moore_status examine(struct classifier *classifier, struct soup *soup) {
    TRY(gliders_remove_escaped(&classifier->gliders, &soup->tiles, &soup->gliders_removed));
    bool goes_on = !tiles_are_asleep(&soup->tiles, 0);
    if (!goes_on) {
        TRY(end_if_settled(classifier, soup, 2, SOUP_STRIDE));
    } else if (soup->generation % SAMPLE_INTERVAL == 0) {
        soup->trend = trend_after_sample(&soup->samples, tiles_population(&soup->tiles));
        if (soup->trend == TREND_STEADY)
            TRY(end_if_settled(classifier, soup, 6, 30));
        goes_on = soup->trend != TREND_PERIODIC && soup->trend != TREND_EXPLOSIVE &&
                  soup->samples.count < MOST_SAMPLES && soup->tiles_stepped < MOST_TILES_STEPPED;
    }
    return soup->is_running && !goes_on ? end_on_reference(classifier, soup) : MOORE_OK;
}

/* Advances all the running soups by GLIDER_INTERVAL, and examines each. */
static moore_status advance(struct classifier *classifier) {
    struct soup *soups[SOUPS_AT_ONCE];
    struct tiles *tiles[SOUPS_AT_ONCE];
    size_t count = 0;
    for (struct soup *soup = classifier->soups; count < classifier->running; soup++)
        if (soup->is_running) {
            soups[count] = soup;
            tiles[count++] = &soup->tiles;
        }
    for (unsigned pass = 0; pass < GLIDER_INTERVAL / TILE_HALO; pass++) {
        uint64_t queued = 0;
        for (size_t i = 0; i < count; i++) {
            soups[i]->generation += TILE_HALO;
            soups[i]->tiles_stepped += tiles[i]->queues[pass % 2].count;
            queued += tiles[i]->queues[pass % 2].count;
        }
        TRY(tiles_pass_together(tiles, count, 0, TILE_HALO));
        TRY(job_spend(classifier->stepper.job, WORK_OF_A_TILE * queued));
    }
    for (size_t i = 0; i < count; i++)
        TRY(examine(classifier, soups[i]));
    return MOORE_OK;
}

moore_status classifier_add(struct classifier *classifier, struct points cells, uint64_t number) {
    assert(cells.count <= SOUP_MOST_CELLS);
    while (classifier->running == SOUPS_AT_ONCE)
        TRY(advance(classifier));
    struct soup *soup = classifier->soups;
    while (soup->is_running)
        soup++;
    soup->is_running = true;
    classifier->running++;
    soup->number = number;
    soup->generation = soup->tiles_stepped = soup->gliders_removed = 0;
    soup->samples = (struct population_samples){0};
    soup->trend = TREND_NONE;
    soup->cell_count = cells.count;
    memcpy(soup->cells, cells.at, cells.count * sizeof *cells.at);
    return soup_tiles_load(&soup->tiles, cells);
}

moore_status classifier_finish(struct classifier *classifier) {
    while (classifier->running)
        TRY(advance(classifier));
    return MOORE_OK;
}
