/* Some generations of a window. */
#ifndef MOORE_KERNEL_TEMPLATE_WINDOW_H
#define MOORE_KERNEL_TEMPLATE_WINDOW_H

#include "kernel/template/rules.h"
#include "kernel/window.h"

enum { WINDOW_LANES = VECTOR_SIZE / sizeof(uint64_t), REGISTER_DEPTH = 8 };
_Static_assert(WINDOW_SPARE + (int)WINDOW_LANES <= WINDOW_PADDING,
               "the spare rows are read from the padding");

/* A window with its spare cells, as strips of 64 columns. A strip is `depth` vectors, an even
 * number, and vector i has row lane * depth + i in each lane. If there are several strips, a blank
 * one lies at each side. */
struct strips {
    vector *now, *next;
    uint64_t *columns; /* for each strip, the union of its rows */
    size_t count, depth;
    int32_t left, top;
};

INLINE vector rotate_lanes(vector lanes, size_t by) {
    vector rotated = {0};
#pragma GCC unroll 8
    for (size_t lane = 0; lane < WINDOW_LANES; lane++)
        rotated[lane] = lanes[(lane + by) % WINDOW_LANES];
    return rotated;
}

INLINE uint64_t any_lane(vector lanes) {
#pragma GCC unroll 3
    for (size_t by = WINDOW_LANES / 2; by > 0; by /= 2)
        lanes |= rotate_lanes(lanes, by);
    return lanes[0];
}

INLINE vector gather_lanes(const uint64_t *words, size_t spacing) {
    vector lanes = {0};
#pragma GCC unroll 8
    for (size_t lane = 0; lane < WINDOW_LANES; lane++)
        lanes[lane] = words[lane * spacing];
    return lanes;
}

INLINE size_t strips_depth(const struct window *window) {
    size_t pair = 2 * (size_t)WINDOW_LANES;
    return ((size_t)(window->height + 2 * WINDOW_SPARE) + pair - 1) / pair * 2;
}

INLINE struct strips strips_load(const struct window *window, bool is_wide, size_t depth,
                                 uint64_t *work) {
    size_t pitch = is_wide ? window_pitch(window->width) : 1;
    size_t count = is_wide ? window_pitch(window->width + 2 * WINDOW_SPARE) : 1;
    int32_t across = ((int32_t)(64 * count) - window->width) / 2;
    int32_t down = ((int32_t)(depth * WINDOW_LANES) - window->height) / 2;
    vector *now = (vector *)(void *)work + depth, *next = now + (count + 1) * depth;
    for (size_t i = 0; i < depth; i++) {
        const uint64_t *row = window->rows + ((ptrdiff_t)i - down) * (ptrdiff_t)pitch;
        vector carried = {0};
        for (size_t s = 0; s < count; s++) {
            vector cells = s < pitch ? gather_lanes(row + s, depth * pitch) : (vector){0};
            now[s * depth + i] = cells << across | carried;
            carried = cells >> (64 - across);
        }
        if (is_wide)
            *(now + i - depth) = now[count * depth + i] = next[count * depth + i] = (vector){0};
    }
    uint64_t *columns = (uint64_t *)(void *)(next + (count + 1) * depth);
    return (struct strips){
        now, next, columns, count, depth, window->left - across, window->top - down};
}

INLINE struct triple strip_triple(const vector *cells, bool is_wide, size_t depth) {
    vector west = *cells << 1, east = *cells >> 1;
    if (is_wide) {
        west |= *(cells - depth) >> 63;
        east |= *(cells + depth) << 63;
    }
    return triple_of(west, *cells, east);
}

INLINE struct triple rotate_triple(struct triple row, size_t by) {
    return (struct triple){rotate_lanes(row.west, by), rotate_lanes(row.centre, by),
                           rotate_lanes(row.east, by), rotate_lanes(row.ones, by),
                           rotate_lanes(row.twos, by)};
}

/* Returns the union of the new rows, and adds the top and the bottom one to `ends`. Those two count
 * as neighbours, which does no harm while both are empty. A lone strip may be stepped in place. */
