/* What the tests of lists and of maps share. */
#ifndef MOORE_TESTS_PUZZLE_SEARCH_SEARCHES_H
#define MOORE_TESTS_PUZZLE_SEARCH_SEARCHES_H

#include "support/puzzle_pairs.h"
#include "support/test.h"

static inline moore_solve_options bounded(int population, int generations) {
    moore_solve_options search = MOORE_SOLVE_OPTIONS_INIT;
    search.method = MOORE_METHOD_ENUMERATE;
    search.max_population = (uint64_t)population;
    search.max_generations = (uint64_t)generations;
    return search;
}

static inline moore_solution *solve(const moore_puzzle *puzzle, moore_solve_options search,
                                    unsigned threads) {
    moore_limits limits = {.size = sizeof limits, .threads = threads};
    moore_solution *solution = NULL;
    moore_error error;
    assert_ok(moore_puzzle_solve(puzzle, &search, &limits, &solution, &error), &error);
    assert_ok(solution->stop.status, &solution->stop);
    return solution;
}

static inline void random_pair(uint64_t *seed, int number, int most_red, struct puzzle_pair *pair) {
    if (number % 3 == 0)
        random_strict_puzzle_pair(seed, number % 2, pair);
    else
        random_puzzle_pair(seed, number % 2, most_red, pair);
}

static inline void assert_same_entries(const moore_solution *a, const moore_solution *b) {
    assert_int_equal(a->entry_count, b->entry_count);
    for (size_t i = 0; i < a->entry_count; i++)
        assert_string_equal(a->entries[i].answer, b->entries[i].answer);
}

#endif
