/* HashLife's leaps: how long each is, and what happens when memory runs out in one. The engine
 * works in the pattern's own tree, so the pattern is up to date after every leap. */
#include "engine/hashlife/hashlife.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "engine/hashlife/future.h"

enum {
    /* Leaps grow, so that a run that is stopped has got somewhere. Short ones cost a pass over all
     * the small squares, though, so they start long. */
    FIRST_EXPONENT = ROUND_EXPONENT,
    EXPONENT_GROWTH = 3,
    HIGHEST_LEVEL = TREE_MAX_LEVEL + 8
};

struct hashlife {
    struct course *course;
    unsigned longest;     /* the exponent that the next leap may have */
    unsigned short_leaps; /* to take before it grows, after a leap that did not fit in memory */
    bool is_collected;    /* nothing has been achieved since the tree was stripped bare */
};

static moore_status open_hashlife(void *state, const struct engine *engine, struct course *course) {
    (void)engine;
    *(struct hashlife *)state = (struct hashlife){course, .longest = FIRST_EXPONENT};
    return MOORE_OK;
}

/* The square twice as large with the same middle. */
static struct square widened(struct tree *tree, struct square square) {
    uint32_t quarters[4];
    for (unsigned i = 0; i < 4; i++) {
        uint32_t inner[4] = {0};
        inner[SE - i] = tree_quarter(tree, square, i).id;
        quarters[i] = tree_node(tree, square.level, inner);
    }
    return (struct square){tree_node(tree, square.level + 1, quarters), square.level + 1};
}

/* Halves a square about its middle for as long as that loses no cell. */
static struct square narrowed(struct tree *tree, struct square square) {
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

/* Sets `has_landed` unless the course's patience ran out. */
static moore_status leap(struct course *course, unsigned exponent, bool *has_landed) {
    moore_pattern *pattern = course->pattern;
    struct tree *tree = &pattern->tree;
    /* The cells must not be able to leave the middle, which is all that the future covers. */
    unsigned level = MAX(pattern->root.level, exponent + 1) + 2;
    if (level > HIGHEST_LEVEL)
        return FAIL(course->job->error, MOORE_BAD_ARGUMENT,
                    "the pattern has spread past the limit of 2^%d cells a side", TREE_MAX_LEVEL);
    struct square square = pattern->root;
    while (square.level < level)
        square = widened(tree, square);
    TRY(tree_status(tree, course->job->error));
    TRY(find_future(course, &square, exponent));
    if (square.level == level)
        return MOORE_OK;
    square = narrowed(tree, square);
    TRY(tree_status(tree, course->job->error));

    struct big *corner[] = {&pattern->x, &pattern->y};
    for (size_t i = 0; i < LENGTH(corner); i++) { /* the middle has stayed where it was */
        big_add_small(corner[i], 1, pattern->root.level - 1);
        big_add_small(corner[i], -1, square.level - 1);
    }
    pattern->root = square;
    course_cover(course, 1, exponent);
    pattern->generation = course->generation;
    *has_landed = true;
    return MOORE_OK;
}

/* Taking the lowest bit of what remains does the short leaps while the pattern is small, and lines
 * the long ones up so that they share their parts. */
static unsigned next_exponent(const struct hashlife *hashlife) {
    unsigned exponent = 0;
    while (exponent < hashlife->longest && !course_parity(hashlife->course) &&
           !big_bit(&hashlife->course->remaining, exponent))
        exponent++;
    return exponent;
}

/* A collection in mid-leap would have to know every id on the stack. It is simpler, and makes the
 * leap faster, to give the leap up, collect, and try a shorter one. */
static moore_status recover(struct hashlife *hashlife, unsigned exponent) {
    moore_pattern *pattern = hashlife->course->pattern;
    if (hashlife->is_collected && exponent == 0)
        return MOORE_OUT_OF_MEMORY;
    if (hashlife->is_collected) {
        hashlife->longest = exponent - 1;
        hashlife->short_leaps = 8;
    }
    hashlife->is_collected = true;
    return tree_collect(&pattern->tree, &pattern->root, 1, false, hashlife->course->job->error);
}

static moore_status advance(void *state) {
    struct hashlife *hashlife = state;
    struct course *course = hashlife->course;
    moore_pattern *pattern = course->pattern;
    course->engine = MOORE_ENGINE_HASH;
    if (pattern->root.id == 0) {
        course_skip_cycles(course, 1);
        return MOORE_OK;
    }
    if (tree_wants_collecting(&pattern->tree))
        TRY(tree_collect(&pattern->tree, &pattern->root, 1, true, course->job->error));

    bool has_landed = false;
    unsigned exponent = next_exponent(hashlife);
    moore_status status = leap(course, exponent, &has_landed);
    for (; status == MOORE_OUT_OF_MEMORY; status = leap(course, exponent, &has_landed)) {
        TRY(recover(hashlife, exponent));
        exponent = next_exponent(hashlife);
    }
    hashlife->is_collected = false;
    if (has_landed && hashlife->short_leaps > 0)
        hashlife->short_leaps--;
    else if (has_landed)
        hashlife->longest = MAX(hashlife->longest, exponent + EXPONENT_GROWTH);
    return status;
}

const struct engine hashlife_engine = {
    .state_size = sizeof(struct hashlife),
    .open = open_hashlife,
    .advance = advance,
};
