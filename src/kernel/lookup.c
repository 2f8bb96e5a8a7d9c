/* It is all scalar code, so every kernel shares it. */
#include "kernel/lookup.h"

#include <string.h>

enum { SIDE = 32, SQUARES_ACROSS = SIDE / SQUARE_SIDE, WINDOW = 2 * SQUARE_SIDE };

void lookup_start(struct lookup *lookup) {
    lookup->number_use.mask = lookup->middle_use.mask = lookup->cell_use.mask =
        FIRST_CACHE_SIZE - 1;
}

static inline size_t slot_of(struct cache_use use, uint64_t a, uint64_t b) {
    uint64_t hash = a * 0x9E3779B97F4A7C15 + (b ^ b >> 29) * 0xC2B2AE3D27D4EB4F;
    return (size_t)(hash >> 44) & use.mask;
}

/* Entries hold their whole keys, so those that end up in the wrong slot do no harm. */
static void count_miss(struct cache_use *use, size_t size, size_t misses_to_slots) {
    if (++use->misses * misses_to_slots > use->mask && use->mask < size - 1)
        *use = (struct cache_use){2 * use->mask + 1, use->misses / 2};
}

static inline uint32_t load_row(const uint8_t *cells) {
    uint32_t row = 0;
    memcpy(&row, cells, sizeof row);
    return row;
}

/* Cells */

static __attribute__((noinline)) void fill_cell(struct lookup *lookup, struct cell_entry *entry,
                                                uint64_t upper_rows, uint32_t lower_row) {
    uint8_t block[9];
    for (unsigned x = 0; x < 3; x++) {
        block[x] = (uint8_t)(upper_rows >> 8 * x);
        block[3 + x] = (uint8_t)(upper_rows >> (32 + 8 * x));
        block[6 + x] = (uint8_t)(lower_row >> 8 * x);
    }
    *entry = (struct cell_entry){upper_rows, lower_row, lookup->next(lookup->context, block)};
    count_miss(&lookup->cell_use, CELL_CACHE_SIZE, 8);
}

/* A row is a word of up to 8 cells. This gives the next states of the `count` after its first. */
static inline uint64_t next_row(struct lookup *lookup, const uint64_t rows[3], unsigned count) {
    uint64_t above = rows[0], own = rows[1], below = rows[2], next = 0;
    uint64_t upper_seen = lookup->seen[0] | (uint64_t)lookup->seen[1] << 32;
    if (!(above | own | below))
        return 0;
#pragma GCC unroll 6
    for (unsigned x = 0; x < count; x++, above >>= 8, own >>= 8, below >>= 8) {
        uint64_t upper_rows = ((uint32_t)above | own << 32) & upper_seen;
        uint32_t lower_row = (uint32_t)below & lookup->seen[2];
        uint64_t hash = upper_rows * 0x9E3779B97F4A7C15 + lower_row * 0xC2B2AE3D27D4EB4F;
        struct cell_entry *entry = &lookup->cells[hash >> 49 & lookup->cell_use.mask];
        if (__builtin_expect(entry->upper_rows != upper_rows || entry->lower_row != lower_row, 0))
            fill_cell(lookup, entry, upper_rows, lower_row);
        next |= (uint64_t)entry->next << 8 * x;
    }
    return next;
}

struct lookup_square lookup_middle(struct lookup *lookup, const void *const squares[4],
                                   unsigned generations) {
    uint64_t rows[WINDOW];
#pragma GCC unroll 8
    for (size_t y = 0; y < WINDOW; y++) {
        const uint8_t *west = squares[y / SQUARE_SIDE * 2],
                      *east = squares[y / SQUARE_SIDE * 2 + 1];
        size_t start = y % SQUARE_SIDE * SQUARE_SIDE;
        rows[y] = load_row(west + start) | (uint64_t)load_row(east + start) << 32;
    }
    for (unsigned y = 0; y < WINDOW - 2; y++)
        rows[y] = generations > 1 ? next_row(lookup, rows + y, WINDOW - 2) : rows[y + 1] >> 8;
    for (unsigned y = 0; y < SQUARE_SIDE; y++)
        rows[y] =
            generations ? next_row(lookup, rows + y, SQUARE_SIDE) : (uint32_t)(rows[y + 1] >> 8);
    return (struct lookup_square){{rows[0] | rows[1] << 32, rows[2] | rows[3] << 32}};
}

