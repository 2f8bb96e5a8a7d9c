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
    uint32_t next_head; /* for the head of a group: that of the next, or 0 */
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
static inline uint32_t *find_slot(const struct partial *stack, uint32_t *slots, size_t slot_count,
                                  const struct partial *child, uint64_t mask) {
    uint64_t hash =
        child->outcome * 0x9E3779B97F4A7C15 +
        ((child->upper * 0xD6E8FEB86659FD93 + child->lower * 0xBF58476D1CE4E5B9) & mask);
    for (size_t i = (hash >> 32) * slot_count >> 32;; i = i + 1 < slot_count ? i + 1 : 0) {
        const struct partial *other = &stack[slots[i]];
        uint64_t differs = (other->outcome ^ child->outcome) |
                           (((other->upper ^ child->upper) | (other->lower ^ child->lower)) & mask);
        if (MIN(differs, slots[i]) == 0) /* one test, whose result can be predicted */
            return &slots[i];
    }
}

/* Two duplicates differ last in their parents' upper rows, so this is the order of ranking.h. */
static bool is_better(const struct partial *stack, const struct partial *a,
                      const struct partial *b) {
    return a->population < b->population + (stack[a->parent].upper < stack[b->parent].upper);
}

/* The table of slots is sparse where that costs little, since a collision is slow. */
static size_t clear_slots(struct dfs *dfs, size_t children) {
    size_t count = MIN(MAX(4 * children, MIN(16 * children, (size_t)2048)), 4 * dfs->capacity);
    memset(dfs->slots, 0, count * sizeof *dfs->slots);
    return count;
}

/* A branch here could not be predicted, so the children that are dropped go to place 0. */
static void drop_duplicates(struct dfs *dfs, size_t base) {
    struct partial *stack = dfs->stack;
    size_t slot_count = clear_slots(dfs, dfs->top - base), kept = base;
    for (size_t i = base, top = dfs->top; i < top; i++) {
        uint32_t *slot = find_slot(stack, dfs->slots, slot_count, &stack[i], UINT64_MAX);
        size_t old = *slot, is_new = !old, place = old + (kept & -is_new);
        size_t is_kept = is_new | is_better(stack, &stack[i], &stack[old]);
        stack[place & -is_kept] = stack[i];
        *slot = (uint32_t)place;
        kept += is_new;
    }
    dfs->top = kept;
}

/* Links the children into groups, and returns the head of the first. */
static uint32_t form_groups(struct dfs *dfs, size_t base) {
    struct partial *stack = dfs->stack;
    size_t slot_count = clear_slots(dfs, dfs->top - base);
    for (size_t i = dfs->top; i-- > base;) {
        uint32_t *slot = find_slot(stack, dfs->slots, slot_count, &stack[i], 0);
        stack[i].sibling = *slot;
        stack[i].next_head = 1;
        stack[*slot].next_head = 0;
        *slot = (uint32_t)i;
    }
    uint32_t first = 0;
    for (size_t i = dfs->top; i-- > base;) {
        bool is_head = stack[i].next_head;
        stack[i].next_head = first;
        first = is_head ? (uint32_t)i : first;
    }
    return first;
}

/* Visits the groups that the children on the stack make, and takes them off it. */
static moore_status visit_children(struct dfs *dfs, const struct children *children) {
    TRY(job_spend(&dfs->worker->thread->job, 32 * (dfs->top - children->base)));
    drop_duplicates(dfs, children->base);
    for (uint32_t i = form_groups(dfs, children->base); i; i = dfs->stack[i].next_head)
        TRY(visit(dfs, children->row, i));
    dfs->top = children->base;
    return MOORE_OK;
}

static moore_status make_room(struct dfs *dfs, const struct children *children) {
    if (dfs->top == children->end)
        TRY(visit_children(dfs, children));
    struct group_thread *thread = dfs->worker->thread;
    return dfs->top == dfs->affordable
               ? budget_take(&thread->job.budget, UINT64_MAX, &thread->error)
               : MOORE_OK;
}

