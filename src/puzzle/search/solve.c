/* The public face of the searches. */
#include "analysis/fate.h"
#include "base/error.h"
#include "base/writer.h"
#include "pattern/pattern.h"
#include "puzzle/proof/deepen.h"
#include "puzzle/search/methods.h"

#include <stdlib.h>
#include <string.h>

struct solution {
    moore_solution shown; /* first, so that a pointer to it is a pointer to the whole */
    const moore_puzzle *puzzle;
    struct record record;
    char *answer;
};

static const struct solution *whole(const moore_solution *solution) {
    return (const struct solution *)solution;
}

void moore_solution_free(moore_solution *shown) {
    struct solution *solution = (struct solution *)shown;
    if (!solution)
        return;
    record_release(&solution->record);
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

static moore_status search_with(struct crew *crew, const moore_search *search,
                                moore_solution *shown) {
    if (search->method == MOORE_METHOD_SAMPLE)
        TRY(sample(crew, search->seed ? search->seed : ""));
    return enumerate(crew, &shown->searched);
}

static moore_status run_search(struct solution *solution, const moore_search *search,
                               struct job *job) {
    struct quest quest;
    moore_status status = quest_init(&quest, solution->puzzle, search, &solution->record, job);
    if (status == MOORE_OK) {
        struct crew crew;
        status = crew_init(&crew, &quest, job);
        if (status == MOORE_OK)
            status = search_with(&crew, search, &solution->shown);
        for (unsigned i = 0; i < crew.size; i++)
            solution->shown.runs += crew.workers[i].runs;
        crew_release(&crew);
    }
    quest_release(&quest, job);
    return status;
}

/* Enumeration comes before SAT where it costs little, and after it where SAT would never end. */
static moore_status run_methods(struct solution *solution, const moore_search *search,
                                struct job *job) {
    if (search->method != MOORE_METHOD_SAT && !search->certificate) {
        moore_search few = *search;
        if (search->method != MOORE_METHOD_AUTO ||
            !deepening_suits(solution->puzzle, search, &few.max_population))
            return run_search(solution, search, job);
        TRY(run_search(solution, &few, job));
        if (solution->record.has_answer)
            return MOORE_OK;
    }
    TRY(deepen(solution->puzzle, search, &solution->record, job, &solution->shown.excluded));
    return search->max_generations == MOORE_UNBOUNDED ? run_search(solution, search, job)
                                                      : MOORE_OK;
}

static moore_status conclude(struct solution *solution, moore_error *error) {
    moore_solution *shown = &solution->shown;
    const struct record *record = &solution->record;
    shown->open = record->open_count;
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

moore_status moore_puzzle_solve(const moore_puzzle *puzzle, const moore_search *given,
                                const moore_limits *limits, moore_solution **shown,
                                moore_error *error) {
    *shown = NULL;
    moore_search search = MOORE_SEARCH_INIT;
    if (given)
        options_copy(&search, sizeof search, given);
    if ((unsigned)search.method > MOORE_METHOD_SAT)
        return FAIL(error, MOORE_BAD_ARGUMENT, "there is no method %u", (unsigned)search.method);
    if (search.certificate && search.method != MOORE_METHOD_AUTO &&
        search.method != MOORE_METHOD_SAT)
        return FAIL(error, MOORE_BAD_ARGUMENT, "only the method 'sat' can write a certificate");
    struct solution *solution = calloc(1, sizeof *solution);
    if (!solution)
        return FAIL_MEMORY(error);
    solution->puzzle = puzzle;
    record_init(&solution->record);

    struct job job;
    job_start(&job, limits, &solution->shown.stop);
    moore_status status = run_methods(solution, &search, &job);
    if (status == MOORE_OK || status_is_limit(status))
        status = conclude(solution, error);
    else if (error)
        *error = solution->shown.stop;
    if (status == MOORE_OK)
        *shown = &solution->shown;
    else
        moore_solution_free(&solution->shown);
    return status;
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
    struct budget budget = {memory_default_limit(), 0};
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
