/* A long job with a time limit and a progress callback: searches the puzzle on standard input for
 * its best answer of up to so many cells.
 *
 *     cc solve.c $(pkg-config --cflags --libs moore) -o solve
 *     ./solve 4 <destroy.puzzle
 */
#include <moore/moore.h>

#include <inttypes.h>
#include <stdlib.h>

/* Returning false would cancel the search. */
static bool show_progress(void *context, const moore_progress *progress) {
    fprintf(context, "%.0f %s\r", progress->done, progress->unit);
    return true;
}

/* Running out of time is no failure, and no proof either: it is the third outcome. */
static void print_solution(const moore_solution *solution) {
    switch (solution->outcome) {
    case MOORE_OUTCOME_FOUND:
        printf("%s answer, with %" PRIu64 " cells, at generation %" PRIu64 ":\n%s",
               solution->is_optimal ? "The best" : "An", solution->population, solution->generation,
               solution->answer);
        break;
    case MOORE_OUTCOME_NONE:
        printf("No answer of up to %" PRIu64 " cells exists.\n", solution->max_population);
        break;
    case MOORE_OUTCOME_UNDECIDED:
        printf("Undecided: %s.\n", solution->stop.status != MOORE_OK
                                       ? solution->stop.message
                                       : "the fate of some candidates stayed open");
        break;
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "Usage: solve CELLS <PUZZLE\n");
        return EXIT_FAILURE;
    }
    moore_limits limits = MOORE_LIMITS_INIT;
    limits.timeout = 60;
    limits.progress = show_progress;
    limits.context = stderr;

    moore_error error;
    moore_solve_options search = MOORE_SOLVE_OPTIONS_INIT;
    moore_puzzle *puzzle = NULL;
    moore_solution *solution = NULL;

    moore_status status = moore_parse_count(argv[1], &search.max_population, &error);
    if (status == MOORE_OK)
        status = moore_puzzle_read(moore_file_source(stdin), &puzzle, &error);
    if (status == MOORE_OK)
        status = moore_puzzle_solve(puzzle, &search, &limits, &solution, &error);
    if (status == MOORE_OK)
        print_solution(solution);
    else
        fprintf(stderr, "%s\n", error.message);

    moore_solution_free(solution);
    moore_puzzle_free(puzzle);
    return status == MOORE_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
