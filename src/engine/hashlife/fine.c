#include "engine/hashlife/fine.h"

#include "base/error.h"

enum { WHOLE_LEAF_LEVEL = LEAF_LEVEL + FINE_LEVELS };

union fine_leaf {
    struct plane plane;
    struct lookup_square square;
    uint8_t rows[SQUARE_SIDE][SQUARE_SIDE];
};

static uint32_t find_leaf(struct tree *fine, const union fine_leaf *leaf) {
    const struct plane *plane = &leaf->plane;
    return leaf_is_empty(plane, 1) ? 0 : leaf_find(fine, plane, 1, leaf_hash(plane, 1));
}

uint32_t fine_middle(const struct run_state *run, const uint32_t leaves[4], unsigned generations) {
    const void *squares[4];
    for (unsigned i = 0; i < 4; i++)
        squares[i] = run->fine->leaves + leaves[i];
    union fine_leaf middle = {0};
    middle.square = rule_step_squares(run->rule, squares, generations);
    return find_leaf(run->fine, &middle);
}

/* In these two, `states` is the square's corner within the bytes of a pattern's leaf. */

static uint8_t *quarter_of(uint8_t *states, unsigned level, size_t quarter) {
    return states + ((quarter % 2 + quarter / 2 * LEAF_SIDE) << (level - FINE_LEVELS - 1));
}

static uint32_t from_states(struct tree *fine, uint8_t *states, unsigned level) {
    if (level == LEAF_LEVEL) {
        union fine_leaf leaf = {0};
        for (size_t y = 0; y < SQUARE_SIDE; y++)
            memcpy(leaf.rows[y], states + y * LEAF_SIDE, SQUARE_SIDE);
        return find_leaf(fine, &leaf);
    }
    uint32_t quarters[4];
    for (unsigned i = 0; i < 4; i++)
        quarters[i] = from_states(fine, quarter_of(states, level, i), level - 1);
    return tree_node(fine, level, quarters);
}

static void to_states(const struct tree *fine, struct square square, uint8_t *states) {
    for (size_t i = 0; i < 4 && square.id; i++)
        if (square.level > LEAF_LEVEL)
            to_states(fine, tree_quarter(fine, square, (unsigned)i),
                      quarter_of(states, square.level, i));
        else
            memcpy(states + i * LEAF_SIDE,
                   (const uint8_t *)tree_cells(fine, square.id) + i * SQUARE_SIDE, SQUARE_SIDE);
}

struct converter {
    struct tree *from, *to;
    unsigned from_leaves, to_leaves; /* the levels in those of a pattern's leaves */
    struct map copies;               /* by id and level */
    struct job *job;
};

static uint32_t convert_leaf(const struct converter *converter, struct square leaf) {
    uint8_t states[LEAF_SIDE * LEAF_SIDE] = {0};
    if (converter->from_leaves == LEAF_LEVEL) {
        leaf_to_bytes(converter->from, leaf.id, states);
        return from_states(converter->to, states, WHOLE_LEAF_LEVEL);
    }
    to_states(converter->from, leaf, states);
    return leaf_from_bytes(converter->to, states);
}

static moore_status convert(struct converter *converter, struct square square, uint32_t *copy) {
    struct map_key key = {square.id, square.level};
    uint32_t *known = square.id ? map_find(&converter->copies, key) : &square.id, quarters[4] = {0};
    if (known) {
        *copy = *known;
        return MOORE_OK;
    }
    unsigned height = square.level - converter->from_leaves;
    for (unsigned i = 0; i < 4 && height; i++)
        TRY(convert(converter, tree_quarter(converter->from, square, i), &quarters[i]));
    *copy = height ? tree_node(converter->to, converter->to_leaves + height, quarters)
                   : convert_leaf(converter, square);
    TRY(tree_status(converter->to, converter->job->error));
    known = map_obtain(&converter->copies, key, converter->job->error);
    if (!known)
        return MOORE_OUT_OF_MEMORY;
    *known = *copy;
    return MOORE_OK;
}

static moore_status convert_root(struct converter converter, struct square root,
                                 struct square *copy) {
    map_init(&converter.copies, sizeof(uint32_t), &converter.job->budget);
    copy->level = root.level + converter.to_leaves - converter.from_leaves;
    moore_status status = convert(&converter, root, &copy->id);
    map_release(&converter.copies);
    return status;
}

moore_status fine_from_pattern(const struct run_state *run, struct square square,
                               struct square *fine) {
    return convert_root((struct converter){&run->pattern->tree, run->fine, LEAF_LEVEL,
                                           WHOLE_LEAF_LEVEL, .job = run->job},
                        square, fine);
}

moore_status fine_to_pattern(const struct run_state *run, struct square fine,
                             struct square *square) {
    return convert_root((struct converter){run->fine, &run->pattern->tree, WHOLE_LEAF_LEVEL,
                                           LEAF_LEVEL, .job = run->job},
                        fine, square);
}
