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

#include "base/memory.h"
#include "mines/odds/position.h"

/* A list with room for every cell. */
struct cell_list {
    uint32_t *at;
    size_t count, capacity;
};

moore_status cell_list_init(struct cell_list *list, const moore_position *view,
                            struct budget *budget, moore_error *error);
void cell_list_release(struct cell_list *list, struct budget *budget);

static inline void cell_list_add(struct cell_list *list, uint32_t cell) {
    list->at[list->count++] = cell;
}

struct logic {
    moore_position *view; /* proved mines are flags; its total must be kept true */
    struct note *notes;   /* for each hint */
    size_t note_capacity;
    uint32_t hidden, flags;
    struct cell_list safe;           /* proved, and not yet handed out */
    struct cell_list mines;          /* proved; the caller may take from it */
    struct cell_list singles, pairs; /* the hints to which each rule is yet to be applied */
};

/* It needs logic_release even if this fails. */
moore_status logic_init(struct logic *logic, size_t width, size_t height, struct budget *budget,
                        moore_error *error);
void logic_release(struct logic *logic, struct budget *budget);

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
