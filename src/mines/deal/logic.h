/* The reasoning of a careful player, who is told only the hints of cells that it has proved safe.
 *
 * It has three rules, and tries the cheaper ones first:
 *   - A hint that needs no more mines, or all of its hidden neighbours, settles them.
 *   - If hint A needs as many mines more than hint B as it has cells that B cannot see, those cells
 *     are mines, and the cells that only B sees are safe.
 *   - Once every mine is found, the rest is safe.
 * What it proves is certain, but it misses what takes three hints or more at once. A hint is looked
 * at again only when something near it has changed, so a whole field takes linear time. */
#ifndef MOORE_MINES_DEAL_LOGIC_H
#define MOORE_MINES_DEAL_LOGIC_H

#include "base/array.h"
#include "mines/odds/position.h"

#include <assert.h>

/* A list that has room for every cell, so adding to it cannot fail. */
typedef ARRAY(uint32_t) cell_list;

static inline void cell_list_add(cell_list *list, uint32_t cell) {
    assert(list->count < list->capacity);
    list->at[list->count++] = cell;
}

struct logic {
    moore_position *view;           /* proved mines are flags; its total must be kept true */
    ARRAY(struct hint_state) hints; /* by cell */
    uint32_t hidden, flags;
    cell_list safe;           /* proved, and not yet handed out */
    cell_list mines;          /* proved; the caller may take from it */
    cell_list singles, pairs; /* the hints to which each rule is yet to be applied */
};

/* It needs logic_release even if this fails. */
moore_status logic_init(struct logic *logic, size_t width, size_t height, struct job *job);
void logic_release(struct logic *logic, struct job *job);

/* Forgets everything, but that `first` is safe. */
void logic_start(struct logic *logic, uint64_t mines, uint32_t first);

/* A safe cell, whose hint must be given next; or 0, if nothing more can be proved. */
uint32_t logic_next(struct logic *logic);

/* Gives a safe cell's hint, or corrects it. */
void logic_see(struct logic *logic, uint32_t cell, unsigned hint);

/* Makes a proved mine a hidden cell again. The hints round it must then be corrected. */
void logic_forget(struct logic *logic, uint32_t cell);

/* Whether every cell that is still hidden is a mine. */
static inline bool logic_has_won(const struct logic *logic) {
    return logic->hidden + logic->flags == logic->view->mines;
}

#endif
