/* The judge of one answer. It rests on reference/ alone, and not on the searches that it checks. */
#ifndef MOORE_PUZZLE_JUDGE_H
#define MOORE_PUZZLE_JUDGE_H

#include "puzzle/puzzle.h"
#include "reference/fate.h"

enum finding {
    FINDING_MEETS_GOAL,
    FINDING_NEVER,  /* proved for all generations */
    FINDING_NOT_YET /* the goal is not met up to the last generation allowed, and nothing is proved
                     */
};

struct judgement {
    enum finding finding;
    uint64_t generation; /* the first that meets the goal, or else the last that was looked at */
    char reason[320];    /* in a player's words */

    /* The fewest cells by which the plane differed from the goal, and the first generation at which
     * it did. That is 0 if none was looked at, as when the answer breaks the rules. */
    uint64_t distance, nearest_generation;
};

/* `answer` is in the picture's coordinates. The work counts against the job. A stopped job fails
 * the call, and leaves in `judgement` how far it got. Threads may judge at once, each with its own
 * job. */
moore_status puzzle_judge(const moore_puzzle *puzzle, struct points answer,
                          uint64_t max_generations, struct job *job, struct judgement *judgement);

/* The same, but the distance covers generation 1, and every one up to a `max_generations` that
 * is not UINT64_MAX, even after the verdict. */
moore_status puzzle_measure(const moore_puzzle *puzzle, struct points answer,
                            uint64_t max_generations, struct job *job, struct judgement *judgement);

/* The same in steps, for a caller who wants to see the proof. */
struct judge {
    const moore_puzzle *puzzle;
    struct stepper stepper;
    struct judgement judgement;
    struct fate fate;        /* the run; all zero if the answer breaks the rules */
    bool is_proved_by_fate;  /* whether the run's parts or growth are why it never meets the goal */
    struct cell_set nearest; /* the plane at the nearest generation */

    struct cell_set required, allowed; /* the goal is met by any set between these two */
    int64_t goal_fronts[DIRECTION_COUNT];
    struct cell_set spare;
};

/* The judge must not move afterwards, and runs only once. */
void judge_init(struct judge *judge, const moore_puzzle *puzzle, struct job *job);
moore_status judge_run(struct judge *judge, struct points answer, uint64_t max_generations);

/* Goes on from the verdict for the distance alone: at least to generation 1, and if `is_bounded` to
 * the last allowed. This replaces the proof in the fate. */
moore_status judge_run_on(struct judge *judge, bool is_bounded);
void judge_release(struct judge *judge);

/* The first ship that was proved to be past the goal for good by the end of the run, or NULL. */
const struct part *judge_escaped_ship(const struct judge *judge);

/* Sets the finding and its reason. It returns MOORE_OK. */
__attribute__((format(printf, 3, 4))) moore_status
judgement_set(struct judgement *judgement, enum finding finding, const char *format, ...);

#endif
