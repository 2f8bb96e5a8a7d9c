/* A grid as lines of text. */
#ifndef MOORE_FORMAT_GRID_PRINT_H
#define MOORE_FORMAT_GRID_PRINT_H

#include "base/writer.h"
#include "pattern/grid.h"

struct print_style {
    struct symbols symbols;
    bool hints;  /* count the live neighbours of each dead cell, as kernel.print_hints does */
    bool spaced; /* put a space between cells */
};

void grid_print(const struct kernel *kernel, const struct grid *grid, struct print_style style,
                struct writer *writer);

/* The same, as the whole of an output. */
moore_status grid_write(const struct grid *grid, struct print_style style, moore_sink sink,
                        moore_error *error);

#endif
