/* The judge's format for Life: "rows columns steps", and the rows. */
#ifndef MOORE_FORMAT_JUDGE_H
#define MOORE_FORMAT_JUDGE_H

#include "base/text.h"
#include "pattern/grid.h"

struct life_task {
    struct grid grid;
    uint64_t steps;
};

/* `task` starts as all zero, and its grid needs releasing even if this fails. */
moore_status life_task_read(struct text *text, struct life_task *task, moore_error *error);

/* Whether three numbers and a cell come next, and not just a matrix of 0 and 1. */
bool judge_follows(struct text *text);

#endif
