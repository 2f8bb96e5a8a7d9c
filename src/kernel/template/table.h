/* The kernel template. Each instruction set's file defines KERNEL, KERNEL_NAME and the macros that
 * vector.h lists, and then includes this. */
#include "kernel/template/bytes.h"
#include "kernel/template/leaves.h"
#include "kernel/template/population.h"
#include "kernel/template/step.h"
#include "kernel/template/text.h"
#include "kernel/template/tiles.h"
#include "kernel/template/window.h"

extern const struct kernel KERNEL;

// NOLINTNEXTLINE(misc-definitions-in-headers): each includer gives it another name
const struct kernel KERNEL = {
    .name = KERNEL_NAME,
    .window = &window_kernel,
    .tile_lanes = LANES,
    .step = step,
    .decay = decay,
    .step_planes = step_planes,
    .step_leaves = step_leaves,
    .step_tiles = step_tiles,
    .count_cells = count_cells,
    .parse = parse,
    .print = print,
    .print_hints = print_hints,
    .pack = pack,
    .unpack = unpack,
    .pack_leaves = pack_leaves,
};
