/* The census of random soups, seeded as Catagolue's are. See docs/identify.md. */
#ifndef MOORE_SOUP_H
#define MOORE_SOUP_H

#include "moore/identify.h"
#include "moore/share.h"

/* NULL means the default. Start from MOORE_SOUP_OPTIONS_INIT, which lets later versions add
 * members. */
typedef struct moore_soup_options {
    size_t size;          /* sizeof(moore_soup_options) */
    uint64_t count;       /* soups are numbered from 0 to `count` - 1 */
    const char *seed;     /* a soup's own seed is this and then its number; default: "moore" */
    const char *symmetry; /* Catagolue's name for it; default: "C1" */
    const char *rule;     /* isotropic, of two states, on the infinite plane; default: B3/S23 */
    const moore_sharing *sharing; /* a shard gives the census of its own soups */
} moore_soup_options;

#define MOORE_SOUP_OPTIONS_INIT                                                                    \
    { sizeof(moore_soup_options), 0, NULL, NULL, NULL, NULL }

/* Only the library makes these three structs, so later versions may add members. */

/* The objects that have one apgcode. */
typedef struct moore_find {
    uint64_t count;
    uint64_t soup;       /* the lowest-numbered one that leaves such an object */
    moore_kind kind;     /* still life, oscillator or spaceship */
    const char *apgcode; /* or Catagolue's label for one too large to have a code: "ov_p1000" */
    const char *name;    /* the common one, or NULL */
    const struct moore_find *next; /* the next commonest, or NULL */
} moore_find;

/* A soup that was not seen to settle. None of its objects is counted. */
typedef struct moore_stray {
    uint64_t soup;
    /* It is proved to gain `growth` cells in every `period`, for ever. Both are 0 if the work
     * allowed for one soup ran out, with nothing proved. */
    uint64_t growth, period;
    const struct moore_stray *next; /* by number, or NULL */
} moore_stray;

typedef struct moore_census {
    const char *seed, *symmetry, *rule; /* in their canonical spellings */
    uint64_t soups, objects;
    const moore_find *finds;
    const moore_stray *strays;
    const char *warning; /* set if Catagolue makes other soups of these seeds, and otherwise NULL */
} moore_census;

/* Runs every soup until it is proved to have settled, and counts the objects that are left. */
MOORE_API moore_status moore_soup(const moore_soup_options *options, const moore_limits *limits,
                                  moore_census **census, moore_error *error);

/* The census of a whole job, from the checkpoints of all its shards. It fails with MOORE_INCOMPLETE
 * if one is missing or unfinished. */
MOORE_API moore_status moore_soup_merge(const moore_checkpoint *checkpoints, size_t count,
                                        moore_census **census, moore_error *error);

MOORE_API void moore_census_free(moore_census *census);

/* The one soup whose whole seed, number included, is `options->seed`. The count is not used. */
MOORE_API moore_status moore_soup_pattern(const moore_soup_options *options,
                                          moore_pattern **pattern, moore_error *error);

#endif
