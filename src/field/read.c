/* Life's input: "rows columns steps", and the rows. */
#include "field/cells.h"
#include "field/field.h"
#include "field/header.h"

#include <stdlib.h>

static moore_status read_life(struct text *text, struct grid *grid, uint64_t *steps,
                              moore_error *error) {
    static const char header[] = "three numbers: rows, columns and steps";
    static const struct alphabet alphabet = {life_cell,
                                             "'X' for a live cell or '.' for a dead one"};
    if (text_skip_blank_lines(text) == TEXT_END)
        return FAIL_AT(error, ((struct place){1, 1}), "the input is empty; expected %s", header);
    struct field_size size;
    struct number count;
    TRY(header_find(text, header, error));
    TRY(header_read_size(text, &size, error));
    TRY(header_read_number(text, "the number of steps", &count, error));
    *steps = count.value;
    TRY(header_make_grid(size, grid, error));
    TRY(cells_read(text, &alphabet, grid, error));
    return cells_expect_end(text, &alphabet, grid, error);
}

moore_status moore_field_read(moore_source source, moore_field **field, uint64_t *steps,
                              moore_error *error) {
    *field = NULL;
    struct text text;
    TRY(text_open(&text, source, error));
    moore_field *read = calloc(1, sizeof *read);
    moore_status status = read ? read_life(&text, &read->grid, steps, error) : FAIL_MEMORY(error);
    status = text_close(&text, status, error);
    if (status == MOORE_OK)
        *field = read;
    else
        moore_field_free(read);
    return status;
}
