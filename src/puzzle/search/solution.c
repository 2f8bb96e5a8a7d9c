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
    record_init(&(*solution)->record);
    return MOORE_OK;
}

static const struct solution *whole(const moore_solution *solution) {
    return (const struct solution *)solution;
}

void moore_solution_free(moore_solution *shown) {
    struct solution *solution = (struct solution *)shown;
    if (!solution)
        return;
    record_release(&solution->record);
    moore_puzzle_free(solution->own_puzzle);
    free(solution->answer);
    free(solution);
}

/* A shard that has not seen the answer goes on to larger candidates, as a whole job does not. */
static void forget_beyond_answer(struct record *record) {
    size_t most = record->has_answer ? record->answer.cells.count : CANDIDATE_MAX;
    for (size_t cells = most + 1; cells < LENGTH(record->counts); cells++)
        record->counts[cells] = (struct counts){0};
    while (record->listed && record->open[record->listed - 1].cells.count > most)
        free(record->open[--record->listed].cells.at);
}

moore_status solution_conclude(struct solution *solution, moore_error *error) {
    moore_solution *shown = &solution->shown;
    struct record *record = &solution->record;
    forget_beyond_answer(record);
    for (size_t cells = 0; cells < LENGTH(record->counts); cells++) {
        shown->runs += record->counts[cells].runs;
        shown->open += record->counts[cells].open;
    }
    if (record->has_answer)
        shown->searched = MIN(shown->searched, record->answer.cells.count + 1);
    shown->decided = shown->searched;
    if (record->listed && record->open[0].cells.count < shown->decided)
        shown->decided = record->open[0].cells.count;
    bool is_proved = shown->stop.status == MOORE_OK && !record_is_in_doubt(record);
    if (!record->has_answer) {
        shown->outcome = is_proved ? MOORE_OUTCOME_NONE : MOORE_OUTCOME_UNDECIDED;
        return MOORE_OK;
    }
    shown->outcome = MOORE_OUTCOME_FOUND;
    shown->is_optimal = is_proved;
    shown->population = record->answer.cells.count;
    shown->generation = record->answer.generation;
    shown->answer = solution->answer = answer_draw(solution->puzzle, record->answer.cells, '\n');
    return solution->answer ? MOORE_OK : FAIL_MEMORY(error);
}

moore_status moore_solution_scene(const moore_solution *solution, moore_pattern **scene,
                                  moore_error *error) {
    *scene = NULL;
    if (!solution->answer)
        return FAIL(error, MOORE_BAD_ARGUMENT, "there is no answer to make a scene of");
    return answer_scene(whole(solution)->puzzle, whole(solution)->record.answer.cells, scene,
                        error);
}

moore_status moore_solution_write_open(const moore_solution *solution, moore_sink sink,
                                       moore_error *error) {
    const struct record *record = &whole(solution)->record;
    struct writer writer;
    TRY(writer_open(&writer, sink, error));
    for (size_t i = 0; i < record->listed && !writer.failed; i++) {
        char *rows = answer_draw(whole(solution)->puzzle, record->open[i].cells, '/');
        if (!rows) {
            writer_close(&writer, NULL);
            return FAIL_MEMORY(error);
        }
        writer_bytes(&writer, rows, strlen(rows) - 1);
        writer_byte(&writer, '\t');
        writer_number(&writer, record->open[i].generation);
        writer_byte(&writer, '\n');
        free(rows);
    }
    return writer_close(&writer, error);
}
