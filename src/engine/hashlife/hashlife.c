/* HashLife's steps: how long each is, and what happens when memory runs out in one. Unless the run
 * has a fine tree, the engine works in the pattern's own, which is up to date after every step. */
#include "engine/hashlife/hashlife.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "engine/hashlife/fine.h"
#include "engine/hashlife/result.h"

#include <math.h>

enum {
    /* Steps grow, so that a run that is stopped has got somewhere. Short ones cost a pass over all
     * the small squares, though, so they start long. */
    FIRST_EXPONENT = 8,
    EXPONENT_GROWTH = 3,
    HIGHEST_LEVEL = TREE_MAX_LEVEL + 8,
    FINE_STEP_BYTES = 32 << 20
};

struct hashlife {
    struct run_state *run;
    struct tree *tree;
    struct square *root; /* these three are the pattern's, or else the next */
    struct big *x, *y;
    struct square fine_root;
    struct big fine_x, fine_y;
    unsigned shift; /* by which the tree's levels are too high */

    unsigned longest;     /* the exponent that the next step may have */
    unsigned short_steps; /* to take before it grows, after a step that did not fit in memory */
    bool is_collected;    /* nothing has been achieved since the tree lost all its results */
};

static moore_status open_hashlife(void *state, const struct engine *engine, struct run_state *run) {
    (void)engine;
    struct hashlife *hashlife = state;
    moore_pattern *pattern = run->pattern;
    hashlife->run = run;
    hashlife->longest = FIRST_EXPONENT;
    hashlife->tree = run->fine ? run->fine : &pattern->tree;
    hashlife->root = run->fine ? &hashlife->fine_root : &pattern->root;
    hashlife->x = run->fine ? &hashlife->fine_x : &pattern->x;
    hashlife->y = run->fine ? &hashlife->fine_y : &pattern->y;
    if (!run->fine)
        return MOORE_OK;
    hashlife->shift = FINE_LEVELS;
    hashlife->fine_x = pattern->x;
    hashlife->fine_y = pattern->y;
    uint64_t bytes = tree_bytes_in_use(run->fine);
    TRY(fine_from_pattern(run, pattern->root, hashlife->root));
    /* At worst, each generation adds as much again. */
    for (bytes = tree_bytes_in_use(run->fine) - bytes;
         hashlife->longest > 1 && bytes << hashlife->longest > FINE_STEP_BYTES;)
        hashlife->longest--;
    return MOORE_OK;
}

/* The fine tree keeps its results for the next time, unless others may need the memory. */
static void close_hashlife(void *state) {
    const struct run_state *run = ((struct hashlife *)state)->run;
    if (run->fine && tree_bytes(run->fine) > run->job->budget.limit / 4)
        tree_collect(run->fine, NULL, 0, false, NULL);
}

static moore_status store(void *state) {
    struct hashlife *hashlife = state;
    struct run_state *run = hashlife->run;
    moore_pattern *pattern = run->pattern;
    struct square root;
    if (!run->fine)
        return MOORE_OK;
    if (tree_wants_collecting(&pattern->tree))
        TRY(tree_collect(&pattern->tree, &pattern->root, 1, false, run->job->error));
    if (fine_to_pattern(run, *hashlife->root, &root) != MOORE_OK) {
        TRY(tree_collect(run->fine, hashlife->root, 1, false, run->job->error));
        TRY(fine_to_pattern(run, *hashlife->root, &root));
    }
    pattern->root = root;
    pattern->x = *hashlife->x;
    pattern->y = *hashlife->y;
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
static struct square cropped(struct tree *tree, struct square square, unsigned lowest_level) {
    while (square.level > lowest_level) {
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
static moore_status take_step(struct hashlife *hashlife, unsigned exponent, bool *is_done) {
    struct run_state *run = hashlife->run;
    struct tree *tree = hashlife->tree;
    struct square square = *hashlife->root;
    /* The cells must not be able to leave the middle, which is all that the result covers. */
    unsigned shift = hashlife->shift, level = MAX(square.level, exponent + shift + 1) + 2;
    if (level - shift > HIGHEST_LEVEL)
        return FAIL(run->job->error, MOORE_BAD_ARGUMENT,
                    "the pattern has spread past the limit of 2^%d cells a side", TREE_MAX_LEVEL);
    while (square.level < level)
        square = expanded(tree, square);
    TRY(tree_status(tree, run->job->error));
    TRY(hashlife_result(run, &square, exponent + shift));
    if (square.level == level)
        return MOORE_OK;
    square = cropped(tree, square, LEAF_LEVEL + 1 + shift);
    TRY(tree_status(tree, run->job->error));

    struct big *corner[] = {hashlife->x, hashlife->y};
    for (size_t i = 0; i < LENGTH(corner); i++) { /* the middle has stayed where it was */
        big_add_small(corner[i], 1, hashlife->root->level - shift - 1);
        big_add_small(corner[i], -1, square.level - shift - 1);
    }
    *hashlife->root = square;
    run_count_generations(run, 1, exponent);
    if (!run->fine)
        run->pattern->generation = run->generation;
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
    if (hashlife->is_collected && exponent == 0)
        return MOORE_OUT_OF_MEMORY;
    if (hashlife->is_collected) {
        hashlife->longest = exponent - 1;
        hashlife->short_steps = 8;
    }
    hashlife->is_collected = true;
    return tree_collect(hashlife->tree, hashlife->root, 1, false, hashlife->run->job->error);
}

/* A fine tree is used even in chaos, where a step that is twice as long may add eight times as
 * much. So its steps grow only while they add little, beside what it holds in any case. */
static unsigned longest_after(const struct hashlife *hashlife, unsigned exponent, uint64_t added) {
    uint64_t room = MAX((uint64_t)FINE_STEP_BYTES, hashlife->tree->collected_bytes);
    if (!hashlife->run->fine || added < room / 64)
        return MAX(hashlife->longest, exponent + EXPONENT_GROWTH);
    return added < room ? MAX(hashlife->longest, exponent + 1)
                        : MAX(exponent, 2u) - (added > 2 * room);
}

static moore_status advance(void *state) {
    struct hashlife *hashlife = state;
    struct run_state *run = hashlife->run;
    run->engine = MOORE_ENGINE_HASH;
    if (hashlife->root->id == 0) {
        run_skip_cycles(run, 1);
        return MOORE_OK;
    }
    if (tree_wants_collecting(hashlife->tree))
        TRY(tree_collect(hashlife->tree, hashlife->root, 1, true, run->job->error));

    bool is_done = false;
    uint64_t before = tree_bytes_in_use(hashlife->tree);
    unsigned exponent = next_exponent(hashlife);
    moore_status status = take_step(hashlife, exponent, &is_done);
    for (; status == MOORE_OUT_OF_MEMORY; status = take_step(hashlife, exponent, &is_done)) {
        TRY(recover(hashlife, exponent));
        exponent = next_exponent(hashlife);
    }
    hashlife->is_collected = false;
    if (is_done && hashlife->short_steps > 0)
        hashlife->short_steps--;
    else if (is_done)
        hashlife->longest = longest_after(hashlife, exponent,
                                          MAX(tree_bytes_in_use(hashlife->tree), before) - before);
    return status;
}

const struct engine hashlife_engine = {
    .state_size = sizeof(struct hashlife),
    .open = open_hashlife,
    .close = close_hashlife,
    .advance = advance,
    .store = store,
};
