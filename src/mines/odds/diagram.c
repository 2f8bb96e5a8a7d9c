#include "mines/odds/diagram.h"

#include "base/arithmetic.h"

#include <assert.h>
#include <string.h>

enum { SLOTS_PER_WORD = 16, WORK_PER_EDGE = 25, NODES_PER_BATCH = 1 << 12 };

/* What a step does to one of its group's clues. */
struct update {
    uint32_t word, shift; /* where the clue is in a state */
    int opening;          /* its need, if this step opens it */
    int cells_left;       /* afterwards */
};

struct layer {
    struct update updates[NEIGHBOURS];
    unsigned update_count;
    int size;          /* of the group */
    size_t from, to;   /* the first nodes of this layer and the next */
    size_t table_size; /* a power of two */
};

static void plan_updates(struct diagram *diagram, struct frontier *frontier,
                         const struct group *group, struct layer *layer) {
    layer->update_count = group->clue_count;
    layer->size = group->size;
    for (unsigned i = 0; i < group->clue_count; i++) {
        struct clue *clue = &frontier->clues.at[group->clues[i]];
        bool opens = clue->cells_left == clue->size;
        if (opens)
            clue->slot = diagram->free_slots.at[--diagram->free_slots.count];
        clue->cells_left -= group->size;
        layer->updates[i] =
            (struct update){clue->slot / SLOTS_PER_WORD, clue->slot % SLOTS_PER_WORD * 4,
                            opens ? clue->need : 0, clue->cells_left};
    }
    for (unsigned i = 0; i < group->clue_count; i++) {
        const struct clue *clue = &frontier->clues.at[group->clues[i]];
        if (clue->cells_left == 0)
            diagram->free_slots.at[diagram->free_slots.count++] = clue->slot;
    }
}

/* The place in the next layer of the state that lies just past its end, which is kept if new. */
static inline uint32_t intern(struct diagram *diagram, size_t table_size, size_t words) {
    const uint64_t *states = diagram->next_states.at;
    const uint64_t *state = states + diagram->next_states.count * words;
    uint64_t hash = 0;
    for (size_t i = 0; i < words; i++)
        hash = (hash ^ state[i] ^ (hash ^ state[i]) >> 31) * 0x9E3779B97F4A7C15;
    for (size_t at = (size_t)((hash >> 32) * table_size >> 32);; at = (at + 1) & (table_size - 1)) {
        uint32_t *entry = &diagram->table.at[at];
        if (!*entry)
            *entry = (uint32_t)++diagram->next_states.count;
        if (memcmp(states + (*entry - 1) * words, state, words * sizeof *state) == 0)
            return *entry - 1;
    }
}

/* It is inlined so that the usual state, of one word, gets code of its own. */
__attribute__((always_inline)) static inline void
branch(struct diagram *diagram, const struct layer *layer, size_t node, size_t words) {
    const uint64_t *state = diagram->states.at + node * words;
    int least = 0, most = layer->size;
    for (unsigned i = 0; i < layer->update_count; i++) {
        const struct update *update = &layer->updates[i];
        int need =
            (int)(state[words > 1 ? update->word : 0] >> update->shift & 15) + update->opening;
        least = MAX(least, need - update->cells_left);
        most = MIN(most, need);
    }
    for (int mines = least; mines <= most; mines++) {
        uint64_t *next = diagram->next_states.at + diagram->next_states.count * words;
        memcpy(next, state, words * sizeof *state);
        for (unsigned i = 0; i < layer->update_count; i++) {
            const struct update *update = &layer->updates[i];
            next[words > 1 ? update->word : 0] += (uint64_t)(update->opening - mines)
                                                  << update->shift;
        }
        uint32_t to = (uint32_t)layer->to + intern(diagram, layer->table_size, words);
        diagram->edges.at[diagram->edges.count++] =
            (struct edge){(uint32_t)(layer->from + node), to, (uint32_t)mines};
    }
}

