/* The vector routines, as a table for each instruction set.
 *
 * The routines here work on the rows of a grid (pattern/grid.h), in which every byte holds eight
 * cells that are far apart, and a cell's neighbours are the same bit of the bytes around it. They
 * work in whole vectors, so they may read and write up to KERNEL_OVERRUN bytes past a row's end. */
#ifndef MOORE_KERNEL_KERNEL_H
#define MOORE_KERNEL_KERNEL_H

#include "kernel/circuit.h"
#include "moore/base.h"

enum { KERNEL_OVERRUN = 64 };

/* A rectangle of bytes whose size is given elsewhere. */
struct patch {
    uint8_t *origin;
    size_t stride;
};

/* A line of cells: one bit in each of a run of bytes. */
struct line {
    uint8_t *bytes;
    unsigned bit;
};

/* The bytes that stand for cells in a text. */
struct symbols {
    uint8_t dead, live;
};

struct kernel {
    const char *name;
    const struct window_kernel *window; /* for searches; see kernel/window.h */

    /* Writes the next generation of `from` into `to`. It reads one byte further on every side. */
    void (*step)(const struct circuit *circuit, struct patch from, struct patch to, size_t width,
                 size_t rows);

    /* Sets the cells of `line` that `text` shows alive, and returns how many of its `size` bytes
     * came before one that is neither symbol. If the symbols are equal, they mean dead. This one
     * routine never overruns. */
    size_t (*parse)(const uint8_t *text, size_t size, struct symbols symbols, struct line line);

    void (*print)(struct line line, size_t size, struct symbols symbols, uint8_t *text);

    /* Prints the middle one of three lines as Minesweeper does: `symbols.live` for a mine,
     * `symbols.dead` for a cell with no mine beside it, and otherwise a digit. */
    void (*print_hints)(const struct line lines[3], size_t size, struct symbols symbols,
                        uint8_t *text);
};

/* The kernels that this machine can run, slowest first; NULL past the last. */
const struct kernel *kernel_at(size_t index);

/* The fastest kernel, or the one that MOORE_KERNEL names. */
moore_status kernel_choose(const struct kernel **kernel, moore_error *error);

#endif
