/* 50/50s: guesses that no hint can settle. If some mines can change places with as many safe cells,
 * and no hint outside them would ever differ, then the two layouts cannot be told apart, and no
 * play wins both. Such a set of cells is a swap. */
#include "base/arithmetic.h"
#include "mines/player/player.h"

enum { SWAP_MAX = 16, TRIES_PER_CELL = 100, MOST_WORK = 100000000 };

static const double least_chance = 0.004;

/* Cells that an assumption has decided, and that might all be the other way round. */
struct swap {
    const struct player *player;
    uint32_t cells[SWAP_MAX];
    unsigned count, tries;
};

static uint8_t shown_at(const struct player *player, uint32_t cell) {
    return player->counter.known.cells.at[cell].shows;
}

static bool is_member(const struct swap *swap, uint32_t cell) {
    for (unsigned i = 0; i < swap->count; i++)
        if (swap->cells[i] == cell)
            return true;
    return false;
}

/* The swap's mines less its safe cells: those round `cell`, or all of them for 0. */
static int excess_at(const struct swap *swap, uint32_t cell) {
    uint32_t stride = swap->player->counter.known.position->stride;
    int excess = 0;
    for (unsigned i = 0; i < swap->count; i++) {
        uint32_t offset = swap->cells[i] - cell + 1;
        if (!cell || offset < 3 || offset - stride < 3 || offset + stride < 3)
            excess += shown_at(swap->player, swap->cells[i]) == MOORE_SHOWS_FLAG ? 1 : -1;
    }
    return excess;
}

/* A cell whose hint, now or later, would tell the two layouts apart; or 0. */
static uint32_t find_distinguishing_cell(const struct swap *swap) {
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

/* Whether the swap, with this cell, can be grown until no cell distinguishes it. */
static bool completes(struct swap *swap, uint32_t added) {
    if (swap->count == SWAP_MAX || swap->tries == TRIES_PER_CELL)
        return false;
    const struct player *player = swap->player;
    swap->tries++;
    swap->cells[swap->count++] = added;
    uint32_t distinguishing = find_distinguishing_cell(swap);
    bool is_whole = !distinguishing && excess_at(swap, 0) == 0;
    if (distinguishing) {
        uint8_t wanted = excess_at(swap, distinguishing) > 0 ? SHOWS_SAFE : MOORE_SHOWS_FLAG;
        is_whole =
            shown_at(player, distinguishing) == SHOWS_SAFE && completes(swap, distinguishing);
        for (unsigned i = 0; i < NEIGHBOURS && !is_whole; i++) {
            uint32_t cell = known_neighbour(&player->counter.known, distinguishing, i);
            is_whole = shown_at(player, cell) == wanted && player_has_choice(player, cell) &&
                       !is_member(swap, cell) && completes(swap, cell);
        }
    }
    swap->count--;
    return is_whole;
}

/* A cell is a 50/50 if every layout with a mine there has a swap that makes it safe. */
moore_status mark_fifty_fifties(struct player *player, bool *has_any) {
    struct known *known = &player->counter.known;
    moore_status status = MOORE_OK;
    job_begin_optional(known->job, MOST_WORK);
    for (size_t i = 0; i < player->choices.count && status == MOORE_OK; i++) {
        struct choice *choice = &player->choices.at[i];
        if (!known->cells.at[choice->cell].hints || choice->safety < 0.499)
            continue;
        struct swap swap = {.player = player};
        size_t kept = known->trail.count;
        known_assume(known, choice->cell, true);
        choice->is_fifty_fifty = known->trail.count > kept + 1 && completes(&swap, choice->cell);
        *has_any |= choice->is_fifty_fifty;
        known_undo(known, kept);
        status = job_spend(known->job, 100 * swap.tries);
    }
    return job_end_optional(known->job, status);
}

/* The small swaps, which become 50/50s if their distinguishing cells all turn out to be mines. */
static const struct shape {
    unsigned count;
    struct {
        uint8_t x, y;
        bool is_mine;
        uint8_t distinguishing; /* a set of neighbours */
    } cells[4];
} shapes[] = {
    {2, {{0, 0, true, 0x29}, {1, 0, false, 0x94}}},
    {2, {{0, 0, true, 0x07}, {0, 1, false, 0xE0}}},
    {4, {{0, 0, true, 0x01}, {1, 0, false, 0x04}, {0, 1, false, 0x20}, {1, 1, true, 0x80}}},
};

/* One side of a 50/50 that may come about: the swap, and its undecided distinguishing cells. */
struct possible_swap {
    struct {
        struct choice *choice;
        bool is_mine;
    } cells[8];
    unsigned count;
};

static double add_cell(struct possible_swap *swap, struct choice *choice, bool is_mine) {
    swap->cells[swap->count].choice = choice;
    swap->cells[swap->count++].is_mine = is_mine;
    return 1 - choice->safety;
}

/* Returns a rough probability, or 0 if the shape is unlikely to become a 50/50 here. */
static double find_possible_swap(const struct player *player, const struct shape *shape,
                                 uint32_t corner, struct possible_swap *swap) {
    const struct known *known = &player->counter.known;
    double swap_chance = 1, mined_chance = 1;
    swap->count = 0;
    for (unsigned i = 0; i < shape->count; i++) {
        uint32_t cell = corner + shape->cells[i].x + shape->cells[i].y * known->position->stride;
        struct cell_state state = known->cells.at[cell];
        if (state.shows != MOORE_SHOWS_HIDDEN || (state.hints & shape->cells[i].distinguishing))
            return 0;
        double risk = add_cell(swap, player_choice(player, cell), shape->cells[i].is_mine);
        swap_chance = MIN(swap_chance, MIN(risk, 1 - risk));
        EACH_DIRECTION (j, state.hidden & shape->cells[i].distinguishing)
            mined_chance *=
                add_cell(swap, player_choice(player, known_neighbour(known, cell, j)), true);
        if (swap_chance * mined_chance < least_chance)
            return 0;
    }
    return swap_chance * mined_chance;
}

static moore_status weigh_possible_swap(struct player *player, const struct possible_swap *swap) {
    struct counter *counter = &player->counter;
    size_t kept = counter->known.trail.count;
    bool fits = true;
    for (unsigned i = 0; i < swap->count && fits; i++)
        fits = known_assume(&counter->known, swap->cells[i].choice->cell, swap->cells[i].is_mine);
    moore_status status = fits ? counter_count_layouts(counter) : MOORE_OK;
    known_undo(&counter->known, kept);
    for (unsigned i = 0; i < swap->count && fits && status == MOORE_OK; i++)
        swap->cells[i].choice->risk_avoided += scaled_ratio(counter->layouts, player->layouts);
    return status;
}

moore_status weigh_possible_fifty_fifties(struct player *player, double least_safety) {
    for (size_t i = 0; i < player->choices.count; i++) {
        uint32_t corner = player->choices.at[i].cell;
        TRY(job_spend_exempt(player->counter.job, 20));
        if (player->counter.known.cells.at[corner].hidden == 0xFF)
            continue; /* too many cells could distinguish it */
        for (const struct shape *shape = shapes; shape < shapes + LENGTH(shapes); shape++) {
            struct possible_swap swap;
            double chance = find_possible_swap(player, shape, corner, &swap);
            bool matters = false;
            for (unsigned j = 0; chance > 0 && j < swap.count; j++)
                matters |= swap.cells[j].choice->safety + chance >= least_safety;
            if (matters)
                TRY(weigh_possible_swap(player, &swap));
        }
    }
    return MOORE_OK;
}
