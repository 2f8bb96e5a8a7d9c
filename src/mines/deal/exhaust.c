#include "mines/deal/exhaust.h"

#include "base/arithmetic.h"
#include "base/error.h"

/* A layout is a word, with a bit for each cell in reading order. */
enum { MOST_CELLS = 64, MOST_LAYOUTS = 1 << 22, LAYOUTS_BETWEEN_CHECKS = 1 << 10 };

struct census {
    uint64_t all, around[MOST_CELLS];
    struct random *random;
    struct job *job;
    uint32_t clear; /* the layouts seen to need no guess */
    uint64_t chosen;
};

/* Exact up to MOST_LAYOUTS. */
static uint64_t count_layouts(const moore_deal_options *deal) {
    uint64_t room = deal->width * deal->height - clearing_of(deal, deal->rules).count, count = 1;
    for (uint64_t i = 0; i < MIN(deal->mines, room - deal->mines) && count <= MOST_LAYOUTS; i++)
        count = count * (room - i) / (i + 1);
    return count;
}

bool can_exhaust(const moore_deal_options *deal) {
    return deal->width * deal->height <= MOST_CELLS && count_layouts(deal) <= MOST_LAYOUTS;
}

/* Lists every way to add `mines` of the `room` cells in `free` to `layout`, and returns the end. */
static uint64_t *list_layouts(uint64_t *next, uint64_t layout, uint64_t free, uint64_t room,
                              uint64_t mines) {
    if (mines == 0)
        *next++ = layout;
    for (; mines > 0 && room >= mines; free &= free - 1, room--)
        next = list_layouts(next, layout | (free & -free), free & (free - 1), room - 1, mines - 1);
    return next;
}

/* Moves the layouts with this many mines among `cells` to the front, and counts them. */
static size_t gather(uint64_t *layouts, size_t count, uint64_t cells, int mines) {
    size_t gathered = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t layout = layouts[i];
        if (__builtin_popcountll(layout & cells) == mines) {
            layouts[i] = layouts[gathered];
            layouts[gathered++] = layout;
        }
    }
    return gathered;
}

static moore_status play_all(struct census *census, uint64_t *layouts, size_t count,
                             uint64_t opened) {
    if (count == 1 && random_below(census->random, ++census->clear) == 0)
        census->chosen = layouts[0];
    if (count >= LAYOUTS_BETWEEN_CHECKS)
        TRY(job_check(census->job));
    uint64_t safe = count > 1 ? census->all & ~opened : 0;
    for (size_t i = 0; i < count; i++)
        safe &= ~layouts[i];
    for (int hint = 0; safe && count > 0; hint++) {
        size_t part = gather(layouts, count, census->around[__builtin_ctzll(safe)], hint);
        TRY(play_all(census, layouts, part, opened | (safe & -safe)));
        layouts += part;
        count -= part;
    }
    return MOORE_OK;
}

static uint64_t bits_of(struct clearing clearing) {
    uint64_t bits = 0;
    for (size_t i = 0; i < clearing.count; i++)
        bits |= UINT64_C(1) << clearing.cells[i];
    return bits;
}

moore_status exhaust(const moore_deal_options *deal, struct random *random, struct grid *grid,
                     struct job *job, bool *exists) {
    struct census census = {.random = random, .job = job};
    size_t cells = deal->width * deal->height;
    for (size_t cell = 0; cell < cells; cell++) {
        moore_deal_options there = *deal;
        there.first_x = cell % deal->width;
        there.first_y = cell / deal->width;
        census.around[cell] = bits_of(clearing_of(&there, MOORE_RULES_MODERN));
        census.all |= UINT64_C(1) << cell;
    }
    uint64_t *layouts = NULL;
    size_t count = (size_t)count_layouts(deal), capacity = 0;
    TRY(array_reserve(&layouts, &capacity, count, sizeof *layouts, &job->budget, job->error));
    struct clearing clearing = clearing_of(deal, deal->rules);
    list_layouts(layouts, 0, census.all & ~bits_of(clearing), cells - clearing.count, deal->mines);
    moore_status status = play_all(&census, layouts, count, 0);
    array_free(layouts, capacity, sizeof *layouts, &job->budget);
    for (size_t cell = 0; cell < cells; cell++)
        line_set(grid_line(grid, (ptrdiff_t)(cell / deal->width)), (ptrdiff_t)(cell % deal->width),
                 census.chosen >> cell & 1);
    *exists = census.clear > 0;
    return status;
}
