/* Candidates are built a row at a time, by depth-first search, and each row fixes one more row of
 * the first generation. The partial candidates that agree on the first generation so far form a
 * group. If two of them also agree on their last two rows, then whatever follows does the same to
 * both, and only the better is kept. Each group splits into several at the next row, and at the end
 * a group is a class, with its best candidate as the only member.
 *
 * A cell is idle if every 3x3 block around it has too few cells to give life. The best candidate of
 * a class has none, so a partial one is dropped as soon as one of its cells is sure to be idle.
 *
 * The groups on the way to the current one lie on a stack. One that does not fit is dealt with in
 * parts. A class may then come up more than once, and the units depend on the size of the stack. */
#include "puzzle/search/prune/classes.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <assert.h>
#include <string.h>

enum { STACK_MAX = 1 << 21 };

/* A partial candidate. */
struct partial {
    uint64_t upper, lower;           /* its last two rows, with the puzzle's cells */
    uint64_t idle_upper, idle_lower; /* its cells in them that are idle so far */
    uint64_t outcome;                /* the upper row, a generation later */
    uint32_t parent;
    uint32_t sibling; /* the next of its group, or 0 */
    uint32_t population;
    bool is_head; /* of its group's list */
};

struct dfs {
    const struct rows *rows;
    struct worker *worker;
    struct partial *stack;
    size_t top, capacity;
    size_t affordable; /* no more of the capacity than this may be touched */
    uint32_t *slots;   /* for hashing; 4 for each place on the stack */
    bool is_in_unit;
};

/* A group's children: those that are on the stack, and how many more may be. */
struct children {
    size_t row, base, end;
};

static moore_status visit(struct dfs *dfs, size_t row, uint32_t head);

/* Finds the slot of an earlier child that agrees with `child` under `mask`, or else a free one. */
static inline uint32_t *find_slot(struct dfs *dfs, size_t slot_count, const struct partial *child,
                                  uint64_t mask) {
    uint64_t hash =
        child->outcome * 0x9E3779B97F4A7C15 +
        ((child->upper * 0xD6E8FEB86659FD93 + child->lower * 0xBF58476D1CE4E5B9) & mask);
    for (size_t i = (hash >> 32) * slot_count >> 32;; i = i + 1 < slot_count ? i + 1 : 0) {
        const struct partial *other = &dfs->stack[dfs->slots[i]];
        if (!dfs->slots[i] ||
            (other->outcome == child->outcome &&
             !(((other->upper ^ child->upper) | (other->lower ^ child->lower)) & mask)))
            return &dfs->slots[i];
    }
}

/* Two duplicates differ last in their parents' upper rows, so this is the order of results.c. */
static bool is_better(const struct dfs *dfs, const struct partial *a, const struct partial *b) {
    if (a->population != b->population)
        return a->population < b->population;
    return dfs->stack[a->parent].upper < dfs->stack[b->parent].upper;
}

static void drop_duplicates(struct dfs *dfs, size_t base) {
    size_t slot_count = 4 * (dfs->top - base), kept = base;
    memset(dfs->slots, 0, slot_count * sizeof *dfs->slots);
    for (size_t i = base; i < dfs->top; i++) {
        const struct partial *child = &dfs->stack[i];
        uint32_t *slot = find_slot(dfs, slot_count, child, UINT64_MAX);
        bool is_new = !*slot;
        if (is_new)
            *slot = (uint32_t)kept++;
        if (is_new || is_better(dfs, child, &dfs->stack[*slot]))
            dfs->stack[*slot] = *child;
    }
    dfs->top = kept;
}

static void form_groups(struct dfs *dfs, size_t base) {
    size_t slot_count = 4 * (dfs->top - base);
    memset(dfs->slots, 0, slot_count * sizeof *dfs->slots);
    for (size_t i = dfs->top; i-- > base;) {
        struct partial *child = &dfs->stack[i];
        uint32_t *slot = find_slot(dfs, slot_count, child, 0);
        child->sibling = *slot;
        child->is_head = true;
        dfs->stack[*slot].is_head = false;
        *slot = (uint32_t)i;
    }
}

/* Visits the groups that the children on the stack make, and takes them off it. */
static moore_status visit_children(struct dfs *dfs, const struct children *children) {
    TRY(job_spend(&dfs->worker->thread->job, 32 * (dfs->top - children->base)));
    drop_duplicates(dfs, children->base);
    form_groups(dfs, children->base);
    for (size_t i = children->base; i < dfs->top; i++)
        if (dfs->stack[i].is_head)
            TRY(visit(dfs, children->row, (uint32_t)i));
    dfs->top = children->base;
    return MOORE_OK;
}

/* Makes the child of `parent` whose new row has the cells `chosen`, and then those that have some
 * of `choices` as well. */
