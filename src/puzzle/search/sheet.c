#include "puzzle/search/sheet.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <string.h>

static const struct bounds no_bounds = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};

void desk_release(struct desk *desk) {
    array_free(desk->scratch, desk->scratch_capacity, sizeof *desk->scratch, &desk->job->budget);
    array_free(desk->listed, desk->listed_capacity, sizeof *desk->listed, &desk->job->budget);
}

void sheet_release(struct desk *desk, struct sheet *sheet) {
    array_free(sheet->words, sheet->capacity, sizeof *sheet->words, &desk->job->budget);
    *sheet = (struct sheet){0};
}

static moore_status reserve_words(struct desk *desk, uint64_t **words, size_t *capacity,
                                  size_t needed) {
    if (needed <= *capacity)
        return MOORE_OK;
    return array_reserve(words, capacity, needed, sizeof **words, &desk->job->budget,
                         desk->job->error);
}

static struct bounds bounds_around(struct bounds a, struct bounds b) {
    return (struct bounds){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                           MAX(a.bottom, b.bottom)};
}

/* The words from the first band on, margins included. */
static size_t used_words(const struct sheet *sheet) {
    return sheet->bands * ((size_t)sheet->width + WINDOW_MARGIN);
}

/* Makes a blank sheet, for the caller to fill up to each of its bounds. */
static moore_status frame(struct desk *desk, struct sheet *sheet, struct bounds bounds) {
    struct sheet framed = {.words = sheet->words, .capacity = sheet->capacity};
    if (bounds.left <= bounds.right) {
        framed.left = bounds.left;
        framed.top = bounds.top;
        framed.width = bounds.right - bounds.left + 1;
        framed.height = bounds.bottom - bounds.top + 1;
        framed.bands = divide_up((size_t)framed.height, BAND_ROWS);
    }
    TRY(reserve_words(desk, &framed.words, &framed.capacity, WINDOW_MARGIN + used_words(&framed)));
    *sheet = framed;
    memset(sheet_band(sheet, 0), 0, used_words(sheet) * sizeof *sheet->words);
    return MOORE_OK;
}

/* Adds the bits under `mask` of some columns, whose lowest bit is at `corner`. */
static inline void paste(struct sheet *sheet, const uint64_t *restrict columns, size_t count,
                         struct point corner, uint64_t mask) {
    int32_t depth = corner.y - sheet_band_top(sheet, 0);
    for (size_t band = depth < 64 ? 0 : (size_t)(depth - 64) / BAND_ROWS + 1; band < sheet->bands;
         band++) {
        int32_t shift = corner.y - sheet_band_top(sheet, band);
        if (shift <= -64)
            break;
        uint64_t *restrict to = sheet_band(sheet, band) + (corner.x - sheet->left);
        int32_t down = MAX(shift, 0), up = MAX(-shift, 0);
        for (size_t x = 0; x < count; x++)
            to[x] |= (columns[x] & mask) << down >> up;
    }
}

moore_status sheet_set(struct desk *desk, struct sheet *sheet, const struct sheet *base,
                       struct points cells) {
    struct bounds bounds = sheet_is_empty(base) ? no_bounds : sheet_bounds(base);
    for (const struct point *cell = cells.at; cells.count && cell < cells.at + cells.count; cell++)
        bounds = bounds_around(bounds, (struct bounds){cell->x, cell->y, cell->x, cell->y});
    TRY(frame(desk, sheet, bounds));
    for (size_t band = 0; band < base->bands; band++)
        paste(sheet, sheet_band(base, band), (size_t)base->width,
              (struct point){base->left, sheet_band_top(base, band)}, BAND_BITS);
    for (size_t i = 0; i < cells.count; i++)
        paste(sheet, &(uint64_t){1}, 1, cells.at[i], 1);
    return MOORE_OK;
}

/* The bits of a band that are right after a leap. The outermost bands have nothing beyond them. */
static uint64_t trusted_bits(const struct sheet *sheet, size_t band) {
    return BAND_BITS | (band == 0 ? UINT32_MAX : 0) |
           (band + 1 == sheet->bands ? ~(uint64_t)UINT32_MAX : 0);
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

moore_status sheet_advance(struct desk *desk, const struct sheet *from, unsigned generations,
                           struct sheet *to) {
    size_t width = (size_t)from->width + 2 * generations;
    size_t pitch = round_up(width, WINDOW_MARGIN) + 2 * WINDOW_MARGIN;
    TRY(reserve_words(desk, &desk->scratch, &desk->scratch_capacity, (from->bands + 1) * pitch));
    uint64_t *spare = desk->scratch + WINDOW_MARGIN, *results = spare + pitch;
    int32_t left = from->left - (int32_t)generations;

    struct bounds bounds = no_bounds;
    for (size_t band = 0; band < from->bands; band++) {
        uint64_t *columns = results + band * pitch;
        uint64_t rows = desk->kernel->advance(desk->circuit, sheet_band(from, band),
                                              (size_t)from->width, generations, columns, spare);
        rows &= trusted_bits(from, band);
        struct point corner = {left, sheet_band_top(from, band)};
        if (rows)
            bounds = bounds_around(bounds, bounds_of(columns, width, corner, rows));
    }
    TRY(frame(desk, to, bounds));
    for (size_t band = 0; band < from->bands && !sheet_is_empty(to); band++)
        paste(to, results + band * pitch + (to->left - left), (size_t)to->width,
              (struct point){to->left, sheet_band_top(from, band)}, trusted_bits(from, band));
    return MOORE_OK;
}

moore_status sheet_list(struct desk *desk, const struct sheet *sheet, struct points *cells) {
    size_t count = 0;
    for (size_t band = 0; band < sheet->bands; band++)
        for (int32_t x = 0; x < sheet->width; x++) {
            if (count + BAND_ROWS > desk->listed_capacity)
                TRY(array_reserve(&desk->listed, &desk->listed_capacity, count + BAND_ROWS,
                                  sizeof *desk->listed, &desk->job->budget, desk->job->error));
            for (uint64_t bits = sheet_band(sheet, band)[x] & BAND_BITS; bits; bits &= bits - 1)
                desk->listed[count++] = (struct point){
                    sheet->left + x, sheet_band_top(sheet, band) + __builtin_ctzll(bits)};
        }
    *cells = (struct points){desk->listed, count};
    return MOORE_OK;
}

bool sheet_same_shape(const struct sheet *a, const struct sheet *b) {
    return a->width == b->width && a->height == b->height &&
           (sheet_is_empty(a) ||
            memcmp(sheet_band(a, 0), sheet_band(b, 0), used_words(a) * sizeof *a->words) == 0);
}

uint64_t sheet_hash(const struct sheet *sheet) {
    uint64_t hash = (uint64_t)(uint32_t)sheet->left << 32 | (uint32_t)sheet->top;
    for (size_t band = 0; band < sheet->bands; band++) {
        const uint64_t *columns = sheet_band(sheet, band);
        for (int32_t x = 0; x < sheet->width; x++)
            hash = (hash << 23 | hash >> 41) + columns[x] * 0x9E3779B97F4A7C15;
    }
    return hash;
}
