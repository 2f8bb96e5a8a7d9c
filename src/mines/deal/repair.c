#include "mines/deal/repair.h"

#include "base/error.h"
#include "mines/deal/logic.h"

enum {
    IS_MINE = 0x80, /* in a byte of `layout`, above the count of the neighbours */
    MOST_IDLE_PASSES =
        24, /* passes in a row that need no fewer changes than the best before them */
    WORK_PER_STEP = 60
};

struct repairer {
    const moore_deal_options *deal;
    const struct safe_area *safe_area;
    struct random *random;
    struct grid *grid;
    struct job *job;
    struct logic logic;
    ARRAY(uint8_t) layout; /* laid out as the logic's view */
    uint64_t changes;

    /* These may also hold cells that no longer belong, until a draw meets them. */
    cell_list frontier;     /* hints that have hidden neighbours */
    cell_list untouched[2]; /* safe cells, and mines, that are beside no hint */
};

static bool is_mine(const struct repairer *repairer, uint32_t cell) {
    return repairer->layout.at[cell] & IS_MINE;
}

/* Adds a mine to the layout and the total, or takes one away. */
static void count_flip(struct repairer *repairer, uint32_t cell) {
    moore_position *view = repairer->logic.view;
    int change = is_mine(repairer, cell) ? -1 : 1;
    repairer->layout.at[cell] ^= IS_MINE;
    view->mines += (uint64_t)change;
    for (size_t i = 0; i < NEIGHBOURS; i++)
        repairer->layout.at[cell + view->around[i]] += (uint8_t)change;
}

static void flip(struct repairer *repairer, uint32_t cell) {
    const moore_position *view = repairer->logic.view;
    count_flip(repairer, cell);
    line_set(grid_line(repairer->grid, position_y(view, cell)), position_x(view, cell),
             is_mine(repairer, cell));
    repairer->changes++;
}

static bool has_hidden_neighbour(const moore_position *view, uint32_t cell) {
    for (size_t i = 0; i < NEIGHBOURS; i++)
        if (view->shows[cell + view->around[i]] == MOORE_SHOWS_HIDDEN)
            return true;
    return false;
}

static bool is_boundary_mine(const moore_position *view, uint32_t cell) {
    return view->shows[cell] == MOORE_SHOWS_FLAG && has_hidden_neighbour(view, cell);
}

static bool is_untouched(const moore_position *view, uint32_t cell) {
    for (size_t i = 0; i < NEIGHBOURS; i++)
        if (view->shows[cell + view->around[i]] < MOORE_SHOWS_HIDDEN)
            return false;
    return view->shows[cell] == MOORE_SHOWS_HIDDEN;
}

/* Takes a random cell that still belongs out of a list; 0 if there is none. */
static moore_status draw(struct repairer *repairer, cell_list *list,
                         bool (*belongs)(const moore_position *, uint32_t), uint32_t *cell) {
    while (list->count > 0) {
        uint32_t *slot = &list->at[random_below(repairer->random, (uint32_t)list->count)];
        *cell = *slot;
        *slot = list->at[--list->count];
        if (belongs(repairer->logic.view, *cell))
            return MOORE_OK;
        TRY(job_spend(repairer->job, WORK_PER_STEP));
    }
    *cell = 0;
    return MOORE_OK;
}

/* Waits for the first change of a pass, since the last pass has none. */
static void list_cells(struct repairer *repairer) {
    const moore_position *view = repairer->logic.view;
    repairer->untouched[0].count = repairer->untouched[1].count = 0;
    for (uint32_t cell = 0; cell < view->size; cell++)
        if (view->shows[cell] == MOORE_SHOWS_HIDDEN)
            cell_list_add(&repairer->untouched[is_mine(repairer, cell)], cell);
}

/* A hint that logic is stuck at has both mines and safe cells among its hidden neighbours. */
static uint32_t pick_neighbour(struct repairer *repairer, uint32_t hint, bool wants_mine) {
    const moore_position *view = repairer->logic.view;
    for (;;) {
        uint32_t cell = hint + view->around[random_below(repairer->random, NEIGHBOURS)];
        if (view->shows[cell] == MOORE_SHOWS_HIDDEN && is_mine(repairer, cell) == wants_mine)
            return cell;
    }
}

/* A hidden cell beside a hint or, if proved mines enclose the rest, one of those. */
static moore_status pick_cell_to_flip(struct repairer *repairer, uint32_t *cell) {
    struct logic *logic = &repairer->logic;
    uint32_t hint = 0;
    TRY(draw(repairer, &repairer->frontier, has_hidden_neighbour, &hint));
    if (!hint) {
        TRY(draw(repairer, &logic->mines, is_boundary_mine, cell));
        logic_forget(logic, *cell);
        return MOORE_OK;
    }
    cell_list_add(&repairer->frontier, hint);
    /* Lean towards the right total. Always heading for it could undo each change with the next. */
    uint64_t have = logic->view->mines, want = repairer->deal->mines;
    uint32_t quarters = 2U + (have > want) - (have < want);
    *cell = pick_neighbour(repairer, hint, random_below(repairer->random, 4) < quarters);
    return MOORE_OK;
}

