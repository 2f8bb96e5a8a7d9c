/* Candidates are built a row at a time, and each row fixes one more row of the first generation.
 * The partial candidates that agree on the first generation so far form a family. If two of them
 * also agree on their last two rows, then whatever follows does the same to both, and only the
 * better is kept. Each family splits into several at the next row, and at the end a family is a
 * class, with its best candidate as the only member.
 *
 * A cell is idle if every 3x3 block around it has too few cells to give life. The best candidate of
 * a class has none, so a partial one is dropped as soon as one of its cells is sure to be idle.
 *
 * The families on the way to the current one lie on a stack. One that does not fit is dealt with in
 * parts. A class may then come up more than once, and the units depend on the size of the stack. */
#include "puzzle/search/classes.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <string.h>

enum { STACK_MAX = 1 << 21 };

/* A partial candidate. */
struct partial {
    uint64_t upper, lower;           /* its last two rows, with the puzzle's cells */
    uint64_t idle_upper, idle_lower; /* its cells in them that are idle so far */
    uint64_t outcome;                /* the upper row, a generation later */
    uint32_t parent;
    uint32_t sibling; /* the next of its family, or 0 */
    uint32_t population;
    bool is_head; /* of its family's list */
};

struct walk {
    const struct rows *rows;
    struct worker *worker;
    struct partial *stack;
    size_t top, capacity;
    size_t affordable; /* no more of the capacity than this may be touched */
    uint32_t *slots;   /* for hashing; 4 for each place on the stack */
    bool is_in_unit;
};

/* A family's children: those that are on the stack, and how many more may be. */
struct brood {
    size_t row, base, end;
};

static moore_status visit(struct walk *walk, size_t row, uint32_t head);

/* Finds the slot of an earlier child that agrees with `child` under `mask`, or else a free one. */
static inline uint32_t *find_slot(struct walk *walk, size_t slot_count, const struct partial *child,
                                  uint64_t mask) {
    uint64_t hash =
        child->outcome * 0x9E3779B97F4A7C15 +
        ((child->upper * 0xD6E8FEB86659FD93 + child->lower * 0xBF58476D1CE4E5B9) & mask);
    for (size_t i = (hash >> 32) * slot_count >> 32;; i = i + 1 < slot_count ? i + 1 : 0) {
        const struct partial *other = &walk->stack[walk->slots[i]];
        if (!walk->slots[i] ||
            (other->outcome == child->outcome &&
             !(((other->upper ^ child->upper) | (other->lower ^ child->lower)) & mask)))
            return &walk->slots[i];
    }
}

/* Two twins differ last in their parents' upper rows, so this is the order of record.c. */
static bool is_better(const struct walk *walk, const struct partial *a, const struct partial *b) {
    if (a->population != b->population)
        return a->population < b->population;
    return walk->stack[a->parent].upper < walk->stack[b->parent].upper;
}

static void drop_twins(struct walk *walk, size_t base) {
    size_t slot_count = 4 * (walk->top - base), kept = base;
    memset(walk->slots, 0, slot_count * sizeof *walk->slots);
    for (size_t i = base; i < walk->top; i++) {
        const struct partial *child = &walk->stack[i];
        uint32_t *slot = find_slot(walk, slot_count, child, UINT64_MAX);
        bool is_new = !*slot;
        if (is_new)
            *slot = (uint32_t)kept++;
        if (is_new || is_better(walk, child, &walk->stack[*slot]))
            walk->stack[*slot] = *child;
    }
    walk->top = kept;
}

static void form_families(struct walk *walk, size_t base) {
    size_t slot_count = 4 * (walk->top - base);
    memset(walk->slots, 0, slot_count * sizeof *walk->slots);
    for (size_t i = walk->top; i-- > base;) {
        struct partial *child = &walk->stack[i];
        uint32_t *slot = find_slot(walk, slot_count, child, 0);
        child->sibling = *slot;
        child->is_head = true;
        walk->stack[*slot].is_head = false;
        *slot = (uint32_t)i;
    }
}

/* Visits the families that the children on the stack make, and takes them off it. */
static moore_status raise_brood(struct walk *walk, const struct brood *brood) {
    TRY(trial_spend(&walk->worker->trial, 32 * (walk->top - brood->base)));
    drop_twins(walk, brood->base);
    form_families(walk, brood->base);
    for (size_t i = brood->base; i < walk->top; i++)
        if (walk->stack[i].is_head)
            TRY(visit(walk, brood->row, (uint32_t)i));
    walk->top = brood->base;
    return MOORE_OK;
}

/* Makes the child of `parent` whose new row has the cells `chosen`, and then those that have some
 * of `choices` as well. */
