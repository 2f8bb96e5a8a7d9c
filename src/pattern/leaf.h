/* The leaves of a tree: 16x16 cells each. Outside the engines, only this file and leaf.c know how a
 * leaf holds its states. They are bit planes; see rule/planes.h.
 *
 * A set of cells in a row is passed as `columns`, with bit x for column x. A function that makes a
 * leaf returns its id, and fails as tree.h describes. */
#ifndef MOORE_PATTERN_LEAF_H
#define MOORE_PATTERN_LEAF_H

#include "moore/edit.h"
#include "pattern/tree_index.h"
#include "rule/planes.h"

/* One bit of each cell of a leaf: bit x of rows[y]. A leaf is tree.planes of these. */
struct plane {
    uint16_t rows[LEAF_SIDE];
};

/* Cells outside a tree */

/* A row, with a bit set for each cell that is not in state 0. */
static inline unsigned leaf_occupied(const struct plane *cells, unsigned planes, unsigned y) {
    unsigned row = 0;
    for (unsigned plane = 0; plane < planes; plane++)
        row |= cells[plane].rows[y];
    return row;
}

/* The same, where no cell is in a state above 1. */
static inline unsigned leaf_live_row(const struct plane *cells, unsigned y) {
    return cells->rows[y];
}

unsigned leaf_state(const struct plane *cells, unsigned planes, unsigned x, unsigned y);

/* Gives a state to some cells of row `y`. */
static inline void leaf_paint(struct plane *cells, unsigned planes, unsigned y, unsigned columns,
                              unsigned state) {
    for (unsigned plane = 0, bits = state_to_bits(state); plane < planes; plane++, bits >>= 1) {
        uint16_t *row = &cells[plane].rows[y];
        *row = (uint16_t)((*row & ~columns) | (-(bits & 1) & columns));
    }
}

static inline uint64_t word_at(const void *bytes, size_t index) {
    uint64_t word = 0;
    memcpy(&word, (const char *)bytes + index * sizeof word, sizeof word);
    return word;
}

static inline bool leaf_is_empty(const struct plane *cells, unsigned planes) {
    uint64_t any = 0;
    for (size_t i = 0; i < 4 * (size_t)planes; i++)
        any |= word_at(cells, i);
    return any == 0;
}

static inline uint64_t leaf_hash(const struct plane *cells, unsigned planes) {
    uint64_t hash = 0;
    for (const struct plane *plane = cells; plane < cells + planes; plane++)
        hash = hash_fold(hash ^ hash_fold(word_at(plane, 0), word_at(plane, 1)),
                         hash_fold(word_at(plane, 2), word_at(plane, 3)));
    return hash;
}

/* Leaves in a tree */

/* Sets how the leaves of a new tree hold that many states. */
static inline void leaf_choose_layout(struct tree *tree, unsigned states) {
    tree->planes = planes_for_states(states);
}

static inline size_t leaf_size(const struct tree *tree) {
    return tree->planes * sizeof(struct plane);
}

static inline const struct plane *tree_cells(const struct tree *tree, uint32_t leaf) {
    return tree->leaves + (size_t)leaf * tree->planes;
}

/* Finds or adds a leaf that is not empty. `planes` repeats the tree's, so that a caller can make it
 * a constant. */
static inline __attribute__((always_inline)) uint32_t
leaf_find(struct tree *tree, const struct plane *cells, unsigned planes, uint64_t hash) {
    uint32_t id = 0;
    uint64_t at = hash;
    while ((id = index_next(&tree->leaf_store, hash, &at)) != 0)
        if (memcmp(tree->leaves + (size_t)id * planes, cells, planes * sizeof *cells) == 0)
            return id;
    id = store_add(tree, &tree->leaf_store, hash, at);
    if (id)
        memcpy(tree->leaves + (size_t)id * planes, cells, planes * sizeof *cells);
    return id;
}

static inline uint64_t leaf_stored_hash(const struct tree *tree, uint32_t leaf) {
    return leaf_hash(tree_cells(tree, leaf), tree->planes);
}

/* `cells` must not point into the tree. */
uint32_t tree_leaf(struct tree *tree, const struct plane *cells);

/* For the collector, which then indexes the leaves again. */
static inline void leaf_move(struct tree *tree, uint32_t from, uint32_t to) {
    for (unsigned plane = 0; plane < tree->planes; plane++)
        tree->leaves[(size_t)to * tree->planes + plane] = tree_cells(tree, from)[plane];
}

/* Whether every cell of the tree is in state 0 or 1. */
static inline bool tree_has_two_states(const struct tree *tree) {
    return tree->planes == 1;
}

/* The columns of row `y` that are not in state 0. */
static inline unsigned leaf_row(const struct tree *tree, uint32_t leaf, unsigned y) {
    return leaf_occupied(tree_cells(tree, leaf), tree->planes, y);
}

static inline unsigned leaf_cell(const struct tree *tree, uint32_t leaf, unsigned x, unsigned y) {
    return leaf_state(tree_cells(tree, leaf), tree->planes, x, y);
}

/* Counts the cells that are not in state 0. */
unsigned leaf_population(const struct tree *tree, uint32_t leaf);

