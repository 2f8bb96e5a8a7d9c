#include "format/judge.h"

#include "format/field_header.h"
#include "format/field_rows.h"
#include "format/reader.h"
#include "pattern/bits.h"

#include <inttypes.h>
#include <string.h>

static moore_status read_body(struct text *text, void *context, moore_error *error) {
    static const struct alphabet alphabet = {life_cell,
                                             "'X' for a live cell or '.' for a dead one"};
    struct life_task *task = context;
    struct grid *grid = &task->grid;
    struct field_size size;
    struct number steps;
    TRY(header_read_size(text, &size, error));
    TRY(header_read_number(text, "the number of steps", &steps, error));
    task->steps = steps.value;
    TRY(header_make_grid(size, grid, error));
    moore_status status = cells_read(text, &alphabet, grid, error);
    if (status == MOORE_BAD_INPUT && steps.place.line > size.columns.place.line && error)
        return FAIL_AT(error, ((struct place){error->line, error->column}),
                       "%s (line %" PRIu64 " was taken for the number of steps)", error->message,
                       steps.place.line);
    TRY(status);
    return cells_expect_end(text, &alphabet, grid, error);
}

moore_status life_task_read(struct text *text, struct life_task *task, moore_error *error) {
    static const char header[] = "three numbers: rows, columns and steps";
    if (text_skip_blank_lines(text) == TEXT_END)
        return FAIL_AT(error, ((struct place){1, 1}), "the input is empty; expected %s", header);
    return read_after_titles(text, header, read_body, task, error);
}

static moore_status place_task(struct reader *reader, const struct life_task *task) {
    moore_pattern *pattern = reader->pattern;
    int64_t width = (int64_t)task->grid.width, height = (int64_t)task->grid.height;
    if (!reader->override || !strchr(reader->override, ':'))
        pattern->rule.surface = (struct surface){.width = width, .height = height};
    if (rule_background(&pattern->rule) != BACKGROUND_DEAD)
        pattern->warning =
            "under a B0 rule, a pattern's cells are those that differ from the "
            "background, which lies beyond the edges too; 'moore life' keeps them dead";
    moore_pattern_set_steps(pattern, task->steps);
    TRY(budget_take(&reader->job.budget, task->grid.block_size, reader->error));
    return pattern_from_grid(pattern, &task->grid, -(width / 2), -(height / 2), &reader->job);
}

moore_status judge_read(struct reader *reader) {
    struct life_task task = {0};
    TRY(reader_start_cells(reader));
    moore_status status = life_task_read(&reader->text, &task, reader->error);
    if (status == MOORE_OK)
        status = place_task(reader, &task);
    grid_release(&task.grid);
    return status;
}
