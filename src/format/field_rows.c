#include "format/field_rows.h"

#include "base/arithmetic.h"
#include "base/unicode.h"
#include "format/field_header.h"

enum cell life_cell(int32_t character) {
    switch (looks_like_x(character) ? 'X' : character) {
    case '.':
    case '0':
        return CELL_DEAD;
    case 'X':
    case '*':
    case '#':
    case 'O':
    case '1':
        return CELL_LIVE;
    default:
        return CELL_UNKNOWN;
    }
}

struct reader {
    struct text *text;
    const struct alphabet *alphabet;
    const struct kernel *kernel;
    struct grid *grid;
    moore_error *error;

    /* The kernel reads runs of the last two ASCII symbols seen. Every other character, and so the
     * first use of every live symbol, goes through read_cell. */
    struct symbols symbols;
    struct place first_dot, first_zero;
    int32_t first_live, other_live; /* 0 until seen; every kind of X counts as one */
    struct place other_live_place;
};

/* What was found where a row should be. */
struct row {
    size_t cells;
    bool is_spaced;
    struct place end, excess; /* after its last cell, and at its first cell too many */
};

static bool ends_word(int32_t character) {
    return text_ends_line(character) || is_separator(character);
}

static void note_symbol(struct reader *reader, int32_t character, enum cell cell) {
    struct place *first_dead = character == '0' ? &reader->first_zero : &reader->first_dot;
    int32_t live = looks_like_x(character) ? 'X' : character;
    if (cell == CELL_DEAD && !first_dead->line) {
        *first_dead = reader->text->place;
    } else if (cell == CELL_LIVE && !reader->first_live) {
        reader->first_live = live;
    } else if (cell == CELL_LIVE && live != reader->first_live && !reader->other_live) {
        reader->other_live = live;
        reader->other_live_place = reader->text->place;
    }

    struct symbols *symbols = &reader->symbols;
    if (character >= 0x80)
        return;
    if (cell == CELL_LIVE || symbols->live == symbols->dead)
        symbols->live = (uint8_t)character;
    if (cell == CELL_DEAD)
        symbols->dead = (uint8_t)character;
}

/* `line.bytes` is NULL when the cells are only being counted. */
static moore_status read_cell(struct reader *reader, struct line line, struct row *row) {
    struct text *text = reader->text;
    int32_t character = text_peek(text);
    /* Word processors turn three dots into one character. */
    size_t count = character == UNICODE_ELLIPSIS ? 3 : 1;
    enum cell cell = reader->alphabet->cell_of(character == UNICODE_ELLIPSIS ? '.' : character);
    if (cell == CELL_UNKNOWN)
        return FAIL_AT(reader->error, text->place, "unknown character %s; expected %s",
                       unicode_name(character).text, reader->alphabet->description);
    note_symbol(reader, character, cell);
    if (row->cells + count > reader->grid->width && !row->excess.line)
        row->excess = text->place;
    if (row->cells < reader->grid->width)
        text_note_content(text);
    if (line.bytes && row->cells < reader->grid->width)
        line_set(line, (ptrdiff_t)row->cells, cell == CELL_LIVE);
    row->cells += count;
    text_take(text);
    return MOORE_OK;
}

static moore_status read_word(struct reader *reader, struct line line, struct row *row) {
    struct text *text = reader->text;
    while (!ends_word(text_peek(text))) {
        TRY(read_cell(reader, line, row));
        if (line.bytes && row->cells < reader->grid->width && !row->is_spaced) {
            size_t size = MIN((size_t)(text->end - text->next), reader->grid->width - row->cells);
            size = reader->kernel->parse(text->next, size, reader->symbols,
                                         line_from(line, (ptrdiff_t)row->cells));
            text_skip_ascii(text, size);
            row->cells += size;
        }
    }
    row->end = text->place;
    return MOORE_OK;
}

