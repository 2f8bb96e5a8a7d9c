/* Puzzles, and the judge of their answers. See docs/puzzles.md. */
#ifndef MOORE_PUZZLE_H
#define MOORE_PUZZLE_H

#include "moore/pattern.h"

typedef struct moore_puzzle moore_puzzle;

MOORE_API moore_status moore_puzzle_read(moore_source source, moore_puzzle **puzzle,
                                         moore_error *error);

/* Reads a puzzle if the text is one, and otherwise a pattern, as moore_pattern_read does. The other
 * becomes NULL. If the text is neither, the error is about the one that it resembles. */
MOORE_API moore_status moore_pattern_or_puzzle_read(moore_source source, const char *rule,
                                                    const moore_limits *limits,
                                                    moore_pattern **pattern, moore_puzzle **puzzle,
                                                    moore_error *error);

MOORE_API moore_status moore_pattern_or_puzzle_read_with(moore_source source,
                                                         const moore_read_options *options,
                                                         const moore_limits *limits,
                                                         moore_pattern **pattern,
                                                         moore_puzzle **puzzle, moore_error *error);

/* Makes a built-in puzzle, such as "tnb". An unknown name is MOORE_BAD_ARGUMENT. */
MOORE_API moore_status moore_puzzle_builtin(const char *name, moore_puzzle **puzzle,
                                            moore_error *error);

/* Lists the built-in names, from index 0; NULL comes after the last. */
MOORE_API const char *moore_puzzle_builtin_name(size_t index);

MOORE_API void moore_puzzle_free(moore_puzzle *puzzle);

/* Judging */

typedef enum moore_verdict {
    MOORE_VERDICT_VALID,
    MOORE_VERDICT_INVALID, /* proved never to meet the goal, at any generation */
    MOORE_VERDICT_UNDECIDED
} moore_verdict;

/* Places count from the top-left corner of the red cells' bounding box. A zero member means the
 * default, and so does NULL in place of the whole. */
typedef struct moore_verify_options {
    size_t size;              /* sizeof(moore_verify_options) */
    uint64_t max_generations; /* default: a fixed amount of work that takes some seconds */
    bool is_placed;           /* whether x and y say where the answer goes */
    int64_t x, y;
} moore_verify_options;

#define MOORE_VERIFY_OPTIONS_INIT                                                                  \
    { sizeof(moore_verify_options), 0, false, 0, 0 }

/* Like moore_pattern_read, but it also takes what a search prints, and a copy of a puzzle's file or
 * picture with the answer drawn in, where 'r' and 'b' are dead cells. */
MOORE_API moore_status moore_answer_read(moore_source source, const moore_limits *limits,
                                         moore_pattern **answer, moore_error *error);

typedef enum moore_mark {
    MOORE_MARK_RIGHT,  /* alive, as the goal wants or allows */
    MOORE_MARK_EXTRA,  /* alive where the goal wants it dead */
    MOORE_MARK_MISSING /* dead where the goal wants it alive */
} moore_mark;

/* Only the library makes one, so later versions may add members. */
typedef struct moore_ruling {
    moore_verdict verdict;
    const char *reason; /* in a player's words, with no capital and no final full stop */
    uint64_t population;
    uint64_t generation; /* the first that meets the goal, or else the last that was looked at */

    /* What was judged. */
    const char *answer;  /* the red cells' bounding box, as lines of 'X' and '.' */
    bool is_scene;       /* the pattern held the puzzle's live cells too */
    const char *warning; /* how the pattern may have been meant otherwise, or NULL */

    /* The fewest cells by which the plane differs from the goal in the generations from 1 to
     * `measured`, and the first at which it does. Those go up to the verdict, and then on to any
     * max_generations, unless a limit comes first. All are 0 if the answer was not run. */
    uint64_t distance, nearest_generation, measured;

    /* The cells that are alive or missing at that generation, in reading order. */
    const moore_point *points;
    const uint8_t *marks; /* a moore_mark for each */
    size_t point_count;
} moore_ruling;

/* Places an answer and judges it. Reaching a limit is no failure: it leaves the verdict undecided.
 */
MOORE_API moore_status moore_puzzle_verify(const moore_puzzle *puzzle, const moore_pattern *answer,
                                           const moore_verify_options *options,
                                           const moore_limits *limits, moore_ruling **ruling,
                                           moore_error *error);

MOORE_API void moore_ruling_free(moore_ruling *ruling);

#endif
