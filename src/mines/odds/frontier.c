#include "mines/odds/frontier.h"

enum { WORK_PER_HINT = 50 };

/* The hints round a hint's neighbour, as a mask of 5 by 5 bits with that hint in the middle. */
static uint32_t hints_mask(uint32_t hints, unsigned direction) {
    static const uint8_t corner[NEIGHBOURS] = {0, 1, 2, 5, 7, 10, 11, 12};
    uint32_t mask = (hints & 7) | (hints & 8) << 2 | (hints & 16) << 3 | (hints & 0xE0) << 5;
    return mask << corner[direction];
}

static void add_group(struct frontier *frontier, const struct known *known, uint32_t cell) {
    uint32_t number = (uint32_t)frontier->groups.count++;
    struct group *group = &frontier->groups.at[number];
    *group = (struct group){0};
    EACH_DIRECTION (i, known->cells.at[cell].hints) {
        uint32_t index = frontier->index.at[known_neighbour(known, cell, i)];
        struct clue *clue = &frontier->clues.at[index];
        clue->groups[clue->group_count++] = number;
        group->clues[group->clue_count++] = index;
    }
}

/* Groups the cells of which this hint is the first in reading order. */
static void group_neighbours(struct frontier *frontier, const struct known *known, uint32_t hint) {
    uint32_t masks[NEIGHBOURS];
    size_t first = frontier->groups.count, count = 0;
    EACH_DIRECTION (i, known->cells.at[hint].hidden) {
        uint32_t cell = known_neighbour(known, hint, i), hints = known->cells.at[cell].hints;
        if (hints & ((0x80U >> i) - 1))
            continue;
        size_t match = 0;
        masks[count] = hints_mask(hints, i);
        while (masks[match] != masks[count])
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
    struct job *job = frontier->job;
    TRY(ARRAY_RESERVE(job, frontier->index, known->position->size));
    TRY(ARRAY_RESERVE(job, frontier->clues, known->hints.count));
    frontier->clues.count = frontier->groups.count = 0;
    frontier->cells = 0;
    for (size_t i = 0; i < known->hints.count; i++) {
        uint32_t cell = known->hints.at[i];
        struct cell_state state = known->cells.at[cell];
        if (!state.hidden)
            continue;
        uint8_t size = (uint8_t)neighbours_in(state.hidden);
        frontier->index.at[cell] = (uint32_t)frontier->clues.count;
        frontier->clues.at[frontier->clues.count++] = (struct clue){
            .cell = cell, .need = (uint8_t)state.need, .size = size, .cells_left = size};
    }
    for (size_t i = 0; i < frontier->clues.count; i++) {
        TRY(ARRAY_RESERVE(job, frontier->groups, frontier->groups.count + NEIGHBOURS));
        group_neighbours(frontier, known, frontier->clues.at[i].cell);
        TRY(job_spend(job, WORK_PER_HINT));
    }
    return job_spend(job, WORK_PER_HINT * (known->hints.count - frontier->clues.count));
}

void frontier_release(struct frontier *frontier) {
    ARRAY_RELEASE(frontier->job, frontier->clues);
    ARRAY_RELEASE(frontier->job, frontier->groups);
    ARRAY_RELEASE(frontier->job, frontier->index);
    ARRAY_RELEASE(frontier->job, frontier->order);
    ARRAY_RELEASE(frontier->job, frontier->open);
}