static moore_status move_mine(struct repairer *repairer) {
    const moore_position *view = repairer->logic.view;
    if (repairer->changes == 0)
        list_cells(repairer);
    uint32_t cell = 0, partner = 0;
    TRY(pick_cell_to_flip(repairer, &cell));
    flip(repairer, cell);
    for (size_t i = 0; i < NEIGHBOURS; i++) {
        uint32_t hint = cell + view->around[i];
        if (view->shows[hint] < MOORE_SHOWS_HIDDEN)
            logic_see(&repairer->logic, hint, repairer->layout.at[hint]);
    }
    if (view->mines == repairer->deal->mines)
        return MOORE_OK;
    bool has_too_many = view->mines > repairer->deal->mines;
    TRY(draw(repairer, &repairer->untouched[has_too_many], is_untouched, &partner));
    if (partner) {
        flip(repairer, partner);
        cell_list_add(&repairer->untouched[!has_too_many], partner);
    }
    return MOORE_OK;
}

/* Near the end of a pass there is nowhere untouched, so the total is restored afterwards. */
static moore_status restore_total(struct repairer *repairer) {
    const moore_position *view = repairer->logic.view;
    uint32_t room = view->width * view->height - repairer->safe_area->count;
    while (view->mines != repairer->deal->mines) {
        uint32_t number = safe_area_skip(repairer->safe_area, random_below(repairer->random, room));
        uint32_t cell = position_cell(view, number % view->width, number / view->width);
        if (is_mine(repairer, cell) == (view->mines > repairer->deal->mines))
            flip(repairer, cell);
        TRY(job_spend(repairer->job, WORK_PER_STEP));
    }
    return MOORE_OK;
}

static moore_status make_pass(struct repairer *repairer) {
    const moore_deal_options *deal = repairer->deal;
    struct logic *logic = &repairer->logic;
    repairer->changes = repairer->frontier.count = 0;
    logic_start(logic, deal->mines, position_cell(logic->view, deal->first_x, deal->first_y));
    for (uint32_t cell = 0; (cell = logic_next(logic)) || !logic_has_won(logic);) {
        if (cell) {
            assert(!is_mine(repairer, cell));
            logic_see(logic, cell, repairer->layout.at[cell]);
            cell_list_add(&repairer->frontier, cell);
        } else {
            TRY(move_mine(repairer));
        }
        TRY(job_spend(repairer->job, WORK_PER_STEP));
    }
    return restore_total(repairer);
}

static moore_status prepare(struct repairer *repairer) {
    struct job *job = repairer->job;
    TRY(logic_init(&repairer->logic, repairer->grid->width, repairer->grid->height, job));
    const moore_position *view = repairer->logic.view;
    TRY(ARRAY_RESERVE(job, repairer->layout, view->size));
    TRY(ARRAY_RESERVE(job, repairer->frontier, view->size));
    TRY(ARRAY_RESERVE(job, repairer->untouched[0], view->size));
    TRY(ARRAY_RESERVE(job, repairer->untouched[1], view->size));
    for (uint32_t y = 0; y < view->height; y++) {
        struct line line = grid_line(repairer->grid, y);
        for (uint32_t x = 0; x < view->width; x++)
            if (line_get(line, x))
                count_flip(repairer, position_cell(view, x, y));
        TRY(job_spend(job, 5 * (uint64_t)view->width));
    }
    return MOORE_OK;
}

moore_status repair(const moore_deal_options *deal, const struct safe_area *safe_area,
                    struct random *random, struct grid *grid, struct job *job, bool *is_clear) {
    struct repairer repairer = {
        .deal = deal, .safe_area = safe_area, .random = random, .grid = grid, .job = job};
    moore_status status = prepare(&repairer);
    uint64_t fewest = UINT64_MAX;
    for (int idle = 0; status == MOORE_OK && fewest > 0 && idle < MOST_IDLE_PASSES; idle++) {
        status = make_pass(&repairer);
        if (repairer.changes < fewest) {
            fewest = repairer.changes;
            idle = 0;
        }
    }
    *is_clear = status == MOORE_OK && fewest == 0;
    logic_release(&repairer.logic, job);
    ARRAY_RELEASE(job, repairer.layout);
    ARRAY_RELEASE(job, repairer.frontier);
    ARRAY_RELEASE(job, repairer.untouched[0]);
    ARRAY_RELEASE(job, repairer.untouched[1]);
    return status;
}
