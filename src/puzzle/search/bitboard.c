#include "puzzle/search/bitboard.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <assert.h>
#include <string.h>

void scratch_release(struct scratch *scratch) {
    ARRAY_RELEASE(scratch->job, scratch->work);
    ARRAY_RELEASE(scratch->job, scratch->cells);
}

/* Makes a blank bitboard, for the caller to fill up to each of its bounds. */
static moore_status clear(struct scratch *scratch, struct bitboard *board, struct bounds bounds) {
    board->box = (struct window){0};
    if (bounds.left > bounds.right)
        return MOORE_OK;
    int32_t width = bounds.right - bounds.left + 1, height = bounds.bottom - bounds.top + 1;
    size_t pitch = window_pitch(width), size = pitch * (size_t)(height + 2 * WINDOW_PADDING);
    TRY(ARRAY_RESERVE(scratch->job, board->words, size));
    memset(board->words.at, 0, size * sizeof(uint64_t));
    board->box = (struct window){bounds.left, bounds.top, width, height,
                                 board->words.at + pitch * WINDOW_PADDING};
    return MOORE_OK;
}

/* The 64 cells from `start` on, wherever that is. */
static uint64_t word_at(struct window box, struct point start) {
    int32_t x = start.x - box.left, y = start.y - box.top;
    if (y < 0 || y >= box.height || x <= -64 || x >= box.width)
        return 0;
    size_t pitch = window_pitch(box.width);
    const uint64_t *row = box.rows + (size_t)y * pitch;
    if (x < 0)
        return row[0] << -x;
    size_t word = (size_t)x / 64;
    return row[word] >> x % 64 | (word + 1 < pitch ? row[word + 1] << 1 << (63 - x % 64) : 0);
}

/* Puts a box into a blank one that is round it. */
static void paste(struct window to, struct window from) {
    size_t pitch = window_pitch(to.width);
    uint64_t *row = to.rows + (size_t)(from.top - to.top) * pitch;
    if (pitch == 1) {
        for (int32_t y = 0; y < from.height; y++)
            row[y] = from.rows[y] << (from.left - to.left);
        return;
    }
    for (int32_t y = from.top; y < from.top + from.height; y++, row += pitch)
        for (size_t word = 0; word < pitch; word++)
            row[word] = word_at(from, (struct point){to.left + 64 * (int32_t)word, y});
}

moore_status bitboard_set(struct scratch *scratch, struct bitboard *board,
                          const struct bitboard *base, struct points cells) {
    assert(board != base);
    struct bounds bounds = base ? bitboard_bounds(base) : NO_BOUNDS;
    for (size_t i = 0; i < cells.count; i++)
        bounds = bounds_around(bounds, point_bounds(cells.at[i]));
    TRY(clear(scratch, board, bounds));
    if (bitboard_is_empty(board))
        return MOORE_OK;
    if (base && !bitboard_is_empty(base))
        paste(board->box, base->box);
    size_t pitch = window_pitch(board->box.width);
    for (size_t i = 0; i < cells.count; i++) {
        size_t x = (size_t)(cells.at[i].x - bounds.left), y = (size_t)(cells.at[i].y - bounds.top);
        board->box.rows[y * pitch + x / 64] |= UINT64_C(1) << x % 64;
    }
    return MOORE_OK;
}

/* `box` may lie in the board, and then moves with it. */
static moore_status make_room(struct scratch *scratch, struct bitboard *board, struct window *box) {
    size_t room = window_room(box);
    TRY(ARRAY_RESERVE(scratch->job, scratch->work, WINDOW_WORK * room));
    if (room <= board->words.capacity)
        return MOORE_OK;
    ptrdiff_t offset = box->rows == board->box.rows ? box->rows - board->words.at : -1;
    TRY(ARRAY_RESERVE(scratch->job, board->words, room));
    box->rows = offset < 0 ? box->rows : board->words.at + offset;
    return MOORE_OK;
}

