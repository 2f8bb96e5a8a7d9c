/* Single cells, and windows of cells as bytes. */
#include "pattern/cells.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "kernel/kernel.h"
#include "pattern/window.h"
#include "rule/suffix.h"

#include <inttypes.h>
#include <string.h>

/* Checks */

static bool is_on_side(int64_t side, int64_t place) {
    return side == 0 || (place >= -(side / 2) && place < side - side / 2);
}

static moore_status check_state(const struct rule *rule, unsigned state, moore_error *error) {
    if (state < rule->states)
        return MOORE_OK;
    return FAIL(error, MOORE_BAD_ARGUMENT, "the rule %s has no state %u", rule_name(rule).text,
                state);
}

moore_status cell_check(const struct rule *rule, int64_t x, int64_t y, unsigned state,
                        moore_error *error) {
    TRY(check_state(rule, state, error));
    if (state == 0 || (is_on_side(rule->surface.width, x) && is_on_side(rule->surface.height, y)))
        return MOORE_OK;
    return FAIL(error, MOORE_BAD_ARGUMENT,
                "the cell %" PRId64 ",%" PRId64 " does not fit the grid %s", x, y,
                suffix_name(&rule->surface).text);
}

/* Checks each cell of `window` that is outside `except`, which lies within it. */
static moore_status cells_check(const struct rule *rule, moore_window window, moore_window except,
                                const uint8_t *states, size_t stride, moore_error *error) {
    for (size_t v = 0; v < window.height; v++) {
        int64_t y = window.y + (int64_t)v;
        bool crosses = (uint64_t)y - (uint64_t)except.y < except.height && except.width > 0;
        for (size_t u = 0; u < window.width; u++) {
            int64_t x = window.x + (int64_t)u;
            if (crosses && x == except.x)
                u += except.width - 1;
            else if (states[v * stride + u])
                TRY(cell_check(rule, x, y, states[v * stride + u], error));
        }
    }
    return MOORE_OK;
}

static bool ends_in_range(int64_t start, size_t size) {
    return size <= PTRDIFF_MAX && (size == 0 || start <= INT64_MAX - (int64_t)(size - 1));
}

moore_status window_check(moore_window window, size_t stride, moore_error *error) {
    if (!ends_in_range(window.x, window.width) || !ends_in_range(window.y, window.height))
        return FAIL(error, MOORE_BAD_ARGUMENT, "the window reaches past 64-bit coordinates");
    if (window.width == 0 || window.height <= 1)
        return MOORE_OK;
    if (stride < window.width)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the stride, %zu, is less than the window's width, %zu", stride, window.width);
    if (stride > (PTRDIFF_MAX - window.width) / (window.height - 1))
        return FAIL(error, MOORE_BAD_ARGUMENT, "the window is larger than any buffer");
    return MOORE_OK;
}

static void clip_to_side(int64_t side, int64_t *start, size_t *size) {
    if (side == 0 || *size == 0)
        return;
    int64_t first = MAX(*start, -(side / 2));
    int64_t last = MIN(*start + (int64_t)(*size - 1), side - side / 2 - 1);
    *size = first <= last ? (size_t)(last - first) + 1 : 0;
    *start = first <= last ? first : *start;
}

moore_window window_on_grid(const struct rule *rule, moore_window window) {
    clip_to_side(rule->surface.width, &window.x, &window.width);
    clip_to_side(rule->surface.height, &window.y, &window.height);
    return window;
}

/* Single cells */

/* A cell, counted from the root's top-left one. */
struct offset {
    struct big x, y;
};

/* Returns whether the root holds the cell. */
static bool find_offset(const moore_pattern *pattern, const struct big *x, const struct big *y,
                        struct offset *offset) {
    big_subtract(&offset->x, x, &pattern->x);
    big_subtract(&offset->y, y, &pattern->y);
    return is_within_level(&offset->x, pattern->root.level) &&
           is_within_level(&offset->y, pattern->root.level);
}

static unsigned quarter_at(const struct offset *offset, unsigned level) {
    return 2u * big_bit(&offset->y, level - 1) + big_bit(&offset->x, level - 1);
}

moore_status moore_pattern_get_cell(const moore_pattern *pattern, int64_t x, int64_t y,
                                    unsigned *state, moore_error *error) {
    (void)error;
    *state = 0;
    struct offset offset;
    big_set(&offset.x, x);
    big_set(&offset.y, y);
    if (!find_offset(pattern, &offset.x, &offset.y, &offset))
        return MOORE_OK;
    struct square square = pattern->root;
    while (square.level > LEAF_LEVEL)
        square = tree_quarter(&pattern->tree, square, quarter_at(&offset, square.level));
    *state = leaf_cell(&pattern->tree, square.id, offset.x.low & (LEAF_SIDE - 1),
                       offset.y.low & (LEAF_SIDE - 1));
    return MOORE_OK;
}