static inline moore_status push(struct dfs *dfs, const struct children *children,
                                struct partial child) {
    if (dfs->top == children->end || dfs->top == dfs->affordable)
        TRY(make_room(dfs, children));
    assert(dfs->top < dfs->capacity);
    dfs->stack[dfs->top++] = child;
    return MOORE_OK;
}

/* Those of `choices` that, as a candidate's last cell, would leave it without an idle one. The
 * child's row is the middle one of the five. */
static uint64_t last_cells(const struct rows *rows, const uint64_t five[5], const uint64_t idle[3],
                           uint64_t choices) {
    uint64_t nearly[3], covered = 0, centres = 0;
    for (size_t y = 0; y < 3; y++)
        nearly[y] = crowded(five[y], five[y + 1], five[y + 2], rows->min_cells - 1);
    choices &= spread(nearly[0] | nearly[1] | nearly[2]);
    for (size_t y = 0; y < 3 && choices; y++) {
        covered |= spread(crowded(five[y], five[y + 1], five[y + 2], rows->min_cells));
        centres |= nearly[y];
        for (uint64_t cells = idle[y] & ~covered; cells; cells &= cells - 1)
            choices &= spread(centres & spread(cells & -cells));
    }
    return choices;
}

/* Adds a child whose idle cells are not yet marked, and then those that have some of `choices` in
 * its row as well. */
static moore_status extend(struct dfs *dfs, const struct children *children, struct partial child,
                           uint64_t choices) {
    const struct rows *rows = dfs->rows;
    const struct row *row = &rows->at[children->row];
    const struct partial *old = &dfs->stack[child.parent];
    uint64_t a = old->upper, b = child.upper, c = child.lower, d = row[1].alive, e = row[2].alive;
    uint64_t chosen = c & row->red;
    size_t spare = rows->population - child.population;

    uint64_t sparse = ~spread(crowded(a, b, c, rows->min_cells));
    int lacking = rows->min_cells - (int)MIN(spare, row->red_below);
    if (!(old->idle_upper & sparse)) {
        uint64_t stays_idle = sparse & ~spread(crowded(b, c, d, lacking));
        child.idle_upper = old->idle_lower & sparse;
        child.idle_lower = chosen & sparse;
        if (!(stays_idle & (old->idle_lower | (chosen & ~spread(crowded(c, d, e, lacking))))))
            TRY(push(dfs, children, child));
    }
    if (spare == 1 && choices)
        choices = last_cells(rows, (uint64_t[]){a, b, c, d, e},
                             (uint64_t[]){old->idle_upper, old->idle_lower, chosen}, choices);
    for (; choices; choices &= choices - 1) {
        uint64_t cell = choices & -choices;
        struct partial larger = {
            b, c | cell, .outcome = next_row_with(rows, a, b, c | cell, cell, child.outcome),
            .parent = child.parent, .population = child.population + 1};
        TRY(spare == 1 ? push(dfs, children, larger)
                       : extend(dfs, children, larger, choices & (choices - 1)));
    }
    return job_spend(&dfs->worker->thread->job, 32);
}

/* A parent that has all its cells is known to have no idle one. */
static moore_status add_children(struct dfs *dfs, const struct children *children,
                                 uint32_t parent) {
    const struct rows *rows = dfs->rows;
    const struct row *row = &rows->at[children->row];
    const struct partial *old = &dfs->stack[parent];
    struct partial child = {old->lower, row->alive,
                            .outcome = next_row(rows, old->upper, old->lower, row->alive),
                            .parent = parent, .population = old->population};
    return old->population == rows->population ? push(dfs, children, child)
                                               : extend(dfs, children, child, row->red);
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
        TRY(add_children(dfs, &children, i));
    return visit_children(dfs, &children);
}

/* The units are the first groups on each path that are light enough. */
static moore_status visit(struct dfs *dfs, size_t row, uint32_t head) {
    double weight = 0;
    for (uint32_t i = head; i && !(dfs->is_in_unit && weight > 0); i = dfs->stack[i].sibling)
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
    return worker_submit(dfs->worker);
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
