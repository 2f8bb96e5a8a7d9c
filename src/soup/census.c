#include "soup/census.h"

#include "base/error.h"
#include "format/apgcode.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void soup_census_init(struct soup_census *census, struct budget *budget) {
    *census = (struct soup_census){0};
    map_init(&census->sorts, sizeof(struct sort), budget);
}

void soup_census_release(struct soup_census *census) {
    struct budget *budget = census->sorts.budget;
    map_release(&census->sorts);
    array_free(census->apgcodes, census->apgcodes_capacity, 1, budget);
    array_free(census->strays, census->stray_capacity, sizeof *census->strays, budget);
    soup_census_init(census, budget);
}

void soup_census_clear(struct soup_census *census) {
    census->soups = census->objects = census->stray_count = 0;
    for (size_t i = 0; i < census->sorts.count; i++)
        soup_census_sort(census, i)->count = 0;
}

moore_status soup_census_find(struct soup_census *census, const char *apgcode, size_t *index,
                              moore_error *error) {
    size_t size = strlen(apgcode) + 1;
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i++)
        hash = hash_pair(hash, (uint8_t)apgcode[i]);
    struct map_key key = {(int64_t)hash, 0};
    struct sort *sort = map_find(&census->sorts, key);
    while (sort && strcmp(census->apgcodes + sort->apgcode, apgcode) != 0) {
        key.b++;
        sort = map_find(&census->sorts, key);
    }
    if (!sort) {
        TRY(array_reserve(&census->apgcodes, &census->apgcodes_capacity,
                          census->apgcodes_size + size, 1, census->sorts.budget, error));
        sort = map_obtain(&census->sorts, key, error);
        if (!sort)
            return MOORE_OUT_OF_MEMORY;
        sort->apgcode = census->apgcodes_size;
        memcpy(census->apgcodes + sort->apgcode, apgcode, size);
        census->apgcodes_size += size;
    }
    *index = map_index_of(&census->sorts, sort);
    return MOORE_OK;
}

/* Strays come nearly in order, so the search starts from the end. */
moore_status soup_census_add_stray(struct soup_census *census, struct stray stray,
                                   moore_error *error) {
    TRY(array_reserve(&census->strays, &census->stray_capacity, census->stray_count + 1,
                      sizeof stray, census->sorts.budget, error));
    size_t place = census->stray_count;
    while (place && census->strays[place - 1].soup > stray.soup)
        place--;
    if (place && census->strays[place - 1].soup == stray.soup)
        return FAIL(error, MOORE_BAD_INPUT, "soup %" PRIu64 " is counted twice", stray.soup);
    memmove(census->strays + place + 1, census->strays + place,
            (census->stray_count++ - place) * sizeof stray);
    census->strays[place] = stray;
    return MOORE_OK;
}

moore_status soup_census_merge(struct soup_census *census, const struct soup_census *more,
                               moore_error *error) {
    if (more->soups > UINT64_MAX - census->soups || more->objects > UINT64_MAX - census->objects)
        return FAIL(error, MOORE_BAD_INPUT, "the counts add up to 2^64 or more");
    census->soups += more->soups;
    for (size_t i = 0; i < more->sorts.count; i++) {
        const struct sort *sort = soup_census_sort(more, i);
        size_t index = 0;
        if (sort->count == 0)
            continue;
        TRY(soup_census_find(census, more->apgcodes + sort->apgcode, &index, error));
        soup_census_count(census, index, sort->count, sort->first_soup);
    }
    for (size_t i = 0; i < more->stray_count; i++)
        TRY(soup_census_add_stray(census, more->strays[i], error));
    return MOORE_OK;
}

static int compare_ranks(const void *first, const void *second) {
    const moore_find *a = first, *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return apgcode_compare(a->apgcode, b->apgcode);
}

static moore_kind kind_of(const char *apgcode) {
    char letter = apgcode[apgcode[0] == 'x' ? 1 : strlen("ov_")];
    if (letter == 's')
        return MOORE_KIND_STILL_LIFE;
    return letter == 'p' ? MOORE_KIND_OSCILLATOR : MOORE_KIND_SPACESHIP;
}

moore_status soup_census_rank(const struct soup_census *census, moore_find **finds, size_t *count,
                              moore_error *error) {
    *count = 0;
    *finds = calloc(census->sorts.count + 1, sizeof **finds);
    if (!*finds)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < census->sorts.count; i++) {
        const struct sort *sort = soup_census_sort(census, i);
        const char *apgcode = census->apgcodes + sort->apgcode;
        if (sort->count)
            (*finds)[(*count)++] = (moore_find){.count = sort->count,
                                                .soup = sort->first_soup,
                                                .kind = kind_of(apgcode),
                                                .apgcode = apgcode};
    }
    qsort(*finds, *count, sizeof **finds, compare_ranks);
    return MOORE_OK;
}
