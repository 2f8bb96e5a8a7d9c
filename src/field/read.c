/* Life's input: "rows columns steps", and the rows. */
#include "field/cells.h"
#include "field/field.h"
#include "field/header.h"

#include <inttypes.h>
#include <stdlib.h>

struct life_task {
    moore_field *field;
    uint64_t steps;
};

static moore_status read_body(struct text *text, void *context, moore_error *error) {
    static const struct alphabet alphabet = {life_cell,
                                             "'X' for a live cell or '.' for a dead one"};
    struct life_task *task = context;
    struct grid *grid = &task->field->grid;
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

static moore_status read_task(struct text *text, struct life_task *task, moore_error *error) {
    static const char header[] = "three numbers: rows, columns and steps";
    if (text_skip_blank_lines(text) == TEXT_END)
        return FAIL_AT(error, ((struct place){1, 1}), "the input is empty; expected %s", header);
    task->field = calloc(1, sizeof *task->field);
    if (!task->field)
        return FAIL_MEMORY(error);
    return read_after_titles(text, header, read_body, task, error);
}

moore_status moore_field_read(moore_source source, moore_field **field, uint64_t *steps,
                              moore_error *error) {
    *field = NULL;
    struct text text;
    TRY(text_open(&text, source, error));
    struct life_task task = {0};
    moore_status status = text_close(&text, read_task(&text, &task, error), error);
    if (status != MOORE_OK) {
        moore_field_free(task.field);
        return status;
    }
    *field = task.field;
    *steps = task.steps;
    return MOORE_OK;
}