/* Squares */

/* A square whose number was forgotten gets a second one, which costs only time. */
static inline uint16_t number_of(struct lookup *lookup, uint64_t upper, uint64_t lower) {
    uint16_t *number = &lookup->numbers[slot_of(lookup->number_use, upper, lower)];
    const uint64_t *known = lookup->squares[*number].halves;
    if (__builtin_expect(known[0] != upper || known[1] != lower, 0)) {
        if (!(upper | lower))
            return 0;
        lookup->squares[++lookup->last_square] = (struct lookup_square){{upper, lower}};
        *number = (uint16_t)lookup->last_square;
        count_miss(&lookup->number_use, NUMBER_CACHE_SIZE, 16);
    }
    return *number;
}

static __attribute__((noinline)) void fill_middle(struct lookup *lookup, struct middle_entry *entry,
                                                  uint64_t quarters, unsigned generations) {
    const void *squares[4];
    for (unsigned i = 0; i < 4; i++)
        squares[i] = &lookup->squares[(uint16_t)(quarters >> 16 * i)];
    struct lookup_square middle = lookup_middle(lookup, squares, generations);
    *entry = (struct middle_entry){quarters, generations,
                                   number_of(lookup, middle.halves[0], middle.halves[1])};
    count_miss(&lookup->middle_use, MIDDLE_CACHE_SIZE, 2);
}

static inline uint16_t middle_of(struct lookup *lookup, const uint16_t *upper,
                                 const uint16_t *lower, unsigned generations) {
    uint64_t quarters =
        upper[0] | (uint64_t)upper[1] << 16 | (uint64_t)lower[0] << 32 | (uint64_t)lower[1] << 48;
    struct middle_entry *entry = &lookup->middles[slot_of(lookup->middle_use, 0, quarters)];
    if (__builtin_expect(entry->quarters != quarters || entry->generations != generations, 0))
        fill_middle(lookup, entry, quarters, generations);
    return (uint16_t)entry->middle;
}

/* When the numbers run out, they start again. */
static void make_room(struct lookup *lookup) {
    enum { MOST_NEW_SQUARES = 4 * SQUARES_ACROSS * SQUARES_ACROSS };
    if (lookup->last_square + MOST_NEW_SQUARES < MOST_SQUARES)
        return;
    lookup->last_square = 0;
    memset(lookup->numbers, 0, (lookup->number_use.mask + 1) * sizeof *lookup->numbers);
    memset(lookup->middles, 0, (lookup->middle_use.mask + 1) * sizeof *lookup->middles);
}

/* The middles lie half a square further in, and so line up with each other for the next step. */
void lookup_advance(struct lookup *lookup, uint8_t *states, unsigned generations) {
    uint16_t numbers[SQUARES_ACROSS][SQUARES_ACROSS];
    size_t across = SQUARES_ACROSS, halo = lookup_halo(generations);
    make_room(lookup);
    for (size_t y = 0; y < across; y++)
        for (size_t x = 0; x < across; x++) {
            const uint8_t *cells = states + (y * SIDE + x) * SQUARE_SIDE;
            uint64_t rows[SQUARE_SIDE];
#pragma GCC unroll 4
            for (size_t row = 0; row < SQUARE_SIDE; row++)
                rows[row] = load_row(cells + row * SIDE);
            numbers[y][x] = number_of(lookup, rows[0] | rows[1] << 32, rows[2] | rows[3] << 32);
        }
    for (unsigned step = 0; generations > 0; generations -= step) {
        step = generations > 1 ? 2 : 1;
        across--;
        for (size_t y = 0; y < across; y++)
            for (size_t x = 0; x < across; x++)
                numbers[y][x] = middle_of(lookup, &numbers[y][x], &numbers[y + 1][x], step);
    }
    for (size_t y = 0; y < across; y++)
        for (size_t x = 0; x < across; x++) {
            uint8_t *cells = states + (y * SIDE + x) * SQUARE_SIDE + halo * (SIDE + 1);
            const uint8_t *square = (const uint8_t *)&lookup->squares[numbers[y][x]];
#pragma GCC unroll 4
            for (size_t row = 0; row < SQUARE_SIDE; row++)
                memcpy(cells + row * SIDE, square + row * SQUARE_SIDE, SQUARE_SIDE);
        }
}
