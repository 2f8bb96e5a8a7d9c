/* What some soups became. Censuses of different soups merge to the same result in any order. */
#ifndef MOORE_SOUP_CENSUS_H
#define MOORE_SOUP_CENSUS_H

#include "base/map.h"
#include "base/writer.h"
#include "soup/plan.h"

/* The objects that share an apgcode. While the count is 0, it is as if they were not listed. */
struct sort {
    uint64_t count, first_soup;
    size_t apgcode; /* where it starts in the census's `apgcodes` */
};

/* As in moore_stray. */
struct stray {
    uint64_t soup, growth, period;
};

struct soup_census {
    uint64_t soups, objects;
    struct map sorts; /* by the hash of the apgcode, and a serial number among equal hashes */
    char *apgcodes;
    size_t apgcodes_size, apgcodes_capacity;
    struct stray *strays; /* by number */
    size_t stray_count, stray_capacity;
};

/* An empty census. After any failure below, a census is good only for soup_census_release. */
void soup_census_init(struct soup_census *census, struct budget *budget);

/* Leaves an empty census, which may be used again. */
void soup_census_release(struct soup_census *census);

/* Empties it, but keeps the indices of its sorts. */
void soup_census_clear(struct soup_census *census);

/* The index of a sort, which is added if need be. */
moore_status soup_census_find(struct soup_census *census, const char *apgcode, size_t *index,
                              moore_error *error);

static inline struct sort *soup_census_sort(const struct soup_census *census, size_t index) {
    return map_value_at(&census->sorts, index);
}

/* Adds `count` objects, above 0, of which the first came from `soup`. */
static inline void soup_census_count(struct soup_census *census, size_t index, uint64_t count,
                                     uint64_t soup) {
    struct sort *sort = soup_census_sort(census, index);
    if (sort->count == 0 || soup < sort->first_soup)
        sort->first_soup = soup;
    sort->count += count;
    census->objects += count;
}

/* A soup that is listed already fails with MOORE_BAD_INPUT. */
moore_status soup_census_add_stray(struct soup_census *census, struct stray stray,
                                   moore_error *error);

moore_status soup_census_merge(struct soup_census *census, const struct soup_census *more,
                               moore_error *error);

/* The sorts, the commonest first and then by apgcode, from malloc. Names and links are not set. */
moore_status soup_census_rank(const struct soup_census *census, moore_find **finds, size_t *count,
                              moore_error *error);

/* Writes lines of ASCII, which are the same for equal censuses. A failed write shows when the
 * writer is closed. */
moore_status soup_census_write(const struct soup_census *census, struct writer *writer,
                               moore_error *error);

/* Adds what soup_census_write wrote, which must be the whole of `text`. Anything else fails with
 * MOORE_BAD_INPUT, at a line counted from the start of `text`. */
moore_status soup_census_add_text(struct soup_census *census, moore_span text, moore_error *error);

/* The public result, which shares nothing with its arguments. */
moore_status soup_census_publish(const struct soup_census *census, const struct soup_plan *plan,
                                 moore_census **result, moore_error *error);

#endif
