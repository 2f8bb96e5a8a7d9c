#include "pattern/leaf.h"

#include "base/arithmetic.h"
#include "kernel/kernel.h"

#include <assert.h>

unsigned leaf_state(const struct plane *cells, unsigned planes, unsigned x, unsigned y) {
    unsigned bits = 0;
    for (unsigned plane = 0; plane < planes; plane++)
        bits |= ((unsigned)cells[plane].rows[y] >> x & 1) << plane;
    return state_from_bits(bits);
}

uint32_t tree_leaf(struct tree *tree, const struct plane *cells) {
    return leaf_is_empty(cells, tree->planes)
               ? 0
               : leaf_find(tree, cells, tree->planes, leaf_hash(cells, tree->planes));
}

unsigned leaf_population(const struct tree *tree, uint32_t leaf) {
    const struct plane *cells = tree_cells(tree, leaf);
    unsigned population = 0;
    for (size_t word = 0; word < sizeof *cells / sizeof(uint64_t); word++) {
        uint64_t occupied = 0;
        for (unsigned plane = 0; plane < tree->planes; plane++)
            occupied |= word_at(&cells[plane], word);
        population += (unsigned)__builtin_popcountll(occupied);
    }
    return population;
}

/* The second plane has just the even states but 0. */
static struct plane odd_cells(const struct tree *tree, uint32_t leaf) {
    struct plane odd;
    for (unsigned y = 0; y < LEAF_SIDE; y++)
        odd.rows[y] = (uint16_t)(leaf_row(tree, leaf, y) &
                                 ~(tree->planes > 1 ? tree_cells(tree, leaf)[1].rows[y] : 0u));
    return odd;
}

unsigned leaf_odd_population(const struct tree *tree, uint32_t leaf) {
    struct plane odd = odd_cells(tree, leaf);
    unsigned population = 0;
    for (size_t word = 0; word < sizeof odd / sizeof(uint64_t); word++)
        population += (unsigned)__builtin_popcountll(word_at(&odd, word));
    return population;
}

uint32_t leaf_copy_odd(struct tree *to, const struct tree *from, uint32_t leaf) {
    assert(tree_has_two_states(to));
    struct plane odd = odd_cells(from, leaf);
    return tree_leaf(to, &odd);
}

uint32_t leaf_with_cell(struct tree *tree, uint32_t leaf, unsigned x, unsigned y, unsigned state) {
    struct plane cells[MAX_PLANES];
    memcpy(cells, tree_cells(tree, leaf), leaf_size(tree));
    leaf_paint(cells, tree->planes, y, 1u << x, state);
    return tree_leaf(tree, cells);
}

uint32_t leaf_with_changes(struct tree *tree, uint32_t leaf, const struct plane *changes) {
    const struct plane *old = tree_cells(tree, leaf);
    struct plane cells[MAX_PLANES];
    for (unsigned plane = 0; plane < tree->planes; plane++)
        for (unsigned y = 0; y < LEAF_SIDE; y++)
            cells[plane].rows[y] =
                (uint16_t)((old[plane].rows[y] & ~changes[0].rows[y]) | changes[1 + plane].rows[y]);
    return tree_leaf(tree, cells);
}

uint32_t leaf_cut(struct tree *tree, const uint32_t four[4], unsigned x, unsigned y) {
    assert(x < LEAF_SIDE && y < LEAF_SIDE);
    struct plane cells[MAX_PLANES];
    for (unsigned plane = 0; plane < tree->planes; plane++)
        for (unsigned row = y; row < y + LEAF_SIDE; row++) {
            const uint32_t *pair = row < LEAF_SIDE ? &four[NW] : &four[SW];
            uint32_t west = tree_cells(tree, pair[0])[plane].rows[row % LEAF_SIDE];
            uint32_t east = tree_cells(tree, pair[1])[plane].rows[row % LEAF_SIDE];
            cells[plane].rows[row - y] = (uint16_t)((west | east << LEAF_SIDE) >> x);
        }
    return tree_leaf(tree, cells);
}

