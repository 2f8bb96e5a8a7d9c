#include "mines/odds/frontier.h"

#include "base/arithmetic.h"

/* The hints round a hint's neighbour, as a picture of 5 by 5 bits with that hint in the middle. */
static uint32_t picture_of_hints(uint32_t hints, unsigned direction) {
    static const uint8_t corner[NEIGHBOURS] = {0, 1, 2, 5, 7, 10, 11, 12};
    uint32_t picture = (hints & 7) | (hints & 8) << 2 | (hints & 16) << 3 | (hints & 0xE0) << 5;
    return picture << corner[direction];
}

static void add_group(struct frontier *frontier, const struct known *known, uint32_t cell) {
    uint32_t number = (uint32_t)frontier->groups.count++;
    struct group *group = &frontier->groups.at[number];
    *group = (struct group){0};
    EACH_DIRECTION (i, known->spots.at[cell].hints) {
        uint32_t index = frontier->index.at[known_neighbour(known, cell, i)];
        struct clue *clue = &frontier->clues.at[index];
        clue->groups[clue->group_count++] = number;
        group->clues[group->clue_count++] = index;
    }
}

/* Groups the cells of which this hint is the first in reading order. */
static void group_neighbours(struct frontier *frontier, const struct known *known, uint32_t hint) {
    uint32_t pictures[NEIGHBOURS];
    size_t first = frontier->groups.count, count = 0;
    EACH_DIRECTION (i, known->spots.at[hint].hidden) {
        uint32_t cell = known_neighbour(known, hint, i), hints = known->spots.at[cell].hints;
        if (hints & ((0x80U >> i) - 1))
            continue;
        size_t match = 0;
        pictures[count] = picture_of_hints(hints, i);
        while (pictures[match] != pictures[count])
            match++;
        if (match == count) {
            add_group(frontier, known, cell);
            count++;
        }
        struct group *group = &frontier->groups.at[first + match];
        group->cells |= (uint8_t)(1U << i);
        group->size++;
        frontier->index.at[cell] = (uint32_t)(first + match);
        frontier->cells++;
    }
}

moore_status frontier_find(struct frontier *frontier, const struct known *known) {
    struct effort *effort = frontier->effort;
    TRY(RESERVE(effort, frontier->index, known->shape->size));
    TRY(RESERVE(effort, frontier->clues, known->hints.count));
    frontier->clues.count = frontier->groups.count = 0;
    frontier->cells = 0;
    for (size_t i = 0; i < known->hints.count; i++) {
        uint32_t cell = known->hints.at[i];
        struct spot spot = known->spots.at[cell];
        if (!spot.hidden)
            continue;
        uint8_t size = (uint8_t)neighbours_in(spot.hidden);
        frontier->index.at[cell] = (uint32_t)frontier->clues.count;
        frontier->clues.at[frontier->clues.count++] =
            (struct clue){.cell = cell, .need = (uint8_t)spot.need, .size = size, .room = size};
    }
    for (size_t i = 0; i < frontier->clues.count; i++) {
        TRY(RESERVE(effort, frontier->groups, frontier->groups.count + NEIGHBOURS));
        group_neighbours(frontier, known, frontier->clues.at[i].cell);
    }
    return effort_spend(effort, 50 * known->hints.count);
}

void frontier_release(struct frontier *frontier) {
    RELEASE(frontier->effort, frontier->clues);
    RELEASE(frontier->effort, frontier->groups);
    RELEASE(frontier->effort, frontier->index);
    RELEASE(frontier->effort, frontier->order);
    RELEASE(frontier->effort, frontier->open);
}
