#include "mines/deal/repair.h"

#include "base/error.h"
#include "mines/deal/logic.h"

enum {
    IS_MINE = 0x80, /* in a byte of `truth`, above the count of the neighbours */
    PATIENCE = 24,  /* passes in a row that need no fewer changes than the best before them */
    STEPS_BETWEEN_CHECKS = 1 << 14
};

struct mender {
    const moore_deal_options *deal;
    const struct clearing *clearing;
    struct random *random;
    struct grid *grid;
    struct job *job;
    struct logic logic;
    uint8_t *truth; /* laid out as the logic's view */
    size_t truth_capacity;
    uint64_t steps, changes;

    /* These may also hold cells that no longer belong, until a draw meets them. */
    struct cell_list frontier;     /* hints that have hidden neighbours */
    struct cell_list untouched[2]; /* safe cells, and mines, that are beside no hint */
};

static moore_status step(struct mender *mender) {
    return ++mender->steps % STEPS_BETWEEN_CHECKS ? MOORE_OK : job_check(mender->job);
}

static bool is_mine(const struct mender *mender, uint32_t cell) {
    return mender->truth[cell] & IS_MINE;
}

/* Adds a mine to the truth and the total, or takes one away. */
static void count_flip(struct mender *mender, uint32_t cell) {
    moore_position *view = mender->logic.view;
    int change = is_mine(mender, cell) ? -1 : 1;
    mender->truth[cell] ^= IS_MINE;
    view->mines += (uint64_t)change;
    for (size_t i = 0; i < NEIGHBOURS; i++)
        mender->truth[cell + view->around[i]] += (uint8_t)change;
}

static void flip(struct mender *mender, uint32_t cell) {
    const moore_position *view = mender->logic.view;
    count_flip(mender, cell);
    line_set(grid_line(mender->grid, position_y(view, cell)), position_x(view, cell),
             is_mine(mender, cell));
    mender->changes++;
}

static bool has_hidden_neighbour(const moore_position *view, uint32_t cell) {
    for (size_t i = 0; i < NEIGHBOURS; i++)
        if (view->shows[cell + view->around[i]] == MOORE_SHOWS_HIDDEN)
            return true;
    return false;
}

static bool is_wall(const moore_position *view, uint32_t cell) {
    return view->shows[cell] == MOORE_SHOWS_FLAG && has_hidden_neighbour(view, cell);
}

static bool is_untouched(const moore_position *view, uint32_t cell) {
    for (size_t i = 0; i < NEIGHBOURS; i++)
        if (view->shows[cell + view->around[i]] < MOORE_SHOWS_HIDDEN)
            return false;
    return view->shows[cell] == MOORE_SHOWS_HIDDEN;
}

/* Takes a random cell that still belongs out of a list; 0 if there is none. */
static uint32_t draw(struct mender *mender, struct cell_list *list,
                     bool (*belongs)(const moore_position *, uint32_t)) {
    while (list->count > 0) {
        uint32_t *slot = &list->at[random_below(mender->random, (uint32_t)list->count)];
        uint32_t cell = *slot;
        *slot = list->at[--list->count];
        if (belongs(mender->logic.view, cell))
            return cell;
    }
    return 0;
}

/* Waits for the first change of a pass, since the last pass has none. */
static void list_cells(struct mender *mender) {
    const moore_position *view = mender->logic.view;
    mender->untouched[0].count = mender->untouched[1].count = 0;
    for (uint32_t cell = 0; cell < view->size; cell++)
        if (view->shows[cell] == MOORE_SHOWS_HIDDEN)
            cell_list_add(&mender->untouched[is_mine(mender, cell)], cell);
}

/* A hint that logic is stuck at has both mines and safe cells among its hidden neighbours. */
static uint32_t pick_neighbour(struct mender *mender, uint32_t hint, bool wants_mine) {
    const moore_position *view = mender->logic.view;
    for (;;) {
        uint32_t cell = hint + view->around[random_below(mender->random, NEIGHBOURS)];
        if (view->shows[cell] == MOORE_SHOWS_HIDDEN && is_mine(mender, cell) == wants_mine)
            return cell;
    }
}