static moore_status extend(struct dfs *dfs, const struct children *children, uint32_t parent,
                           uint32_t population, uint64_t chosen, uint64_t choices) {
    const struct rows *rows = dfs->rows;
    const struct row *row = &rows->at[children->row];
    const struct partial *old = &dfs->stack[parent];
    uint64_t a = old->upper, b = old->lower, c = row->alive | chosen;
    uint64_t d = row[1].alive, e = row[2].alive;
    size_t spare = rows->population - population;

    uint64_t sparse = ~crowded(a, b, c, rows->min_cells);
    int lacking = rows->min_cells - (int)MIN(spare, row->red_below);
    if (!(old->idle_upper & sparse)) {
        uint64_t stays_idle = sparse & ~crowded(b, c, d, lacking);
        if (!(stays_idle & (old->idle_lower | (chosen & ~crowded(c, d, e, lacking))))) {
            if (dfs->top == children->end)
                TRY(visit_children(dfs, children));
            if (dfs->top == dfs->affordable)
                return budget_take(&dfs->worker->thread->job.budget, UINT64_MAX,
                                   &dfs->worker->thread->error);
            assert(dfs->top < dfs->capacity);
            dfs->stack[dfs->top++] = (struct partial){b,
                                                      c,
                                                      old->idle_lower & sparse,
                                                      chosen & sparse,
                                                      next_row(rows, a, b, c),
                                                      parent,
                                                      .population = population};
        }
    }
    if (spare == 1) {
        int others = rows->min_cells - 1;
        choices &= crowded(a, b, c, others) | crowded(b, c, d, others) | crowded(c, d, e, others);
    }
    for (; spare && choices; choices &= choices - 1)
        TRY(extend(dfs, children, parent, population + 1, chosen | (choices & -choices),
                   choices & (choices - 1)));
    return job_spend(&dfs->worker->thread->job, 8);
}

static moore_status decide(struct dfs *dfs, size_t row, const struct partial *partial) {
    struct candidate candidate;
    size_t left = candidate.count = partial->population;
    for (; left > 0; row--, partial = &dfs->stack[partial->parent]) {
        const struct row *cells = &dfs->rows->at[row];
        left = dfs->stack[partial->parent].population;
        size_t i = left;
        for (uint64_t bits = partial->lower & cells->red; bits; bits &= bits - 1)
            candidate.cells[i++] = cells->cell_at[__builtin_ctzll(bits)];
    }
    dfs->worker->runs++;
    return run_decide(&dfs->worker->run, &candidate);
}

static moore_status split(struct dfs *dfs, size_t row, uint32_t head) {
    const struct partial *first = &dfs->stack[head];
    if (!first->sibling && first->population == dfs->rows->population)
        return decide(dfs, row, first);
    /* Each later row needs at least one place. */
    size_t room = (dfs->capacity - dfs->top - (dfs->rows->count - row)) / 2 + 1;
    struct children children = {row + 1, dfs->top, dfs->top + room};
    for (uint32_t i = head; i; i = dfs->stack[i].sibling)
        TRY(extend(dfs, &children, i, dfs->stack[i].population, 0, dfs->rows->at[row + 1].red));
    return visit_children(dfs, &children);
}

/* The units are the first groups on each path that are light enough. */
static moore_status visit(struct dfs *dfs, size_t row, uint32_t head) {
    double weight = 0;
    for (uint32_t i = head; i; i = dfs->stack[i].sibling)
        weight += dfs->rows->at[row].completions[dfs->stack[i].population];
    if (weight == 0)
        return MOORE_OK;
    if (dfs->is_in_unit || weight > dfs->rows->unit_weight)
        return split(dfs, row, head);
    if (!worker_claim(dfs->worker, weight))
        return MOORE_OK;
    dfs->is_in_unit = true;
    moore_status status = split(dfs, row, head);
    dfs->is_in_unit = false;
    TRY(status);
    return worker_submit(dfs->worker, dfs->rows->population);
}

moore_status classes_decide(struct worker *worker, void *context) {
    const struct rows *rows = context;
    const size_t place_size = sizeof(struct partial) + 4 * sizeof(uint32_t);
    /* The units depend on the capacity, so a shared job has the same one with any memory. */
    double affordable = (double)worker->all->group.share / 2 / (double)place_size;
    double wanted = MIN((double)ROWS_MAX * rows->at[0].completions[0], (double)STACK_MAX);
    bool is_shared = sharing_is_asked_for(&worker->all->scheduler->sharing);
    size_t capacity = (size_t)MAX(is_shared ? wanted : MIN(wanted, affordable), 2 * ROWS_MAX);
    size_t charged = (size_t)MAX(MIN((double)capacity, affordable), 2 * ROWS_MAX);
    TRY(budget_take(&worker->thread->job.budget, charged * place_size, &worker->thread->error));
    struct dfs dfs = {rows, worker, block_new(capacity * place_size), .capacity = capacity,
                      .affordable = charged};
    moore_status status = dfs.stack ? MOORE_OK : FAIL_MEMORY(&worker->thread->error);
    if (status == MOORE_OK) {
        /* Place 0 stands for none. */
        dfs.slots = (uint32_t *)(dfs.stack + capacity);
        dfs.stack[1] = (struct partial){.upper = rows->at[0].alive, .lower = rows->at[1].alive};
        dfs.top = 2;
        status = visit(&dfs, BORDER - 1, 1);
    }
    block_free(dfs.stack, capacity * place_size);
    budget_return(&worker->thread->job.budget, charged * place_size);
    return status;
}
