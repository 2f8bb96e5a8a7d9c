/* Writing macrocell: each different square once, children first. */
#include "base/arithmetic.h"
#include "format/writer.h"
#include "pattern/cut.h"

enum { WORK_FOR_A_LINE = 1024 };

/* Lines are numbered from 1, and 0 stands for an empty square. */
struct macrocell {
    struct format_writer *out;
    const struct tree *tree;
    uint32_t line_count;
    uint32_t *lines; /* of the nodes by their ids, and then of the leaves */
    size_t capacity;
    struct map parts[LEAF_LEVEL]; /* the lines of parts of leaves, by level and content */
};

static uint32_t write_node(struct macrocell *file, unsigned level, const uint32_t children[4]) {
    struct writer *writer = &file->out->writer;
    writer_number(writer, level);
    for (unsigned i = 0; i < 4; i++) {
        writer_byte(writer, ' ');
        writer_number(writer, children[i]);
    }
    writer_byte(writer, '\n');
    return ++file->line_count;
}

/* Bit 8 * y + x is the cell x,y. */
static uint32_t write_patch(struct macrocell *file, uint64_t patch) {
    struct writer *writer = &file->out->writer;
    for (; patch; patch >>= PATCH_SIDE) {
        for (unsigned row = patch & 0xFF; row; row >>= 1)
            writer_byte(writer, row & 1 ? '*' : '.');
        writer_byte(writer, '$');
    }
    writer_byte(writer, '\n');
    return ++file->line_count;
}

/* Gives the line of the square at x,y within a leaf, or at level 0 the state. Two-state files stop
 * at patches of 8x8. */
static moore_status write_part(struct macrocell *file, uint32_t leaf, unsigned x, unsigned y,
                               unsigned level, uint32_t *line) {
    *line = level == 0 ? leaf_cell(file->tree, leaf, x, y) : 0;
    if (level == 0)
        return MOORE_OK;
    bool is_patch = tree_has_two_states(file->tree);
    uint64_t content[2] = {0};
    uint32_t children[4] = {0};
    for (unsigned i = 0; i < PATCH_SIDE && is_patch; i++)
        content[0] |= (uint64_t)(leaf_row(file->tree, leaf, y + i) >> x & 0xFF) << PATCH_SIDE * i;
    for (unsigned i = 0; i < 4 && !is_patch; i++) {
        unsigned half = 1u << (level - 1);
        TRY(write_part(file, leaf, x + i % 2 * half, y + i / 2 * half, level - 1, &children[i]));
        content[i / 2] = content[i / 2] << 32 | children[i];
    }
    if (!content[0] && !content[1])
        return MOORE_OK;
    uint32_t *known =
        map_obtain(&file->parts[level], (struct map_key){(int64_t)content[0], (int64_t)content[1]},
                   file->out->job.error);
    if (!known)
        return MOORE_OUT_OF_MEMORY;
    if (!*known)
        *known = is_patch ? write_patch(file, content[0]) : write_node(file, level, children);
    *line = *known;
    return MOORE_OK;
}

static moore_status write_square(struct macrocell *file, struct square square, uint32_t *line) {
    bool is_leaf = square.level == LEAF_LEVEL;
    uint32_t *known = &file->lines[square.id + (is_leaf ? file->tree->node_store.count : 0)];
    *line = *known;
    if (square.id == 0 || *known)
        return MOORE_OK;
    uint32_t children[4] = {0};
    for (unsigned i = 0; i < 4; i++)
        TRY(is_leaf ? write_part(file, square.id, i % 2 * PATCH_SIDE, i / 2 * PATCH_SIDE,
                                 PATCH_LEVEL, &children[i])
                    : write_square(file, tree_quarter(file->tree, square, i), &children[i]));
    *line = *known = write_node(file, square.level, children);
    TRY(job_spend(&file->out->job, WORK_FOR_A_LINE));
    return format_status(file->out);
}

/* The least level of a square that is centred on `centre` and holds a span. */
static unsigned level_for(const struct big *start, const struct big *size, int64_t centre) {
    struct big before, after;
    big_negate(&before, start);
    big_add_small(&before, centre - 1, 0);
    big_add(&after, start, size);
    big_add_small(&after, -centre - 1, 0);
    return 1 + MAX(big_sign(&before) > 0 ? big_bit_length(&before) : 0,
                   big_sign(&after) > 0 ? big_bit_length(&after) : 0);
}

/* The file's root has its south-east quarter at 0,1. */
static moore_status cut_root(struct format_writer *out, struct square *root) {
    const struct big_box *box = &out->box;
    unsigned level = MAX(level_for(&box->x, &box->width, 0), level_for(&box->y, &box->height, 1));
    level = MAX(level, LEAF_LEVEL);
    struct big x = {0}, y;
    big_add_small(&x, -1, level - 1);
    y = x;
    big_add_small(&y, 1, 0);
    return pattern_cut(out->pattern, &x, &y, level, root, &out->job);
}

static void write_header(struct format_writer *out) {
    const moore_pattern *pattern = out->pattern;
    writer_string(&out->writer, "[M2] (moore)\n#R ");
    writer_string(&out->writer, rule_name(&pattern->rule).text);
    if (big_sign(&pattern->generation))
        format_write_big(out, "\n#G ", &pattern->generation);
    writer_byte(&out->writer, '\n');
    format_write_notes(out, "#N ", "#O ", "#C ");
}

static moore_status write_tree(struct macrocell *file) {
    struct format_writer *out = file->out;
    struct square root;
    TRY(tree_set_budget(&out->pattern->tree, &out->job.budget, out->job.error));
    TRY(cut_root(out, &root));
    TRY(array_reserve(&file->lines, &file->capacity,
                      file->tree->node_store.count + file->tree->leaf_store.count,
                      sizeof *file->lines, &out->job.budget, out->job.error));
    write_header(out);
    uint32_t line = 0;
    return write_square(file, root, &line);
}

moore_status macrocell_write(struct format_writer *out) {
    struct budget *budget = &out->job.budget;
    struct macrocell file = {.out = out, .tree = &out->pattern->tree};
    for (size_t i = 0; i < LENGTH(file.parts); i++)
        map_init(&file.parts[i], sizeof(uint32_t), budget);
    moore_status status = write_tree(&file);
    for (size_t i = 0; i < LENGTH(file.parts); i++)
        map_release(&file.parts[i]);
    array_free(file.lines, file.capacity, sizeof *file.lines, budget);
    tree_set_budget(&out->pattern->tree, NULL, NULL);
    return status;
}
