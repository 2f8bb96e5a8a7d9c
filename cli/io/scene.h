/* What `render` and `view` show: a pattern, or a puzzle's cells with --answer among them, advanced
 * by -g. */
#ifndef MOORE_CLI_IO_SCENE_H
#define MOORE_CLI_IO_SCENE_H

#include "command.h"

struct scene {
    moore_pattern *pattern;
    moore_puzzle *puzzle; /* or NULL */
    moore_ruling *ruling; /* on the answer, or NULL */
};

/* Unless `needs_verdict`, the answer is only placed, and its ruling may well be undecided. The
 * scene needs scene_free even if this fails. */
moore_status scene_load(struct call *call, bool needs_verdict, struct scene *scene);
void scene_free(struct scene *scene);

/* The generation at which the answer meets the goal, or 0. */
uint64_t scene_goal(const struct scene *scene);

#endif
