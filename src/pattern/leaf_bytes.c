/* A leaf as bytes, eight cells to a word. */
#include "pattern/leaf.h"

static const uint64_t low_bits = 0x0101010101010101;

/* 1 in each byte that is not 0. */
static uint64_t bytes_not_zero(uint64_t bytes) {
    return (((bytes & 0x7F * low_bits) + 0x7F * low_bits) | bytes) >> 7 & low_bits;
}

static uint64_t bytes_of_bits(unsigned bits) {
    return bytes_not_zero(bits * low_bits & 0x8040201008040201);
}

static uint8_t bits_of_bytes(uint64_t bytes) {
    return (uint8_t)((bytes & low_bits) * 0x0102040810204080 >> 56);
}

void leaf_to_bytes(const struct tree *tree, uint32_t leaf, uint8_t *states) {
    const uint8_t *planes = (const uint8_t *)tree_cells(tree, leaf);
    for (size_t word = 0; word < sizeof(struct plane); word++) {
        uint64_t number = 0;
        unsigned any = planes[word];
        for (size_t plane = tree->planes - 1; plane > 0; plane--) {
            any |= planes[plane * sizeof(struct plane) + word];
            number += number + bytes_of_bits(planes[plane * sizeof(struct plane) + word]);
        }
        number += bytes_of_bits(any);
        memcpy(states + word * sizeof number, &number, sizeof number);
    }
}

uint32_t leaf_from_bytes(struct tree *tree, const uint8_t *states) {
    struct plane cells[MAX_PLANES];
    uint8_t *planes = (uint8_t *)cells;
    for (size_t word = 0; word < sizeof(struct plane); word++) {
        uint64_t any = bytes_not_zero(word_at(states, word)), number = word_at(states, word) - any;
        planes[word] = bits_of_bytes(any & ~bytes_not_zero(number));
        for (size_t plane = 1; plane < tree->planes; plane++, number >>= 1)
            planes[plane * sizeof(struct plane) + word] = bits_of_bytes(number);
    }
    return tree_leaf(tree, cells);
}
