/* Packing bytes into bits and back, against a loop over the cells. */
#include "kernel/check.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

static bool check_row(const struct kernel *kernel, size_t size, struct bit_row row,
                      uint64_t *seed) {
    size_t word_count = (row.first + size - 1) / 16 * row.step + 1;
    uint16_t *words = row.words = malloc(word_count * sizeof *words);
    uint16_t *expected = malloc(word_count * sizeof *words);
    uint8_t *bytes = malloc(size), *unpacked = malloc(size + 1);
    unsigned bit = (unsigned)random_between(seed, 0, 1) * (unsigned)random_between(seed, 0, 7);
    for (size_t i = 0; i < word_count; i++)
        words[i] = expected[i] = (uint16_t)random_bits(seed);
    for (size_t x = 0; x < size; x++)
        bytes[x] = (uint8_t)(random_bits(seed) & (bit ? 0xFF : 1));
    if (random_bits(seed) % 2)
        bytes[random_bits(seed) % size] |= (uint8_t)(1 << random_between(seed, 1, 7));
    bool is_binary = true;
    for (size_t x = 0; x < size; x++) {
        uint16_t *word = &expected[(row.first + x) / 16 * row.step];
        unsigned cell = 1u << (row.first + x) % 16;
        *word = (uint16_t)(bytes[x] >> bit & 1 ? *word | cell : *word & ~cell);
        is_binary &= bytes[x] <= 1;
    }
    bool agrees = kernel->pack(bytes, bit, size, &row) == is_binary &&
                  memcmp(words, expected, word_count * sizeof *words) == 0;
    memset(unpacked, 7, size + 1);
    kernel->unpack(&row, size, unpacked);
    for (size_t x = 0; x <= size; x++)
        agrees &= unpacked[x] == (x < size ? bytes[x] >> bit & 1 : 7);
    free(words);
    free(expected);
    free(bytes);
    free(unpacked);
    return agrees;
}

static bool check_leaves(const struct kernel *kernel, size_t count, uint64_t *seed) {
    size_t width = 16 * count, stride = width + random_bits(seed) % 40;
    uint8_t *bytes = memset(malloc(15 * stride + width), 9, 15 * stride + width);
    uint16_t *leaves = malloc(width * sizeof *leaves);
    for (size_t i = 0; i < 16 * width; i++)
        bytes[i / width * stride + i % width] = random_bits(seed) % 2;
    bool agrees = kernel->pack_leaves(bytes, stride, count, leaves);
    for (size_t y = 0; y < 16; y++)
        for (size_t x = 0; x < width; x++)
            agrees &= (leaves[x / 16 * 16 + y] >> x % 16 & 1) == bytes[y * stride + x];
    bytes[random_bits(seed) % 16 * stride + random_bits(seed) % width] |= (uint8_t)(2 << count % 7);
    agrees &= !kernel->pack_leaves(bytes, stride, count, leaves);
    free(bytes);
    free(leaves);
    return agrees;
}

bool check_bytes(const struct kernel *kernel) {
    uint64_t seed = 1;
    for (size_t count = 1; count < 40; count++)
        if (!check_leaves(kernel, count, &seed)) {
            printf("packing %zu leaves differs\n", count);
            return false;
        }
    for (const int *width = edge_widths; *width; width++)
        for (unsigned i = 0; i < 32; i++) {
            struct bit_row row = {.step = i < 16 ? 1 : 16, .first = i % 16};
            if (!check_row(kernel, (size_t)*width, row, &seed)) {
                printf("packing %d cells from bit %u differs\n", *width, row.first);
                return false;
            }
        }
    return true;
}
