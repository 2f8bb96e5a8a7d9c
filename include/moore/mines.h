/* Minesweeper hints. A minefield is a moore_field whose live cells are the mines. */
#ifndef MOORE_MINES_H
#define MOORE_MINES_H

#include "moore/field.h"

/* The ways in which judges pose the task, which docs/fields.md shows, and then the formats in
 * which games save their layouts, which docs/minesweeper.md does. */
typedef enum moore_dialect {
    MOORE_DIALECT_DETECT,
    MOORE_DIALECT_JUDGE,
    MOORE_DIALECT_UVA,
    MOORE_DIALECT_EXERCISM,
    MOORE_DIALECT_COORDINATES,
    MOORE_DIALECT_MBF,
    MOORE_DIALECT_TATHAM
} moore_dialect;

/* The minefields of one input. Only UVa's dialect and Tatham's ids may hold more than one, and
 * only the first may hold none. */
typedef struct moore_minefields moore_minefields;

MOORE_API moore_status moore_minefields_read(moore_source source, moore_dialect dialect,
                                             moore_minefields **fields, moore_error *error);
MOORE_API void moore_minefields_free(moore_minefields *fields);

/* The dialect that was given or detected. */
MOORE_API moore_dialect moore_minefields_dialect(const moore_minefields *fields);
MOORE_API size_t moore_minefields_count(const moore_minefields *fields);

/* The field belongs to `fields`. Past the last one, the result is NULL. */
MOORE_API const moore_field *moore_minefields_at(const moore_minefields *fields, size_t index);

typedef struct moore_click {
    size_t x, y;
} moore_click;

/* The first click that came with a field, as in most of Tatham's ids, or NULL. */
MOORE_API const moore_click *moore_minefields_first(const moore_minefields *fields, size_t index);

/* Writes the whole answer, byte for byte as the dialect's judge expects it. Layouts are answered
 * as the plain judge's fields are, or as UVa's if there are several. */
MOORE_API moore_status moore_minefields_write_hints(const moore_minefields *fields, moore_sink sink,
                                                    moore_error *error);

/* Writes one field's rows, with `*` for a mine and a digit for every other cell. */
MOORE_API moore_status moore_field_write_hints(const moore_field *field, moore_sink sink,
                                               moore_error *error);

/* The same for an array, in which a mine is 1 and a safe cell 0. A mine's hint is -1. Both arrays
 * have a byte for each cell, row after row, `stride` bytes apart. */
MOORE_API moore_status moore_hints(const uint8_t *mines, size_t width, size_t height, size_t stride,
                                   int8_t *hints, moore_error *error);

/* MBF holds sides of up to 255. */
MOORE_API moore_status moore_field_write_mbf(const moore_field *field, moore_sink sink,
                                             moore_error *error);

/* Writes a line with a game id for Simon Tatham's Mines. `first` is a safe cell, or NULL. That game
 * refuses an id of fewer than 9 cells, though moore_minefields_read takes it. */
MOORE_API moore_status moore_field_write_tatham(const moore_field *field, const moore_click *first,
                                                bool is_obfuscated, moore_sink sink,
                                                moore_error *error);

#endif
