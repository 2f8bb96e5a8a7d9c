/* Reading macrocell: a quadtree, children first. It goes into the tree node by node. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "base/unicode.h"
#include "format/reader.h"

#include <inttypes.h>

enum { DEEPEST_LEVEL = BIG_INPUT_BITS + 8 };

struct node_line {
    uint32_t id; /* in the tree, or among the patches */
    uint16_t level;
    bool is_used;
};

/* A square that is smaller than the tree's leaves is a patch; see pattern/leaf.h. */
struct macrocell {
    struct reader *reader;
    struct tree *tree;
    ARRAY(struct node_line) nodes; /* by their numbers */
    uint64_t *patches;             /* the first is empty */
    size_t patch_count, patch_capacity;
};

static moore_status add_node(struct macrocell *file, struct square square) {
    struct reader *reader = file->reader;
    if (file->nodes.count == UINT32_MAX)
        return FAIL_AT(reader->error, reader->text.place, "too many nodes; the limit is 2^32");
    TRY(ARRAY_APPEND(&reader->job, file->nodes,
                     (struct node_line){square.id, (uint16_t)square.level, false}));
    return tree_failed(file->tree) ? tree_status(file->tree, reader->error) : MOORE_OK;
}

/* The new patch is empty, for the caller to fill. */
static moore_status add_patch(struct macrocell *file, unsigned level, uint64_t **patch) {
    if (file->patch_count >= file->patch_capacity)
        TRY(array_reserve(&file->patches, &file->patch_capacity, file->patch_count + 1,
                          patch_size(file->tree), &file->reader->job.budget, file->reader->error));
    *patch = patch_at(file->tree, file->patches, file->patch_count);
    return add_node(file, (struct square){(uint32_t)file->patch_count++, level});
}

/* At level 1 the quarters are states. */
static moore_status join(struct macrocell *file, unsigned level, const uint32_t quarters[4]) {
    if (level > LEAF_LEVEL)
        return add_node(file, (struct square){tree_node(file->tree, level, quarters), level});
    if (level == LEAF_LEVEL)
        return add_node(
            file, (struct square){leaf_from_patches(file->tree, file->patches, quarters), level});
    uint64_t *patch = NULL;
    TRY(add_patch(file, level, &patch));
    patch_join(file->tree, patch, level, file->patches, quarters);
    return MOORE_OK;
}

/* It takes the raw bytes, with no branch on which of the three each is. */
static moore_status read_leaf(struct macrocell *file) {
    static const bool is_in_leaf[256] = {['.'] = true, ['*'] = true, ['$'] = true};
    struct text *text = &file->reader->text;
    size_t held = text_window(text, PATCH_SIDE * (PATCH_SIDE + 1) + 1), size = 0;
    uint64_t cells = 0;
    for (unsigned x = 0, y = 0; size < held && is_in_leaf[text->next[size]]; size++) {
        unsigned ends_row = text->next[size] == '$', is_live = text->next[size] == '*';
        cells |= (uint64_t)is_live << (y * PATCH_SIDE + x) % 64;
        x = (x + 1) & (ends_row - 1);
        if (x > PATCH_SIDE || y == PATCH_SIDE) {
            text_skip_ascii(text, size);
            return FAIL_AT(file->reader->error, text->place,
                           "the leaf is too large; expected at most 8 rows of 8 cells");
        }
        y += ends_row;
    }
    text_skip_ascii(text, size);
    uint64_t *patch = NULL;
    TRY(add_patch(file, PATCH_LEVEL, &patch));
    *patch = cells;
    return MOORE_OK;
}

/* Saturates. */
static moore_status read_number(struct reader *reader, uint32_t *number, struct place *place) {
    if (text_peek(&reader->text) == ' ')
        text_take(&reader->text);
    if (!is_digit(text_peek(&reader->text)) && !is_digit(text_skip_blanks(&reader->text)))
        return reader_unexpected(reader, "a node: a level and four children, or a leaf");
    *place = reader->text.place;
    uint64_t value = text_take_number(&reader->text);
    *number = (uint32_t)MIN(value, UINT32_MAX);
    return MOORE_OK;
}

/* Gives the child's id, or at level 1 its state. */
static moore_status read_child(struct macrocell *file, unsigned level, uint32_t *child) {
    struct reader *reader = file->reader;
    struct place place = {0};
    TRY(read_number(reader, child, &place));
    if (level == 1)
        return reader_state(reader, child, place);
    if (*child >= file->nodes.count)
        return FAIL_AT(reader->error, place,
                       "child %" PRIu32 " is not defined before it is used; expected 0 to %zu",
                       *child, file->nodes.count - 1);
    if (*child && file->nodes.at[*child].level != level - 1)
        return FAIL_AT(reader->error, place, "child %" PRIu32 " is of level %u; expected level %u",
                       *child, file->nodes.at[*child].level, level - 1);
    file->nodes.at[*child].is_used = true;
    *child = file->nodes.at[*child].id;
    return MOORE_OK;
}

static moore_status read_node(struct macrocell *file) {
    uint32_t level = 0, quarters[4] = {0};
    struct place place = {0};
    TRY(read_number(file->reader, &level, &place));
    if (level == 0 || level > DEEPEST_LEVEL)
        return FAIL_AT(file->reader->error, place, "the level is out of range; expected 1 to %d",
                       DEEPEST_LEVEL);
    for (unsigned i = 0; i < 4; i++)
        TRY(read_child(file, level, &quarters[i]));
    return join(file, level, quarters);
}

/* The last node is the root, and its south-east quarter starts at 0,1. */
static moore_status place_root(struct macrocell *file) {
    moore_pattern *pattern = file->reader->pattern;
    struct node_line root = file->nodes.at[file->nodes.count - 1];
    big_add_small(&pattern->x, -1, root.level - 1u);
    big_add_small(&pattern->y, -1, root.level - 1u);
    big_add_small(&pattern->y, 1, 0);
    while (root.level < LEAF_LEVEL + 2) {
        TRY(join(file, root.level + 1u, (uint32_t[4]){root.id}));
        root = file->nodes.at[file->nodes.count - 1];
    }
    pattern->root = (struct square){root.id, root.level};
    return MOORE_OK;
}

static moore_status read_nodes(struct macrocell *file) {
    struct reader *reader = file->reader;
    TRY(add_patch(file, PATCH_LEVEL, &(uint64_t *){NULL}));
    while (!reader_at_end(reader)) {
        int32_t next = text_peek(&reader->text);
        TRY(next == '.' || next == '*' || next == '$' ? read_leaf(file) : read_node(file));
        TRY(reader_end_line(reader));
        text_note_content(&reader->text);
        TRY(reader_skip_notes(reader));
    }
    for (size_t i = 1; i + 1 < file->nodes.count; i++)
        if (!file->nodes.at[i].is_used)
            reader->pattern->warning = "some nodes of the macrocell file are not part of its last, "
                                       "so it may have been cut short";
    return place_root(file);
}

moore_status macrocell_read(struct reader *reader) {
    text_skip_line(&reader->text);
    TRY(reader_skip_notes(reader));
    TRY(reader_start_cells(reader));
    struct macrocell file = {.reader = reader, .tree = &reader->pattern->tree};
    moore_status status = read_nodes(&file);
    ARRAY_RELEASE(&reader->job, file.nodes);
    array_free(file.patches, file.patch_capacity, patch_size(file.tree), &reader->job.budget);
    return status;
}
