#include "mines/odds/known.h"

#include <assert.h>

enum { WORK_PER_CELL = 10, WORK_PER_PROPAGATION = 30 };

static bool is_hint(uint8_t shows) {
    return shows < MOORE_SHOWS_HIDDEN;
}

static uint8_t opposite_bit(unsigned direction) {
    return (uint8_t)(0x80U >> direction);
}

/* Tells the neighbours that a cell has been decided, or with a `sign` of -1 that it is no more. */
static void update_neighbours(struct known *known, uint32_t cell, bool is_mine, int sign) {
    struct cell_state *cells = known->cells.at;
    int mines = is_mine ? sign : 0;
    for (unsigned i = 0; i < NEIGHBOURS; i++) {
        struct cell_state *neighbour = &cells[known_neighbour(known, cell, i)];
        neighbour->hidden ^= opposite_bit(i);
        neighbour->need = (int8_t)(neighbour->need - mines);
    }
    known->hidden -= sign;
    known->mines -= mines;
}

static void decide(struct known *known, uint32_t cell, bool is_mine) {
    assert(known_is_hidden(known, cell));
    known->cells.at[cell].shows = is_mine ? MOORE_SHOWS_FLAG : SHOWS_SAFE;
    known->trail.at[known->trail.count++] = cell;
    update_neighbours(known, cell, is_mine, 1);
}

static bool can_be_met(struct known *known, uint32_t hint) {
    struct cell_state state = known->cells.at[hint];
    if (state.need < 0 || state.need > neighbours_in(state.hidden))
        known->unmet = hint;
    return !known->unmet;
}

static bool propagate_hint(struct known *known, uint32_t hint) {
    struct cell_state state = known->cells.at[hint];
    if (!can_be_met(known, hint))
        return false;
    if (state.need == 0 || state.need == neighbours_in(state.hidden))
        EACH_DIRECTION (i, state.hidden)
            decide(known, known_neighbour(known, hint, i), state.need > 0);
    return true;
}

/* Draws the consequences of the next cell on the trail. */
static inline bool propagate_next(struct known *known) {
    uint32_t cell = known->trail.at[known->propagated++];
    known->job->work += WORK_PER_PROPAGATION;
    EACH_DIRECTION (i, known->cells.at[cell].hints)
        if (!propagate_hint(known, known_neighbour(known, cell, i)))
            return false;
    return true;
}

static bool propagate(struct known *known) {
    while (known->propagated < known->trail.count)
        if (!propagate_next(known))
            return false;
    return true;
}

static struct cell_state initial_state(const moore_position *position, uint32_t cell) {
    uint8_t shows = position->shows[cell];
    unsigned hidden = 0, hints = 0;
    int need = is_hint(shows) ? shows : 0;
    for (unsigned i = 0; i < NEIGHBOURS; i++) {
        uint8_t neighbour = position->shows[cell + position->around[i]];
        hidden |= (unsigned)(neighbour == MOORE_SHOWS_HIDDEN) << i;
        hints |= (unsigned)is_hint(neighbour) << i;
        need -= neighbour == MOORE_SHOWS_FLAG;
    }
    return (struct cell_state){shows, (uint8_t)hidden, (uint8_t)hints, (int8_t)need};
}

static void load_cell(struct known *known, uint32_t cell) {
    uint8_t shows = known->position->shows[cell];
    struct cell_state state = {.shows = shows};
    if (shows != SHOWS_OUTSIDE)
        state = initial_state(known->position, cell);
    known->cells.at[cell] = state;
    known->hidden += shows == MOORE_SHOWS_HIDDEN;
    known->mines -= shows == MOORE_SHOWS_FLAG;
    if (is_hint(shows) && (state.hidden || state.need))
        known->hints.at[known->hints.count++] = cell;
}

/* One hint can decide the whole board, so this checks the job's limits as it goes. */
static moore_status propagate_all_hints(struct known *known) {
    /* A hint that is wrong by itself is the one to report, so look for that first. */
    for (size_t i = 0; !known->unmet && i < known->hints.count; i++)
        can_be_met(known, known->hints.at[i]);
    for (size_t i = 0; !known->unmet && i < known->hints.count; i++) {
        propagate_hint(known, known->hints.at[i]);
        do
            TRY(job_spend(known->job, WORK_PER_CELL));
        while (!known->unmet && known->propagated < known->trail.count && propagate_next(known));
    }
    return MOORE_OK;
}

