#include "identify/census.h"

#include "identify/separate.h"

#include <stdlib.h>
#include <string.h>

struct counter {
    struct stepper *stepper;
    const struct census_frame *frame;
    struct census *census;
    unsigned ways;
    struct parts separated;
    struct cell_set phase;
    ARRAY(moore_object) objects;
};

static bool ranks_before(const moore_tally *a, const moore_tally *b) {
    return a->count != b->count ? a->count > b->count : apgcode_compare(a->apgcode, b->apgcode) < 0;
}

/* Adds 1 to an apgcode's tally, and returns that; or NULL if memory runs out. */
static const moore_tally *count_object(struct counter *counter, moore_kind kind,
                                       const char *apgcode) {
    moore_tally **first = &counter->census->tallies, **link = first;
    while (*link && strcmp((*link)->apgcode, apgcode) != 0)
        link = &(*link)->next;
    moore_tally *tally = *link;
    if (tally) {
        *link = tally->next;
    } else {
        size_t size = strlen(apgcode) + 1;
        tally = malloc(sizeof *tally + size);
        if (!tally)
            return NULL;
        *tally = (moore_tally){.kind = kind,
                               .apgcode = memcpy(tally + 1, apgcode, size),
                               .name = common_name(counter->stepper->rule, apgcode)};
    }
    tally->count++;
    for (link = first; *link && ranks_before(*link, tally);)
        link = &(*link)->next;
    tally->next = *link;
    *link = tally;
    return tally;
}

static moore_status list_object(struct counter *counter, const struct part *part,
                                const moore_tally *tally) {
    enum { EAST = 0, SOUTH = 2, WEST = 4, NORTH = 6 };
    const struct census_frame *frame = counter->frame;
    struct point shift;
    int64_t fronts[DIRECTION_COUNT];
    TRY(part_at_age(counter->stepper, part, frame->age, &counter->phase, &shift));
    cell_set_fronts(&counter->phase, fronts);
    moore_object object = {.kind = tally->kind,
                           .apgcode = tally->apgcode,
                           .name = tally->name,
                           .x = frame->x + shift.x - fronts[WEST],
                           .y = frame->y + shift.y - fronts[NORTH],
                           .width = (uint64_t)(fronts[EAST] + fronts[WEST] + 1),
                           .height = (uint64_t)(fronts[SOUTH] + fronts[NORTH] + 1)};
    return ARRAY_APPEND(counter->stepper->job, counter->objects, object);
}

static moore_status add_object(struct counter *counter, const struct part *object) {
    char *apgcode = NULL;
    TRY(part_apgcode(counter->stepper, object, counter->ways, &apgcode));
    const moore_tally *tally = count_object(counter, track_kind(&object->track), apgcode);
    free(apgcode);
    if (!tally)
        return FAIL_MEMORY(counter->stepper->job->error);
    return counter->frame ? list_object(counter, object, tally) : MOORE_OK;
}

/* Two boxes can share a corner, so the apgcode settles ties. */
static int compare_objects(const void *first, const void *second) {
    const moore_object *a = first, *b = second;
    if (a->y != b->y)
        return a->y < b->y ? -1 : 1;
    if (a->x != b->x)
        return a->x < b->x ? -1 : 1;
    return apgcode_compare(a->apgcode, b->apgcode);
}

static moore_status link_objects(struct counter *counter) {
    size_t count = counter->objects.count;
    moore_object *objects = counter->census->objects = calloc(count, sizeof *objects);
    if (!objects)
        return FAIL_MEMORY(counter->stepper->job->error);
    memcpy(objects, counter->objects.at, count * sizeof *objects);
    qsort(objects, count, sizeof *objects, compare_objects);
    for (size_t i = 1; i < count; i++)
        objects[i - 1].next = &objects[i];
    return MOORE_OK;
}

static moore_status count_parts(struct counter *counter, const struct parts *parts) {
    for (size_t i = 0; i < parts->count; i++) {
        TRY(part_separate(counter->stepper, &parts->at[i], &counter->separated));
        for (size_t j = 0; j < counter->separated.count; j++)
            TRY(add_object(counter, &counter->separated.at[j]));
    }
    return counter->objects.count ? link_objects(counter) : MOORE_OK;
}

moore_status census_take(struct stepper *stepper, const struct parts *parts,
                         const struct census_frame *frame, struct census *census) {
    struct counter counter = {
        .stepper = stepper, .frame = frame, .census = census, .ways = apgcode_ways(stepper->rule)};
    moore_status status = count_parts(&counter, parts);
    parts_release(stepper, &counter.separated);
    cell_set_release(stepper, &counter.phase);
    ARRAY_RELEASE(stepper->job, counter.objects);
    return status;
}

void census_release(struct census *census) {
    while (census->tallies) {
        moore_tally *next = census->tallies->next;
        free(census->tallies);
        census->tallies = next;
    }
    free(census->objects);
}