uint32_t leaf_crop(struct tree *tree, uint32_t leaf, unsigned columns, unsigned rows) {
    struct plane cells[MAX_PLANES];
    memcpy(cells, tree_cells(tree, leaf), leaf_size(tree));
    for (unsigned y = 0; y < LEAF_SIDE; y++)
        leaf_paint(cells, tree->planes, y, rows >> y & 1 ? ~columns : ~0u, 0);
    return tree_leaf(tree, cells);
}

uint32_t leaf_combine(struct tree *tree, uint32_t leaf, uint32_t other, moore_combine_mode mode) {
    struct plane cells[MAX_PLANES];
    for (unsigned y = 0; y < LEAF_SIDE; y++) {
        unsigned ours = leaf_row(tree, leaf, y), theirs = leaf_row(tree, other, y);
        unsigned kept = mode == MOORE_COMBINE_AND ? theirs : ~theirs;
        unsigned taken = mode == MOORE_COMBINE_OR ? theirs : mode == MOORE_COMBINE_XOR ? ~ours : 0;
        for (unsigned plane = 0; plane < tree->planes; plane++)
            cells[plane].rows[y] = (uint16_t)((tree_cells(tree, leaf)[plane].rows[y] & kept) |
                                              (tree_cells(tree, other)[plane].rows[y] & taken));
    }
    return tree_leaf(tree, cells);
}

/* A bit-sliced comparison of the later planes with the highest number that they may hold. */
static bool states_are_below(const struct plane *cells, unsigned planes, unsigned states) {
    uint64_t any = 0;
    for (size_t word = 0; word < sizeof *cells / sizeof any; word++) {
        uint64_t is_above = 0;
        for (unsigned plane = 1; plane < planes; plane++) {
            uint64_t bits = word_at(&cells[plane], word);
            is_above = (states - 2) >> (plane - 1) & 1 ? is_above & bits : is_above | bits;
        }
        any |= is_above;
    }
    return !any;
}

uint32_t leaf_copy(struct tree *to, const struct tree *from, uint32_t leaf,
                   struct symmetry symmetry, unsigned states, unsigned *lacked) {
    assert(to != from);
    if (from->planes >= to->planes && symmetry_is_identity(symmetry) &&
        states_are_below(tree_cells(from, leaf), from->planes, states))
        return tree_leaf(to, tree_cells(from, leaf));
    struct plane cells[MAX_PLANES] = {0};
    for (unsigned row = 0; row < LEAF_SIDE; row++)
        for (unsigned left = leaf_row(from, leaf, row); left; left &= left - 1) {
            unsigned x = (unsigned)__builtin_ctz(left), y = row;
            unsigned state = tree_has_two_states(from) ? 1 : leaf_cell(from, leaf, x, y);
            if (state >= states && !*lacked)
                *lacked = state;
            symmetry_apply(symmetry, LEAF_SIDE, &x, &y);
            leaf_paint(cells, to->planes, y, 1u << x, state < states ? state : 1);
        }
    return tree_leaf(to, cells);
}

void patch_join(const struct tree *tree, uint64_t *patch, unsigned level, const uint64_t *patches,
                const uint32_t quarters[4]) {
    assert(level >= 1 && level <= PATCH_LEVEL);
    size_t planes = tree->planes;
    for (unsigned i = 0; i < 4; i++)
        for (size_t plane = 0; plane < planes; plane++) {
            uint64_t part = level == 1 ? state_to_bits(quarters[i]) >> plane & 1
                                       : patches[quarters[i] * planes + plane];
            patch[plane] |= part << ((i % 2 + i / 2 * PATCH_SIDE) << (level - 1));
        }
}