INLINE uint64_t strip_step(enum circuit_kind kind, const struct circuit *circuit, bool is_wide,
                           const vector *from, vector *to, size_t depth, vector *ends) {
    struct triple last = strip_triple(from + depth - 1, is_wide, depth);
    struct triple upper = strip_triple(from, is_wide, depth);
    struct triple above = rotate_triple(last, WINDOW_LANES - 1), end = rotate_triple(upper, 1);
    vector any = {0}, top = {0}, bottom = {0};
    for (size_t i = 0; i + 2 < depth; i += 2) {
        struct triple lower = strip_triple(from + i + 1, is_wide, depth);
        struct triple below = strip_triple(from + i + 2, is_wide, depth);
        struct pair next = next_pair(kind, circuit, above, upper, lower, below);
        to[i] = next.upper;
        to[i + 1] = next.lower;
        any |= next.upper | next.lower;
        above = lower;
        upper = below;
    }
    struct pair next = next_pair(kind, circuit, above, upper, last, end);
    to[depth - 2] = next.upper;
    to[depth - 1] = next.lower;
    top[0] = bottom[WINDOW_LANES - 1] = UINT64_MAX;
    *ends |= (to[0] & top) | (next.lower & bottom);
    return any_lane(any | next.upper | next.lower);
}

INLINE uint64_t bits_below(int64_t place) {
    return place <= 0 ? 0 : place >= 64 ? UINT64_MAX : (UINT64_C(1) << place) - 1;
}

/* Those of a strip's columns that are outside the watch's. */
INLINE uint64_t stray_columns(const struct strips *strips, size_t strip,
                              const struct watch *watch) {
    int64_t left = strips->left + 64 * (int64_t)strip;
    return bits_below(watch->left - left) | ~bits_below(watch->right - left + 1);
}

/* Counts the cells outside the watch's columns, or all of them for NULL. */
INLINE int64_t strips_count(const struct strips *strips, const struct watch *watch) {
    int64_t count = 0;
    for (size_t s = 0; s < strips->count; s++) {
        uint64_t mask = watch ? stray_columns(strips, s, watch) : UINT64_MAX;
        for (size_t i = 0; i < strips->depth; i++)
            for (size_t lane = 0; lane < WINDOW_LANES; lane++)
                count += __builtin_popcountll(strips->now[s * strips->depth + i][lane] & mask);
    }
    return count;
}

/* The first of the strips' columns that has a cell, and how many there are up to the last. */
INLINE size_t strips_span(const struct strips *strips, int32_t *width) {
    size_t first = 0, last = strips->count - 1;
    while (first < last && !strips->columns[first])
        first++;
    while (first < last && !strips->columns[last])
        last--;
    size_t start = 64 * first + (size_t)__builtin_ctzll(strips->columns[first]);
    *width = (int32_t)(64 * last + 64 - start) - __builtin_clzll(strips->columns[last]);
    return start;
}

INLINE bool strips_are_small(const struct strips *strips, const struct watch *watch) {
    int32_t width = 0;
    strips_span(strips, &width);
    return width <= watch->width && strips_count(strips, NULL) <= watch->cells;
}

INLINE void strips_store(const struct strips *strips, bool is_wide, struct window *window,
                         uint64_t *to) {
    int32_t width = 0;
    size_t start = strips_span(strips, &width), shift = start % 64;
    size_t depth = strips->depth, pitch = is_wide ? window_pitch(width) : 1;
    size_t padding = WINDOW_PADDING * pitch, size = depth * WINDOW_LANES * pitch;
    uint64_t *rows = to + padding;
#pragma GCC unroll 8
    for (size_t i = 0; i < padding; i += WINDOW_LANES) {
        store(to + i, (vector){0});
        store(rows + size + i, (vector){0});
    }
    for (size_t word = 0; word < pitch; word++) {
        const vector *strip = strips->now + (is_wide ? start / 64 + word : 0) * depth;
        for (size_t i = 0; i < depth; i++) {
            vector cells = strip[i] >> shift;
            if (is_wide)
                cells |= strip[i + depth] << 1 << (63 - shift);
#pragma GCC unroll 8
            for (size_t lane = 0; lane < WINDOW_LANES; lane++)
                rows[(lane * depth + i) * pitch + word] = cells[lane];
        }
    }
    size_t first = 0, last = size - 1;
    while (!rows[first])
        first++;
    while (!rows[last])
        last--;
    first /= pitch;
    *window = (struct window){strips->left + (int32_t)start, strips->top + (int32_t)first, width,
                              (int32_t)(last / pitch - first + 1), rows + first * pitch};
}

/* Steps all the strips once. */
INLINE void strips_step(enum circuit_kind kind, const struct circuit *circuit, bool is_wide,
                        struct strips *strips, vector *ends) {
    vector *next = strips->next;
    for (size_t s = 0; s < strips->count; s++)
        strips->columns[s] = strip_step(kind, circuit, is_wide, strips->now + s * strips->depth,
                                        next + s * strips->depth, strips->depth, ends);
    strips->next = strips->now;
    strips->now = next;
}

