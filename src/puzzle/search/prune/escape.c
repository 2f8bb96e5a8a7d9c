/* In B3/S23 a pattern's front, its largest x + y, gains at most 1 in 2 generations, and likewise on
 * the other three diagonals. Gliders and the small orthogonal ships gain just that. So where a
 * front keeps that pace, the cells that lead it are tried as a ship of period 4. */
#include "puzzle/search/prune/escape.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <stdlib.h>

enum {
    SHIP_PERIOD = 4,
    /* Cells belong to the leaders up to a gap of this many diagonals, which leaves a ship room to
       change shape. A narrower gap would part ships that travel together, and then fail the proof.
     */
    GAP = 6,
    /* A band's rows and this many columns make no more diagonals than a word has bits. */
    CHUNK_COLUMNS = 64 - BAND_ROWS
};
_Static_assert((int)CHUNK_COLUMNS <= (int)WINDOW_MARGIN, "the last chunk reads into the margin");

void escape_check_release(struct escape_check *check) {
    ARRAY_RELEASE(check->stepper.job, check->ship.words);
    ARRAY_RELEASE(check->stepper.job, check->phase.words);
    cell_set_release(&check->stepper, &check->cells);
    stepper_release(&check->stepper);
}

/* Front i is on directions[2 * i + 1]. Shearing some columns onto each other leaves a bit for each
 * diagonal that has a cell. */
static void find_fronts(const struct bitboard *board, int32_t fronts[DIAGONALS]) {
    for (size_t i = 0; i < DIAGONALS; i++)
        fronts[i] = INT32_MIN;
    for (size_t band = 0; band < board->bands; band++)
        for (int32_t x = 0; x < board->width; x += CHUNK_COLUMNS) {
            const uint64_t *columns = bitboard_band(board, band) + x;
            uint64_t sums = 0, differences = 0;
            for (int i = 0; i < CHUNK_COLUMNS; i++) {
                uint64_t column = (columns[i] & BAND_BITS) >> BITBOARD_STEP;
                sums |= column << i;
                differences = differences << 1 | column;
            }
            if (!sums)
                continue;
            int32_t top = bitboard_band_top(board, band) + BITBOARD_STEP, left = board->left + x;
            int32_t sum = top + left, difference = top - (left + CHUNK_COLUMNS - 1);
            const int32_t reached[DIAGONALS] = {
                sum + 63 - __builtin_clzll(sums), difference + 63 - __builtin_clzll(differences),
                -sum - __builtin_ctzll(sums), -difference - __builtin_ctzll(differences)};
            for (size_t i = 0; i < DIAGONALS; i++)
                fronts[i] = MAX(fronts[i], reached[i]);
        }
}

/* Keeps only the cells that lie before the first clear gap, and returns the front of the rest. If
 * no gap is near, it keeps none. */
static int32_t keep_leaders(struct points *cells, struct point diagonal, int32_t front) {
    uint64_t taken = 0;
    for (size_t i = 0; i < cells->count; i++)
        taken |= UINT64_C(1) << MIN(front - (int32_t)dot(diagonal, cells->at[i]), 63);
    uint64_t gaps = ~taken;
    for (int i = 1; i < GAP; i++)
        gaps &= ~taken >> i;
    size_t count = cells->count;
    cells->count = 0;
    if (!gaps)
        return front;
    int32_t depth = __builtin_ctzll(gaps), gap = front - depth;
    for (size_t i = 0; i < count; i++)
        if ((int32_t)dot(diagonal, cells->at[i]) > gap)
            cells->at[cells->count++] = cells->at[i];
    /* Cells further back than `taken` reaches count as being at its end. */
    uint64_t rest = taken >> depth;
    return rest ? gap - __builtin_ctzll(rest) : INT32_MIN;
}

/* Whether `check->ship` is one, outruns a front at `rest` on directions[d], and has left the goal.
 */
static moore_status prove(struct scratch *scratch, struct escape_check *check, int d, int64_t rest,
                          bool *escapes) {
    struct bitboard *ship = &check->ship, *phase = &check->phase;
    TRY(bitboard_advance(scratch, ship, SHIP_PERIOD, phase));
    if (!bitboard_same_shape(ship, phase))
        return MOORE_OK;
    struct points cells;
    struct track track;
    TRY(bitboard_list(scratch, ship, &cells));
    qsort(cells.at, cells.count, sizeof *cells.at, point_compare);
    TRY(cell_set_from_points(&check->stepper, &check->cells, cells, (struct point){0, 0}));
    TRY(track_measure(&check->stepper, &check->cells, SHIP_PERIOD,
                      (struct point){phase->left - ship->left, phase->top - ship->top}, &track));
    int64_t rest_fronts[DIRECTION_COUNT];
    for (int i = 0; i < DIRECTION_COUNT; i++)
        rest_fronts[i] = i == d ? rest : INT64_MAX;
    *escapes = track_escapes(&track, check->stepper.rule, rest_fronts) &&
               track_leaves(&track, check->goal_fronts) == 0;
    return MOORE_OK;
}

moore_status escape_check(struct scratch *scratch, struct escape_check *check,
                          const struct bitboard *board, unsigned since, bool *escapes) {
    int32_t fronts[DIAGONALS];
    find_fronts(board, fronts);
    *escapes = false;
    for (int i = 0; i < DIAGONALS && !*escapes; i++) {
        bool keeps_pace = fronts[i] == check->fronts[i] + (int32_t)since / 2;
        check->fronts[i] = fronts[i];
        if (!keeps_pace)
            continue;
        struct points cells;
        TRY(bitboard_list(scratch, board, &cells));
        int32_t rest = keep_leaders(&cells, directions[2 * i + 1], fronts[i]);
        if (cells.count == 0)
            continue;
        TRY(bitboard_set(scratch, &check->ship, NULL, cells));
        TRY(prove(scratch, check, 2 * i + 1, rest, escapes));
    }
    return MOORE_OK;
}
