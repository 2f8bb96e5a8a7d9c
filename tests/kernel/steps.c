#include "engine/dense/stepper.h"
#include "kernel/check.h"
#include "rule/rule.h"
#include "support/boards.h"
#include "support/random.h"

#include <string.h>

static bool steps_agree(const struct kernel *kernel, struct board board,
                        const struct board_rule *rule, int steps) {
    struct grid grid = grid_from_board(board);
    struct surface surface = surface_from_rule(rule, board.width, board.height);
    struct rule parsed = {.states = 2};
    struct compiled_rule compiled;
    memcpy(parsed.next, rule->next, sizeof parsed.next);
    rule_compile(&parsed, CELLS_ARE_ALIVE, kernel, &compiled);
    struct job job;
    job_start(&job, NULL, NULL);
    struct grid_stepper stepper;
    bool ran = grid_stepper_init(&stepper, &compiled, &grid, 0, &surface, &job) == MOORE_OK;
    if (ran)
        grid_stepper_advance(&stepper, (uint64_t)steps);
    grid_stepper_release(&stepper);
    for (int i = 0; i < steps; i++)
        board_step(board, rule);
    bool agree = ran && grid_equals_board(&grid, board);
    if (!agree)
        printf("%d steps differ on %dx%d, shape %d, circuit %d\n", steps, board.width, board.height,
               rule->shape, compiled.sliced.circuits[0].kind);
    grid_release(&grid);
    board_free(board);
    return agree;
}

/* A random circuit meets only some of the 512 blocks in a soup, so here is each of them. */
static struct board every_block(void) {
    struct board board = board_new(3 * 512, 3);
    for (int block = 0; block < 512; block++)
        for (int cell = 0; cell < 9; cell++)
            *board_at(board, 3 * block + cell % 3, cell / 3) = block >> cell & 1;
    return board;
}

/* A rule that missed its kind would give the right cells, but slowly. */
static bool has_kind(const struct board_rule *rule, enum circuit_kind kind) {
    struct circuit circuit;
    circuit_compile(rule->next, &circuit);
    if (circuit.kind != kind)
        printf("a rule has circuit %d, and not %d\n", circuit.kind, kind);
    return circuit.kind == kind;
}

bool check_steps(const struct kernel *kernel) {
    const enum circuit_kind kinds[RULE_KINDS] = {CIRCUIT_LIFE, CIRCUIT_TOTALISTIC, CIRCUIT_GENERAL,
                                                 CIRCUIT_ISOTROPIC};
    uint64_t seed = 1;
    for (int i = 0; i < 25 * RULE_KINDS; i++) {
        struct board_rule rule = random_rule(&seed, i % RULE_KINDS);
        if (!has_kind(&rule, kinds[i % RULE_KINDS]) ||
            !steps_agree(kernel, every_block(), &rule, 1))
            return false;
    }
    for (const int *width = edge_widths; *width; width++)
        for (int i = 0; i < RULE_KINDS * SHAPE_COUNT; i++) {
            struct board_rule rule = random_rule(&seed, i % RULE_KINDS);
            rule.shape = (enum board_shape)(i / RULE_KINDS);
            rule.shift = random_between(&seed, -3, 3);
            if (rule.shape == SHAPE_SPHERE && *width > 65)
                continue;
            int height = rule.shape == SHAPE_SPHERE ? *width : random_between(&seed, 1, 42);
            if (!steps_agree(kernel, random_board(&seed, *width, height, 40), &rule, 3))
                return false;
        }
    return true;
}
