#include "mines/layout/mbf.h"

#include "base/writer.h"
#include "field/field.h"
#include "moore/mines.h"

enum { HEADER_SIZE = 4, LONGEST_SIDE = 255 };

static size_t mines_in(const uint8_t header[HEADER_SIZE]) {
    return (size_t)header[2] << 8 | header[3];
}

/* Text repeats its pairs of bytes, long before it has as many as it seems to promise. */
static bool lists_distinct_cells(const uint8_t *head, size_t size) {
    uint8_t seen[LONGEST_SIDE][32] = {{0}};
    for (size_t at = HEADER_SIZE; at + 1 < size; at += 2) {
        unsigned x = head[at], y = head[at + 1];
        if (x >= head[0] || y >= head[1] || seen[y][x / 8] >> x % 8 & 1)
            return false;
        seen[y][x / 8] |= (uint8_t)(1U << x % 8);
    }
    return true;
}

bool mbf_starts(const uint8_t *head, size_t size, bool is_whole) {
    if (size < HEADER_SIZE || !head[0] || !head[1] || mines_in(head) > (size_t)head[0] * head[1])
        return false;
    /* Only UTF-16 has so low a third byte, and it starts with a mark or a Cyrillic high byte. */
    if (head[2] < '\b' && head[0] < 0xFE && head[0] != 0x04)
        return true;
    size_t promised = HEADER_SIZE + 2 * mines_in(head);
    return (is_whole ? size == promised : size <= promised) && lists_distinct_cells(head, size);
}

static moore_status read_mines(struct text *text, size_t mines, struct grid *grid,
                               moore_error *error) {
    for (size_t i = 0; i < mines; i++, text->next += 2) {
        if (text_window(text, 2) < 2)
            return FAIL(error, MOORE_BAD_INPUT, "this MBF file ends after %zu mine%s; expected %zu",
                        i, plural(i), mines);
        int x = text->next[0], y = text->next[1];
        if ((size_t)x >= grid->width || (size_t)y >= grid->height)
            return FAIL(error, MOORE_BAD_INPUT,
                        "mine %zu of this MBF file is at %d,%d; expected 0,0 to %zu,%zu", i + 1, x,
                        y, grid->width - 1, grid->height - 1);
        if (line_get(grid_line(grid, y), x))
            return FAIL(error, MOORE_BAD_INPUT,
                        "this MBF file has two mines at %d,%d; expected each cell once", x, y);
        line_set(grid_line(grid, y), x, true);
    }
    if (text_window(text, 1) > 0)
        return FAIL(error, MOORE_BAD_INPUT,
                    "this MBF file goes on after its %zu mine%s; expected it to end", mines,
                    plural(mines));
    return MOORE_OK;
}

moore_status mbf_read(struct text *text, struct grid *grid, moore_error *error) {
    if (text_window(text, HEADER_SIZE) < HEADER_SIZE || !text->next[0] || !text->next[1])
        return FAIL(error, MOORE_BAD_INPUT,
                    "this is no MBF file; expected four bytes first: a width and a height from 1, "
                    "and the number of mines");
    size_t mines = mines_in(text->next);
    TRY(grid_init(grid, text->next[0], text->next[1], error));
    text->next += HEADER_SIZE;
    return read_mines(text, mines, grid, error);
}

moore_status moore_field_write_mbf(const moore_field *field, moore_sink sink, moore_error *error) {
    const struct grid *grid = &field->grid;
    if (!grid->width || !grid->height || grid->width > LONGEST_SIDE || grid->height > LONGEST_SIDE)
        return FAIL(error, MOORE_BAD_ARGUMENT, "the field is %zux%zu; MBF holds sides of 1 to %d",
                    grid->width, grid->height, LONGEST_SIDE);
    uint64_t mines = grid_population(grid);
    uint8_t header[] = {(uint8_t)grid->width, (uint8_t)grid->height, (uint8_t)(mines >> 8),
                        (uint8_t)mines};
    struct writer writer;
    TRY(writer_open(&writer, sink, error));
    writer_bytes(&writer, header, sizeof header);
    for (size_t y = 0; y < grid->height; y++)
        for (size_t x = 0; x < grid->width; x++)
            if (moore_field_get(field, x, y))
                writer_bytes(&writer, (uint8_t[]){(uint8_t)x, (uint8_t)y}, 2);
    return writer_close(&writer, error);
}
