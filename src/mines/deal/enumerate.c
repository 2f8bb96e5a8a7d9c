#include "mines/deal/enumerate.h"

#include "base/arithmetic.h"
#include "base/array.h"
#include "base/error.h"

#include <assert.h>

/* A layout is a word, with a bit for each cell in reading order. */
enum { MOST_CELLS = 64, MOST_LAYOUTS = 1 << 22 };

struct enumeration {
    uint64_t all, around[MOST_CELLS];
    struct random *random;
    struct job *job;
    uint32_t solvable; /* the layouts seen to need no guess */
    uint64_t chosen;
};

/* Exact up to MOST_LAYOUTS. */
static uint64_t count_layouts(const moore_deal_options *deal) {
    uint64_t room = deal->width * deal->height - safe_area_of(deal, deal->rules).count, count = 1;
    for (uint64_t i = 0; i < MIN(deal->mines, room - deal->mines) && count <= MOST_LAYOUTS; i++)
        count = count * (room - i) / (i + 1);
    return count;
}

bool can_enumerate(const moore_deal_options *deal) {
    return deal->width * deal->height <= MOST_CELLS && count_layouts(deal) <= MOST_LAYOUTS;
}

/* Lists every way to add `mines` of the `room` cells in `available` to `layout`, and returns the
 * end. */
static uint64_t *list_layouts(uint64_t *next, uint64_t layout, uint64_t available, uint64_t room,
                              uint64_t mines) {
    if (mines == 0)
        *next++ = layout;
    for (; mines > 0 && room >= mines; available &= available - 1, room--)
        next = list_layouts(next, layout | (available & -available), available & (available - 1),
                            room - 1, mines - 1);
    return next;
}

/* Moves the layouts with this many mines among `cells` to the front, and counts them. */
static size_t partition(uint64_t *layouts, size_t count, uint64_t cells, int mines) {
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t layout = layouts[i];
        if (__builtin_popcountll(layout & cells) == mines) {
            layouts[i] = layouts[front];
            layouts[front++] = layout;
        }
    }
    return front;
}

static moore_status play_all(struct enumeration *enumeration, uint64_t *layouts, size_t count,
                             uint64_t opened) {
    /* Reservoir sampling, with a reservoir of one. */
    if (count == 1 && random_below(enumeration->random, ++enumeration->solvable) == 0)
        enumeration->chosen = layouts[0];
    TRY(job_spend(enumeration->job, 10 * count));
    uint64_t safe = count > 1 ? enumeration->all & ~opened : 0;
    for (size_t i = 0; i < count; i++)
        safe &= ~layouts[i];
    for (int hint = 0; safe && count > 0; hint++) {
        size_t part = partition(layouts, count, enumeration->around[__builtin_ctzll(safe)], hint);
        TRY(play_all(enumeration, layouts, part, opened | (safe & -safe)));
        layouts += part;
        count -= part;
    }
    return MOORE_OK;
}

static uint64_t bits_of(struct safe_area safe_area) {
    uint64_t bits = 0;
    for (size_t i = 0; i < safe_area.count; i++)
        bits |= UINT64_C(1) << safe_area.cells[i];
    return bits;
}

moore_status deal_by_enumeration(const moore_deal_options *deal, struct random *random,
                                 struct grid *grid, struct job *job, bool *exists) {
    assert(can_enumerate(deal));
    struct enumeration enumeration = {.random = random, .job = job};
    size_t cells = deal->width * deal->height;
    for (size_t cell = 0; cell < cells; cell++) {
        moore_deal_options there = *deal;
        there.first_x = cell % deal->width;
        there.first_y = cell / deal->width;
        enumeration.around[cell] = bits_of(safe_area_of(&there, MOORE_RULES_MODERN));
        enumeration.all |= UINT64_C(1) << cell;
    }
    ARRAY(uint64_t) layouts = {0};
    size_t count = (size_t)count_layouts(deal);
    TRY(ARRAY_RESERVE(job, layouts, count));
    struct safe_area safe_area = safe_area_of(deal, deal->rules);
    list_layouts(layouts.at, 0, enumeration.all & ~bits_of(safe_area), cells - safe_area.count,
                 deal->mines);
    moore_status status = play_all(&enumeration, layouts.at, count, 0);
    ARRAY_RELEASE(job, layouts);
    for (size_t cell = 0; cell < cells; cell++)
        line_set(grid_line(grid, (ptrdiff_t)(cell / deal->width)), (ptrdiff_t)(cell % deal->width),
                 enumeration.chosen >> cell & 1);
    *exists = enumeration.solvable > 0;
    return status;
}
