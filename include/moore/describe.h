/* Results as named values, for a front that has objects of its own. The keys are those of the
 * command's --json, which the manual lists. Later versions may add keys. */
#ifndef MOORE_DESCRIBE_H
#define MOORE_DESCRIBE_H

#include "moore/identify.h"
#include "moore/position.h"
#include "moore/solve.h"

typedef enum moore_value_type {
    MOORE_VALUE_NULL,
    MOORE_VALUE_BOOL,    /* in `count` */
    MOORE_VALUE_COUNT,   /* in `count` */
    MOORE_VALUE_INTEGER, /* in `integer` */
    MOORE_VALUE_REAL,    /* in `real` */
    MOORE_VALUE_TEXT,    /* in `text` */
    MOORE_VALUE_ROWS,    /* an array of the lines of `text`, each of which ends with '\n' */
    MOORE_VALUE_OBJECT,  /* the values up to its end are its members */
    MOORE_VALUE_ARRAY,
    MOORE_VALUE_END /* of the innermost object or array */
} moore_value_type;

/* Objects and arrays lie at most so deep in a result. */
enum { MOORE_VALUE_MAX_DEPTH = 6 };

/* It lasts only for the call that hands it over. */
typedef struct moore_value {
    moore_value_type type;
    const char *key; /* NULL inside an array, and for an end */
    uint64_t count;
    int64_t integer;
    double real;
    const char *text;
} moore_value;

/* It keeps any failure to itself. */
typedef struct moore_value_sink {
    void (*put)(void *context, const moore_value *value);
    void *context;
} moore_value_sink;

/* Each of these puts the members of one object, without its start and its end. */

/* `has_objects` says that the identity came from moore_identify_objects. */
MOORE_API void moore_identity_describe(const moore_identity *identity, bool has_objects,
                                       moore_value_sink sink);
MOORE_API void moore_ruling_describe(const moore_ruling *ruling, moore_value_sink sink);
MOORE_API void moore_solution_describe(const moore_solution *solution, moore_value_sink sink);

/* The odds are those of the position. `best` is its best move, or NULL if it has none. */
MOORE_API void moore_odds_describe(const moore_odds *odds, const moore_position *position,
                                   const moore_point *best, moore_value_sink sink);

/* Such as "still life" and "valid"; NULL for any other number. */
MOORE_API const char *moore_kind_name(moore_kind kind);
MOORE_API const char *moore_verdict_name(moore_verdict verdict);

#endif
