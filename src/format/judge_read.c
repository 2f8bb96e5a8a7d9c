#include "format/judge.h"

#include "base/arithmetic.h"
#include "base/unicode.h"
#include "format/field_header.h"
#include "format/field_rows.h"
#include "format/reader.h"
#include "format/survey.h"
#include "pattern/grid_copy.h"

#include <inttypes.h>
#include <string.h>

static const struct alphabet alphabet = {{".0-_", "Xx*#O1o@"},
                                         .mixable = ".0Xx*#O1",
                                         .description =
                                             "'X' for a live cell or '.' for a dead one"};

bool judge_follows(struct text *text) {
    struct text ahead = text_preview(text, TEXT_WINDOW_MAX), start = ahead;
    if (!is_digit(skip_separators(&ahead)))
        return false;
    for (int i = 0; i < 3; i++) {
        struct number number;
        if ((skip_separators_and_lines(&ahead) == '0' && i < 2) ||
            header_read_number(&ahead, "", &number, NULL) != MOORE_OK)
            return false;
    }
    struct row_reader rows = rows_reader(&ahead, &alphabet);
    int32_t first = rows_skip_lines(&rows);
    if (!is_digit(first))
        return rows_accept(&rows, first) || rows.depth;
    rows = rows_reader(&start, &alphabet);
    struct survey survey = rows_survey(&rows, SIZE_MAX);
    return rows_accept(&rows, first) &&
           !(survey_is_matrix(&survey) && !is_digit(text_peek(&survey.rest)));
}

/* If the steps were put after rows of 0 and 1, the first row would pass for them. */
static moore_status check_steps_are_no_row(struct text *text, struct field_size size,
                                           moore_error *error) {
    struct row_reader rows = rows_reader(text, &alphabet);
    if (!is_digit(skip_separators_and_lines(text)) || text->place.line == size.columns.place.line)
        return MOORE_OK;
    struct survey survey = rows_survey(&rows, MIN(size.rows.value, 2u));
    if (!survey_is_matrix(&survey) || survey.width != size.columns.value ||
        !(is_digit(text_peek(&survey.rest)) || survey.rows > 1))
        return MOORE_OK;
    return FAIL_AT(error, text->place,
                   "line %" PRIu64 " was taken for the number of steps, but it reads as a row too; "
                   "expected the steps on the header's line, before the rows",
                   text->place.line);
}

static moore_status read_body(struct text *text, void *context, moore_error *error) {
    struct life_task *task = context;
    struct field_size size;
    struct number steps;
    TRY(header_read_size(text, &size, error));
    struct text ahead = text_preview(text, TEXT_WINDOW_MAX);
    TRY(check_steps_are_no_row(&ahead, size, error));
    TRY(header_read_number(text, "the number of steps", &steps, error));
    task->steps = steps.value;
    TRY(header_make_grid(size, &task->grid, error));
    TRY(field_read_rows(text, &alphabet, &task->grid, error));
    return field_expect_end(text, &alphabet, &task->grid, error);
}

moore_status life_task_read(struct text *text, struct life_task *task, moore_error *error) {
    static const char header[] = "three numbers: rows, columns and steps";
    if (text_skip_blank_lines(text) == TEXT_END)
        return FAIL_AT(error, ((struct place){1, 1}), "the input is empty; expected %s", header);
    bool is_other_format = !at_field_header(text) && look_ahead_from(text, false).has_header;
    moore_status status = read_after_titles(text, header, read_body, task, error);
    if (status == MOORE_BAD_INPUT && is_other_format)
        return FAIL_AT(error, ((struct place){1, 1}),
                       "this is a pattern, which 'moore run' reads; expected %s", header);
    return status;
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
