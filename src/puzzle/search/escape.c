/* In B3/S23 a pattern's front, its largest x + y, gains at most 1 in 2 generations, and likewise on
 * the other three diagonals. Gliders and the small orthogonal ships gain just that. So if the cells
 * at the front repeat after 4 generations, 2 further on, and keep clear of the furthest that the
 * rest could reach in each of those generations, they do so for ever. */
#include "puzzle/search/escape.h"

#include "base/arithmetic.h"
#include "base/error.h"

enum {
    SHIP_PERIOD = 4,
    /* Two cells with a common neighbour are at most 4 diagonals apart. */
    CLEAR_DISTANCE = 5,
    /* Cells belong to the leaders up to a gap of this many diagonals, which leaves a ship room to
     * sway. A narrower gap would part ships that travel together, and then fail the proof. */
    GAP = 6,
    /* A band's rows and this many columns make no more diagonals than a word has bits. */
    CHUNK_COLUMNS = 64 - BAND_ROWS
};
_Static_assert((int)CHUNK_COLUMNS <= (int)WINDOW_MARGIN, "the last chunk reads into the margin");

static const struct point diagonals[DIAGONALS] = {{1, 1}, {-1, -1}, {-1, 1}, {1, -1}};

void lookout_release(struct desk *desk, struct lookout *lookout) {
    sheet_release(desk, &lookout->ship);
    sheet_release(desk, &lookout->phase);
    sheet_release(desk, &lookout->next);
}

bool stays_outside(const struct sheet *sheet, struct point move, int64_t slack,
                   struct bounds zone) {
    struct bounds bounds = sheet_bounds(sheet);
    return (move.x >= 0 && bounds.right - slack > zone.right) ||
           (move.x <= 0 && bounds.left + slack < zone.left) ||
           (move.y >= 0 && bounds.bottom - slack > zone.bottom) ||
           (move.y <= 0 && bounds.top + slack < zone.top);
}

static int32_t along(struct point diagonal, struct point cell) {
    return diagonal.x * cell.x + diagonal.y * cell.y;
}

/* Shearing some columns onto each other leaves a bit for each diagonal that has a cell. */
static void find_fronts(const struct sheet *sheet, int32_t fronts[DIAGONALS]) {
    for (size_t i = 0; i < DIAGONALS; i++)
        fronts[i] = INT32_MIN;
    for (size_t band = 0; band < sheet->bands; band++)
        for (int32_t x = 0; x < sheet->width; x += CHUNK_COLUMNS) {
            const uint64_t *columns = sheet_band(sheet, band) + x;
            uint64_t sums = 0, differences = 0;
            for (int i = 0; i < CHUNK_COLUMNS; i++) {
                uint64_t column = (columns[i] & BAND_BITS) >> SHEET_LEAP;
                sums |= column << i;
                differences = differences << 1 | column;
            }
            if (!sums)
                continue;
            int32_t top = sheet_band_top(sheet, band) + SHEET_LEAP, left = sheet->left + x;
            int32_t sum = top + left, difference = top - (left + CHUNK_COLUMNS - 1);
            const int32_t reached[DIAGONALS] = {sum + 63 - __builtin_clzll(sums),
                                                -sum - __builtin_ctzll(sums),
                                                difference + 63 - __builtin_clzll(differences),
                                                -difference - __builtin_ctzll(differences)};
            for (size_t i = 0; i < DIAGONALS; i++)
                fronts[i] = MAX(fronts[i], reached[i]);
        }
}

/* Keeps only the cells that lie before the first clear gap, and returns the front of the rest. If
 * no gap is near, it keeps none. */
static int32_t keep_leaders(struct points *cells, struct point diagonal, int32_t front) {
    uint64_t taken = 0;
    for (size_t i = 0; i < cells->count; i++)
        taken |= UINT64_C(1) << MIN(front - along(diagonal, cells->at[i]), 63);
    uint64_t gaps = ~taken;
    for (int i = 1; i < GAP; i++)
        gaps &= ~taken >> i;
    int32_t depth = gaps ? __builtin_ctzll(gaps) : 0, rest = INT32_MIN;
    size_t kept = 0;
    for (size_t i = 0; i < cells->count; i++) {
        int32_t reached = along(diagonal, cells->at[i]);
        if (reached > front - depth)
            cells->at[kept++] = cells->at[i];
        else
            rest = MAX(rest, reached);
    }
    cells->count = kept;
    return rest;
}

/* Whether the lookout's ship is one, keeps clear of a front at `rest`, and is past the zone. */
static moore_status prove(struct desk *desk, struct lookout *lookout, size_t diagonal, int32_t rest,
                          struct bounds zone, bool *escapes) {
    const struct sheet *ship = &lookout->ship;
    TRY(sheet_advance(desk, ship, SHIP_PERIOD, &lookout->phase));
    struct point move = {lookout->phase.left - ship->left, lookout->phase.top - ship->top};
    if (!sheet_same_shape(ship, &lookout->phase) ||
        along(diagonals[diagonal], move) != SHIP_PERIOD / 2)
        return MOORE_OK;
    for (int32_t age = 0; age < SHIP_PERIOD; age++) {
        int32_t fronts[DIAGONALS];
        find_fronts(&lookout->phase, fronts);
        /* The phase is a period ahead, and its rear is its front on the opposite diagonal. */
        int32_t rear = -fronts[diagonal ^ 1] - SHIP_PERIOD / 2;
        if (rear < rest + (age + 1) / 2 + CLEAR_DISTANCE)
            return MOORE_OK;
        struct sheet earlier = lookout->phase;
        earlier.left -= move.x;
        earlier.top -= move.y;
        if (!stays_outside(&earlier, move, 0, zone))
            return MOORE_OK;
        TRY(sheet_advance(desk, &lookout->phase, 1, &lookout->next));
        sheet_swap(&lookout->phase, &lookout->next);
    }
    *escapes = true;
    return MOORE_OK;
}

moore_status lookout_check(struct desk *desk, struct lookout *lookout, const struct sheet *sheet,
                           unsigned since, struct bounds zone, bool *escapes) {
    int32_t fronts[DIAGONALS];
    find_fronts(sheet, fronts);
    *escapes = false;
    for (size_t i = 0; i < DIAGONALS && !*escapes; i++) {
        bool keeps_pace = fronts[i] == lookout->fronts[i] + (int32_t)since / 2;
        lookout->fronts[i] = fronts[i];
        if (!keeps_pace)
            continue;
        struct points cells;
        TRY(sheet_list(desk, sheet, &cells));
        int32_t rest = keep_leaders(&cells, diagonals[i], fronts[i]);
        if (cells.count == 0)
            continue;
        TRY(sheet_set(desk, &lookout->ship, &(struct sheet){0}, cells));
        TRY(prove(desk, lookout, i, rest, zone, escapes));
    }
    return MOORE_OK;
}
