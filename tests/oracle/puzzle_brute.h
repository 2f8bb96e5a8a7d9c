/* The naive solver of puzzles: every candidate, every generation, every cell. */
#ifndef MOORE_TESTS_ORACLE_PUZZLE_BRUTE_H
#define MOORE_TESTS_ORACLE_PUZZLE_BRUTE_H

#include <stdbool.h>
#include <stdint.h>

enum { BRUTE_SIDE = 16 };

enum brute_goal { BRUTE_TRANSPORT, BRUTE_VANISH, BRUTE_MATCH };

struct brute_puzzle {
    enum brute_goal goal;
    bool next[512];                       /* as in a board's rule */
    char picture[BRUTE_SIDE][BRUTE_SIDE]; /* 'r', 'X' or '.'; at most 30 are 'r' */
    char target[BRUTE_SIDE][BRUTE_SIDE];  /* 'X', '?' or '.' */
    int dx, dy;
    int generation;       /* at which the goal must first be met, or 0 */
    const char *symmetry; /* its name, or NULL */
};

/* Bit i of a candidate is the red cell that comes i-th in reading order. */
struct brute_answer {
    uint32_t candidate;
    int population, generation; /* the generation is 0 if there is no answer */
};

/* The first generation up to `last` that meets the goal, or 0 if the candidate is no answer. */
int brute_judge(const struct brute_puzzle *puzzle, uint32_t candidate, int last);

/* The fewest cells, then the fewest generations, then the lowest candidate. */
struct brute_answer brute_solve(const struct brute_puzzle *puzzle, int max_population,
                                int max_generations);

struct brute_miss {
    int distance, generation;
};

/* The fewest cells by which the plane differs from the goal up to `last`, and when it first does.
 */
struct brute_miss brute_distance(const struct brute_puzzle *puzzle, uint32_t candidate, int last);

enum { BRUTE_REACH = 20 };

struct brute_map {
    struct brute_answer at[2 * BRUTE_REACH + 1][2 * BRUTE_REACH + 1]; /* by dy, then dx */
};

/* What brute_solve gives a transport puzzle for each shift. */
void brute_make_map(const struct brute_puzzle *puzzle, int max_population, int max_generations,
                    struct brute_map *map);

/* Draws what a candidate has become, as far as it lies in the picture, with 'X' and '.'. Returns
 * whether all of it does. */
bool brute_run(const struct brute_puzzle *puzzle, uint32_t candidate, int generations,
               char picture[BRUTE_SIDE][BRUTE_SIDE]);

#endif
