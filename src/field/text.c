/* Reading and writing a field. The formats themselves are in format/. */
#include "base/unicode.h"
#include "field/field.h"
#include "format/grid_print.h"
#include "format/judge.h"

#include <stdlib.h>
#include <string.h>

moore_status moore_field_read(moore_source source, moore_field **field, uint64_t *steps,
                              moore_error *error) {
    *field = NULL;
    struct text text;
    TRY(text_open(&text, source, error));
    struct life_task task = {0};
    moore_status status = text_close(&text, life_task_read(&text, &task, error), error);
    if (status == MOORE_OK)
        *field = calloc(1, sizeof **field);
    if (!*field) {
        grid_release(&task.grid);
        return status == MOORE_OK ? FAIL_MEMORY(error) : status;
    }
    (*field)->grid = task.grid;
    *steps = task.steps;
    return MOORE_OK;
}

/* For symbols beyond ASCII, which take several bytes each. */
static moore_status write_wide(const struct grid *grid, const moore_span symbols[2],
                               moore_sink sink, moore_error *error) {
    struct writer writer;
    TRY(writer_open(&writer, sink, error));
    for (ptrdiff_t y = 0; y < (ptrdiff_t)grid->height && !writer.failed; y++) {
        struct line line = grid_line(grid, y);
        for (ptrdiff_t x = 0; x < (ptrdiff_t)grid->width; x++) {
            moore_span symbol = symbols[line_get(line, x)];
            writer_bytes(&writer, symbol.bytes, symbol.size);
        }
        writer_byte(&writer, '\n');
    }
    return writer_close(&writer, error);
}

moore_status moore_field_write(const moore_field *field, const char *symbols, moore_sink sink,
                               moore_error *error) {
    const uint8_t *bytes = (const uint8_t *)(symbols ? symbols : ".X");
    size_t size = strlen((const char *)bytes);
    int32_t dead = 0, live = 0;
    size_t first = utf8_decode(bytes, size, &dead);
    size_t second = utf8_decode(bytes + first, size - first, &live);
    if (first + second != size || dead == live || unicode_is_control(dead) ||
        unicode_is_control(live))
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the symbols are '%.40s'; expected two different characters, dead then live, "
                    "such as .X",
                    (const char *)bytes);
    if (size > 2)
        return write_wide(&field->grid, (moore_span[]){{bytes, first}, {bytes + first, second}},
                          sink, error);
    struct print_style style = {.symbols = {bytes[0], bytes[1]}};
    return grid_write(&field->grid, style, sink, error);
}