/* Steps a lone, shallow strip in registers, by 1 to `generations`, and returns how many. It stops
 * at each state whose columns may concern the watch, and at the edges. */
INLINE unsigned strip_run(enum circuit_kind kind, const struct circuit *circuit,
                          struct strips *strips, unsigned generations, const struct watch *watch,
                          vector *ends) {
    const uint64_t sides = 1 | UINT64_C(1) << 63, strays = stray_columns(strips, 0, watch);
    const uint64_t narrow = bits_below(watch->width);
    const int32_t most_strays = watch->strays;
    vector cells[REGISTER_DEPTH];
    uint64_t columns = 0;
    unsigned done = 0;
    for (size_t i = 0; i < strips->depth; i++)
        cells[i] = strips->now[i];
    do
        columns = strip_step(kind, circuit, false, cells, cells, strips->depth, ends);
    while (++done < generations && is_zero(*ends) && !(columns & sides) && columns &&
           columns >> __builtin_ctzll(columns) > narrow &&
           __builtin_popcountll(columns & strays) > most_strays);
    for (size_t i = 0; i < strips->depth; i++)
        strips->now[i] = cells[i];
    strips->columns[0] = columns;
    return done;
}

enum strips_form { STRIPS_WIDE, STRIPS_LONE, STRIPS_IN_REGISTERS };

/* For STRIPS_IN_REGISTERS, `depth` is a constant. */
INLINE struct window_steps window_steps(enum circuit_kind kind, const struct circuit *circuit,
                                        enum strips_form form, size_t depth, struct window *window,
                                        unsigned generations, const struct watch *watch,
                                        uint64_t *to, uint64_t *work) {
    bool is_wide = form == STRIPS_WIDE;
    struct strips strips = strips_load(window, is_wide, depth, work);
    uint64_t only_column = 0, first_mask = stray_columns(&strips, 0, watch);
    strips.columns = is_wide ? strips.columns : &only_column;
    for (unsigned done = 0;;) {
        vector ends = {0};
        if (form == STRIPS_IN_REGISTERS) {
            done += strip_run(kind, circuit, &strips, generations - done, watch, &ends);
        } else {
            strips_step(kind, circuit, is_wide, &strips, &ends);
            done++;
        }
        int32_t columns = 0, strays = 0; /* each has a cell, so they bound the cells cheaply */
        for (size_t s = 0; s < strips.count; s++) {
            uint64_t any = strips.columns[s];
            columns += __builtin_popcountll(any);
            strays +=
                __builtin_popcountll(any & (s ? stray_columns(&strips, s, watch) : first_mask));
        }
        if (columns == 0) {
            *window = (struct window){0};
            return (struct window_steps){done, true};
        }
        bool is_watched =
            (strays <= watch->strays && strips_count(&strips, watch) <= watch->strays) ||
            (columns <= watch->width && strips_are_small(&strips, watch));
        uint64_t sides = (strips.columns[0] & 1) | strips.columns[strips.count - 1] >> 63;
        if (is_watched || done == generations || sides || !is_zero(ends)) {
            strips_store(&strips, is_wide, window, to);
            return (struct window_steps){done, is_watched};
        }
    }
}

static struct window_steps window_advance(const struct circuit *circuit, struct window *window,
                                          unsigned generations, const struct watch *watch,
                                          uint64_t *to, uint64_t *work) {
    size_t depth = strips_depth(window);
    if (window->width + 2 * WINDOW_SPARE > 64)
        return FOR_KIND_OF(circuit, window_steps, STRIPS_WIDE, depth, window, generations, watch,
                           to, work);
#define IN_REGISTERS(depth)                                                                        \
    window_steps(CIRCUIT_LIFE, circuit, STRIPS_IN_REGISTERS, depth, window, generations, watch,    \
                 to, work)
    if (circuit->kind == CIRCUIT_LIFE && depth <= REGISTER_DEPTH)
        return depth == 2   ? IN_REGISTERS(2)
               : depth == 4 ? IN_REGISTERS(4)
               : depth == 6 ? IN_REGISTERS(6)
                            : IN_REGISTERS(REGISTER_DEPTH);
#undef IN_REGISTERS
    return FOR_KIND_OF(circuit, window_steps, STRIPS_LONE, depth, window, generations, watch, to,
                       work);
}

static const struct window_kernel window_kernel = {window_advance};

#endif