uint32_t leaf_from_patches(struct tree *tree, const uint64_t *patches, const uint32_t quarters[4]) {
    struct plane cells[MAX_PLANES];
    size_t planes = tree->planes;
    for (size_t plane = 0; plane < planes; plane++)
        for (size_t half = 0; half < 2; half++) {
            uint64_t west = patches[quarters[2 * half] * planes + plane];
            uint64_t east = patches[quarters[2 * half + 1] * planes + plane];
            for (size_t y = 0; y < PATCH_SIDE; y++, west >>= PATCH_SIDE, east >>= PATCH_SIDE)
                cells[plane].rows[half * PATCH_SIDE + y] =
                    (uint16_t)((west & 0xFF) | (east & 0xFF) << PATCH_SIDE);
        }
    return tree_leaf(tree, cells);
}

void strip_load(const struct leaf_strip *strip, size_t start, size_t count,
                const uint32_t *leaves) {
    const struct tree *tree = strip->tree;
    struct plane *to = strip->cells + start * tree->planes;
    for (size_t i = 0; i < count; i++)
        for (unsigned plane = 0; plane < tree->planes; plane++)
            *to++ = tree_cells(tree, leaves[i])[plane];
}

static inline __attribute__((always_inline)) void store_leaves(struct tree *tree,
                                                               const struct plane *cells,
                                                               unsigned planes, size_t count,
                                                               uint32_t *leaves) {
    uint64_t hashes[INDEX_BATCH];
    for (size_t first = 0; first < count; first += INDEX_BATCH) {
        size_t size = MIN((size_t)INDEX_BATCH, count - first);
        for (size_t i = 0; i < size; i++) {
            hashes[i] = leaf_hash(cells + i * planes, planes);
            index_prefetch(&tree->leaf_store, hashes[i]);
        }
        for (size_t i = 0; i < size; i++, cells += planes)
            *leaves++ =
                leaf_is_empty(cells, planes) ? 0 : leaf_find(tree, cells, planes, hashes[i]);
    }
}

void strip_store(const struct leaf_strip *strip, size_t count, uint32_t *leaves) {
    if (tree_has_two_states(strip->tree))
        store_leaves(strip->tree, strip->cells, 1, count, leaves);
    else
        store_leaves(strip->tree, strip->cells, strip->tree->planes, count, leaves);
}

/* With more than two states a row is taken in pieces, a plane at a time. A piece is a whole number
 * of leaves long, and the loops over it have a constant length so that they are vectorised. */
enum { PIECE = 16 * LEAF_SIDE };

static struct bit_row piece_of(const struct leaf_strip *strip, unsigned y, size_t x,
                               unsigned plane) {
    size_t planes = strip->tree->planes;
    return (struct bit_row){&strip->cells[x / LEAF_SIDE * planes + plane].rows[y],
                            planes * LEAF_SIDE, strip->first};
}

void strip_get_states(const struct leaf_strip *strip, const struct kernel *kernel, unsigned y,
                      size_t size, uint8_t *states) {
    struct bit_row row = piece_of(strip, y, 0, 0);
    kernel->unpack(&row, size, states);
    for (size_t x = 0; x < size && !tree_has_two_states(strip->tree); x += PIECE) {
        size_t length = MIN((size_t)PIECE, size - x);
        uint8_t ages[PIECE] = {0}, bits[PIECE] = {0};
        for (unsigned plane = strip->tree->planes - 1; plane > 0; plane--) {
            row = piece_of(strip, y, x, plane);
            kernel->unpack(&row, length, bits);
            for (size_t i = 0; i < PIECE; i++)
                ages[i] = (uint8_t)(2 * ages[i] + bits[i]);
        }
        memcpy(bits, states + x, length);
        for (size_t i = 0; i < PIECE; i++)
            bits[i] = (uint8_t)(bits[i] + ages[i] + (ages[i] != 0));
        memcpy(states + x, bits, length);
    }
}

