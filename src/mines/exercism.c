#include "mines/exercism.h"

#include "base/arithmetic.h"

#include <string.h>

enum { NO_BREAK_SPACE = 0xA0, END_OF_FILE_MARK = 0x1A };

struct reader {
    struct text *text;
    const struct kernel *kernel;
    struct grid *grid;  /* with room to spare until the end */
    size_t width, rows; /* so far; the first row that is not empty sets the width */
    bool line_has_star;
    moore_error *error;
};

/* Moves the top-left of the grid to one of another size. */
static moore_status resize(struct reader *reader, size_t width, size_t height) {
    struct grid *old = reader->grid, resized;
    TRY(grid_init(&resized, width, height, reader->error));
    for (ptrdiff_t y = 0; y < (ptrdiff_t)MIN(height, old->height); y++)
        line_copy(grid_line(&resized, y), grid_line(old, y), MIN(width, old->width));
    grid_release(old);
    *old = resized;
    return MOORE_OK;
}

static bool is_cell(int32_t character) {
    return character == '*' || character == ' ' || character == NO_BREAK_SPACE;
}

/* Cells beyond the width of the first row are counted, but not kept. */
static moore_status read_row(struct reader *reader, size_t *cells) {
    struct text *text = reader->text;
    struct grid *grid = reader->grid;
    for (*cells = 0; is_cell(text_peek(text));) {
        if (reader->rows == 0 && *cells == grid->width)
            TRY(resize(reader, 2 * grid->width, 1));
        if (reader->rows == grid->height)
            TRY(resize(reader, reader->width, grid->height + grid->height / 2 + GRID_BANDS));
        size_t size = 0;
        if (*cells < grid->width) {
            struct line line = grid_line(grid, (ptrdiff_t)reader->rows);
            size = reader->kernel->parse(
                text->next, MIN((size_t)(text->end - text->next), grid->width - *cells),
                (struct symbols){' ', '*'}, line_from(line, (ptrdiff_t)*cells));
            text_skip_ascii(text, size);
        }
        reader->line_has_star |= memchr(text->next - size, '*', size) != NULL;
        if (size == 0) {
            reader->line_has_star |= text_take(text) == '*';
            size = 1;
        }
        *cells += size;
    }
    return MOORE_OK;
}

moore_status exercism_read(struct text *text, struct grid *grid, struct exercism_notes *notes,
                           moore_error *error) {
    struct reader reader = {text, .grid = grid, .error = error};
    moore_error *ragged = &notes->ragged;
    ragged->status = MOORE_OK;
    TRY(kernel_choose(&reader.kernel, error));
    TRY(grid_init(grid, 1, 1, error));
    size_t empty_lines = 0;
    while (is_cell(text_peek(text)) || text_peek(text) == '\n') {
        size_t cells = 0;
        TRY(read_row(&reader, &cells));
        if (reader.rows == 0)
            reader.width = cells;
        if (cells != 0 && cells != reader.width && ragged->status == MOORE_OK)
            (void)FAIL_AT(ragged, ((struct place){text->place.line, MIN(cells, reader.width) + 1}),
                          "row %zu is too %s: it has %zu cell%s; expected %zu, as in the first row "
                          "(without a header, every space is a cell)",
                          reader.rows + 1, cells < reader.width ? "short" : "long", cells,
                          plural(cells), reader.width);
        if (cells != 0 && ragged->status == MOORE_OK)
            text_note_content(text);
        reader.rows += cells != 0;
        empty_lines += cells == 0;
        if (text_peek(text) == '\n') {
            text_take(text);
            reader.line_has_star = false;
        }
    }
    if (text_peek(text) == END_OF_FILE_MARK)
        text_take(text);
    notes->stopped_after_star = reader.line_has_star;
    /* Empty lines are rows only in a field that has no columns. */
    return resize(&reader, reader.width, reader.rows ? reader.rows : empty_lines);
}
