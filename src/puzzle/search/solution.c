#include "puzzle/search/solution.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/writer.h"
#include "puzzle/show.h"

#include <stdlib.h>
#include <string.h>

moore_status solution_new(struct solution **solution, moore_error *error) {
    *solution = calloc(1, sizeof **solution);
    if (!*solution)
        return FAIL_MEMORY(error);
    results_init(&(*solution)->results);
    return MOORE_OK;
}

static const struct solution *whole(const moore_solution *solution) {
    return (const struct solution *)solution;
}

void moore_solution_free(moore_solution *summary) {
    struct solution *solution = (struct solution *)summary;
    if (!solution)
        return;
    results_release(&solution->results);
    moore_puzzle_free(solution->own_puzzle);
    free(solution->answer);
    free(solution);
}

/* A shard that has not seen the answer goes on to larger candidates, as a whole job does not. */
static void forget_beyond_answer(struct results *results) {
    size_t most = results->has_answer ? results->answer.cells.count : CANDIDATE_MAX;
    for (size_t cells = most + 1; cells < LENGTH(results->counts); cells++)
        results->counts[cells] = (struct counts){0};
    while (results->listed && results->open[results->listed - 1].cells.count > most)
        free(results->open[--results->listed].cells.at);
}

moore_status solution_conclude(struct solution *solution, moore_error *error) {
    moore_solution *summary = &solution->summary;
    struct results *results = &solution->results;
    forget_beyond_answer(results);
    for (size_t cells = 0; cells < LENGTH(results->counts); cells++) {
        summary->runs += results->counts[cells].runs;
        summary->open += results->counts[cells].open;
    }
    if (results->has_answer)
        summary->searched = MIN(summary->searched, results->answer.cells.count + 1);
    summary->decided = summary->searched;
    if (results->listed && results->open[0].cells.count < summary->decided)
        summary->decided = results->open[0].cells.count;
    bool is_proved = summary->stop.status == MOORE_OK && !results_are_in_doubt(results);
    if (!results->has_answer) {
        summary->outcome = is_proved ? MOORE_OUTCOME_NONE : MOORE_OUTCOME_UNDECIDED;
        return MOORE_OK;
    }
    summary->outcome = MOORE_OUTCOME_FOUND;
    summary->is_optimal = is_proved;
    summary->population = results->answer.cells.count;
    summary->generation = results->answer.generation;
    summary->answer = solution->answer = answer_draw(solution->puzzle, results->answer.cells, '\n');
    return solution->answer ? MOORE_OK : FAIL_MEMORY(error);
}

moore_status moore_solution_scene(const moore_solution *solution, moore_pattern **scene,
                                  moore_error *error) {
    *scene = NULL;
    if (!solution->answer)
        return FAIL(error, MOORE_BAD_ARGUMENT, "there is no answer to make a scene of");
    return answer_scene(whole(solution)->puzzle, whole(solution)->results.answer.cells, scene,
                        error);
}

moore_status moore_solution_write_open(const moore_solution *solution, moore_sink sink,
                                       moore_error *error) {
    const struct results *results = &whole(solution)->results;
    struct writer writer;
    TRY(writer_open(&writer, sink, error));
    for (size_t i = 0; i < results->listed && !writer.failed; i++) {
        char *rows = answer_draw(whole(solution)->puzzle, results->open[i].cells, '/');
        if (!rows) {
            writer_close(&writer, NULL);
            return FAIL_MEMORY(error);
        }
        writer_bytes(&writer, rows, strlen(rows) - 1);
        writer_byte(&writer, '\t');
        writer_number(&writer, results->open[i].generation);
        writer_byte(&writer, '\n');
        free(rows);
    }
    return writer_close(&writer, error);
}
