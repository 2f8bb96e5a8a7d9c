#include "mines/odds/known.h"

static bool is_hint(uint8_t shows) {
    return shows < MOORE_SHOWS_HIDDEN;
}

static uint8_t way_back(unsigned direction) {
    return (uint8_t)(0x80U >> direction);
}

/* Tells the neighbours that a cell has been decided, or with a `sign` of -1 that it is no more. */
static void announce(struct known *known, uint32_t cell, bool is_mine, int sign) {
    struct spot *spots = known->spots.at;
    int mines = is_mine ? sign : 0;
    for (unsigned i = 0; i < NEIGHBOURS; i++) {
        struct spot *neighbour = &spots[known_neighbour(known, cell, i)];
        neighbour->hidden ^= way_back(i);
        neighbour->need = (int8_t)(neighbour->need - mines);
    }
    known->hidden -= sign;
    known->mines -= mines;
}

static void decide(struct known *known, uint32_t cell, bool is_mine) {
    known->spots.at[cell].shows = is_mine ? MOORE_SHOWS_FLAG : SHOWS_CLEAR;
    known->trail.at[known->trail.count++] = cell;
    announce(known, cell, is_mine, 1);
}

static bool can_be_met(struct known *known, uint32_t hint) {
    struct spot spot = known->spots.at[hint];
    if (spot.need < 0 || spot.need > neighbours_in(spot.hidden))
        known->unmet = hint;
    return !known->unmet;
}

static bool heed(struct known *known, uint32_t hint) {
    struct spot spot = known->spots.at[hint];
    if (!can_be_met(known, hint))
        return false;
    if (spot.need == 0 || spot.need == neighbours_in(spot.hidden))
        EACH_DIRECTION (i, spot.hidden)
            decide(known, known_neighbour(known, hint, i), spot.need > 0);
    return true;
}

static bool follow(struct known *known) {
    while (known->followed < known->trail.count) {
        uint32_t cell = known->trail.at[known->followed++];
        known->effort->spent += 30;
        EACH_DIRECTION (i, known->spots.at[cell].hints)
            if (!heed(known, known_neighbour(known, cell, i)))
                return false;
    }
    return true;
}

static struct spot survey(const moore_position *position, uint32_t cell) {
    uint8_t shows = position->shows[cell];
    unsigned hidden = 0, hints = 0;
    int need = is_hint(shows) ? shows : 0;
    for (unsigned i = 0; i < NEIGHBOURS; i++) {
        uint8_t neighbour = position->shows[cell + position->around[i]];
        hidden |= (unsigned)(neighbour == MOORE_SHOWS_HIDDEN) << i;
        hints |= (unsigned)is_hint(neighbour) << i;
        need -= neighbour == MOORE_SHOWS_FLAG;
    }
    return (struct spot){shows, (uint8_t)hidden, (uint8_t)hints, (int8_t)need};
}

moore_status known_load(struct known *known, const moore_position *position) {
    size_t cells = (size_t)position->width * position->height;
    TRY(RESERVE(known->effort, known->spots, position->size));
    TRY(RESERVE(known->effort, known->hints, cells));
    TRY(RESERVE(known->effort, known->trail, cells));
    known->shape = position;
    known->hints.count = known->trail.count = known->followed = known->unmet = 0;
    known->hidden = 0;
    known->mines = position->mines > cells ? (int64_t)cells + 1 : (int64_t)position->mines;
    for (uint32_t cell = 0; cell < position->size; cell++) {
        uint8_t shows = position->shows[cell];
        struct spot spot =
            shows == SHOWS_OUTSIDE ? (struct spot){.shows = shows} : survey(position, cell);
        known->spots.at[cell] = spot;
        known->hidden += shows == MOORE_SHOWS_HIDDEN;
        known->mines -= shows == MOORE_SHOWS_FLAG;
        if (is_hint(shows) && (spot.hidden || spot.need))
            known->hints.at[known->hints.count++] = cell;
    }
    /* A hint that is wrong by itself is the one to blame, so look for that first. */
    bool fits = true;
    for (size_t i = 0; fits && i < known->hints.count; i++)
        fits = can_be_met(known, known->hints.at[i]);
    for (size_t i = 0; fits && i < known->hints.count; i++)
        fits = heed(known, known->hints.at[i]) && follow(known);
    known_tidy(known);
    return MOORE_OK;
}

void known_release(struct known *known) {
    RELEASE(known->effort, known->spots);
    RELEASE(known->effort, known->hints);
    RELEASE(known->effort, known->trail);
}

bool known_assume(struct known *known, uint32_t cell, bool is_mine) {
    if (!known_is_hidden(known, cell))
        return is_mine == (known->spots.at[cell].shows == MOORE_SHOWS_FLAG);
    decide(known, cell, is_mine);
    return follow(known);
}

static void change_hint(struct known *known, uint32_t cell, int shows, int change) {
    struct spot *spots = known->spots.at;
    spots[cell].shows = (uint8_t)shows;
    spots[cell].need = (int8_t)(spots[cell].need + change);
    for (unsigned i = 0; i < NEIGHBOURS; i++)
        spots[known_neighbour(known, cell, i)].hints ^= way_back(i);
}

bool known_show(struct known *known, uint32_t cell, int hint) {
    change_hint(known, cell, hint, hint);
    known->hints.at[known->hints.count++] = cell;
    return heed(known, cell) && follow(known);
}

void known_unshow(struct known *known, uint32_t cell) {
    change_hint(known, cell, SHOWS_CLEAR, -known->spots.at[cell].shows);
    known->hints.count--;
}

void known_undo(struct known *known, size_t kept) {
    while (known->trail.count > kept) {
        uint32_t cell = known->trail.at[--known->trail.count];
        announce(known, cell, known->spots.at[cell].shows == MOORE_SHOWS_FLAG, -1);
        known->spots.at[cell].shows = MOORE_SHOWS_HIDDEN;
    }
    known->followed = kept;
    known->unmet = 0;
}

void known_tidy(struct known *known) {
    size_t kept = 0;
    for (size_t i = 0; i < known->hints.count; i++)
        if (known->spots.at[known->hints.at[i]].hidden)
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
        for (uint32_t cell = 0; cell < known->shape->size && !known->unmet; cell++) {
            if (known->spots.at[cell].hints)
                probe_cell(known, cell);
            TRY(effort_spend(known->effort, 2));
        }
    }
    return MOORE_OK;
}
