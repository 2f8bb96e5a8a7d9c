/* The routines that step a block of 32x32 cells, from leaves or from tiles, and the one for decay.
 */
#include "kernel/check.h"
#include "rule/rule.h"
#include "support/boards.h"
#include "support/random.h"

#include <string.h>

enum { SIDE = 2 * TILE_SIDE + MOST_TILE_LANES, LEAF = 16 };

struct trial {
    struct board_rule rule;
    struct sliced_rule sliced;
    struct board before, after;
};

/* A plane's bits for `width` cells from x,y. */
static uint32_t bits_of(struct board board, unsigned plane, int x, int y, int width) {
    uint32_t bits = 0;
    for (int i = 0; i < width; i++) {
        unsigned state = *board_at(board, x + i, y), planes = state < 2 ? state : (state - 1) << 1;
        bits |= (planes >> plane & 1) << i;
    }
    return bits;
}

static struct trial random_trial(uint64_t *seed, int kind, unsigned generations) {
    static const unsigned states[] = {2, 2, 3, 6, 256}, planes[] = {1, 1, 2, 4, 9};
    int choice = random_between(seed, 0, 4);
    struct trial trial = {.rule = random_rule(seed, kind),
                          .before = random_board(seed, SIDE, SIDE, 40)};
    trial.rule.states = (int)states[choice];
    trial.sliced = (struct sliced_rule){.states = states[choice], .planes = planes[choice]};
    circuit_compile(trial.rule.next, &trial.sliced.circuits[0]);
    trial.sliced.circuits[1] = trial.sliced.circuits[0];
    for (int i = 0; i < SIDE * SIDE; i += 7)
        trial.before.cells[i] = (uint8_t)random_between(seed, 0, trial.rule.states - 1);
    trial.after = board_copy(trial.before);
    for (unsigned i = 0; i < generations; i++)
        board_step(trial.after, &trial.rule);
    return trial;
}

static bool leaves_agree(const struct kernel *kernel, const struct trial *trial,
                         unsigned generations) {
    uint16_t leaves[4][MAX_PLANES * LEAF], middle[MAX_PLANES * LEAF];
    int rows = (int)trial->sliced.planes * LEAF;
    for (int i = 0; i < 4; i++)
        for (int row = 0; row < rows; row++)
            leaves[i][row] = (uint16_t)bits_of(trial->before, (unsigned)row / LEAF, i % 2 * LEAF,
                                               i / 2 * LEAF + row % LEAF, LEAF);
    kernel->step_leaves((struct timestep){&trial->sliced, 0, generations},
                        (const uint16_t *[]){leaves[0], leaves[1], leaves[2], leaves[3]}, middle);
    bool agree = true;
    for (int row = 0; row < rows; row++)
        agree &= middle[row] ==
                 bits_of(trial->after, (unsigned)row / LEAF, LEAF / 2, LEAF / 2 + row % LEAF, LEAF);
    return agree;
}

struct lane {
    uint32_t tiles[4][MAX_PLANES * TILE_SIDE];
    uint32_t middle[MAX_PLANES * TILE_SIDE], expected[MAX_PLANES * TILE_SIDE];
    uint32_t changes;
};

/* The tiles start `offset` cells into the board. The middle starts as the answer but for the cell
 * `stale`, so the changes reported are that cell's. */
