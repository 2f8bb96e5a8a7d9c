/* What some soups became. Censuses of different soups merge to the same result in any order. */
#ifndef MOORE_SOUP_CENSUS_H
#define MOORE_SOUP_CENSUS_H

#include "base/array.h"
#include "base/buffer.h"
#include "base/map.h"
#include "soup/spec.h"

/* The objects that share an apgcode. While the count is 0, it is as if they were not listed. */
struct census_entry {
    uint64_t count, first_soup;
    size_t apgcode; /* where it starts in the census's `apgcodes` */
};

/* A soup that was not seen to settle, as in moore_stray. */
struct unsettled_soup {
    uint64_t soup, growth, period;
};

struct soup_census {
    uint64_t soups, objects;
    struct map entries; /* by the hash of the apgcode, and a serial number among equal hashes */
    ARRAY(char) apgcodes;
    ARRAY(struct unsettled_soup) unsettled; /* by number */
};

/* An empty census. After any failure below, a census is good only for soup_census_release. */
void soup_census_init(struct soup_census *census, struct budget *budget);

/* Leaves an empty census, which may be used again. */
void soup_census_release(struct soup_census *census);

/* Empties it, but keeps the indices of its entries. */
void soup_census_clear(struct soup_census *census);

/* The index of an entry, which is added if need be. */
moore_status soup_census_find(struct soup_census *census, moore_span apgcode, size_t *index,
                              moore_error *error);

static inline struct census_entry *soup_census_entry(const struct soup_census *census,
                                                     size_t index) {
    return map_value_at(&census->entries, index);
}

/* Adds `count` objects, above 0, of which the first came from `soup`. */
static inline void soup_census_count(struct soup_census *census, size_t index, uint64_t count,
                                     uint64_t soup) {
    struct census_entry *entry = soup_census_entry(census, index);
    if (entry->count == 0 || soup < entry->first_soup)
        entry->first_soup = soup;
    entry->count += count;
    census->objects += count;
}

/* A soup that is listed already fails with MOORE_BAD_INPUT. */
moore_status soup_census_add_unsettled(struct soup_census *census, struct unsettled_soup soup,
                                       moore_error *error);

moore_status soup_census_merge(struct soup_census *census, const struct soup_census *more,
                               moore_error *error);

/* The entries, the commonest first and then by apgcode, from malloc. Names and links are not set.
 */
moore_status soup_census_rank(const struct soup_census *census, moore_find **finds, size_t *count,
                              moore_error *error);

/* Writes lines of ASCII, which are the same for equal censuses. */
void soup_census_write(const struct soup_census *census, struct buffer *text);

/* Adds what soup_census_write wrote, which must be the whole of `text`. Anything else fails with
 * MOORE_BAD_INPUT. */
moore_status soup_census_add_text(struct soup_census *census, moore_span text, moore_error *error);

/* The public result, which shares nothing with its arguments. */
moore_status soup_census_result(const struct soup_census *census, const struct soup_spec *spec,
                                moore_census **made, moore_error *error);

#endif
