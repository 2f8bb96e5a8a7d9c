#include "mines/deal/logic.h"

#include "base/error.h"

struct hint_state {
    uint8_t open;  /* bit i: neighbour i is hidden */
    uint8_t needs; /* the mines among those */
    bool is_in_singles, is_in_pairs;
};

moore_status logic_init(struct logic *logic, size_t width, size_t height, struct job *job) {
    size_t size = position_size(width, height);
    *logic = (struct logic){0};
    TRY(ARRAY_RESERVE(job, logic->hints, size));
    TRY(ARRAY_RESERVE(job, logic->safe, size));
    TRY(ARRAY_RESERVE(job, logic->mines, size));
    TRY(ARRAY_RESERVE(job, logic->singles, size));
    TRY(ARRAY_RESERVE(job, logic->pairs, size));
    TRY(budget_take(&job->budget, size, job->error));
    return moore_position_new(width, height, 0, &logic->view, job->error);
}

void logic_release(struct logic *logic, struct job *job) {
    ARRAY_RELEASE(job, logic->hints);
    ARRAY_RELEASE(job, logic->safe);
    ARRAY_RELEASE(job, logic->mines);
    ARRAY_RELEASE(job, logic->singles);
    ARRAY_RELEASE(job, logic->pairs);
    if (logic->view)
        budget_return(&job->budget, logic->view->size);
    moore_position_free(logic->view);
}

static void enqueue(struct logic *logic, uint32_t hint) {
    if (!logic->hints.at[hint].is_in_singles) {
        logic->hints.at[hint].is_in_singles = true;
        cell_list_add(&logic->singles, hint);
    }
}

static void prove(struct logic *logic, uint32_t cell, bool is_mine) {
    moore_position *view = logic->view;
    assert(view->shows[cell] == MOORE_SHOWS_HIDDEN);
    view->shows[cell] = is_mine ? MOORE_SHOWS_FLAG : SHOWS_SAFE;
    logic->hidden--;
    logic->flags += is_mine;
    cell_list_add(is_mine ? &logic->mines : &logic->safe, cell);
    for (unsigned i = 0; i < NEIGHBOURS; i++) {
        uint32_t hint = cell - view->around[i];
        if (view->shows[hint] < MOORE_SHOWS_HIDDEN) {
            logic->hints.at[hint].open &= (uint8_t) ~(1U << i);
            logic->hints.at[hint].needs -= is_mine;
            enqueue(logic, hint);
        }
    }
}

void logic_start(struct logic *logic, uint64_t mines, uint32_t first) {
    moore_position *view = logic->view;
    for (uint32_t cell = 0; cell < view->size; cell++) {
        view->shows[cell] = view->shows[cell] == SHOWS_OUTSIDE ? SHOWS_OUTSIDE : MOORE_SHOWS_HIDDEN;
        logic->hints.at[cell] = (struct hint_state){0};
    }
    view->mines = mines;
    logic->hidden = view->width * view->height;
    logic->flags = 0;
    logic->safe.count = logic->mines.count = logic->singles.count = logic->pairs.count = 0;
    prove(logic, first, false);
}

void logic_see(struct logic *logic, uint32_t cell, unsigned hint) {
    moore_position *view = logic->view;
    unsigned open = 0, flags = 0;
    for (unsigned i = 0; i < NEIGHBOURS; i++) {
        uint8_t shows = view->shows[cell + view->around[i]];
        open |= (unsigned)(shows == MOORE_SHOWS_HIDDEN) << i;
        flags += shows == MOORE_SHOWS_FLAG;
    }
    view->shows[cell] = (uint8_t)hint;
    logic->hints.at[cell].open = (uint8_t)open;
    logic->hints.at[cell].needs = (uint8_t)(hint - flags);
    enqueue(logic, cell);
}

void logic_forget(struct logic *logic, uint32_t cell) {
    assert(logic->view->shows[cell] == MOORE_SHOWS_FLAG);
    logic->view->shows[cell] = MOORE_SHOWS_HIDDEN;
    logic->hidden++;
    logic->flags--;
}

/* The rules work on a window of 7x7 cells round a hint, with a byte for each row. */
enum { WINDOW_ROW = 8, WINDOW_REACH = 3, WINDOW_CENTRE = WINDOW_REACH * (WINDOW_ROW + 1) };

/* The hidden neighbours of the hint that lies at `bit` of the window. */
static uint64_t in_window(struct hint_state state, int bit) {
    uint64_t open = state.open;
    uint64_t block = (open & 7) | (open & 8) << 5 | (open & 16) << 6 | (open & 0xE0) << 11;
    return block << (bit - WINDOW_ROW - 1);
}

static uint32_t cell_in_window(const struct logic *logic, uint32_t centre, int bit) {
    return centre + (uint32_t)(bit / WINDOW_ROW - WINDOW_REACH) * logic->view->stride +
           (uint32_t)(bit % WINDOW_ROW - WINDOW_REACH);
}

static void prove_all(struct logic *logic, uint32_t centre, uint64_t window, bool are_mines) {
    for (; window; window &= window - 1)
        prove(logic, cell_in_window(logic, centre, __builtin_ctzll(window)), are_mines);
}

static void apply_single(struct logic *logic, uint32_t hint) {
    struct hint_state *state = &logic->hints.at[hint];
    if (state->needs == 0 || state->needs == neighbours_in(state->open)) {
        prove_all(logic, hint, in_window(*state, WINDOW_CENTRE), state->needs > 0);
    } else if (!state->is_in_pairs) {
        state->is_in_pairs = true;
        cell_list_add(&logic->pairs, hint);
    }
    state->is_in_singles = false;
}

static void apply_pairs(struct logic *logic, uint32_t hint) {
    logic->hints.at[hint].is_in_pairs = false;
    struct hint_state a = logic->hints.at[hint];
    uint64_t ours = in_window(a, WINDOW_CENTRE), near = ours | ours << 1 | ours >> 1;
    near |= near << WINDOW_ROW | near >> WINDOW_ROW;
    for (; near; near &= near - 1) {
        int bit = __builtin_ctzll(near);
        uint32_t other = cell_in_window(logic, hint, bit);
        if (logic->view->shows[other] >= MOORE_SHOWS_HIDDEN)
            continue;
        struct hint_state b = logic->hints.at[other];
        uint64_t theirs = in_window(b, bit), only_a = ours & ~theirs, only_b = theirs & ~ours;
        bool is_a_full = a.needs - b.needs == __builtin_popcountll(only_a);
        if (ours != theirs && (is_a_full || b.needs - a.needs == __builtin_popcountll(only_b))) {
            prove_all(logic, hint, only_a, is_a_full);
            prove_all(logic, hint, only_b, !is_a_full);
            enqueue(logic, hint); /* for the partners not yet tried */
            return;
        }
    }
}

static void apply_total(struct logic *logic) {
    for (uint32_t cell = 0; logic->hidden > 0; cell++)
        if (logic->view->shows[cell] == MOORE_SHOWS_HIDDEN)
            prove(logic, cell, false);
}

uint32_t logic_next(struct logic *logic) {
    while (logic->safe.count == 0) {
        if (logic->singles.count > 0)
            apply_single(logic, logic->singles.at[--logic->singles.count]);
        else if (logic->pairs.count > 0)
            apply_pairs(logic, logic->pairs.at[--logic->pairs.count]);
        else if (logic->hidden > 0 && logic->flags == logic->view->mines)
            apply_total(logic);
        else
            return 0;
    }
    return logic->safe.at[--logic->safe.count];
}
