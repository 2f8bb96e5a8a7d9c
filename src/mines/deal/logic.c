#include "mines/deal/logic.h"

#include "base/error.h"

enum { SHOWS_SAFE = SHOWS_OUTSIDE + 1 /* proved, with its hint yet to come */ };

struct note {
    uint8_t open;  /* bit i: neighbour i is hidden */
    uint8_t needs; /* the mines among those */
    bool is_in_singles, is_in_pairs;
};

moore_status cell_list_init(struct cell_list *list, const moore_position *view,
                            struct budget *budget, moore_error *error) {
    *list = (struct cell_list){0};
    return array_reserve(&list->at, &list->capacity, view->size, sizeof *list->at, budget, error);
}

void cell_list_release(struct cell_list *list, struct budget *budget) {
    array_free(list->at, list->capacity, sizeof *list->at, budget);
}

moore_status logic_init(struct logic *logic, size_t width, size_t height, struct budget *budget,
                        moore_error *error) {
    *logic = (struct logic){0};
    TRY(moore_position_new(width, height, 0, &logic->view, error));
    TRY(array_reserve(&logic->notes, &logic->note_capacity, logic->view->size, sizeof(struct note),
                      budget, error));
    TRY(cell_list_init(&logic->safe, logic->view, budget, error));
    TRY(cell_list_init(&logic->mines, logic->view, budget, error));
    TRY(cell_list_init(&logic->singles, logic->view, budget, error));
    return cell_list_init(&logic->pairs, logic->view, budget, error);
}

void logic_release(struct logic *logic, struct budget *budget) {
    array_free(logic->notes, logic->note_capacity, sizeof(struct note), budget);
    cell_list_release(&logic->safe, budget);
    cell_list_release(&logic->mines, budget);
    cell_list_release(&logic->singles, budget);
    cell_list_release(&logic->pairs, budget);
    moore_position_free(logic->view);
}

static void wake(struct logic *logic, uint32_t hint) {
    if (!logic->notes[hint].is_in_singles) {
        logic->notes[hint].is_in_singles = true;
        cell_list_add(&logic->singles, hint);
    }
}

static void prove(struct logic *logic, uint32_t cell, bool is_mine) {
    moore_position *view = logic->view;
    view->shows[cell] = is_mine ? MOORE_SHOWS_FLAG : SHOWS_SAFE;
    logic->hidden--;
    logic->flags += is_mine;
    cell_list_add(is_mine ? &logic->mines : &logic->safe, cell);
    for (unsigned i = 0; i < NEIGHBOURS; i++) {
        uint32_t hint = cell - view->around[i];
        if (view->shows[hint] < MOORE_SHOWS_HIDDEN) {
            logic->notes[hint].open &= (uint8_t) ~(1U << i);
            logic->notes[hint].needs -= is_mine;
            wake(logic, hint);
        }
    }
}

void logic_start(struct logic *logic, uint64_t mines, uint32_t first) {
    moore_position *view = logic->view;
    for (uint32_t cell = 0; cell < view->size; cell++) {
        view->shows[cell] = view->shows[cell] == SHOWS_OUTSIDE ? SHOWS_OUTSIDE : MOORE_SHOWS_HIDDEN;
        logic->notes[cell] = (struct note){0};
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
    logic->notes[cell].open = (uint8_t)open;
    logic->notes[cell].needs = (uint8_t)(hint - flags);
    wake(logic, cell);
}

void logic_forget(struct logic *logic, uint32_t cell) {
    logic->view->shows[cell] = MOORE_SHOWS_HIDDEN;
    logic->hidden++;
    logic->flags--;
}

/* The rules work on a window of 7x7 cells round a hint, with a byte for each row. */
enum { WINDOW_ROW = 8, WINDOW_REACH = 3, WINDOW_CENTRE = WINDOW_REACH * (WINDOW_ROW + 1) };

/* The hidden neighbours of the hint that lies at `bit` of the window. */
static uint64_t in_window(struct note note, int bit) {
    uint64_t open = note.open;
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
    struct note *note = &logic->notes[hint];
    if (note->needs == 0 || note->needs == __builtin_popcount(note->open)) {
        prove_all(logic, hint, in_window(*note, WINDOW_CENTRE), note->needs > 0);
    } else if (!note->is_in_pairs) {
        note->is_in_pairs = true;
        cell_list_add(&logic->pairs, hint);
    }
    note->is_in_singles = false;
}

static void apply_pairs(struct logic *logic, uint32_t hint) {
    logic->notes[hint].is_in_pairs = false;
    struct note a = logic->notes[hint];
    uint64_t ours = in_window(a, WINDOW_CENTRE), near = ours | ours << 1 | ours >> 1;
    near |= near << WINDOW_ROW | near >> WINDOW_ROW;
    for (; near; near &= near - 1) {
        int bit = __builtin_ctzll(near);
        uint32_t other = cell_in_window(logic, hint, bit);
        if (logic->view->shows[other] >= MOORE_SHOWS_HIDDEN)
            continue;
        struct note b = logic->notes[other];
        uint64_t theirs = in_window(b, bit), only_a = ours & ~theirs, only_b = theirs & ~ours;
        bool is_a_full = a.needs - b.needs == __builtin_popcountll(only_a);
        if (ours != theirs && (is_a_full || b.needs - a.needs == __builtin_popcountll(only_b))) {
            prove_all(logic, hint, only_a, is_a_full);
            prove_all(logic, hint, only_b, !is_a_full);
            wake(logic, hint); /* for the partners not yet tried */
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