static bool set_row(const struct leaf_strip *strip, const struct kernel *kernel, unsigned y,
                    size_t size, const uint8_t *states, unsigned limit) {
    struct bit_row row = piece_of(strip, y, 0, 0);
    if (tree_has_two_states(strip->tree))
        return kernel->pack(states, 0, size, &row);
    uint8_t highest = 0;
    for (size_t x = 0; x < size; x += PIECE) {
        size_t length = MIN((size_t)PIECE, size - x);
        uint8_t ages[PIECE] = {0}, alive[PIECE];
        memcpy(ages, states + x, length);
        for (size_t i = 0; i < PIECE; i++) {
            highest = MAX(highest, ages[i]);
            alive[i] = ages[i] == 1;
            ages[i] = (uint8_t)(ages[i] - (ages[i] != 0));
        }
        for (unsigned plane = 0; plane < strip->tree->planes; plane++) {
            row = piece_of(strip, y, x, plane);
            kernel->pack(plane ? ages : alive, plane ? plane - 1 : 0, length, &row);
        }
    }
    return highest < limit;
}

/* For all the rows of a strip of two states, which are at least a leaf long. A leaf that they cover
 * only in part takes its cells from the 16 columns at their end. */
static bool set_leaves(const struct leaf_strip *strip, const struct kernel *kernel, size_t size,
                       const uint8_t *states, size_t stride) {
    unsigned head = -strip->first % LEAF_SIDE, tail = (unsigned)((size - head) % LEAF_SIDE);
    size_t count = (size - head) / LEAF_SIDE;
    struct plane *whole = strip->cells + (head != 0), start, end;
    bool is_valid = kernel->pack_leaves(states + head, stride, count, (uint16_t *)whole) &&
                    kernel->pack_leaves(states, stride, 1, start.rows) &&
                    kernel->pack_leaves(states + size - LEAF_SIDE, stride, 1, end.rows);
    if (!is_valid)
        return false;
    for (unsigned y = 0; y < LEAF_SIDE && head; y++)
        whole[-1].rows[y] = (uint16_t)((whole[-1].rows[y] & 0xFFFFu >> head) |
                                       (unsigned)start.rows[y] << strip->first);
    for (unsigned y = 0; y < LEAF_SIDE && tail; y++)
        whole[count].rows[y] = (uint16_t)((whole[count].rows[y] & 0xFFFFu << tail) |
                                          end.rows[y] >> (LEAF_SIDE - tail));
    return true;
}

bool strip_set_states(const struct leaf_strip *strip, const struct kernel *kernel, unsigned y,
                      unsigned height, size_t size, const uint8_t *states, size_t stride,
                      unsigned limit) {
    assert(y + height <= LEAF_SIDE);
    if (tree_has_two_states(strip->tree) && height == LEAF_SIDE && size >= LEAF_SIDE)
        return set_leaves(strip, kernel, size, states, stride);
    for (unsigned i = 0; i < height; i++)
        if (!set_row(strip, kernel, y + i, size, states + i * stride, limit))
            return false;
    return true;
}

void strip_get_line(const struct leaf_strip *strip, const struct kernel *kernel, unsigned y,
                    size_t size, uint8_t *bytes, unsigned bit) {
    for (size_t x = 0; x < size; x += PIECE) {
        size_t length = MIN((size_t)PIECE, size - x);
        struct bit_row row = piece_of(strip, y, x, 0);
        uint8_t alive[PIECE];
        kernel->unpack(&row, length, alive);
        kernel->parse(alive, length, (struct symbols){0, 1}, (struct line){bytes + x, bit});
    }
}

void strip_set_line(const struct leaf_strip *strip, const struct kernel *kernel, unsigned y,
                    size_t size, const uint8_t *bytes, unsigned bit) {
    static const uint8_t dead[PIECE];
    struct bit_row row = piece_of(strip, y, 0, 0);
    kernel->pack(bytes, bit, size, &row);
    for (unsigned plane = 1; plane < strip->tree->planes; plane++)
        for (size_t x = 0; x < size; x += PIECE) {
            row = piece_of(strip, y, x, plane);
            kernel->pack(dead, 0, MIN((size_t)PIECE, size - x), &row);
        }
}