/* Counts those in odd states. */
unsigned leaf_odd_population(const struct tree *tree, uint32_t leaf);

uint32_t leaf_with_cell(struct tree *tree, uint32_t leaf, unsigned x, unsigned y, unsigned state);

/* From and to a byte for each cell, in reading order. */
void leaf_to_bytes(const struct tree *tree, uint32_t leaf, uint8_t *states);
uint32_t leaf_from_bytes(struct tree *tree, const uint8_t *states);

/* The leaf whose top-left cell is x,y within the first of a 2x2. */
uint32_t leaf_cut(struct tree *tree, const uint32_t four[4], unsigned x, unsigned y);

/* Keeps the cells that are in one of `columns` and in one of `rows`. */
uint32_t leaf_crop(struct tree *tree, uint32_t leaf, unsigned columns, unsigned rows);

uint32_t leaf_combine(struct tree *tree, uint32_t leaf, uint32_t other, moore_combine_mode mode);

/* One of the 8 symmetries of a square: x and y are swapped first, and then reversed. */
struct symmetry {
    bool swap, flip_x, flip_y;
};

static inline bool symmetry_is_identity(struct symmetry symmetry) {
    return !symmetry.swap && !symmetry.flip_x && !symmetry.flip_y;
}

/* Moves x,y within a square of that side. */
static inline void symmetry_apply(struct symmetry symmetry, unsigned side, unsigned *x,
                                  unsigned *y) {
    unsigned u = symmetry.swap ? *y : *x, v = symmetry.swap ? *x : *y;
    *x = symmetry.flip_x ? side - 1 - u : u;
    *y = symmetry.flip_y ? side - 1 - v : v;
}

/* Copies a leaf to another tree. A cell in state `states` or above gets state 1 instead, and its
 * own is stored in `lacked`. */
uint32_t leaf_copy(struct tree *to, const struct tree *from, uint32_t leaf,
                   struct symmetry symmetry, unsigned states, unsigned *lacked);

/* Copies a leaf to a tree of two states, with its odd states alive. */
uint32_t leaf_copy_odd(struct tree *to, const struct tree *from, uint32_t leaf);

/* Changes to a leaf: new states for some of its cells. A plane that marks those comes first, so
 * zeroed memory changes nothing. */

static inline size_t leaf_changes_size(const struct tree *tree) {
    return leaf_size(tree) + sizeof(struct plane);
}

static inline void leaf_changes_add(const struct tree *tree, struct plane *changes, unsigned x,
                                    unsigned y, unsigned state) {
    changes[0].rows[y] |= (uint16_t)(1u << x);
    if (tree_has_two_states(tree))
        leaf_paint(changes + 1, 1, y, 1u << x, state & 1);
    else
        leaf_paint(changes + 1, tree->planes, y, 1u << x, state);
}

uint32_t leaf_with_changes(struct tree *tree, uint32_t leaf, const struct plane *changes);

/* Patches: squares of up to 8x8 cells, from which leaves are put together. Zeroed memory is an
 * empty one. With bit 8 * y + x for the cell x,y, a patch's first word has the cells in state 1. */

enum { PATCH_LEVEL = 3, PATCH_SIDE = 1 << PATCH_LEVEL };

static inline size_t patch_size(const struct tree *tree) {
    return tree->planes * sizeof(uint64_t);
}

static inline uint64_t *patch_at(const struct tree *tree, uint64_t *patches, size_t index) {
    return patches + index * tree->planes;
}

/* Fills an empty patch of `level` from four in the array `patches`, or at level 1 from four states.
 */
void patch_join(const struct tree *tree, uint64_t *patch, unsigned level, const uint64_t *patches,
                const uint32_t quarters[4]);

uint32_t leaf_from_patches(struct tree *tree, const uint64_t *patches, const uint32_t quarters[4]);

/* Strips: the cells of leaves that lie side by side, copied out of their tree. */

struct kernel;

struct leaf_strip {
    struct tree *tree;
    struct plane *cells; /* leaf_size bytes for each leaf */
    unsigned first;      /* the column of the first leaf at which the rows start */
};

/* Copies `count` leaves to the strip, from its leaf `start` on. */
void strip_load(const struct leaf_strip *strip, size_t start, size_t count, const uint32_t *leaves);

/* Adds the strip's first `count` leaves to the tree. */
void strip_store(const struct leaf_strip *strip, size_t count, uint32_t *leaves);

/* These copy the first `size` cells of row `y`. */

void strip_get_states(const struct leaf_strip *strip, const struct kernel *kernel, unsigned y,
                      size_t size, uint8_t *states);

/* This one takes `height` rows, and returns false if some state is not below `limit`. */
bool strip_set_states(const struct leaf_strip *strip, const struct kernel *kernel, unsigned y,
                      unsigned height, size_t size, const uint8_t *states, size_t stride,
                      unsigned limit);

/* These take one bit of each byte, for state 1. The first only sets bits, and clears none. */
void strip_get_line(const struct leaf_strip *strip, const struct kernel *kernel, unsigned y,
                    size_t size, uint8_t *bytes, unsigned bit);
void strip_set_line(const struct leaf_strip *strip, const struct kernel *kernel, unsigned y,
                    size_t size, const uint8_t *bytes, unsigned bit);

#endif
