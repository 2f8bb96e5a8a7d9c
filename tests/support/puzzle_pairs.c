#include "support/puzzle_pairs.h"

#include "puzzle/symmetry.h"
#include "support/boards.h"
#include "support/random.h"
#include "support/test.h"

#include <string.h>

static struct points find_cells(char picture[BRUTE_SIDE][BRUTE_SIDE], char symbol,
                                struct point *at) {
    struct points cells = {at, 0};
    for (int i = 0; i < CELLS; i++)
        if (picture[i / BRUTE_SIDE][i % BRUTE_SIDE] == symbol)
            at[cells.count++] = (struct point){i % BRUTE_SIDE, i / BRUTE_SIDE};
    return cells;
}

void puzzle_pair_translate(struct puzzle_pair *pair) {
    static const enum goal goals[] = {GOAL_TRANSPORT, GOAL_VANISH, GOAL_MATCH};
    struct brute_puzzle *brute = &pair->brute;
    pair->puzzle = (moore_puzzle){
        .goal = goals[brute->goal],
        .rule.states = 2,
        .red = find_cells(brute->picture, 'r', pair->red),
        .alive = find_cells(brute->picture, 'X', pair->alive),
        .shift = {brute->dx, brute->dy},
        .target = find_cells(brute->target, 'X', pair->target),
        .either = find_cells(brute->target, '?', pair->either),
        .generation = (uint64_t)brute->generation,
    };
    if (brute->symmetry && box_symmetry_find(brute->symmetry, points_bounds(pair->puzzle.red),
                                             &pair->puzzle.symmetry, NULL) != MOORE_OK)
        brute->symmetry = NULL;
    memcpy(pair->puzzle.rule.next, brute->next, sizeof brute->next);
}

/* Life, or one of some rules in which lone cells or pairs count, or any table. */
static void choose_rule(uint64_t *seed, bool is_life, bool next[512]) {
    static const unsigned counts[][2] = {{0x48, 0x0C}, {0x08, 0x0D}, {0x04, 0x00}, {0x02, 0x02},
                                         {0x08, 0x06}, {0x18, 0x18}, {0x48, 0x26}, {0x10, 0x1C}};
    size_t kind = random_bits(seed) % (LENGTH(counts) + 2);
    struct board_rule rule = random_rule(seed, is_life ? 0 : 2);
    if (!is_life && kind < LENGTH(counts))
        rule = board_rule_from_counts(counts[kind][0], counts[kind][1]);
    memcpy(next, rule.next, sizeof rule.next);
    next[0] = false;
}

static void add_random_cells(uint64_t *seed, struct brute_puzzle *puzzle, char symbol, int count,
                             int reach) {
    for (int i = 0; i < count; i++) {
        int y = random_between(seed, 8 - reach, 7 + reach);
        puzzle->picture[y][random_between(seed, 8 - reach, 7 + reach)] = symbol;
    }
}

/* Sets the shift to the one by which a candidate has moved, if it has kept its shape. */
static bool try_shift(struct brute_puzzle *puzzle, uint32_t candidate, int generations) {
    char picture[BRUTE_SIDE][BRUTE_SIDE];
    struct point red[CELLS], at[CELLS];
    struct points reds = find_cells(puzzle->picture, 'r', red);
    brute_run(puzzle, candidate, generations, picture);
    struct points cells = find_cells(picture, 'X', at);
    size_t count = 0;
    for (size_t i = 0; i < reds.count; i++)
        if (candidate >> i & 1)
            red[count++] = red[i];
    if (count == 0 || count != cells.count)
        return false;
    struct point shift = {at[0].x - red[0].x, at[0].y - red[0].y};
    for (size_t i = 0; i < count; i++)
        if (at[i].x != red[i].x + shift.x || at[i].y != red[i].y + shift.y)
            return false;
    puzzle->dx = shift.x;
    puzzle->dy = shift.y;
    return true;
}

