#include "field/print.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/unicode.h"
#include "field/field.h"

#include <string.h>

enum { PIECE = 1 << 12 /* cells printed at a time */ };

/* Spreads `size` characters over twice the room, with a space after each. */
static void space_out(uint8_t *text, size_t size) {
    for (size_t i = size; i-- > 0;) {
        text[2 * i + 1] = ' ';
        text[2 * i] = text[i];
    }
}

void grid_print(const struct kernel *kernel, const struct grid *grid, struct print_style style,
                struct writer *writer) {
    for (ptrdiff_t y = 0; y < (ptrdiff_t)grid->height && !writer->failed; y++) {
        struct line lines[] = {grid_line(grid, y - 1), grid_line(grid, y), grid_line(grid, y + 1)};
        for (size_t left = grid->width, size = 0; left > 0; left -= size) {
            size = MIN(left, (size_t)PIECE);
            uint8_t *text = writer_room(writer, 2 * size + KERNEL_OVERRUN);
            if (style.hints)
                kernel->print_hints(lines, size, style.symbols, text);
            else
                kernel->print(lines[1], size, style.symbols, text);
            if (style.spaced)
                space_out(text, size);
            writer->used += style.spaced ? 2 * size - (size == left) : size;
            for (size_t i = 0; i < LENGTH(lines); i++)
                lines[i].bytes += size;
        }
        writer_byte(writer, '\n');
    }
}

moore_status grid_write(const struct grid *grid, struct print_style style, moore_sink sink,
                        moore_error *error) {
    const struct kernel *kernel = NULL;
    struct writer writer;
    TRY(kernel_choose(&kernel, error));
    TRY(writer_open(&writer, sink, error));
    grid_print(kernel, grid, style, &writer);
    return writer_close(&writer, error);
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
