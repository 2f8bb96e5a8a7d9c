/* A bounded field of cells, and Life on it. x runs right and y down, from 0. */
#ifndef MOORE_FIELD_H
#define MOORE_FIELD_H

#include "moore/pattern.h"

typedef struct moore_field moore_field;

/* Makes a field of dead cells. Like every constructor, it stores NULL when it fails. */
MOORE_API moore_status moore_field_new(size_t width, size_t height, moore_field **field,
                                       moore_error *error);

/* Reads "rows columns steps" and then the rows, in any of the spellings in docs/fields.md. */
MOORE_API moore_status moore_field_read(moore_source source, moore_field **field, uint64_t *steps,
                                        moore_error *error);

/* Like every destructor, it accepts NULL. */
MOORE_API void moore_field_free(moore_field *field);

MOORE_API size_t moore_field_width(const moore_field *field);
MOORE_API size_t moore_field_height(const moore_field *field);
MOORE_API uint64_t moore_field_population(const moore_field *field);

/* Cells outside the field read as dead, and setting one does nothing. */
MOORE_API bool moore_field_get(const moore_field *field, size_t x, size_t y);
MOORE_API void moore_field_set(moore_field *field, size_t x, size_t y, bool alive);

typedef enum moore_edges {
    MOORE_EDGES_DEAD, /* the outside is always dead, even under a B0 rule */
    MOORE_EDGES_TORUS /* opposite edges are joined */
} moore_edges;

/* Advances the field under a two-state `rule`; NULL means B3/S23. A field that has fallen into a
 * cycle skips ahead. `taken`, unless NULL, receives the steps that the field has really taken,
 * which are fewer than `steps` only when the call fails. The field keeps its engine until it is
 * edited, so many short calls cost about what one long one does. */
MOORE_API moore_status moore_field_step(moore_field *field, uint64_t steps, const char *rule,
                                        moore_edges edges, const moore_limits *limits,
                                        uint64_t *taken, moore_error *error);

/* Makes a pattern of the field, on a bounded grid of its size with those edges. `rule` is as above.
 * The top-left cell goes to -(width / 2), -(height / 2). Under a B0 rule the pattern then evolves
 * as in Golly, where what lies outside the grid is background, not dead. */
MOORE_API moore_status moore_field_to_pattern(const moore_field *field, const char *rule,
                                              moore_edges edges, moore_pattern **pattern,
                                              moore_error *error);

/* Makes a field of a two-state pattern: all of its grid where that has bounds, and elsewhere its
 * bounding box. */
MOORE_API moore_status moore_field_from_pattern(const moore_pattern *pattern, moore_field **field,
                                                moore_error *error);

/* Writes a line for each row. `symbols` is two UTF-8 characters, dead then live; NULL is ".X". */
MOORE_API moore_status moore_field_write(const moore_field *field, const char *symbols,
                                         moore_sink sink, moore_error *error);

#endif
