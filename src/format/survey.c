#include "format/survey.h"

#include "base/arithmetic.h"

#include <string.h>

struct survey rows_survey(const struct row_reader *reader, size_t most_rows) {
    struct survey survey = {.reader = *reader, .rest = text_preview(reader->text, TEXT_WINDOW_MAX)};
    struct text text = survey.rest;
    struct row_reader trial = *reader;
    trial.text = &text;
    for (; survey.rows < most_rows; survey.rows++) {
        if (rows_skip_lines(&trial) == TEXT_END || trial.has_ended) {
            survey.rest = text;
            break;
        }
        struct row row = rows_read_bits(&trial, (struct line){0});
        if (row.cells == 0 || !row.is_complete)
            break;
        bool is_cut = text.is_cut && text_peek(&text) == TEXT_END;
        bool is_unlike = row.cells != survey.width || (row.gap > 0) != survey.has_gaps;
        survey.is_ragged |= survey.rows && is_unlike && !is_cut;
        survey.width = MAX(survey.width, row.cells);
        survey.has_gaps |= row.gap > 0;
        survey.has_mixed_row |= row.mixed.line > 0;
        survey.least_column =
            survey.rows ? MIN(survey.least_column, row.start.column) : row.start.column;
        survey.most_column = MAX(survey.most_column, row.start.column);
        survey.reader = trial;
        survey.rest = text;
    }
    skip_separators_and_lines(&survey.rest);
    survey.reader.text = NULL;
    return survey;
}

bool survey_is_matrix(const struct survey *survey) {
    return survey->rows > 0 && !survey->is_ragged && !survey->has_mixed_row &&
           !*past(survey->reader.used, "01");
}

void rows_detect_blanks(struct row_reader *reader, uint64_t width, uint64_t height) {
    struct text text = text_preview(reader->text, TEXT_WINDOW_MAX);
    if (skip_separators(&text) != '\n')
        return;
    /* Most fields show at once that they have a symbol for a dead cell. */
    if (memchr(text.next, '.', (size_t)MIN((uint64_t)(text.end - text.next), width)))
        return;
    struct row_reader trial = *reader;
    trial.text = &text;
    trial.blanks_are_cells = true;
    for (uint64_t y = 0; y < height; y++) {
        rows_skip_lines(&trial);
        struct row row = rows_read_bits(&trial, (struct line){0});
        if (text.is_cut && text_peek(&text) == TEXT_END)
            break;
        if (!row.is_complete || row.cells != width || rows_used_value(&trial, 0))
            return;
    }
    bool is_matrix = !trial.alphabet->symbols[2] && rows_used(&trial, "1");
    reader->blanks_are_cells = rows_used(&trial, " ") && *past(trial.used, " ") && !is_matrix;
    if (reader->blanks_are_cells)
        text_skip_line(reader->text);
}
