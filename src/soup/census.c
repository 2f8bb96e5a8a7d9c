#include "soup/census.h"

#include "base/error.h"
#include "format/apgcode.h"
#include "identify/object.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void soup_census_init(struct soup_census *census, struct budget *budget) {
    *census = (struct soup_census){0};
    map_init(&census->entries, sizeof(struct census_entry), budget);
}

void soup_census_release(struct soup_census *census) {
    struct budget *budget = census->entries.budget;
    map_release(&census->entries);
    array_free(census->apgcodes.at, census->apgcodes.capacity, 1, budget);
    array_free(census->unsettled.at, census->unsettled.capacity, sizeof *census->unsettled.at,
               budget);
    soup_census_init(census, budget);
}

void soup_census_clear(struct soup_census *census) {
    census->soups = census->objects = census->unsettled.count = 0;
    for (size_t i = 0; i < census->entries.count; i++)
        soup_census_entry(census, i)->count = 0;
}

static moore_span apgcode_of(const struct soup_census *census, const struct census_entry *entry) {
    const char *apgcode = census->apgcodes.at + entry->apgcode;
    return (moore_span){apgcode, strlen(apgcode)};
}

moore_status soup_census_find(struct soup_census *census, moore_span apgcode, size_t *index,
                              moore_error *error) {
    uint64_t hash = 0;
    for (size_t i = 0; i < apgcode.size; i++)
        hash = hash_pair(hash, ((const uint8_t *)apgcode.bytes)[i]);
    struct map_key key = {(int64_t)hash, 0};
    struct census_entry *entry = map_find(&census->entries, key);
    while (entry && !span_equals(apgcode_of(census, entry), apgcode)) {
        key.b++;
        entry = map_find(&census->entries, key);
    }
    if (!entry) {
        TRY(array_reserve(&census->apgcodes.at, &census->apgcodes.capacity,
                          census->apgcodes.count + apgcode.size + 1, 1, census->entries.budget,
                          error));
        entry = map_obtain(&census->entries, key, error);
        if (!entry)
            return MOORE_OUT_OF_MEMORY;
        entry->apgcode = census->apgcodes.count;
        memcpy(census->apgcodes.at + entry->apgcode, apgcode.bytes, apgcode.size);
        census->apgcodes.count += apgcode.size + 1; /* new items are zero */
    }
    *index = map_index_of(&census->entries, entry);
    return MOORE_OK;
}

/* Unsettled soups come nearly in order, so the search starts from the end. */
moore_status soup_census_add_unsettled(struct soup_census *census, struct unsettled_soup soup,
                                       moore_error *error) {
    TRY(array_reserve(&census->unsettled.at, &census->unsettled.capacity,
                      census->unsettled.count + 1, sizeof soup, census->entries.budget, error));
    size_t place = census->unsettled.count;
    while (place && census->unsettled.at[place - 1].soup > soup.soup)
        place--;
    if (place && census->unsettled.at[place - 1].soup == soup.soup)
        return FAIL(error, MOORE_BAD_INPUT, "soup %" PRIu64 " is counted twice", soup.soup);
    memmove(census->unsettled.at + place + 1, census->unsettled.at + place,
            (census->unsettled.count++ - place) * sizeof soup);
    census->unsettled.at[place] = soup;
    return MOORE_OK;
}

moore_status soup_census_merge(struct soup_census *census, const struct soup_census *more,
                               moore_error *error) {
    if (more->soups > UINT64_MAX - census->soups || more->objects > UINT64_MAX - census->objects)
        return FAIL(error, MOORE_BAD_INPUT, "the counts add up to 2^64 or more");
    census->soups += more->soups;
    for (size_t i = 0; i < more->entries.count; i++) {
        const struct census_entry *entry = soup_census_entry(more, i);
        size_t index = 0;
        if (entry->count == 0)
            continue;
        TRY(soup_census_find(census, apgcode_of(more, entry), &index, error));
        soup_census_count(census, index, entry->count, entry->first_soup);
    }
    for (size_t i = 0; i < more->unsettled.count; i++)
        TRY(soup_census_add_unsettled(census, more->unsettled.at[i], error));
    return MOORE_OK;
}

static int compare_ranks(const void *first, const void *second) {
    const moore_find *a = first, *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return apgcode_compare(a->apgcode, b->apgcode);
}

static moore_kind kind_of(const char *apgcode) {
    char letter = apgcode[strlen(apgcode_is_oversized(apgcode) ? "ov_" : "x")];
    if (letter == 's')
        return MOORE_KIND_STILL_LIFE;
    return letter == 'p' ? MOORE_KIND_OSCILLATOR : MOORE_KIND_SPACESHIP;
}

moore_status soup_census_rank(const struct soup_census *census, moore_find **finds, size_t *count,
                              moore_error *error) {
    *count = 0;
    *finds = calloc(census->entries.count + 1, sizeof **finds);
    if (!*finds)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < census->entries.count; i++) {
        const struct census_entry *entry = soup_census_entry(census, i);
        const char *apgcode = census->apgcodes.at + entry->apgcode;
        if (entry->count)
            (*finds)[(*count)++] = (moore_find){.count = entry->count,
                                                .soup = entry->first_soup,
                                                .kind = kind_of(apgcode),
                                                .apgcode = apgcode};
    }
    qsort(*finds, *count, sizeof **finds, compare_ranks);
    return MOORE_OK;
}
