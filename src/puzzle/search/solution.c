#include "puzzle/search/solution.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/writer.h"
#include "pattern/pattern.h"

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

/* Draws the red box with `row_end` after each row. The text is from malloc, and NULL if that fails.
 */
static char *draw(const moore_puzzle *puzzle, struct points cells, char row_end) {
    struct bounds box = points_bounds(puzzle->red);
    size_t pitch = (size_t)(box.right - box.left) + 2, rows = (size_t)(box.bottom - box.top) + 1;
    char *text = calloc(rows * pitch + 1, 1);
    if (!text)
        return NULL;
    memset(text, '.', rows * pitch);
    for (size_t row = 1; row <= rows; row++)
        text[row * pitch - 1] = row_end;
    for (size_t i = 0; i < cells.count; i++)
        text[(size_t)(cells.at[i].y - box.top) * pitch + (size_t)(cells.at[i].x - box.left)] = 'X';
    return text;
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
    shown->answer = solution->answer = draw(solution->puzzle, record->answer.cells, '\n');
    return solution->answer ? MOORE_OK : FAIL_MEMORY(error);
}

static moore_status paint(struct mosaic *mosaic, struct points cells) {
    for (size_t i = 0; i < cells.count; i++)
        TRY(mosaic_paint(mosaic, cells.at[i].x, cells.at[i].y, 1, 1));
    return MOORE_OK;
}

static moore_status paint_scene(const struct solution *solution, struct mosaic *mosaic,
                                moore_pattern *scene) {
    TRY(paint(mosaic, solution->puzzle->alive));
    TRY(paint(mosaic, solution->record.answer.cells));
    return pattern_set_cells(scene, mosaic, NULL, NULL);
}

moore_status moore_solution_scene(const moore_solution *solution, moore_pattern **scene,
                                  moore_error *error) {
    *scene = NULL;
    if (!solution->answer)
        return FAIL(error, MOORE_BAD_ARGUMENT, "there is no answer to make a scene of");
    TRY(pattern_new(&whole(solution)->puzzle->rule, scene, error));
    struct budget budget = {.limit = memory_default_limit()};
    struct mosaic mosaic;
    mosaic_init(&mosaic, 1, &budget, error);
    moore_status status = paint_scene(whole(solution), &mosaic, *scene);
    mosaic_release(&mosaic);
    if (status != MOORE_OK) {
        pattern_free(*scene);
        *scene = NULL;
    }
    return status;
}

moore_status moore_solution_write_open(const moore_solution *solution, moore_sink sink,
                                       moore_error *error) {
    const struct record *record = &whole(solution)->record;
    struct writer writer;
    TRY(writer_open(&writer, sink, error));
    for (size_t i = 0; i < record->listed && !writer.failed; i++) {
        char *rows = draw(whole(solution)->puzzle, record->open[i].cells, '/');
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
