/* Hints for a caller's array. A row of bytes that are 0 or 1 is a line of cells as the kernel takes
 * it, once it has a margin. */
#include "base/error.h"
#include "kernel/kernel.h"
#include "moore/mines.h"

#include <stdlib.h>
#include <string.h>

static moore_status check_row(const uint8_t *row, size_t width, size_t y, moore_error *error) {
    uint8_t seen = 0;
    for (size_t x = 0; x < width; x++)
        seen |= row[x];
    for (size_t x = 0; seen > 1; x++)
        if (row[x] > 1)
            return FAIL(error, MOORE_BAD_ARGUMENT,
                        "the cell %zu,%zu is %u; expected 1 for a mine, or 0", x, y, row[x]);
    return MOORE_OK;
}

moore_status moore_hints(const uint8_t *mines, size_t width, size_t height, size_t stride,
                         int8_t *hints, moore_error *error) {
    const struct kernel *kernel = NULL;
    TRY(kernel_choose(&kernel, error));
    if (stride < width)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the stride is %zu; expected at least the width, %zu", stride, width);
    if (width == 0 || height == 0)
        return MOORE_OK;
    size_t room = width + 2 + KERNEL_OVERRUN;
    uint8_t *rows = calloc(4, room);
    if (!rows)
        return FAIL_MEMORY(error);
    uint8_t *text = rows + 3 * room;

    /* Row y is copied into place y % 3, and then the hints of the row above it are known. */
    moore_status status = MOORE_OK;
    for (size_t y = 0; y <= height && status == MOORE_OK; y++) {
        struct line lines[3];
        for (size_t i = 0; i < 3; i++)
            lines[i] = (struct line){rows + (y + 1 + i) % 3 * room + 1, 0};
        if (y < height)
            status = check_row(memcpy(lines[2].bytes, mines + y * stride, width), width, y, error);
        else
            memset(lines[2].bytes, 0, width);
        if (y == 0)
            continue;
        kernel->print_hints(lines, width, (struct symbols){'0', '0' - 1}, text);
        for (size_t x = 0; x < width; x++)
            hints[(y - 1) * stride + x] = (int8_t)(text[x] - '0');
    }
    free(rows);
    return status;
}
