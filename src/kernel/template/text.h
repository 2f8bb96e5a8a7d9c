/* Lines of cells to and from text. */
#ifndef MOORE_KERNEL_TEMPLATE_TEXT_H
#define MOORE_KERNEL_TEMPLATE_TEXT_H

#include "kernel/kernel.h"
#include "kernel/template/count.h"

static size_t parse(const uint8_t *text, size_t size, struct symbols symbols, struct line line) {
    vector dead = every_byte(symbols.dead), live = every_byte(symbols.live);
    vector bit = every_byte(1u << line.bit);
    size_t done = 0;
    while (done < size && size >= VECTOR_SIZE) {
        /* The last vector overlaps the one before it, which does no harm. */
        size_t at = done + VECTOR_SIZE <= size ? done : size - VECTOR_SIZE;
        vector is_dead = equal_bytes(load(text + at), dead);
        if (!is_zero(~(is_dead | equal_bytes(load(text + at), live))))
            break;
        store(line.bytes + at, load(line.bytes + at) | (bit & ~is_dead));
        done = at + VECTOR_SIZE;
    }
    for (; done < size && (text[done] == symbols.dead || text[done] == symbols.live); done++)
        line.bytes[done] |= (uint8_t)((text[done] != symbols.dead) << line.bit);
    return done;
}

/* 0xFF in each byte that has the bit. */
INLINE vector has_bit(vector bytes, unsigned bit) {
    return equal_bytes(bytes & every_byte(1u << bit), every_byte(1u << bit));
}

static void print(struct line line, size_t size, struct symbols symbols, uint8_t *text) {
    vector dead = every_byte(symbols.dead), live = every_byte(symbols.live);
    for (size_t x = 0; x < size; x += VECTOR_SIZE)
        store(text + x, choose(has_bit(load(line.bytes + x), line.bit), live, dead));
}

/* The line's cells and their sums, moved to bit 0 of each byte. */
INLINE struct triple triple_on_line(struct line line, size_t x) {
    struct triple triple = triple_at(line.bytes + x);
    return (struct triple){.centre = triple.centre >> line.bit,
                           .ones = triple.ones >> line.bit,
                           .twos = triple.twos >> line.bit};
}

static void print_hints(const struct line lines[3], size_t size, struct symbols symbols,
                        uint8_t *text) {
    const struct line above = lines[0], middle = lines[1], below = lines[2];
    vector one = every_byte(1), none = every_byte(symbols.dead), mine = every_byte(symbols.live);
    for (size_t x = 0; x < size; x += VECTOR_SIZE) {
        struct triple row = triple_on_line(middle, x);
        struct total total = total_of(triple_on_line(above, x), row, triple_on_line(below, x));
        vector count = (total.ones & one) | (total.twos & one) << 1 | (total.fours & one) << 2 |
                       (total.eights & one) << 3;
        vector hint = choose(equal_bytes(count, (vector){0}), none, count | every_byte('0'));
        store(text + x, choose(has_bit(row.centre, 0), mine, hint));
    }
}

#endif