moore_status bitboard_watch(struct scratch *scratch, const struct bitboard *from,
                            unsigned generations, const struct watch *watch, struct bitboard *to,
                            struct window_steps *steps) {
    assert(generations >= 1);
    struct window box = from->box;
    struct window_steps all = {.generations = box.width == 0, .is_watched = box.width == 0};
    while (all.generations < generations && !all.is_watched) {
        TRY(make_room(scratch, to, &box));
        struct window_steps some =
            scratch->kernel->window->advance(scratch->circuit, &box, generations - all.generations,
                                             watch, to->words.at, scratch->work.at);
        all = (struct window_steps){all.generations + some.generations, some.is_watched};
        to->box.rows = box.rows;
    }
    to->box = box;
    *steps = all;
    return MOORE_OK;
}

moore_status bitboard_advance(struct scratch *scratch, const struct bitboard *from,
                              unsigned generations, struct bitboard *to) {
    static const struct watch nothing = {.strays = -1};
    return bitboard_watch(scratch, from, generations, &nothing, to, &(struct window_steps){0});
}

moore_status bitboard_list(struct scratch *scratch, const struct bitboard *board,
                           struct points *cells) {
    struct window box = board->box;
    size_t count = 0;
    for (int32_t y = box.top; y < box.top + box.height; y++)
        for (int32_t x = box.left; x < box.left + box.width; x += 64) {
            TRY(ARRAY_RESERVE(scratch->job, scratch->cells, count + 64));
            for (uint64_t bits = *box.rows++; bits; bits &= bits - 1)
                scratch->cells.at[count++] = (struct point){x + __builtin_ctzll(bits), y};
        }
    *cells = (struct points){scratch->cells.at, count};
    return MOORE_OK;
}

size_t bitboard_population(const struct scratch *scratch, const struct bitboard *board) {
    const void *rows = board->box.rows;
    return rows ? (size_t)scratch->kernel->count_cells(&rows, 1,
                                                       bitboard_size(board) * sizeof(uint64_t))
                : 0;
}

size_t bitboard_count_shared(const struct bitboard *a, const struct bitboard *b) {
    struct bounds one = bitboard_bounds(a), other = bitboard_bounds(b);
    size_t count = 0;
    for (int32_t y = MAX(one.top, other.top); y <= MIN(one.bottom, other.bottom); y++)
        for (int32_t x = MAX(one.left, other.left); x <= MIN(one.right, other.right); x += 64) {
            struct point start = {x, y};
            count += (size_t)__builtin_popcountll(word_at(a->box, start) & word_at(b->box, start));
        }
    return count;
}

struct bounds bitboard_difference(const struct bitboard *a, const struct bitboard *b) {
    struct bounds both = bounds_around(bitboard_bounds(a), bitboard_bounds(b)), found = NO_BOUNDS;
    for (int32_t y = both.top; y <= both.bottom; y++)
        for (int32_t x = both.left; x <= both.right; x += 64) {
            struct point start = {x, y};
            uint64_t bits = word_at(a->box, start) ^ word_at(b->box, start);
            if (bits)
                found = bounds_around(found, (struct bounds){x + __builtin_ctzll(bits), y,
                                                             x + 63 - __builtin_clzll(bits), y});
        }
    return found;
}

bool bitboard_same_shape(const struct bitboard *a, const struct bitboard *b) {
    return a->box.width == b->box.width && a->box.height == b->box.height &&
           (bitboard_is_empty(a) ||
            memcmp(a->box.rows, b->box.rows, bitboard_size(a) * sizeof(uint64_t)) == 0);
}

uint64_t bitboard_shape_hash(const struct bitboard *board) {
    uint64_t hash = (uint64_t)board->box.width;
    for (size_t i = 0, size = bitboard_size(board); i < size; i++) {
        uint64_t product = board->box.rows[i] * 0x9E3779B97F4A7C15;
        hash = (hash << 23 | hash >> 41) + (product ^ product >> 32);
    }
    return hash;
}
