/* At each level of the tree a window touches a rectangle of squares, whose ids fit in an array.
 * Reading fills these arrays from the root down. Writing then replaces the leaves, and makes the
 * squares above them from the bottom up. Neither needs a map, or a search for each leaf. */
#include "pattern/window.h"

#include "base/arithmetic.h"
#include "base/array.h"
#include "base/error.h"
#include "pattern/tree_index.h"

#include <assert.h>

enum { WORK_FOR_A_LEAF = 32 };

/* The part of one side of a window that lies within the root. */
struct span {
    struct big offset; /* from the root's corner */
    size_t skipped, size;
};

/* The squares that a window touches at one level, in reading order. */
struct layer {
    size_t start;           /* in the array of ids */
    size_t columns, rows;   /* of squares */
    bool is_east, is_south; /* where the first one lies in its parent */
};

struct layers {
    struct tree *tree;
    unsigned top; /* the root's level */
    struct span x, y;
    ARRAY(struct layer) by_level;
    ARRAY(uint32_t) ids;
    ARRAY(uint8_t) strip;
    struct job *job;
};

static void clip_span(struct span *span, int64_t start, size_t size, const struct big *corner,
                      unsigned level) {
    struct big room;
    uint64_t count = 0;
    big_set(&span->offset, start);
    big_subtract(&span->offset, &span->offset, corner);
    span->skipped = 0;
    if (big_sign(&span->offset) < 0) {
        big_negate(&room, &span->offset);
        span->skipped = big_to_uint64(&room, &count) ? (size_t)MIN(count, size) : size;
        big_set(&span->offset, 0);
    }
    big_negate(&room, &span->offset);
    big_add_small(&room, 1, level);
    span->size = big_sign(&room) > 0 ? size - span->skipped : 0;
    if (big_to_uint64(&room, &count))
        span->size = (size_t)MIN(count, span->size);
}

static unsigned place_in_leaf(const struct span *span) {
    return span->offset.low & (LEAF_SIDE - 1);
}

static uint32_t *layer_row(const struct layers *layers, unsigned level, size_t row) {
    const struct layer *layer = &layers->by_level.at[level];
    return layers->ids.at + layer->start + row * layer->columns;
}

static moore_status allocate_layers(struct layers *layers) {
    struct layer layer = {.columns =
                              divide_up(place_in_leaf(&layers->x) + layers->x.size, LEAF_SIDE),
                          .rows = divide_up(place_in_leaf(&layers->y) + layers->y.size, LEAF_SIDE)};
    TRY(ARRAY_RESERVE(layers->job, layers->strip, layer.columns * leaf_size(layers->tree)));
    TRY(ARRAY_RESERVE(layers->job, layers->by_level, (size_t)layers->top + 1));
    for (unsigned level = LEAF_LEVEL; level <= layers->top; level++) {
        layer.is_east = big_bit(&layers->x.offset, level);
        layer.is_south = big_bit(&layers->y.offset, level);
        layers->by_level.at[level] = layer;
        layer.start += layer.columns * layer.rows;
        layer.columns = (layer.is_east + layer.columns + 1) / 2;
        layer.rows = (layer.is_south + layer.rows + 1) / 2;
    }
    assert(layers->by_level.at[layers->top].start + 1 == layer.start);
    return ARRAY_RESERVE(layers->job, layers->ids, layer.start);
}

/* The row of a layer that is one half of a row of its parents, or NULL if it lacks that. */
static uint32_t *half_row(const struct layers *layers, unsigned level, size_t parent_row,
                          unsigned half) {
    const struct layer *layer = &layers->by_level.at[level];
    size_t row = 2 * parent_row + half - layer->is_south; /* -1 wraps round */
    return row < layer->rows ? layer_row(layers, level, row) : NULL;
}

/* Fills a layer from the one above it. */
static void split_layer(const struct layers *layers, unsigned level) {
    const struct layer layer = layers->by_level.at[level];
    const struct node *nodes = layers->tree->nodes;
    for (size_t y = layer.is_south; y < layer.is_south + layer.rows; y++) {
        const uint32_t *parents = layer_row(layers, level + 1, y / 2);
        uint32_t *ids = layer_row(layers, level, y - layer.is_south), *end = ids + layer.columns;
        size_t west = y % 2 * 2;
        if (layer.is_east)
            *ids++ = nodes[*parents++].quarters[west + 1];
        for (; end - ids >= 2; ids += 2)
            memcpy(ids, &nodes[*parents++].quarters[west], 2 * sizeof *ids);
        if (ids < end)
            *ids = nodes[*parents].quarters[west];
    }
}

/* Replaces `count` squares of a row, from `first` on, with ones made of the layer below. The
 * quarters that lie outside that layer stay. */
