/* The vector type and its gates.
 *
 * An instruction set's file defines VECTOR_SIZE, in bytes, and whichever of these it does better
 * than plain C:
 *   TERNARY(a, b, c, table)  any function of three bits; bit 4a + 2b + c of `table` is its value
 *   SELECT(mask, on, off)    `on` where `mask` is set, and `off` elsewhere
 *   VECTOR_IS_ZERO(v)
 * A vector of more than 16 bytes also needs these, which take an address for every 16:
 *   LOAD_QUADS(addresses), STORE_QUADS(addresses, v)
 */
#ifndef MOORE_KERNEL_TEMPLATE_VECTOR_H
#define MOORE_KERNEL_TEMPLATE_VECTOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The routines are built from small functions that are fast only when inlined. With sanitizers or
 * emulated instructions, that would take minutes to compile. */
#if defined(__OPTIMIZE__) && !defined(SANITIZED) && !defined(KERNEL_EMULATED)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif

typedef uint64_t vector __attribute__((vector_size(VECTOR_SIZE)));
typedef uint8_t byte_vector __attribute__((vector_size(VECTOR_SIZE)));

INLINE vector load(const void *address) {
    vector value;
    memcpy(&value, address, sizeof value);
    return value;
}

INLINE void store(void *address, vector value) {
    memcpy(address, &value, sizeof value);
}

#if VECTOR_SIZE == 16
#define LOAD_QUADS(addresses) load((addresses)[0])
#define STORE_QUADS(addresses, v) store((addresses)[0], v)
#endif

INLINE vector every_byte(unsigned value) {
    return (vector)((byte_vector){0} + (uint8_t)value);
}

/* 0xFF in each byte where the two agree. */
INLINE vector equal_bytes(vector a, vector b) {
    return (vector)((byte_vector)a == (byte_vector)b);
}

INLINE bool is_zero(vector value) {
#ifdef VECTOR_IS_ZERO
    return VECTOR_IS_ZERO(value);
#else
    uint64_t any = 0;
    for (size_t i = 0; i < sizeof value / sizeof any; i++)
        any |= value[i];
    return any == 0;
#endif
}

INLINE vector choose(vector mask, vector on, vector off) {
#if defined(TERNARY)
    return TERNARY(mask, on, off, 0xCA);
#elif defined(SELECT)
    return SELECT(mask, on, off);
#else
    return off ^ (mask & (on ^ off));
#endif
}

INLINE vector parity(vector a, vector b, vector c) {
#ifdef TERNARY
    return TERNARY(a, b, c, 0x96);
#else
    return a ^ b ^ c;
#endif
}

/* Without TERNARY, this shares a ^ b with parity(a, b, c). */
INLINE vector majority(vector a, vector b, vector c) {
#ifdef TERNARY
    return TERNARY(a, b, c, 0xE8);
#else
    return choose(a ^ b, c, a);
#endif
}

/* `base`, flipped where both of the others are set. */
INLINE vector flip_where(vector base, vector a, vector b) {
#ifdef TERNARY
    return TERNARY(base, a, b, 0x78);
#else
    return base ^ (a & b);
#endif
}

#endif
