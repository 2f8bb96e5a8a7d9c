#include "puzzle/search/bitboard.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <assert.h>
#include <string.h>

void scratch_release(struct scratch *scratch) {
    ARRAY_RELEASE(scratch->job, scratch->columns);
    ARRAY_RELEASE(scratch->job, scratch->cells);
}

/* Makes a blank bitboard, for the caller to fill up to each of its bounds. */
static moore_status clear(struct scratch *scratch, struct bitboard *board, struct bounds bounds) {
    struct bitboard blank = {.words = board->words};
    if (bounds.left <= bounds.right) {
        blank.left = bounds.left;
        blank.top = bounds.top;
        blank.width = bounds.right - bounds.left + 1;
        blank.height = bounds.bottom - bounds.top + 1;
        blank.bands = divide_up((size_t)blank.height, BAND_ROWS);
    }
    blank.words.count = WINDOW_MARGIN + blank.bands * ((size_t)blank.width + WINDOW_MARGIN);
    TRY(ARRAY_RESERVE(scratch->job, blank.words, blank.words.count));
    *board = blank;
    memset(bitboard_band(board, 0), 0, (blank.words.count - WINDOW_MARGIN) * sizeof(uint64_t));
    return MOORE_OK;
}

/* Adds the bits under `mask` of some columns, whose lowest bit is at `corner`. */
static inline void paste(struct bitboard *board, const uint64_t *restrict columns, size_t count,
                         struct point corner, uint64_t mask) {
    int32_t depth = corner.y - bitboard_band_top(board, 0);
    for (size_t band = depth < 64 ? 0 : (size_t)(depth - 64) / BAND_ROWS + 1; band < board->bands;
         band++) {
        int32_t shift = corner.y - bitboard_band_top(board, band);
        if (shift <= -64)
            break;
        uint64_t *restrict to = bitboard_band(board, band) + (corner.x - board->left);
        int32_t down = MAX(shift, 0), up = MAX(-shift, 0);
        for (size_t x = 0; x < count; x++)
            to[x] |= (columns[x] & mask) << down >> up;
    }
}

moore_status bitboard_set(struct scratch *scratch, struct bitboard *board,
                          const struct bitboard *base, struct points cells) {
    assert(board != base);
    struct bounds bounds = base && !bitboard_is_empty(base) ? bitboard_bounds(base) : NO_BOUNDS;
    for (const struct point *cell = cells.at; cells.count && cell < cells.at + cells.count; cell++)
        bounds = bounds_around(bounds, point_bounds(*cell));
    TRY(clear(scratch, board, bounds));
    for (size_t band = 0; base && band < base->bands; band++)
        paste(board, bitboard_band(base, band), (size_t)base->width,
              (struct point){base->left, bitboard_band_top(base, band)}, BAND_BITS);
    for (size_t band = 0; band < board->bands; band++) {
        uint64_t *columns = bitboard_band(board, band);
        int32_t top = bitboard_band_top(board, band);
        for (size_t i = 0; i < cells.count; i++)
            if (cells.at[i].y >= top && cells.at[i].y < top + 64)
                columns[cells.at[i].x - bounds.left] |= UINT64_C(1) << (cells.at[i].y - top);
    }
    return MOORE_OK;
}

/* The bits of a band that are right after a step. The outermost bands have nothing beyond them. */
static uint64_t valid_bits(const struct bitboard *board, size_t band) {
    return BAND_BITS | (band == 0 ? UINT32_MAX : 0) |
           (band + 1 == board->bands ? ~(uint64_t)UINT32_MAX : 0);
}

/* `rows` is the union of the columns, without the bits that do not count, and is not zero. */
static struct bounds bounds_of(const uint64_t *columns, size_t count, struct point corner,
                               uint64_t rows) {
    size_t first = 0, last = count - 1;
    while (!(columns[first] & rows))
        first++;
    while (!(columns[last] & rows))
        last--;
    return (struct bounds){corner.x + (int32_t)first, corner.y + __builtin_ctzll(rows),
                           corner.x + (int32_t)last, corner.y + 63 - __builtin_clzll(rows)};
}

moore_status bitboard_advance(struct scratch *scratch, const struct bitboard *from,
                              unsigned generations, struct bitboard *to) {
    assert(generations >= 1 && generations <= BITBOARD_STEP);
    size_t width = (size_t)from->width + 2 * generations;
    size_t pitch = round_up(width, WINDOW_MARGIN) + 2 * WINDOW_MARGIN;
    TRY(ARRAY_RESERVE(scratch->job, scratch->columns, (from->bands + 1) * pitch));
    uint64_t *spare = scratch->columns.at + WINDOW_MARGIN, *results = spare + pitch;
    int32_t left = from->left - (int32_t)generations;

    struct bounds bounds = NO_BOUNDS;
    for (size_t band = 0; band < from->bands; band++) {
        uint64_t *columns = results + band * pitch;
        uint64_t rows = scratch->kernel->advance(scratch->circuit, bitboard_band(from, band),
                                                 (size_t)from->width, generations, columns, spare);
        rows &= valid_bits(from, band);
        struct point corner = {left, bitboard_band_top(from, band)};
        if (rows)
            bounds = bounds_around(bounds, bounds_of(columns, width, corner, rows));
    }
    const struct bitboard old = *from;
    TRY(clear(scratch, to, bounds));
    for (size_t band = 0; band < old.bands && !bitboard_is_empty(to); band++)
        paste(to, results + band * pitch + (to->left - left), (size_t)to->width,
              (struct point){to->left, bitboard_band_top(&old, band)}, valid_bits(&old, band));
    return MOORE_OK;
}

moore_status bitboard_list(struct scratch *scratch, const struct bitboard *board,
                           struct points *cells) {
    size_t count = 0;
    for (size_t band = 0; band < board->bands; band++)
        for (int32_t x = 0; x < board->width; x++) {
            TRY(ARRAY_RESERVE(scratch->job, scratch->cells, count + BAND_ROWS));
            for (uint64_t bits = bitboard_band(board, band)[x] & BAND_BITS; bits; bits &= bits - 1)
                scratch->cells.at[count++] = (struct point){
                    board->left + x, bitboard_band_top(board, band) + __builtin_ctzll(bits)};
        }
    *cells = (struct points){scratch->cells.at, count};
    return MOORE_OK;
}

bool bitboard_same_shape(const struct bitboard *a, const struct bitboard *b) {
    return a->width == b->width && a->height == b->height &&
           (bitboard_is_empty(a) ||
            memcmp(a->words.at, b->words.at, a->words.count * sizeof(uint64_t)) == 0);
}

uint64_t bitboard_hash(const struct bitboard *board) {
    uint64_t hash = (uint64_t)(uint32_t)board->left << 32 | (uint32_t)board->top;
    for (size_t band = 0; band < board->bands; band++) {
        const uint64_t *columns = bitboard_band(board, band);
        for (int32_t x = 0; x < board->width; x++)
            hash = (hash << 23 | hash >> 41) + columns[x] * 0x9E3779B97F4A7C15;
    }
    return hash;
}
