/* What a pattern is, or becomes. Every answer but "unknown" is proved; see docs/identify.md. */
#ifndef MOORE_IDENTIFY_H
#define MOORE_IDENTIFY_H

#include "moore/pattern.h"

typedef enum moore_kind {
    MOORE_KIND_UNKNOWN,
    MOORE_KIND_STILL_LIFE,
    MOORE_KIND_OSCILLATOR,
    MOORE_KIND_SPACESHIP,
    MOORE_KIND_DIES,
    MOORE_KIND_SETTLES, /* into still lifes, oscillators and ships that never meet again */
    MOORE_KIND_GROWS    /* at a steady rate, for ever */
} moore_kind;

/* Only the library makes these three structs, so later versions may add members. */

/* The objects in a census that have one apgcode. */
typedef struct moore_tally {
    uint64_t count;
    moore_kind kind;     /* still life, oscillator or spaceship */
    const char *apgcode; /* or Catagolue's label for one too large to have a code: "ov_p1000" */
    const char *name;    /* the common one, or NULL */
    struct moore_tally *next; /* the next commonest, or NULL */
} moore_tally;

/* One object, and where it is. */
typedef struct moore_object {
    moore_kind kind; /* these three are as in a tally */
    const char *apgcode, *name;
    int64_t x, y; /* the top-left cell of its bounding box, in the pattern's own coordinates */
    uint64_t width, height;
    const struct moore_object *next; /* by y and then by x, or NULL */
} moore_object;

/* Generations count from the pattern as given. What does not apply is 0 or NULL. */
typedef struct moore_identity {
    moore_kind kind;
    uint64_t population; /* at the start */
    uint64_t generation; /* how far the pattern was run */

    /* Of the pattern itself, of what it settles into (0 if past 2^63), or of its growth. */
    uint64_t period;
    int64_t dx, dy;  /* how far a spaceship moves in a period */
    uint64_t growth; /* the cells gained in a period, in the long run */

    /* Of a still life, an oscillator or a spaceship, if it has them. */
    const char *apgcode, *name;

    /* Of a pattern that dies or settles: the first generation from which it repeats, escaping ships
     * apart, and the population then. Only two-state rules on the plane, without B0, get a census.
     */
    uint64_t lifespan, final_population;
    const moore_tally *census;

    const char *reason; /* why it is unknown: the limit that was reached */

    /* Only from moore_identify_objects: the objects as they lie at generation `lifespan`. That is 0
     * for a still life, an oscillator or a spaceship, which may itself be several objects. */
    const moore_object *objects;
} moore_identity;

/* Runs the pattern for up to `max_generations`, or with 0 for a fixed amount of work that takes
 * some seconds. Once its cells are counted, reaching that or one of the `limits` is no failure: it
 * makes the kind unknown. */
MOORE_API moore_status moore_identify(const moore_pattern *pattern, uint64_t max_generations,
                                      const moore_limits *limits, moore_identity **identity,
                                      moore_error *error);

/* The same, and it also lists the `objects`, under the rules that get a census. It fails with
 * MOORE_BAD_ARGUMENT if the pattern lies more than 2^62 cells from 0,0. */
MOORE_API moore_status moore_identify_objects(const moore_pattern *pattern,
                                              uint64_t max_generations, const moore_limits *limits,
                                              moore_identity **identity, moore_error *error);

MOORE_API void moore_identity_free(moore_identity *identity);

#endif