static moore_status read_row(struct reader *reader, struct line line, struct row *row) {
    struct text *text = reader->text;
    *row = (struct row){0};
    TRY(read_word(reader, line, row));
    if (row->cells != 1 || reader->grid->width == 1)
        return MOORE_OK;
    while (!text_ends_line(skip_separators(text))) {
        struct place start = text->place;
        size_t before = row->cells;
        row->is_spaced = true;
        TRY(read_word(reader, line, row));
        if (row->cells != before + 1)
            return FAIL_AT(reader->error, start,
                           "this row mixes separate cells with joined ones; expected one word of "
                           "%zu cells, or %zu separate cells",
                           reader->grid->width, reader->grid->width);
    }
    return MOORE_OK;
}

/* After a first row of the wrong length: do the remaining rows fit the header turned round? */
static bool is_swapped(struct reader *reader, struct row row) {
    const struct grid *grid = reader->grid;
    size_t rows = 1;
    for (; row.cells == grid->height && rows < grid->width; rows++)
        if (skip_separators_and_lines(reader->text) == TEXT_END ||
            read_row(reader, (struct line){0}, &row) != MOORE_OK)
            return false;
    return row.cells == grid->height;
}

static moore_status fail_row(struct reader *reader, size_t y, struct place start, struct row row) {
    size_t width = reader->grid->width, height = reader->grid->height;
    if (y == 0 && is_swapped(reader, row))
        return FAIL_AT(reader->error, start,
                       "rows and columns are swapped: the header says %zu row%s of %zu, but the "
                       "field has %zu row%s of %zu; expected the number of rows first",
                       height, plural(height), width, width, plural(width), height);
    return FAIL_AT(reader->error, row.cells < width ? row.end : row.excess,
                   "row %zu is too %s: it has %zu cell%s; expected %zu", y + 1,
                   row.cells < width ? "short" : "long", row.cells, plural(row.cells), width);
}

/* Two symbols that we read alike, and no third, most likely meant the two states. */
static moore_status check_symbols(const struct reader *reader) {
    if (!reader->first_live && reader->first_dot.line && reader->first_zero.line)
        return FAIL_AT(reader->error, reader->first_zero,
                       "the field has only '.' and '0', which both mean a dead cell; expected 'X' "
                       "for a live one");
    const struct grid *grid = reader->grid;
    if (reader->other_live && grid_population(grid) == grid->width * grid->height)
        return FAIL_AT(reader->error, reader->other_live_place,
                       "the field has no dead cell, since '%c' and '%c' both mean a live one; "
                       "expected '.' for a dead cell",
                       (char)reader->first_live, (char)reader->other_live);
    return MOORE_OK;
}

moore_status cells_read(struct text *text, const struct alphabet *alphabet, struct grid *grid,
                        moore_error *error) {
    struct reader reader = {text, alphabet, .grid = grid, .error = error, .symbols = {'.', '.'}};
    TRY(kernel_choose(&reader.kernel, error));
    for (size_t y = 0; y < grid->height; y++) {
        int32_t first = skip_separators_and_lines(text);
        struct place start = text->place;
        /* A number that is no cell is the next header. */
        if (first == TEXT_END || (is_digit(first) && alphabet->cell_of('0') == CELL_UNKNOWN))
            return FAIL_AT(error, start, "rows are missing: the field ends after %zu; expected %zu",
                           y, grid->height);
        struct row row;
        TRY(read_row(&reader, grid_line(grid, (ptrdiff_t)y), &row));
        if (row.cells != grid->width)
            return fail_row(&reader, y, start, row);
    }
    return check_symbols(&reader);
}

moore_status cells_expect_end(struct text *text, const struct alphabet *alphabet,
                              const struct grid *grid, moore_error *error) {
    int32_t character = skip_trailer(text);
    if (character == TEXT_END)
        return MOORE_OK;
    if (alphabet->cell_of(character) == CELL_UNKNOWN)
        return FAIL_AT(error, text->place, "found %s after the last row; expected the input to end",
                       unicode_name(character).text);
    return FAIL_AT(error, text->place, "there is an extra row; expected only %zu", grid->height);
}
