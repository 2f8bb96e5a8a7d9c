/* The judge of one answer. It shares no stepping code with the searches, which it checks. */
#ifndef MOORE_PUZZLE_JUDGE_H
#define MOORE_PUZZLE_JUDGE_H

#include "puzzle/puzzle.h"
#include "reference/cell_set.h"

enum finding {
    FINDING_MEETS_GOAL,
    FINDING_NEVER,  /* proved for all generations */
    FINDING_NOT_YET /* the goal is not met up to the last generation allowed; later, who knows */
};

struct judgement {
    enum finding finding;
    uint64_t generation; /* the first that meets the goal, or else the last that was looked at */
    char reason[320];    /* in a player's words */
};

/* `answer` is in the picture's coordinates. A stopped job fails the call, and leaves in `judgement`
 * how far it got. Threads may judge at once, each with a job of its own. */
moore_status puzzle_judge(const moore_puzzle *puzzle, struct points answer,
                          uint64_t max_generations, struct job *job, struct judgement *judgement);

/* The same, but it goes back over the run to tell a player what went wrong, and when. The stepper
 * has the puzzle's rule. */
moore_status puzzle_judge_and_explain(struct stepper *stepper, const moore_puzzle *puzzle,
                                      struct points answer, uint64_t max_generations,
                                      struct judgement *judgement);

#endif
