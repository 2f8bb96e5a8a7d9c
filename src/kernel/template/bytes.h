/* Cells as bytes, to and from cells as bits.
 *
 * An instruction set's file may define these, for a mask with one bit for each byte of a vector:
 *   BYTE_SIGNS(v)         the mask of the bytes whose top bit is set
 *   BYTES_FROM_MASK(mask) 1 in each byte whose bit is set, and 0 in the others
 */
#ifndef MOORE_KERNEL_TEMPLATE_BYTES_H
#define MOORE_KERNEL_TEMPLATE_BYTES_H

#include "kernel/kernel.h"
#include "kernel/template/vector.h"

enum { ROW_WORD_BITS = 16, ROW_WORDS_IN_VECTOR = VECTOR_SIZE / ROW_WORD_BITS };

/* The mask of the bytes that have `bit` set. */
INLINE uint64_t mask_of_bytes(vector bytes, unsigned bit) {
#ifdef BYTE_SIGNS
    return BYTE_SIGNS(bytes << (7 - bit));
#else
    /* The multiplication gathers the low bits of eight bytes in the top one. */
    vector low_bits = bytes >> bit & every_byte(1);
    uint64_t mask = 0;
    for (size_t i = 0; i < VECTOR_SIZE / 8; i++)
        mask |= low_bits[i] * 0x0102040810204080 >> 56 << 8 * i;
    return mask;
#endif
}

INLINE vector bytes_of_mask(uint64_t mask) {
#ifdef BYTES_FROM_MASK
    return BYTES_FROM_MASK(mask);
#else
    vector copies = {0}, own_bit = copies + 0x8040201008040201;
    for (size_t i = 0; i < VECTOR_SIZE / 8; i++)
        copies[i] = (mask >> 8 * i & 0xFF) * 0x0101010101010101;
    return equal_bytes(copies & own_bit, own_bit) & every_byte(1);
#endif
}

INLINE uint16_t *row_word(struct bit_row row, size_t cell) {
    return row.words + (row.first + cell) / ROW_WORD_BITS * row.step;
}

/* The cells from `start` on, of which the low `count` are sure to be right. */
INLINE uint64_t row_get(struct bit_row row, size_t start, size_t count) {
    size_t skipped = (row.first + start) % ROW_WORD_BITS;
    const uint16_t *word = row_word(row, start);
    uint64_t mask = *word >> skipped;
    for (size_t done = ROW_WORD_BITS - skipped; done < count; done += ROW_WORD_BITS)
        mask |= (uint64_t)(*(word += row.step)) << done;
    return mask;
}

/* Replaces `count` cells from `start` on with the low bits of `mask`. */
INLINE void row_put(struct bit_row row, size_t start, size_t count, uint64_t mask) {
    size_t skipped = (row.first + start) % ROW_WORD_BITS;
    for (uint16_t *word = row_word(row, start);; word += row.step, skipped = 0) {
        size_t size = count < ROW_WORD_BITS - skipped ? count : ROW_WORD_BITS - skipped;
        uint64_t field = ((UINT64_C(1) << size) - 1) << skipped;
        *word = (uint16_t)((*word & ~field) | (mask << skipped & field));
        mask >>= size;
        if ((count -= size) == 0)
            return;
    }
}

/* `pack` and `unpack` take a row in three parts: up to the first word boundary, whole vectors, and
 * the rest. The vectors for the two ends overlap the middle, which does no harm. */

INLINE vector pack_vectors(const uint8_t *bytes, unsigned bit, size_t size, struct bit_row row) {
    size_t done = -row.first % ROW_WORD_BITS, last = size - VECTOR_SIZE;
    vector seen = load(bytes);
    if (done)
        row_put(row, 0, done, mask_of_bytes(load(bytes), bit));
    size_t word = done ? row.step : 0;
#pragma GCC unroll 2
    for (; done <= last; done += VECTOR_SIZE) {
        vector cells = load(bytes + done);
        uint64_t mask = mask_of_bytes(cells, bit);
        seen |= cells;
#pragma GCC unroll 4
        for (size_t i = 0; i < ROW_WORDS_IN_VECTOR; i++, word += row.step)
            row.words[word] = (uint16_t)(mask >> ROW_WORD_BITS * i);
    }
    if (done < size)
        row_put(row, done, size - done, mask_of_bytes(load(bytes + last), bit) >> (done - last));
    return seen | load(bytes + last);
}

static bool pack(const uint8_t *bytes, unsigned bit, size_t size, const struct bit_row *row) {
    vector seen = {0};
    if (size >= VECTOR_SIZE) {
        /* A constant shift is cheaper, and states come in bit 0. */
        seen = bit ? pack_vectors(bytes, bit, size, *row) : pack_vectors(bytes, 0, size, *row);
    } else if (size) {
        uint8_t padded[VECTOR_SIZE] = {0};
        seen = load(memcpy(padded, bytes, size));
        row_put(*row, 0, size, mask_of_bytes(seen, bit));
    }
    return is_zero(seen & ~every_byte(1));
}

/* A vector takes 16 bytes from each of several rows, so its mask is a piece of the leaf. */
static bool pack_leaves(const uint8_t *bytes, size_t stride, size_t count, uint16_t *leaves) {
    enum { SIDE = ROW_WORD_BITS };
    vector seen = {0};
    for (size_t leaf = 0; leaf < count; leaf++, bytes += SIDE) {
        /* The processor's own prefetching cannot follow so many rows. Every four leaves fetch a
         * cache line from each of the next 16, which need not exist. */
        uintptr_t later = (uintptr_t)bytes + (SIDE + leaf % 4 * 4) * stride;
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++)
            __builtin_prefetch((void *)(later + i * stride)); // NOLINT(performance-no-int-to-ptr)
#pragma GCC unroll 16
        for (size_t y = 0; y < SIDE; y += ROW_WORDS_IN_VECTOR, leaves += ROW_WORDS_IN_VECTOR) {
            const void *rows[ROW_WORDS_IN_VECTOR];
#pragma GCC unroll 4
            for (size_t i = 0; i < ROW_WORDS_IN_VECTOR; i++)
                rows[i] = bytes + (y + i) * stride;
            vector cells = (vector)LOAD_QUADS(rows);
            uint64_t mask = mask_of_bytes(cells, 0);
            seen |= cells;
            memcpy(leaves, &mask, VECTOR_SIZE / 8);
        }
    }
    return is_zero(seen & ~every_byte(1));
}

static void unpack(const struct bit_row *from, size_t size, uint8_t *bytes) {
    struct bit_row row = *from;
    if (size < VECTOR_SIZE) {
        vector cells = bytes_of_mask(size ? row_get(row, 0, size) : 0);
        memcpy(bytes, &cells, size);
        return;
    }
    size_t done = -row.first % ROW_WORD_BITS, last = size - VECTOR_SIZE;
    if (done)
        store(bytes, bytes_of_mask(row_get(row, 0, VECTOR_SIZE)));
    size_t word = done ? row.step : 0;
#pragma GCC unroll 2
    for (; done <= last; done += VECTOR_SIZE) {
        uint64_t mask = 0;
#pragma GCC unroll 4
        for (size_t i = 0; i < ROW_WORDS_IN_VECTOR; i++, word += row.step)
            mask |= (uint64_t)row.words[word] << ROW_WORD_BITS * i;
        store(bytes + done, bytes_of_mask(mask));
    }
    if (done < size)
        store(bytes + last, bytes_of_mask(row_get(row, last, VECTOR_SIZE)));
}

#endif