static void join_squares(const struct layers *layers, unsigned level, size_t row, size_t first,
                         size_t count) {
    struct tree *tree = layers->tree;
    const struct layer below = layers->by_level.at[level - 1];
    const uint32_t *halves[2] = {half_row(layers, level - 1, row, 0),
                                 half_row(layers, level - 1, row, 1)};
    uint32_t *ids = layer_row(layers, level, row) + first, quarters[INDEX_BATCH][4];
    uint64_t hashes[INDEX_BATCH];
    for (size_t i = 0; i < count; i++) {
        size_t west = 2 * (first + i) - below.is_east; /* -1 wraps round */
        if (halves[0] && halves[1] && west < below.columns - 1) {
            memcpy(&quarters[i][NW], halves[0] + west, 2 * sizeof *ids);
            memcpy(&quarters[i][SW], halves[1] + west, 2 * sizeof *ids);
        } else {
            // NOLINTBEGIN(clang-analyzer-core.NullDereference): a missing half says nothing of ids
            for (size_t quarter = 0; quarter < 4; quarter++)
                quarters[i][quarter] = halves[quarter / 2] && west + quarter % 2 < below.columns
                                           ? halves[quarter / 2][west + quarter % 2]
                                           : tree->nodes[ids[i]].quarters[quarter];
            // NOLINTEND(clang-analyzer-core.NullDereference)
        }
        hashes[i] = node_hash(level, quarters[i]);
        index_prefetch(&tree->node_store, hashes[i]);
    }
    for (size_t i = 0; i < count; i++)
        ids[i] = node_is_empty(quarters[i]) ? 0 : node_find(tree, level, quarters[i], hashes[i]);
}

static void join_layer(const struct layers *layers, unsigned level) {
    const struct layer *layer = &layers->by_level.at[level];
    for (size_t row = 0; row < layer->rows; row++)
        for (size_t first = 0; first < layer->columns; first += INDEX_BATCH)
            join_squares(layers, level, row, first,
                         MIN((size_t)INDEX_BATCH, layer->columns - first));
}

static moore_status visit_strips(const struct layers *layers, rows_visitor *visit, void *context,
                                 bool is_writing) {
    const struct layer *layer = &layers->by_level.at[LEAF_LEVEL];
    struct window_rows rows = {{layers->tree, (void *)layers->strip.at, place_in_leaf(&layers->x)},
                               .strip_y = place_in_leaf(&layers->y),
                               .x = layers->x.skipped,
                               .y = layers->y.skipped,
                               .width = layers->x.size};
    for (size_t row = 0, left = layers->y.size, last = layer->columns - 1; left > 0; row++) {
        uint32_t *leaves = layer_row(layers, LEAF_LEVEL, row);
        rows.height = (unsigned)MIN(left, LEAF_SIDE - rows.strip_y);
        /* Leaves that are replaced whole need not be read. */
        strip_load(&rows.strip, 0, is_writing && rows.height == LEAF_SIDE ? 1 : last, leaves);
        strip_load(&rows.strip, last, 1, leaves + last);
        TRY(visit(context, &rows));
        if (is_writing)
            strip_store(&rows.strip, layer->columns, leaves);
        TRY(job_spend(layers->job, layer->columns * WORK_FOR_A_LEAF));
        left -= rows.height;
        rows.y += rows.height;
        rows.strip_y = 0;
    }
    return MOORE_OK;
}

static void expect_squares(const struct layers *layers) {
    size_t leaves = layers->by_level.at[LEAF_LEVEL + 1].start;
    tree_index_expect(layers->tree, &layers->tree->leaf_store, leaves);
    tree_index_expect(layers->tree, &layers->tree->node_store, leaves / 3);
}

/* Visits the window's rows. Unless `new_root` is NULL, it keeps what the visitor wrote. */
static moore_status visit_window(const moore_pattern *pattern, moore_window window,
                                 rows_visitor *visit, void *context, uint32_t *new_root,
                                 struct job *job) {
    /* Reading does not change the tree. */
    struct layers layers = {(struct tree *)&pattern->tree, pattern->root.level, .job = job};
    clip_span(&layers.x, window.x, window.width, &pattern->x, layers.top);
    clip_span(&layers.y, window.y, window.height, &pattern->y, layers.top);
    if (layers.x.size == 0 || layers.y.size == 0)
        return MOORE_OK;
    moore_status status = allocate_layers(&layers);
    if (status == MOORE_OK) {
        *layer_row(&layers, layers.top, 0) = pattern->root.id;
        for (unsigned level = layers.top; level-- > LEAF_LEVEL;)
            split_layer(&layers, level);
        if (new_root)
            expect_squares(&layers);
        status = visit_strips(&layers, visit, context, new_root != NULL);
    }
    if (status == MOORE_OK && new_root) {
        for (unsigned level = LEAF_LEVEL + 1; level <= layers.top; level++)
            join_layer(&layers, level);
        *new_root = *layer_row(&layers, layers.top, 0);
    }
    ARRAY_RELEASE(job, layers.by_level);
    ARRAY_RELEASE(job, layers.ids);
    ARRAY_RELEASE(job, layers.strip);
    return status;
}

moore_status pattern_read_window(const moore_pattern *pattern, moore_window window,
                                 rows_visitor *read, void *context, struct job *job) {
    return visit_window(pattern, window, read, context, NULL, job);
}

moore_status pattern_write_window(moore_pattern *pattern, moore_window window, rows_visitor *write,
                                  void *context, struct job *job) {
    if (window.width == 0 || window.height == 0)
        return MOORE_OK;
    struct big_box box;
    big_box_from_window(&box, window);
    struct edit edit = edit_begin(pattern);
    moore_status status = edit_reach_box(&edit, &box, job->error);
    if (status == MOORE_OK)
        status = visit_window(pattern, window, write, context, &edit.root, job);
    return edit_end(&edit, status, job->error);
}