/* A random goal is almost never met, so it is taken from what some candidate does. */
static void choose_goal(uint64_t *seed, struct brute_puzzle *puzzle) {
    puzzle->goal = (enum brute_goal)random_between(seed, 0, 2);
    memset(puzzle->target, '.', sizeof puzzle->target);
    for (int i = 0; i < 300 && puzzle->goal == BRUTE_TRANSPORT; i++) {
        uint32_t candidate = (uint32_t)random_bits(seed);
        if (try_shift(puzzle, candidate, random_between(seed, 1, 12)))
            break;
    }
    if (puzzle->goal != BRUTE_MATCH)
        return;
    uint32_t candidate = (uint32_t)random_bits(seed);
    brute_run(puzzle, candidate, random_between(seed, 1, 18), puzzle->target);
    for (int i = random_between(seed, 0, 20); i > 0; i--) {
        int y = random_between(seed, 4, 11);
        puzzle->target[y][random_between(seed, 4, 11)] = '?';
    }
}

void random_puzzle_pair(uint64_t *seed, bool is_life, int most_red, struct puzzle_pair *pair) {
    struct brute_puzzle *brute = &pair->brute;
    *brute = (struct brute_puzzle){0};
    choose_rule(seed, is_life, brute->next);
    memset(brute->picture, '.', sizeof brute->picture);
    int reach = random_between(seed, 0, 2) ? 2 : 3, alive = random_between(seed, -2, 10);
    add_random_cells(seed, brute, 'X', alive, 3);
    add_random_cells(seed, brute, 'r', random_between(seed, most_red / 2, most_red), reach);
    choose_goal(seed, brute);
    puzzle_pair_translate(pair);
}

static void choose_symmetry(uint64_t *seed, struct puzzle_pair *pair) {
    static const char *const names[] = {"C2_1",  "C2_2",  "C2_4",  "C4_1",  "C4_4", "D2_+1",
                                        "D2_+2", "D2_|1", "D2_|2", "D2_x",  "D2_/", "D4_+1",
                                        "D4_+2", "D4_+4", "D4_x1", "D4_x4", "D8_1", "D8_4"};
    while (!pair->brute.symmetry) {
        pair->brute.symmetry = names[random_bits(seed) % LENGTH(names)];
        puzzle_pair_translate(pair);
    }
}

void random_strict_puzzle_pair(uint64_t *seed, bool is_life, struct puzzle_pair *pair) {
    struct brute_puzzle *brute = &pair->brute;
    *brute = (struct brute_puzzle){0};
    choose_rule(seed, is_life, brute->next);
    memset(brute->picture, '.', sizeof brute->picture);
    int alive = random_between(seed, -4, 3), width = random_between(seed, 2, 4);
    int height = random_between(seed, 0, 1) ? width : random_between(seed, 2, 3);
    bool has_symmetry = width * height > 9 || random_between(seed, 0, 2);
    add_random_cells(seed, brute, 'X', alive, 3);
    for (int i = 0; i < width * height; i++)
        if (i == 0 || random_between(seed, 0, 11))
            brute->picture[6 + i / width][6 + i % width] = 'r';
    if (has_symmetry)
        choose_symmetry(seed, pair);
    brute->goal = (enum brute_goal)random_between(seed, 0, 2);
    memset(brute->target, '.', sizeof brute->target);
    if (brute->goal == BRUTE_MATCH) /* a loose goal, which many candidates meet, and often twice */
        for (int i = 0; i < 64; i++)
            brute->target[4 + i / 8][4 + i % 8] = (char)(i == 19 ? 'X' : '?');
    brute->generation = random_between(seed, 0, 4);
    puzzle_pair_translate(pair);
}

uint32_t candidate_of(const moore_puzzle *puzzle, const char *answer) {
    struct bounds box = points_bounds(puzzle->red);
    uint32_t candidate = 0;
    for (size_t i = 0; i < puzzle->red.count; i++) {
        struct point cell = puzzle->red.at[i];
        int place = (cell.y - box.top) * (box.right - box.left + 2) + cell.x - box.left;
        candidate |= (uint32_t)(answer[place] == 'X') << i;
    }
    return candidate;
}

void assert_agrees(const moore_puzzle *puzzle, moore_solution *solution,
                   struct brute_answer expected) {
    assert_int_equal(solution->outcome,
                     expected.generation ? MOORE_OUTCOME_FOUND : MOORE_OUTCOME_NONE);
    if (expected.generation) {
        assert_true(solution->is_optimal);
        assert_int_equal(solution->population, expected.population);
        assert_int_equal(solution->generation, expected.generation);
        assert_int_equal(candidate_of(puzzle, solution->answer), expected.candidate);
    }
    moore_solution_free(solution);
}
