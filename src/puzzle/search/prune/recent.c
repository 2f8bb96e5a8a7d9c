#include "puzzle/search/prune/recent.h"

#include <string.h>

enum { MOST_SLOTS = 1 << 14, WANTED_FOR_A_SLOT = 64 };

void recent_release(struct recent_states *recent, struct job *job) {
    ARRAY_RELEASE(job, recent->slots);
}

void recent_restart(struct recent_states *recent, uint64_t wanted, struct job *job) {
    recent_release(recent, job);
    uint64_t affordable = (job->budget.limit - job->budget.used) / 8 / sizeof *recent->slots.at;
    size_t count = MOST_SLOTS;
    while (count > MIN(affordable, wanted / WANTED_FOR_A_SLOT))
        count /= 2;
    if (array_reserve(&recent->slots.at, &recent->slots.capacity, count, sizeof *recent->slots.at,
                      &job->budget, NULL) == MOORE_OK)
        recent->slots.count = count;
}

static struct recent_state *slot_for(const struct recent_states *recent, uint64_t hash,
                                     const struct bitboard *state) {
    bool fits = recent->slots.count && bitboard_size(state) <= RECENT_WORDS;
    return fits ? &recent->slots.at[hash & (recent->slots.count - 1)] : NULL;
}

bool recent_holds(const struct recent_states *recent, uint64_t hash, const struct bitboard *state) {
    const struct recent_state *slot = slot_for(recent, hash, state);
    struct window box = state->box;
    return slot && slot->left == box.left && slot->top == box.top && slot->width == box.width &&
           slot->height == box.height &&
           memcmp(slot->rows, box.rows, bitboard_size(state) * sizeof *box.rows) == 0;
}

void recent_add(struct recent_states *recent, uint64_t hash, const struct bitboard *state) {
    struct recent_state *slot = slot_for(recent, hash, state);
    struct window box = state->box;
    if (!slot)
        return;
    slot->left = box.left;
    slot->top = box.top;
    slot->width = box.width;
    slot->height = box.height;
    slot->meetings = 0;
    memcpy(slot->rows, box.rows, bitboard_size(state) * sizeof *box.rows);
}

uint64_t *recent_meet(struct recent_states *recent, uint64_t hash, const struct bitboard *state) {
    if (!recent_holds(recent, hash, state))
        recent_add(recent, hash, state);
    struct recent_state *slot = slot_for(recent, hash, state);
    return slot ? &slot->meetings : NULL;
}
