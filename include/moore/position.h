/* A Minesweeper position as the player sees it, and its exact odds. x runs right and y down. */
#ifndef MOORE_POSITION_H
#define MOORE_POSITION_H

#include "moore/base.h"

/* A position holds no layout, so nothing that is computed from one can peek. */
typedef struct moore_position moore_position;

/* What a cell shows is one of these, or its hint from 0 to 8. The analysis believes a flag. */
enum { MOORE_SHOWS_HIDDEN = 9, MOORE_SHOWS_FLAG = 10 };

/* Makes a position with every cell hidden, of at most 2^28 cells. `mines` includes flagged ones. */
MOORE_API moore_status moore_position_new(size_t width, size_t height, uint64_t mines,
                                          moore_position **position, moore_error *error);
MOORE_API void moore_position_free(moore_position *position);

MOORE_API size_t moore_position_width(const moore_position *position);
MOORE_API size_t moore_position_height(const moore_position *position);
MOORE_API uint64_t moore_position_mines(const moore_position *position);

/* Cells outside read as hidden. Setting one of those, or to anything else, does nothing. */
MOORE_API int moore_position_get(const moore_position *position, size_t x, size_t y);
MOORE_API void moore_position_set(moore_position *position, size_t x, size_t y, int shows);

/* Takes a position over, to free it in the end. A status other than MOORE_OK ends the reading. */
typedef moore_status moore_position_taker(void *context, moore_position *position);

/* Reads one or more positions, as .mine text or in the other spellings of docs/minesweeper.md.
 * `mines`, unless NULL, is the total for positions that have no header, and must agree with any
 * header. */
MOORE_API moore_status moore_positions_read(moore_source source, const uint64_t *mines,
                                            moore_position_taker *take, void *context,
                                            moore_error *error);

/* The same, within limits. All the positions count towards `max_memory`, as if `take` kept them. */
MOORE_API moore_status moore_positions_read_limited(moore_source source, const uint64_t *mines,
                                                    const moore_limits *limits,
                                                    moore_position_taker *take, void *context,
                                                    moore_error *error);

/* Writes .mine text. */
MOORE_API moore_status moore_position_write(const moore_position *position, moore_sink sink,
                                            moore_error *error);

/* The odds of a position, with every layout that fits its hints, flags and total equally likely. */
typedef struct moore_odds moore_odds;

/* A contradiction is a result and no failure. The call fails only at a limit. Without a `timeout`,
 * it gives up with MOORE_TIMED_OUT after a fixed amount of work, some seconds' worth.
 * The odds do not refer to `position` afterwards. */
MOORE_API moore_status moore_position_odds(const moore_position *position,
                                           const moore_limits *limits, moore_odds **odds,
                                           moore_error *error);
MOORE_API void moore_odds_free(moore_odds *odds);

typedef enum moore_fit {
    MOORE_FITS,
    MOORE_UNFIT_HINT, /* some hint cannot be met together with the flags and the other hints */
    MOORE_UNFIT_TOTAL /* the hints can be met, but not with this many mines */
} moore_fit;

/* Whether any layout fits. For MOORE_UNFIT_HINT, `x` and `y`, unless NULL, receive that hint. */
MOORE_API moore_fit moore_odds_fit(const moore_odds *odds, size_t *x, size_t *y);

/* Says in words why no layout fits; "" if one does. The text belongs to `odds`. */
MOORE_API const char *moore_odds_reason(const moore_odds *odds);

/* The probability of a mine, to within 1e-9. It is exactly 0 or 1 if and only if that is certain; a
 * flag has 1. It is -1 for a revealed cell, outside the position, and when no layout fits. */
MOORE_API double moore_odds_at(const moore_odds *odds, size_t x, size_t y);

/* The cell to open next: the first safe one in reading order, or else the guess that is judged to
 * win most often, which need not be the safest. It depends on the position alone. `found` is false
 * if no layout fits, or if every hidden cell is a mine. */
MOORE_API moore_status moore_position_best_move(const moore_position *position,
                                                const moore_limits *limits, bool *found, size_t *x,
                                                size_t *y, moore_error *error);

#endif