moore_status known_load(struct known *known, const moore_position *position) {
    size_t cells = (size_t)position->width * position->height;
    TRY(ARRAY_RESERVE(known->job, known->cells, position->size));
    TRY(ARRAY_RESERVE(known->job, known->hints, cells));
    TRY(ARRAY_RESERVE(known->job, known->trail, cells));
    known->position = position;
    known->hints.count = known->trail.count = known->propagated = known->unmet = 0;
    known->hidden = 0;
    known->mines = position->mines > cells ? (int64_t)cells + 1 : (int64_t)position->mines;
    for (uint32_t cell = 0; cell < position->size; cell++) {
        load_cell(known, cell);
        TRY(job_spend(known->job, WORK_PER_CELL));
    }
    TRY(propagate_all_hints(known));
    known_drop_met_hints(known);
    return MOORE_OK;
}

void known_release(struct known *known) {
    ARRAY_RELEASE(known->job, known->cells);
    ARRAY_RELEASE(known->job, known->hints);
    ARRAY_RELEASE(known->job, known->trail);
}

bool known_assume(struct known *known, uint32_t cell, bool is_mine) {
    if (!known_is_hidden(known, cell))
        return is_mine == (known->cells.at[cell].shows == MOORE_SHOWS_FLAG);
    decide(known, cell, is_mine);
    return propagate(known);
}

static void change_hint(struct known *known, uint32_t cell, int shows, int change) {
    struct cell_state *cells = known->cells.at;
    cells[cell].shows = (uint8_t)shows;
    cells[cell].need = (int8_t)(cells[cell].need + change);
    for (unsigned i = 0; i < NEIGHBOURS; i++)
        cells[known_neighbour(known, cell, i)].hints ^= opposite_bit(i);
}

bool known_show(struct known *known, uint32_t cell, int hint) {
    assert(known->cells.at[cell].shows == SHOWS_SAFE);
    change_hint(known, cell, hint, hint);
    known->hints.at[known->hints.count++] = cell;
    return propagate_hint(known, cell) && propagate(known);
}

void known_unshow(struct known *known, uint32_t cell) {
    assert(known->hints.at[known->hints.count - 1] == cell);
    change_hint(known, cell, SHOWS_SAFE, -known->cells.at[cell].shows);
    known->hints.count--;
}

void known_undo(struct known *known, size_t kept) {
    assert(kept <= known->trail.count);
    while (known->trail.count > kept) {
        uint32_t cell = known->trail.at[--known->trail.count];
        update_neighbours(known, cell, known->cells.at[cell].shows == MOORE_SHOWS_FLAG, -1);
        known->cells.at[cell].shows = MOORE_SHOWS_HIDDEN;
    }
    known->propagated = kept;
    known->unmet = 0;
}

void known_drop_met_hints(struct known *known) {
    size_t kept = 0;
    for (size_t i = 0; i < known->hints.count; i++)
        if (known->cells.at[known->hints.at[i]].hidden)
            known->hints.at[kept++] = known->hints.at[i];
    known->hints.count = kept;
}

static void probe_cell(struct known *known, uint32_t cell) {
    for (int is_mine = 0; is_mine < 2 && known_is_hidden(known, cell); is_mine++) {
        size_t kept = known->trail.count;
        bool fits = known_assume(known, cell, is_mine);
        known_undo(known, kept);
        if (!fits)
            known_assume(known, cell, !is_mine);
    }
}

moore_status known_probe(struct known *known) {
    for (int64_t before = -1; before != known->hidden;) {
        before = known->hidden;
        for (uint32_t cell = 0; cell < known->position->size && !known->unmet; cell++) {
            if (known->cells.at[cell].hints)
                probe_cell(known, cell);
            TRY(job_spend(known->job, 2));
        }
    }
    return MOORE_OK;
}
