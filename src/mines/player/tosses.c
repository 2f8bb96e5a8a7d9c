/* Coin tosses. If some mines can change places with as many safe cells, and no hint outside them
 * would ever differ, then two layouts are twins: no play wins both. */
#include "base/arithmetic.h"
#include "mines/player/player.h"

enum { SWAP_MAX = 16, TRIES_PER_CELL = 100, MOST_WORK = 100000000 };

static const double least_threat = 0.004;

/* Cells that an assumption has decided, and that might all be the other way round. */
struct swap {
    const struct player *player;
    uint32_t cells[SWAP_MAX];
    unsigned count, tries;
};

static uint8_t shown_at(const struct player *player, uint32_t cell) {
    return player->counter.known.spots.at[cell].shows;
}

static bool is_member(const struct swap *swap, uint32_t cell) {
    for (unsigned i = 0; i < swap->count; i++)
        if (swap->cells[i] == cell)
            return true;
    return false;
}

/* The swap's mines less its safe cells: those round `cell`, or all of them for 0. */
static int excess_at(const struct swap *swap, uint32_t cell) {
    uint32_t stride = swap->player->counter.known.shape->stride;
    int excess = 0;
    for (unsigned i = 0; i < swap->count; i++) {
        uint32_t offset = swap->cells[i] - cell + 1;
        if (!cell || offset < 3 || offset - stride < 3 || offset + stride < 3)
            excess += shown_at(swap->player, swap->cells[i]) == MOORE_SHOWS_FLAG ? 1 : -1;
    }
    return excess;
}

/* A cell whose hint, now or later, would tell the twins apart; or 0. */
static uint32_t find_witness(const struct swap *swap) {
    for (unsigned i = 0; i < swap->count; i++)
        for (unsigned j = 0; j < NEIGHBOURS; j++) {
            uint32_t cell = known_neighbour(&swap->player->counter.known, swap->cells[i], j);
            uint8_t shows = shown_at(swap->player, cell);
            if (shows != MOORE_SHOWS_FLAG && shows != SHOWS_OUTSIDE && !is_member(swap, cell) &&
                excess_at(swap, cell))
                return cell;
        }
    return 0;
}

/* Whether the swap, with this cell, can be grown until it has no witness. */
static bool completes(struct swap *swap, uint32_t added) {
    if (swap->count == SWAP_MAX || swap->tries == TRIES_PER_CELL)
        return false;
    const struct player *player = swap->player;
    swap->tries++;
    swap->cells[swap->count++] = added;
    uint32_t witness = find_witness(swap);
    bool is_whole = !witness && excess_at(swap, 0) == 0;
    if (witness) {
        uint8_t wanted = excess_at(swap, witness) > 0 ? SHOWS_CLEAR : MOORE_SHOWS_FLAG;
        is_whole = shown_at(player, witness) == SHOWS_CLEAR && completes(swap, witness);
        for (unsigned i = 0; i < NEIGHBOURS && !is_whole; i++) {
            uint32_t cell = known_neighbour(&player->counter.known, witness, i);
            is_whole = shown_at(player, cell) == wanted && player_has_choice(player, cell) &&
                       !is_member(swap, cell) && completes(swap, cell);
        }
    }
    swap->count--;
    return is_whole;
}

/* A cell is a toss if every layout with a mine there has a twin without. */
moore_status mark_tosses(struct player *player, bool *has_any) {
    struct known *known = &player->counter.known;
    moore_status status = MOORE_OK;
    effort_allow(known->effort, MOST_WORK);
    for (size_t i = 0; i < player->choices.count && status == MOORE_OK; i++) {
        struct choice *choice = &player->choices.at[i];
        if (!known->spots.at[choice->cell].hints || choice->safety < 0.499)
            continue;
        struct swap swap = {.player = player};
        size_t kept = known->trail.count;
        known_assume(known, choice->cell, true);
        choice->is_toss = known->trail.count > kept + 1 && completes(&swap, choice->cell);
        *has_any |= choice->is_toss;
        known_undo(known, kept);
        status = effort_spend(known->effort, 100 * swap.tries);
    }
    return effort_forgive(known->effort, status);
}

