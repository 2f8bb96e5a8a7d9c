/* Proofs that part of a pattern is gone for good from a zone, such as a puzzle's destination. */
#ifndef MOORE_PUZZLE_SEARCH_ESCAPE_H
#define MOORE_PUZZLE_SEARCH_ESCAPE_H

#include "puzzle/search/sheet.h"

enum { DIAGONALS = 4 };

/* Watches one run. Start from zero. */
struct lookout {
    int32_t fronts[DIAGONALS]; /* at the last look */
    struct sheet ship, phase, next;
};

void lookout_release(struct desk *desk, struct lookout *lookout);

/* Whether a sheet that moves by `move` again and again always overhangs the zone by more than
 * `slack` cells. */
bool stays_outside(const struct sheet *sheet, struct point move, int64_t slack, struct bounds zone);

/* For B3/S23 only. Sets `escapes` if the sheet has ships that nothing can catch, and that will
 * never lie wholly in the zone. It notices them when it was called `since` generations before. */
moore_status lookout_check(struct desk *desk, struct lookout *lookout, const struct sheet *sheet,
                           unsigned since, struct bounds zone, bool *escapes);

#endif