static moore_status add_layer(struct diagram *diagram, struct layer *layer, size_t words) {
    struct job *job = diagram->job;
    size_t nodes = layer->to - layer->from, branches = (size_t)layer->size + 1;
    if (diagram->edges.count + nodes * branches > INT32_MAX) /* indices have 32 bits */
        return FAIL_MEMORY(job->error);
    for (layer->table_size = 16; layer->table_size <= nodes * branches + nodes;)
        layer->table_size *= 2;
    TRY(ARRAY_RESERVE(job, diagram->table, layer->table_size));
    memset(diagram->table.at, 0, layer->table_size * sizeof *diagram->table.at);
    diagram->next_states.count = 0;
    /* Wide layers miss the cache, and fill the memory. */
    uint64_t work = (WORK_PER_EDGE + words) * (nodes > NODES_PER_BATCH ? 6 : 1);
    for (size_t node = 0; node < nodes;) {
        size_t batch = MIN(nodes - node, (size_t)NODES_PER_BATCH), before = diagram->edges.count;
        TRY(ARRAY_RESERVE(job, diagram->edges, before + batch * branches));
        TRY(ARRAY_RESERVE(job, diagram->next_states,
                          (diagram->next_states.count + batch * branches) * words));
        for (; batch--; node++)
            if (words == 1)
                branch(diagram, layer, node, 1);
            else
                branch(diagram, layer, node, words);
        TRY(job_spend(job, (diagram->edges.count - before) * work));
    }
    __typeof__(diagram->states) swapped = diagram->states;
    diagram->states = diagram->next_states;
    diagram->next_states = swapped;
    return MOORE_OK;
}

/* Drops the edges that lead nowhere, and finds the segments. */
static moore_status prune(struct diagram *diagram) {
    TRY(ARRAY_RESERVE(diagram->job, diagram->reaches_end, diagram->node_count));
    uint8_t *reaches_end = diagram->reaches_end.at;
    struct edge *edges = diagram->edges.at;
    memset(reaches_end, 0, diagram->node_count);
    reaches_end[diagram->node_count - 1] = true;
    for (size_t i = diagram->steps.count; i--;) {
        struct step *step = &diagram->steps.at[i];
        uint32_t end = step->first_edge;
        for (uint32_t at = step->first_edge; at < step->end_edge; at++) {
            struct edge edge = edges[at];
            reaches_end[edge.from] |= reaches_end[edge.to];
            edges[end] = edge;
            end += reaches_end[edge.to];
        }
        TRY(job_spend_exempt(diagram->job, 4 * (uint64_t)(step->end_edge - step->first_edge)));
        assert(end > step->first_edge); /* some path goes through */
        step->end_edge = end;
        step->starts_segment = edges[step->first_edge].from == edges[end - 1].from;
        for (uint32_t at = step->first_edge; step->starts_segment && at < end; at++)
            edges[at].from = 0;
    }
    return MOORE_OK;
}

static uint32_t tightest_hint(const struct frontier *frontier, const struct group *group) {
    const struct clue *tightest = &frontier->clues.at[group->clues[0]];
    for (unsigned i = 1; i < group->clue_count; i++)
        if (frontier->clues.at[group->clues[i]].cells_left <= tightest->cells_left)
            tightest = &frontier->clues.at[group->clues[i]];
    return tightest->cell;
}

moore_status diagram_build(struct diagram *diagram, struct frontier *frontier) {
    size_t words = MAX(divide_up(frontier->widest, SLOTS_PER_WORD), (size_t)1);
    TRY(ARRAY_RESERVE(diagram->job, diagram->steps, frontier->order.count));
    TRY(ARRAY_RESERVE(diagram->job, diagram->free_slots, frontier->widest));
    TRY(ARRAY_RESERVE(diagram->job, diagram->states, words));
    memset(diagram->states.at, 0, words * sizeof *diagram->states.at);
    for (uint32_t i = 0; i < frontier->widest; i++)
        diagram->free_slots.at[i] = i;
    diagram->free_slots.count = frontier->widest;
    diagram->steps.count = frontier->order.count;
    diagram->edges.count = diagram->unmet = 0;

    struct layer layer = {.from = 0, .to = 1};
    for (size_t i = 0; i < frontier->order.count; i++) {
        const struct group *group = &frontier->groups.at[frontier->order.at[i]];
        uint32_t first_edge = (uint32_t)diagram->edges.count;
        plan_updates(diagram, frontier, group, &layer);
        TRY(add_layer(diagram, &layer, words));
        if (diagram->states.count == 0) {
            diagram->unmet = tightest_hint(frontier, group);
            return MOORE_OK;
        }
        diagram->steps.at[i] = (struct step){first_edge, (uint32_t)diagram->edges.count, false};
        layer.from = layer.to;
        layer.to += diagram->states.count;
    }
    assert(layer.to - layer.from == 1); /* every clue is met, which leaves one state */
    diagram->node_count = layer.to;
    return prune(diagram);
}

void diagram_release(struct diagram *diagram) {
    ARRAY_RELEASE(diagram->job, diagram->steps);
    ARRAY_RELEASE(diagram->job, diagram->edges);
    ARRAY_RELEASE(diagram->job, diagram->states);
    ARRAY_RELEASE(diagram->job, diagram->next_states);
    ARRAY_RELEASE(diagram->job, diagram->table);
    ARRAY_RELEASE(diagram->job, diagram->free_slots);
    ARRAY_RELEASE(diagram->job, diagram->reaches_end);
}