/* The small swaps, which become tosses if their witnesses all turn out to be mines. */
static const struct shape {
    unsigned count;
    struct {
        uint8_t x, y;
        bool is_mine;
        uint8_t witnesses; /* a set of neighbours */
    } cells[4];
} shapes[] = {
    {2, {{0, 0, true, 0x29}, {1, 0, false, 0x94}}},
    {2, {{0, 0, true, 0x07}, {0, 1, false, 0xE0}}},
    {4, {{0, 0, true, 0x01}, {1, 0, false, 0x04}, {0, 1, false, 0x20}, {1, 1, true, 0x80}}},
};

/* One twin of a toss that may come about: the swap's cells, and its undecided witnesses. */
struct threat {
    struct {
        struct choice *choice;
        bool is_mine;
    } cells[8];
    unsigned count;
};

static double add_to_threat(struct threat *threat, struct choice *choice, bool is_mine) {
    threat->cells[threat->count].choice = choice;
    threat->cells[threat->count++].is_mine = is_mine;
    return 1 - choice->safety;
}

/* Returns a rough probability, or 0 if the shape is unlikely to become a toss here. */
static double find_threat(const struct player *player, const struct shape *shape, uint32_t corner,
                          struct threat *threat) {
    const struct known *known = &player->counter.known;
    double swap_chance = 1, witness_chance = 1;
    threat->count = 0;
    for (unsigned i = 0; i < shape->count; i++) {
        uint32_t cell = corner + shape->cells[i].x + shape->cells[i].y * known->shape->stride;
        struct spot spot = known->spots.at[cell];
        if (spot.shows != MOORE_SHOWS_HIDDEN || (spot.hints & shape->cells[i].witnesses))
            return 0;
        double risk = add_to_threat(threat, player_choice(player, cell), shape->cells[i].is_mine);
        swap_chance = MIN(swap_chance, MIN(risk, 1 - risk));
        EACH_DIRECTION (j, spot.hidden & shape->cells[i].witnesses)
            witness_chance *=
                add_to_threat(threat, player_choice(player, known_neighbour(known, cell, j)), true);
        if (swap_chance * witness_chance < least_threat)
            return 0;
    }
    return swap_chance * witness_chance;
}

static moore_status weigh_threat(struct player *player, const struct threat *threat) {
    struct counter *counter = &player->counter;
    size_t kept = counter->known.trail.count;
    bool fits = true;
    for (unsigned i = 0; i < threat->count && fits; i++)
        fits =
            known_assume(&counter->known, threat->cells[i].choice->cell, threat->cells[i].is_mine);
    moore_status status = fits ? counter_count_layouts(counter) : MOORE_OK;
    known_undo(&counter->known, kept);
    for (unsigned i = 0; i < threat->count && fits && status == MOORE_OK; i++)
        threat->cells[i].choice->relief += tally_ratio(counter->layouts, player->layouts);
    return status;
}

moore_status weigh_future_tosses(struct player *player, double least_safety) {
    for (size_t i = 0; i < player->choices.count; i++) {
        uint32_t corner = player->choices.at[i].cell;
        if (player->counter.known.spots.at[corner].hidden == 0xFF)
            continue; /* too many witnesses */
        for (const struct shape *shape = shapes; shape < shapes + LENGTH(shapes); shape++) {
            struct threat threat;
            double chance = find_threat(player, shape, corner, &threat);
            bool matters = false;
            for (unsigned j = 0; chance > 0 && j < threat.count; j++)
                matters |= threat.cells[j].choice->safety + chance >= least_safety;
            if (matters)
                TRY(weigh_threat(player, &threat));
        }
    }
    return MOORE_OK;
}