/* A hidden cell beside a hint or, if proved mines wall the rest off, one of those. */
static uint32_t pick_obstacle(struct mender *mender) {
    struct logic *logic = &mender->logic;
    uint32_t hint = draw(mender, &mender->frontier, has_hidden_neighbour);
    if (!hint) {
        uint32_t wall = draw(mender, &logic->mines, is_wall);
        logic_forget(logic, wall);
        return wall;
    }
    cell_list_add(&mender->frontier, hint);
    /* Lean towards the right total. Always heading for it could undo each change with the next. */
    uint64_t have = logic->view->mines, want = mender->deal->mines;
    uint32_t quarters = 2U + (have > want) - (have < want);
    return pick_neighbour(mender, hint, random_below(mender->random, 4) < quarters);
}

static void unstick(struct mender *mender) {
    const moore_position *view = mender->logic.view;
    if (mender->changes == 0)
        list_cells(mender);
    uint32_t cell = pick_obstacle(mender);
    flip(mender, cell);
    for (size_t i = 0; i < NEIGHBOURS; i++) {
        uint32_t hint = cell + view->around[i];
        if (view->shows[hint] < MOORE_SHOWS_HIDDEN)
            logic_see(&mender->logic, hint, mender->truth[hint]);
    }
    if (view->mines == mender->deal->mines)
        return;
    bool has_too_many = view->mines > mender->deal->mines;
    uint32_t partner = draw(mender, &mender->untouched[has_too_many], is_untouched);
    if (partner) {
        flip(mender, partner);
        cell_list_add(&mender->untouched[!has_too_many], partner);
    }
}

/* Near the end of a pass there is nowhere untouched, so the total is restored afterwards. */
static moore_status restore_total(struct mender *mender) {
    const moore_position *view = mender->logic.view;
    uint32_t room = view->width * view->height - mender->clearing->count;
    while (view->mines != mender->deal->mines) {
        uint32_t number = clearing_skip(mender->clearing, random_below(mender->random, room));
        uint32_t cell = position_cell(view, number % view->width, number / view->width);
        if (is_mine(mender, cell) == (view->mines > mender->deal->mines))
            flip(mender, cell);
        TRY(step(mender));
    }
    return MOORE_OK;
}

static moore_status make_pass(struct mender *mender) {
    const moore_deal_options *deal = mender->deal;
    struct logic *logic = &mender->logic;
    mender->changes = mender->frontier.count = 0;
    logic_start(logic, deal->mines, position_cell(logic->view, deal->first_x, deal->first_y));
    for (uint32_t cell = 0; (cell = logic_next(logic)) || !logic_has_won(logic);) {
        if (cell) {
            logic_see(logic, cell, mender->truth[cell]);
            cell_list_add(&mender->frontier, cell);
        } else {
            unstick(mender);
        }
        TRY(step(mender));
    }
    return restore_total(mender);
}

static moore_status prepare(struct mender *mender) {
    struct budget *budget = &mender->job->budget;
    moore_error *error = mender->job->error;
    TRY(logic_init(&mender->logic, mender->grid->width, mender->grid->height, budget, error));
    const moore_position *view = mender->logic.view;
    TRY(array_reserve(&mender->truth, &mender->truth_capacity, view->size, 1, budget, error));
    TRY(cell_list_init(&mender->frontier, view, budget, error));
    TRY(cell_list_init(&mender->untouched[0], view, budget, error));
    TRY(cell_list_init(&mender->untouched[1], view, budget, error));
    for (uint32_t y = 0; y < view->height; y++) {
        struct line line = grid_line(mender->grid, y);
        for (uint32_t x = 0; x < view->width; x++)
            if (line_get(line, x))
                count_flip(mender, position_cell(view, x, y));
    }
    return MOORE_OK;
}

moore_status repair(const moore_deal_options *deal, const struct clearing *clearing,
                    struct random *random, struct grid *grid, struct job *job, bool *is_clear) {
    struct mender mender = {
        .deal = deal, .clearing = clearing, .random = random, .grid = grid, .job = job};
    moore_status status = prepare(&mender);
    uint64_t fewest = UINT64_MAX;
    for (int idle = 0; status == MOORE_OK && fewest > 0 && idle < PATIENCE; idle++) {
        status = make_pass(&mender);
        if (mender.changes < fewest) {
            fewest = mender.changes;
            idle = 0;
        }
    }
    *is_clear = status == MOORE_OK && fewest == 0;
    logic_release(&mender.logic, &job->budget);
    array_free(mender.truth, mender.truth_capacity, 1, &job->budget);
    cell_list_release(&mender.frontier, &job->budget);
    cell_list_release(&mender.untouched[0], &job->budget);
    cell_list_release(&mender.untouched[1], &job->budget);
    return status;
}
