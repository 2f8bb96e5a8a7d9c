#include "reference/cell_set.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "reference/strip.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

const struct point directions[DIRECTION_COUNT] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                                  {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

void cell_set_release(struct stepper *stepper, struct cell_set *set) {
    ARRAY_RELEASE(stepper->job, *set);
}

/* Adds a strip at the end. There must be room. */
static void put(struct cell_set *set, int64_t place, uint64_t bits) {
    if (set->count && set->at[set->count - 1].place == place)
        set->at[set->count - 1].bits |= bits;
    else if (bits)
        set->at[set->count++] = (struct strip){place, bits};
}

/* Adds a strip's cells, moved right by less than a strip. There must be room for two. */
static void put_shifted(struct cell_set *set, struct strip strip, int64_t shift) {
    put(set, strip.place, strip.bits << shift);
    put(set, strip.place + 1, strip.bits >> 1 >> (STRIP_CELLS - 1 - shift));
}

moore_status cell_set_append(struct stepper *stepper, struct cell_set *set, struct point cell) {
    TRY(ARRAY_RESERVE(stepper->job, *set, set->count + 1));
    struct strip strip = strip_of(cell);
    assert(set->count == 0 || set->at[set->count - 1].place <= strip.place);
    put(set, strip.place, strip.bits);
    return MOORE_OK;
}

moore_status cell_set_append_row(struct stepper *stepper, struct cell_set *set, struct point first,
                                 uint64_t bits) {
    TRY(ARRAY_RESERVE(stepper->job, *set, set->count + 2));
    struct strip strip = strip_of(first);
    put_shifted(set, (struct strip){strip.place, bits}, __builtin_ctzll(strip.bits));
    return MOORE_OK;
}

moore_status cell_set_from_points(struct stepper *stepper, struct cell_set *set,
                                  struct points cells, struct point shift) {
    set->count = 0;
    for (size_t i = 0; i < cells.count; i++)
        TRY(cell_set_append(stepper, set, point_sum(cells.at[i], shift)));
    return MOORE_OK;
}

moore_status cell_set_copy(struct stepper *stepper, struct cell_set *set,
                           const struct cell_set *from) {
    TRY(ARRAY_RESERVE(stepper->job, *set, from->count));
    set->count = from->count;
    if (from->count)
        memcpy(set->at, from->at, from->count * sizeof *from->at);
    return MOORE_OK;
}

moore_status cell_set_add_unsorted(struct stepper *stepper, struct cell_set *set,
                                   const struct cell_set *from, struct point shift) {
    assert(set != from);
    TRY(ARRAY_RESERVE(stepper->job, *set, set->count + 2 * from->count));
    int64_t bits = wrap(shift.x, STRIP_CELLS);
    int64_t places = shift.y * STRIP_ROW + (shift.x - bits) / STRIP_CELLS;
    for (size_t i = 0; i < from->count; i++)
        put_shifted(set, (struct strip){from->at[i].place + places, from->at[i].bits}, bits);
    return MOORE_OK;
}

static int compare_strips(const void *a, const void *b) {
    const struct strip *p = a, *q = b;
    return (p->place > q->place) - (p->place < q->place);
}

void cell_set_sort(struct cell_set *set) {
    size_t count = set->count;
    if (count)
        qsort(set->at, count, sizeof *set->at, compare_strips);
    set->count = 0;
    for (size_t i = 0; i < count; i++)
        put(set, set->at[i].place, set->at[i].bits);
}

moore_status cell_set_move(struct stepper *stepper, struct cell_set *set,
                           const struct cell_set *from, struct point shift) {
    set->count = 0;
    return cell_set_add_unsorted(stepper, set, from, shift);
}

static uint64_t combine_bits(uint64_t a, enum set_operation operation, uint64_t b) {
    switch (operation) {
    case SET_OR:
        return a | b;
    case SET_AND:
        return a & b;
    case SET_MINUS:
        return a & ~b;
    default:
        return a ^ b;
    }
}

static int64_t place_at(const struct cell_set *set, size_t index) {
    return index < set->count ? set->at[index].place : INT64_MAX;
}

moore_status cell_set_combine(struct stepper *stepper, struct cell_set *set,
                              const struct cell_set *a, enum set_operation operation,
                              const struct cell_set *b) {
    assert(set != a && set != b);
    TRY(ARRAY_RESERVE(stepper->job, *set, a->count + b->count));
    set->count = 0;
    for (size_t i = 0, j = 0; i < a->count || j < b->count;) {
        int64_t place = MIN(place_at(a, i), place_at(b, j));
        uint64_t of_a = place_at(a, i) == place ? a->at[i++].bits : 0;
        uint64_t of_b = place_at(b, j) == place ? b->at[j++].bits : 0;
        put(set, place, combine_bits(of_a, operation, of_b));
    }
    return MOORE_OK;
}

bool cell_set_equals(const struct cell_set *a, const struct cell_set *b) {
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->at, b->at, a->count * sizeof *a->at) == 0);
}