static uint32_t with_cell(struct tree *tree, struct square square, const struct offset *offset,
                          unsigned state) {
    if (square.level == LEAF_LEVEL)
        return leaf_with_cell(tree, square.id, offset->x.low & (LEAF_SIDE - 1),
                              offset->y.low & (LEAF_SIDE - 1), state);
    unsigned quarter = quarter_at(offset, square.level);
    uint32_t quarters[4];
    memcpy(quarters, tree->nodes[square.id].quarters, sizeof quarters);
    uint32_t old = quarters[quarter];
    quarters[quarter] = with_cell(tree, tree_quarter(tree, square, quarter), offset, state);
    return quarters[quarter] == old ? square.id : tree_node(tree, square.level, quarters);
}

/* Beyond 64 bits, any place is as far off a grid as the last one within them. */
static int64_t saturate(const struct big *place) {
    return !place->is_large ? place->low : big_sign(place) < 0 ? INT64_MIN : INT64_MAX;
}

moore_status pattern_set_cell(moore_pattern *pattern, const struct big *x, const struct big *y,
                              unsigned state, moore_error *error) {
    TRY(cell_check(&pattern->rule, saturate(x), saturate(y), state, error));
    struct offset offset;
    if (!find_offset(pattern, x, y, &offset) && state == 0)
        return MOORE_OK;
    struct edit edit = edit_begin(pattern);
    moore_status status = edit_reach(&edit, x, y, error);
    if (status == MOORE_OK && find_offset(pattern, x, y, &offset))
        edit.root = with_cell(&pattern->tree, pattern->root, &offset, state);
    return edit_end(&edit, status, error);
}

moore_status moore_pattern_set_cell(moore_pattern *pattern, const char *x, const char *y,
                                    unsigned state, moore_error *error) {
    struct big column, row;
    TRY(big_parse_integer(x, &column, error));
    TRY(big_parse_integer(y, &row, error));
    return pattern_set_cell(pattern, &column, &row, state, error);
}

/* Windows */

struct byte_reader {
    const struct kernel *kernel;
    uint8_t *states;
    size_t stride, width;
    size_t next_row; /* the first that has not been written */
};

static void clear_rows(struct byte_reader *reader, size_t end) {
    for (; reader->next_row < end; reader->next_row++)
        memset(reader->states + reader->next_row * reader->stride, 0, reader->width);
}

static moore_status read_bytes(void *context, const struct window_rows *rows) {
    struct byte_reader *reader = context;
    clear_rows(reader, rows->y + (rows->width < reader->width ? rows->height : 0));
    for (unsigned i = 0; i < rows->height; i++)
        strip_get_states(&rows->strip, reader->kernel, rows->strip_y + i, rows->width,
                         reader->states + (rows->y + i) * reader->stride + rows->x);
    reader->next_row = rows->y + rows->height;
    return MOORE_OK;
}

moore_status pattern_get_cells(const moore_pattern *pattern, moore_window window, uint8_t *states,
                               size_t stride, struct job *job) {
    TRY(window_check(window, stride, job->error));
    struct byte_reader reader = {.stride = stride, .width = window.width};
    reader.states = states;
    TRY(kernel_choose(&reader.kernel, job->error));
    TRY(pattern_read_window(pattern, window, read_bytes, &reader, job));
    clear_rows(&reader, window.width ? window.height : 0);
    return MOORE_OK;
}

moore_status moore_pattern_get_cells(const moore_pattern *pattern, moore_window window,
                                     uint8_t *states, size_t stride, moore_error *error) {
    struct job job;
    TRY(job_start(&job, NULL, error));
    return pattern_get_cells(pattern, window, states, stride, &job);
}

struct byte_writer {
    const struct kernel *kernel;
    const struct rule *rule;
    const uint8_t *states;
    size_t stride;
    moore_error *error;
};

static moore_status write_bytes(void *context, const struct window_rows *rows) {
    const struct byte_writer *writer = context;
    const uint8_t *states = writer->states + rows->y * writer->stride + rows->x;
    if (strip_set_states(&rows->strip, writer->kernel, rows->strip_y, rows->height, rows->width,
                         states, writer->stride, writer->rule->states))
        return MOORE_OK;
    for (size_t y = 0; y < rows->height; y++)
        for (size_t x = 0; x < rows->width; x++)
            TRY(check_state(writer->rule, states[y * writer->stride + x], writer->error));
    return MOORE_OK;
}

moore_status pattern_set_cells(moore_pattern *pattern, moore_window window, const uint8_t *states,
                               size_t stride, struct job *job) {
    TRY(window_check(window, stride, job->error));
    moore_window part = window_on_grid(&pattern->rule, window);
    if (window.width && (part.width != window.width || part.height != window.height))
        TRY(cells_check(&pattern->rule, window, part, states, stride, job->error));
    if (part.width == 0 || part.height == 0)
        return MOORE_OK;
    states += (size_t)(part.y - window.y) * stride + (size_t)(part.x - window.x);
    struct byte_writer writer = {NULL, &pattern->rule, states, stride, job->error};
    TRY(kernel_choose(&writer.kernel, job->error));
    return pattern_write_window(pattern, part, write_bytes, &writer, job);
}

moore_status moore_pattern_set_cells(moore_pattern *pattern, moore_window window,
                                     const uint8_t *states, size_t stride, moore_error *error) {
    struct job job;
    TRY(job_start(&job, NULL, error));
    return pattern_set_cells(pattern, window, states, stride, &job);
}