static moore_status breed(struct walk *walk, const struct brood *brood, uint32_t parent,
                          uint32_t population, uint64_t chosen, uint64_t choices) {
    const struct rows *rows = walk->rows;
    const struct row *row = &rows->at[brood->row];
    const struct partial *old = &walk->stack[parent];
    uint64_t a = old->upper, b = old->lower, c = row->alive | chosen;
    uint64_t d = row[1].alive, e = row[2].alive;
    size_t spare = rows->population - population;

    uint64_t quiet = ~crowded(a, b, c, rows->quorum);
    int lacking = rows->quorum - (int)MIN(spare, row->red_below);
    if (!(old->idle_upper & quiet)) {
        uint64_t hopeless = quiet & ~crowded(b, c, d, lacking);
        if (!(hopeless & (old->idle_lower | (chosen & ~crowded(c, d, e, lacking))))) {
            if (walk->top == brood->end)
                TRY(raise_brood(walk, brood));
            if (walk->top == walk->affordable)
                return budget_take(&walk->worker->member->job.budget, UINT64_MAX,
                                   &walk->worker->member->error);
            walk->stack[walk->top++] = (struct partial){b,
                                                        c,
                                                        old->idle_lower & quiet,
                                                        chosen & quiet,
                                                        next_row(rows, a, b, c),
                                                        parent,
                                                        .population = population};
        }
    }
    if (spare == 1) {
        int others = rows->quorum - 1;
        choices &= crowded(a, b, c, others) | crowded(b, c, d, others) | crowded(c, d, e, others);
    }
    for (; spare && choices; choices &= choices - 1)
        TRY(breed(walk, brood, parent, population + 1, chosen | (choices & -choices),
                  choices & (choices - 1)));
    return trial_spend(&walk->worker->trial, 8);
}

static moore_status decide(struct walk *walk, size_t row, const struct partial *partial) {
    struct candidate candidate;
    size_t left = candidate.count = partial->population;
    for (; left > 0; row--, partial = &walk->stack[partial->parent]) {
        const struct row *cells = &walk->rows->at[row];
        left = walk->stack[partial->parent].population;
        size_t i = left;
        for (uint64_t bits = partial->lower & cells->red; bits; bits &= bits - 1)
            candidate.cells[i++] = cells->cell_at[__builtin_ctzll(bits)];
    }
    walk->worker->runs++;
    return trial_decide(&walk->worker->trial, &candidate);
}

static moore_status split(struct walk *walk, size_t row, uint32_t head) {
    const struct partial *first = &walk->stack[head];
    if (!first->sibling && first->population == walk->rows->population)
        return decide(walk, row, first);
    /* Each later row needs at least one place. */
    size_t room = (walk->capacity - walk->top - (walk->rows->count - row)) / 2 + 1;
    struct brood brood = {row + 1, walk->top, walk->top + room};
    for (uint32_t i = head; i; i = walk->stack[i].sibling)
        TRY(breed(walk, &brood, i, walk->stack[i].population, 0, walk->rows->at[row + 1].red));
    return raise_brood(walk, &brood);
}

/* The units are the first families on each path that are light enough. */
static moore_status visit(struct walk *walk, size_t row, uint32_t head) {
    double weight = 0;
    for (uint32_t i = head; i; i = walk->stack[i].sibling)
        weight += walk->rows->at[row].completions[walk->stack[i].population];
    if (weight == 0)
        return MOORE_OK;
    if (walk->is_in_unit || weight > walk->rows->unit_weight)
        return split(walk, row, head);
    if (!worker_claim(walk->worker, weight))
        return MOORE_OK;
    walk->is_in_unit = true;
    moore_status status = split(walk, row, head);
    walk->is_in_unit = false;
    TRY(status);
    return worker_hand_in(walk->worker, walk->rows->population);
}

moore_status classes_decide(struct worker *worker, void *context) {
    const struct rows *rows = context;
    const size_t place_size = sizeof(struct partial) + 4 * sizeof(uint32_t);
    /* The units depend on the capacity, so a shared job has the same one with any memory. */
    double affordable = (double)worker->crew->group.share / 2 / (double)place_size;
    double wanted = MIN(ROWS_MAX * rows->at[0].completions[0], STACK_MAX);
    size_t capacity =
        (size_t)MAX(worker->crew->is_shared ? wanted : MIN(wanted, affordable), 2 * ROWS_MAX);
    size_t charged = (size_t)MAX(MIN((double)capacity, affordable), 2 * ROWS_MAX);
    TRY(budget_take(&worker->member->job.budget, charged * place_size, &worker->member->error));
    struct walk walk = {rows, worker, block_new(capacity * place_size), .capacity = capacity,
                        .affordable = charged};
    moore_status status = walk.stack ? MOORE_OK : FAIL_MEMORY(&worker->member->error);
    if (status == MOORE_OK) {
        /* Place 0 stands for none. */
        walk.slots = (uint32_t *)(walk.stack + capacity);
        walk.stack[1] = (struct partial){.upper = rows->at[0].alive, .lower = rows->at[1].alive};
        walk.top = 2;
        status = visit(&walk, BORDER - 1, 1);
    }
    block_free(walk.stack, capacity * place_size);
    budget_return(&worker->member->job.budget, charged * place_size);
    return status;
}
