#include "puzzle/proof/transition.h"

static const unsigned weights[BLOCK_CELLS] = {1, 3, 9, 27, 81, 243, 729, 2187, 6561};

static unsigned digit_at(unsigned cube, unsigned cell) {
    return cube / weights[cell] % 3;
}

/* The cube's cells of one state, as a block. */
static unsigned cells_of(unsigned cube, enum ternary state) {
    unsigned block = 0;
    for (unsigned cell = 0; cell < BLOCK_CELLS; cell++, cube /= 3)
        block |= (unsigned)(cube % 3 == state) << cell;
    return block;
}

/* Whether the next state is known, and would not be with any more cells unknown. */
static bool is_prime(const struct transition *transition, unsigned cube) {
    bool is_needed = transition->next[cube] != TERNARY_UNKNOWN;
    for (unsigned cell = 0; cell < BLOCK_CELLS && is_needed; cell++) {
        unsigned wider = cube + (TERNARY_UNKNOWN - digit_at(cube, cell)) * weights[cell];
        is_needed = wider == cube || transition->next[wider] == TERNARY_UNKNOWN;
    }
    return is_needed;
}

/* Marks the blocks that fit the cube, and returns whether any of them is new. */
static bool covers_more(unsigned cube, bool is_covered[BLOCK_COUNT]) {
    unsigned alive = cells_of(cube, TERNARY_ALIVE), unknown = cells_of(cube, TERNARY_UNKNOWN);
    bool is_new = false;
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        if ((block & ~unknown) == alive) {
            is_new = is_new || !is_covered[block];
            is_covered[block] = true;
        }
    return is_new;
}

static void tabulate_totals(struct transition *transition, const struct rule *rule) {
    uint8_t *dead = transition->next_by_total[TERNARY_DEAD];
    uint8_t *alive = transition->next_by_total[TERNARY_ALIVE];
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        (block & BLOCK_CENTRE ? alive : dead)[__builtin_popcount(block)] = rule->next[block];
    transition->is_totalistic = true;
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        if ((block & BLOCK_CENTRE ? alive : dead)[__builtin_popcount(block)] != rule->next[block])
            transition->is_totalistic = false;
    /* These two cannot happen. */
    alive[0] = dead[0];
    dead[BLOCK_CELLS] = alive[BLOCK_CELLS];
    transition->ceiling = 1;
    for (unsigned total = 0; total <= BLOCK_CELLS; total++) {
        transition->next_by_total[TERNARY_UNKNOWN][total] =
            dead[total] == alive[total] ? dead[total] : TERNARY_UNKNOWN;
        if (total && (dead[total] != dead[total - 1] || alive[total] != alive[total - 1]))
            transition->ceiling = total;
    }
}

void transition_init(struct transition *transition, const struct rule *rule) {
    uint8_t *next = transition->next;
    for (unsigned cube = 0; cube < CUBE_COUNT; cube++) {
        unsigned unknown = cells_of(cube, TERNARY_UNKNOWN);
        if (!unknown) {
            next[cube] = rule->next[cells_of(cube, TERNARY_ALIVE)];
            continue;
        }
        unsigned weight = weights[__builtin_ctz(unknown)];
        uint8_t if_alive = next[cube - weight], if_dead = next[cube - 2 * weight];
        next[cube] = if_alive == if_dead ? if_alive : TERNARY_UNKNOWN;
    }
    bool is_covered[BLOCK_COUNT] = {false};
    transition->cover_size = 0;
    for (unsigned cube = 0; cube < CUBE_COUNT; cube++)
        if (is_prime(transition, cube) && covers_more(cube, is_covered))
            transition->cover[transition->cover_size++] = (uint16_t)cube;
    tabulate_totals(transition, rule);
}

enum ternary transition_next_state(const struct transition *transition,
                                   const literal block[BLOCK_CELLS]) {
    unsigned cube = 0;
    for (unsigned cell = 0; cell < BLOCK_CELLS; cell++)
        cube += weights[cell] *
                (literal_is_constant(block[cell]) ? block[cell] == LITERAL_TRUE : TERNARY_UNKNOWN);
    return transition->next[cube];
}

literal transition_encode(const struct transition *transition, const literal block[BLOCK_CELLS],
                          struct cnf *cnf) {
    literal next = cnf_variable(cnf);
    for (size_t i = 0; i < transition->cover_size; i++) {
        unsigned cube = transition->cover[i];
        literal clause[BLOCK_CELLS + 1] = {transition->next[cube] == TERNARY_ALIVE ? next : -next};
        size_t size = 1;
        for (unsigned cell = 0; cell < BLOCK_CELLS; cell++, cube /= 3)
            if (cube % 3 != TERNARY_UNKNOWN)
                clause[size++] = cube % 3 == TERNARY_ALIVE ? -block[cell] : block[cell];
        cnf_add(cnf, clause, size);
    }
    return next;
}