uint64_t cell_set_count_outside(const struct cell_set *set, const struct cell_set *other) {
    uint64_t count = 0;
    for (size_t i = 0, j = 0; i < set->count; i++) {
        while (place_at(other, j) < set->at[i].place)
            j++;
        uint64_t shared = place_at(other, j) == set->at[i].place ? other->at[j].bits : 0;
        count += (uint64_t)__builtin_popcountll(set->at[i].bits & ~shared);
    }
    return count;
}

bool cell_set_matches(const struct cell_set *a, const struct cell_set *b, struct point *shift) {
    *shift = (struct point){0, 0};
    struct cell_cursor of_a = {.set = a}, of_b = {.set = b};
    struct point p, q;
    for (bool is_first = true; cell_cursor_next(&of_a, &p); is_first = false) {
        if (!cell_cursor_next(&of_b, &q))
            return false;
        if (is_first)
            *shift = (struct point){q.x - p.x, q.y - p.y};
        else if (q.x - p.x != shift->x || q.y - p.y != shift->y)
            return false;
    }
    return !cell_cursor_next(&of_b, &q);
}

uint64_t cell_set_population(const struct cell_set *set) {
    uint64_t population = 0;
    for (size_t i = 0; i < set->count; i++)
        population += (uint64_t)__builtin_popcountll(set->at[i].bits);
    return population;
}

static struct point leftmost(struct strip strip) {
    return strip_cell(strip.place, __builtin_ctzll(strip.bits));
}

static struct point rightmost(struct strip strip) {
    return strip_cell(strip.place, STRIP_CELLS - 1 - __builtin_clzll(strip.bits));
}

void cell_set_fronts(const struct cell_set *set, int64_t fronts[DIRECTION_COUNT]) {
    assert(set->count > 0);
    for (int d = 0; d < DIRECTION_COUNT; d++)
        fronts[d] = INT64_MIN;
    for (size_t i = 0; i < set->count; i++) {
        struct point left = leftmost(set->at[i]), right = rightmost(set->at[i]);
        for (int d = 0; d < DIRECTION_COUNT; d++)
            fronts[d] = MAX(fronts[d], dot(directions[d], directions[d].x < 0 ? left : right));
    }
}

moore_status cell_set_list(struct stepper *stepper, const struct cell_set *set,
                           struct cell_list *list) {
    size_t room = (size_t)cell_set_population(set) + 1;
    TRY(ARRAY_RESERVE(stepper->job, *list, room));
    struct cell_cursor cursor = {.set = set};
    for (list->count = 0; cell_cursor_next(&cursor, &list->at[list->count]);)
        list->count++;
    return stepper_spend(stepper, list->count);
}

bool cell_cursor_next(struct cell_cursor *cursor, struct point *cell) {
    if (!cursor->bits) {
        if (cursor->next == cursor->set->count)
            return false;
        cursor->bits = cursor->set->at[cursor->next++].bits;
    }
    *cell = strip_cell(cursor->set->at[cursor->next - 1].place, __builtin_ctzll(cursor->bits));
    cursor->bits &= cursor->bits - 1;
    return true;
}
