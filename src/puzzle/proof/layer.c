#include "puzzle/proof/layer.h"

#include "base/error.h"

static size_t area(struct bounds box) {
    if (box.left > box.right)
        return 0;
    return (size_t)(box.right - box.left + 1) * (size_t)(box.bottom - box.top + 1);
}

moore_status layer_clear(struct layer *layer, struct bounds box, struct job *job) {
    size_t count = area(box);
    TRY(ARRAY_RESERVE(job, layer->cells, count));
    layer->bounds = box;
    for (size_t i = 0; i < count; i++)
        layer->cells.at[i] = LITERAL_FALSE;
    return MOORE_OK;
}

literal *layer_cell(const struct layer *layer, struct point cell) {
    struct bounds box = layer->bounds;
    if (cell.x < box.left || cell.x > box.right || cell.y < box.top || cell.y > box.bottom)
        return NULL;
    return &layer->cells.at[(size_t)(cell.y - box.top) * (size_t)(box.right - box.left + 1) +
                            (size_t)(cell.x - box.left)];
}

literal layer_state(const struct layer *layer, struct point cell) {
    const literal *state = layer_cell(layer, cell);
    return state ? *state : LITERAL_FALSE;
}

static bool may_be_alive(const moore_puzzle *puzzle, struct point cell) {
    if (puzzle->goal != GOAL_TRANSPORT)
        return points_hold(puzzle->target, cell) || points_hold(puzzle->either, cell);
    return points_hold(puzzle->red, point_difference(cell, puzzle->shift));
}

void layer_require_goal(const struct layer *layer, const moore_puzzle *puzzle, const literal *red,
                        struct cnf *cnf) {
    struct bounds box = layer->bounds;
    for (int32_t y = box.top; y <= box.bottom; y++)
        for (int32_t x = box.left; x <= box.right; x++)
            if (!may_be_alive(puzzle, (struct point){x, y}))
                CNF_ADD(cnf, -layer_state(layer, (struct point){x, y}));
    for (size_t i = 0; i < puzzle->target.count; i++)
        CNF_ADD(cnf, layer_state(layer, puzzle->target.at[i]));
    for (size_t i = 0; i < puzzle->red.count && puzzle->goal == GOAL_TRANSPORT; i++) {
        literal arrival = layer_state(layer, point_sum(puzzle->red.at[i], puzzle->shift));
        CNF_ADD(cnf, red[i], -arrival);
        CNF_ADD(cnf, -red[i], arrival);
    }
}

struct clause {
    literal *at;
    size_t count, capacity;
};

static void extend(struct clause *clause, literal member, struct cnf *cnf) {
    if (cnf->status == MOORE_OK)
        cnf->status = ARRAY_APPEND(cnf->job, *clause, member);
}

moore_status layer_forbid_goal(const struct layer *layer, const moore_puzzle *puzzle,
                               const literal *red, struct cnf *cnf) {
    struct bounds box = layer->bounds;
    struct clause faults = {0};
    for (int32_t y = box.top; y <= box.bottom; y++)
        for (int32_t x = box.left; x <= box.right; x++)
            if (!may_be_alive(puzzle, (struct point){x, y}))
                extend(&faults, layer_state(layer, (struct point){x, y}), cnf);
    for (size_t i = 0; i < puzzle->target.count; i++)
        extend(&faults, -layer_state(layer, puzzle->target.at[i]), cnf);
    for (size_t i = 0; i < puzzle->red.count && puzzle->goal == GOAL_TRANSPORT; i++) {
        literal arrival = layer_state(layer, point_sum(puzzle->red.at[i], puzzle->shift));
        literal differs = cnf_variable(cnf);
        extend(&faults, differs, cnf);
        CNF_ADD(cnf, -differs, red[i], arrival);
        CNF_ADD(cnf, -differs, -red[i], -arrival);
    }
    cnf_add(cnf, faults.at, faults.count);
    ARRAY_RELEASE(cnf->job, faults);
    return cnf->status;
}
