#include "format/grid_print.h"

#include "base/arithmetic.h"
#include "base/error.h"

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
