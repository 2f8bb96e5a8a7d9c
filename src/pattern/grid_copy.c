#include "pattern/grid_copy.h"

#include "base/error.h"
#include "pattern/window.h"

struct grid_copy {
    const struct kernel *kernel;
    const struct grid *grid;
    bool is_to_grid;
};

static moore_status copy_lines(void *context, const struct window_rows *rows) {
    const struct grid_copy *copy = context;
    for (unsigned i = 0; i < rows->height; i++) {
        struct line line =
            line_from(grid_line(copy->grid, (ptrdiff_t)(rows->y + i)), (ptrdiff_t)rows->x);
        if (copy->is_to_grid)
            strip_get_line(&rows->strip, copy->kernel, rows->strip_y + i, rows->width, line.bytes,
                           line.bit);
        else
            strip_set_line(&rows->strip, copy->kernel, rows->strip_y + i, rows->width, line.bytes,
                           line.bit);
    }
    return MOORE_OK;
}

moore_status pattern_from_grid(moore_pattern *pattern, const struct grid *grid, int64_t x,
                               int64_t y, struct job *job) {
    struct grid_copy copy = {.grid = grid};
    TRY(kernel_choose(&copy.kernel, job->error));
    return pattern_write_window(pattern, (moore_window){x, y, grid->width, grid->height},
                                copy_lines, &copy, job);
}

moore_status pattern_to_grid(const moore_pattern *pattern, struct grid *grid, int64_t x, int64_t y,
                             struct job *job) {
    struct grid_copy copy = {.grid = grid, .is_to_grid = true};
    TRY(kernel_choose(&copy.kernel, job->error));
    return pattern_read_window(pattern, (moore_window){x, y, grid->width, grid->height}, copy_lines,
                               &copy, job);
}
