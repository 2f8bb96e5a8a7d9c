/* HashLife's steps: how long each is, and what happens when memory runs out in one. The engine
 * works in the pattern's own tree, so the pattern is up to date after every step. */
#include "engine/hashlife/hashlife.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "engine/hashlife/result.h"

#include <math.h>

enum {
    /* Steps grow, so that a run that is stopped has got somewhere. Short ones cost a pass over all
     * the small squares, though, so they start long. */
    FIRST_EXPONENT = 8,
    EXPONENT_GROWTH = 3,
    HIGHEST_LEVEL = TREE_MAX_LEVEL + 8
};

struct hashlife {
    struct run_state *run;
    unsigned longest;     /* the exponent that the next step may have */
    unsigned short_steps; /* to take before it grows, after a step that did not fit in memory */
    bool is_collected;    /* nothing has been achieved since the tree lost all its results */
};

static moore_status open_hashlife(void *state, const struct engine *engine, struct run_state *run) {
    (void)engine;
    *(struct hashlife *)state = (struct hashlife){run, .longest = FIRST_EXPONENT};
    return MOORE_OK;
}

/* The square twice as large with the same middle. */
static struct square expanded(struct tree *tree, struct square square) {
    uint32_t quarters[4];
    for (unsigned i = 0; i < 4; i++) {
        uint32_t inner[4] = {0};
        inner[SE - i] = tree_quarter(tree, square, i).id;
        quarters[i] = tree_node(tree, square.level, inner);
    }
    return (struct square){tree_node(tree, square.level + 1, quarters), square.level + 1};
}

/* Halves a square about its middle for as long as that loses no cell. */
static struct square cropped(struct tree *tree, struct square square) {
    while (square.level > LEAF_LEVEL + 1) {
        uint32_t middle[4];
        for (unsigned i = 0; i < 16; i++) {
            uint32_t id = tree_quarter(tree, tree_quarter(tree, square, i / 4), i % 4).id;
            if (i % 4 == SE - i / 4)
                middle[i / 4] = id;
            else if (id)
                return square;
        }
        square = (struct square){tree_node(tree, square.level - 1, middle), square.level - 1};
    }
    return square;
}

/* Sets `is_done` unless the run's spare time ran out. */
static moore_status take_step(struct run_state *run, unsigned exponent, bool *is_done) {
    moore_pattern *pattern = run->pattern;
    struct tree *tree = &pattern->tree;
    /* The cells must not be able to leave the middle, which is all that the result covers. */
    unsigned level = MAX(pattern->root.level, exponent + 1) + 2;
    if (level > HIGHEST_LEVEL)
        return FAIL(run->job->error, MOORE_BAD_ARGUMENT,
                    "the pattern has spread past the limit of 2^%d cells a side", TREE_MAX_LEVEL);
    struct square square = pattern->root;
    while (square.level < level)
        square = expanded(tree, square);
    TRY(tree_status(tree, run->job->error));
    TRY(hashlife_result(run, &square, exponent));
    if (square.level == level)
        return MOORE_OK;
    square = cropped(tree, square);
    TRY(tree_status(tree, run->job->error));

    struct big *corner[] = {&pattern->x, &pattern->y};
    for (size_t i = 0; i < LENGTH(corner); i++) { /* the middle has stayed where it was */
        big_add_small(corner[i], 1, pattern->root.level - 1);
        big_add_small(corner[i], -1, square.level - 1);
    }
    pattern->root = square;
    run_count_generations(run, 1, exponent);
    pattern->generation = run->generation;
    *is_done = true;
    return MOORE_OK;
}

/* Taking the lowest bit of what remains does the short steps while the pattern is small, and lines
 * the long ones up so that they share their parts. */
static unsigned next_exponent(const struct hashlife *hashlife) {
    const struct time_limit *limit = &hashlife->run->time_limit;
    unsigned exponent = 0;
    while (exponent < hashlife->longest &&
           (exponent < FIRST_EXPONENT ||
            ldexp(limit->seconds_per_generation, (int)exponent + 2) <= limit->seconds) &&
           !run_parity(hashlife->run) && !big_bit(&hashlife->run->remaining, exponent))
        exponent++;
    return exponent;
}

/* A collection in mid-step would have to know every id on the stack. It is simpler, and makes the
 * step faster, to give the step up, collect, and try a shorter one. */
static moore_status recover(struct hashlife *hashlife, unsigned exponent) {
    moore_pattern *pattern = hashlife->run->pattern;
    if (hashlife->is_collected && exponent == 0)
        return MOORE_OUT_OF_MEMORY;
    if (hashlife->is_collected) {
        hashlife->longest = exponent - 1;
        hashlife->short_steps = 8;
    }
    hashlife->is_collected = true;
    return tree_collect(&pattern->tree, &pattern->root, 1, false, hashlife->run->job->error);
}

static moore_status advance(void *state) {
    struct hashlife *hashlife = state;
    struct run_state *run = hashlife->run;
    moore_pattern *pattern = run->pattern;
    run->engine = MOORE_ENGINE_HASH;
    if (pattern->root.id == 0) {
        run_skip_cycles(run, 1);
        return MOORE_OK;
    }
    if (tree_wants_collecting(&pattern->tree))
        TRY(tree_collect(&pattern->tree, &pattern->root, 1, true, run->job->error));

    bool is_done = false;
    unsigned exponent = next_exponent(hashlife);
    moore_status status = take_step(run, exponent, &is_done);
    for (; status == MOORE_OUT_OF_MEMORY; status = take_step(run, exponent, &is_done)) {
        TRY(recover(hashlife, exponent));
        exponent = next_exponent(hashlife);
    }
    hashlife->is_collected = false;
    if (is_done && hashlife->short_steps > 0)
        hashlife->short_steps--;
    else if (is_done)
        hashlife->longest = MAX(hashlife->longest, exponent + EXPONENT_GROWTH);
    return status;
}

const struct engine hashlife_engine = {
    .state_size = sizeof(struct hashlife),
    .open = open_hashlife,
    .advance = advance,
};