static void fill_lane(struct lane *lane, const struct trial *trial, int offset, bool backwards,
                      int stale) {
    int corner = offset + (backwards ? TILE_SIDE - TILE_HALO : TILE_HALO);
    for (int row = 0; row < (int)trial->sliced.planes * TILE_SIDE; row++) {
        unsigned plane = (unsigned)row / TILE_SIDE;
        for (int i = 0; i < 4; i++)
            lane->tiles[i][row] = bits_of(trial->before, plane, offset + i % 2 * TILE_SIDE,
                                          offset + i / 2 * TILE_SIDE + row % TILE_SIDE, TILE_SIDE);
        lane->middle[row] = lane->expected[row] =
            bits_of(trial->after, plane, corner, corner + row % TILE_SIDE, TILE_SIDE);
    }
    int x = stale % TILE_SIDE, y = stale / TILE_SIDE;
    lane->middle[y] ^= 1u << x;
    bool is_at_side = (backwards ? x : TILE_SIDE - 1 - x) < TILE_OVERLAP;
    bool is_at_end = (backwards ? y : TILE_SIDE - 1 - y) < TILE_OVERLAP;
    lane->changes = CHANGED | (is_at_side ? CHANGED_SIDE : 0) | (is_at_end ? CHANGED_END : 0) |
                    (is_at_side && is_at_end ? CHANGED_CORNER : 0);
}

static bool tiles_agree(const struct kernel *kernel, const struct trial *trial,
                        unsigned generations, bool backwards, uint64_t *seed) {
    struct lane lanes[MOST_TILE_LANES] = {0};
    struct tile_batch batch;
    for (size_t i = 0; i < kernel->tile_lanes; i++) {
        fill_lane(&lanes[i], trial, (int)i, backwards,
                  random_between(seed, 0, TILE_SIDE * TILE_SIDE - 1));
        for (size_t tile = 0; tile < 4; tile++)
            batch.from[tile][i] = lanes[i].tiles[tile];
        batch.to[i] = lanes[i].middle;
    }
    kernel->step_tiles((struct timestep){&trial->sliced, 0, generations}, &batch, backwards);
    bool agree = true;
    for (size_t i = 0; i < kernel->tile_lanes; i++)
        agree &= batch.changes[i] == lanes[i].changes &&
                 memcmp(lanes[i].middle, lanes[i].expected, sizeof lanes[i].middle) == 0;
    return agree;
}

/* Each byte holds the first eight cells of a row, and the circuit's verdict is taken from the
 * oracle. */
static bool decay_agrees(const struct kernel *kernel, const struct trial *trial) {
    uint8_t bytes[MAX_PLANES][KERNEL_OVERRUN] = {{0}}, next[KERNEL_OVERRUN] = {0},
            *planes[MAX_PLANES];
    for (unsigned plane = 0; plane < MAX_PLANES; plane++) {
        planes[plane] = bytes[plane];
        for (int y = 0; y < SIDE; y++)
            bytes[plane][y] = (uint8_t)bits_of(trial->before, plane, 0, y, 8);
    }
    for (int y = 0; y < SIDE; y++) /* and a dying cell stays so, whatever the circuit says */
        next[y] = (uint8_t)(bits_of(trial->after, 0, 0, y, 8) | bytes[1][y]);
    kernel->decay(&trial->sliced, planes, next, SIDE);
    bool agree = true;
    for (unsigned plane = 0; plane < trial->sliced.planes; plane++)
        for (int y = 0; y < SIDE; y++)
            agree &= (plane ? bytes[plane] : next)[y] == bits_of(trial->after, plane, 0, y, 8);
    return agree;
}

bool check_pieces(const struct kernel *kernel) {
    uint64_t seed = 7;
    bool agree = true;
    for (int i = 0; i < 160 && agree; i++) {
        unsigned generations = 1 + (unsigned)i % 8;
        struct trial trial = random_trial(&seed, i / 8 % RULE_KINDS, generations);
        agree = leaves_agree(kernel, &trial, generations) &&
                (generations > 1 || decay_agrees(kernel, &trial));
        for (int backwards = 0; backwards < 2 && generations <= TILE_HALO; backwards++)
            agree &= tiles_agree(kernel, &trial, generations, backwards, &seed);
        if (!agree)
            printf("blocks differ after %u generations, with %u states\n", generations,
                   trial.sliced.states);
        board_free(trial.before);
        board_free(trial.after);
    }
    return agree;
}
