#include "puzzle/proof/transition.h"

static const unsigned weights[BLOCK_CELLS] = {1, 3, 9, 27, 81, 243, 729, 2187, 6561};

static unsigned shade_at(unsigned sketch, unsigned cell) {
    return sketch / weights[cell] % 3;
}

/* The sketch's cells of one shade, as a block. */
static unsigned cells_of(unsigned sketch, enum shade shade) {
    unsigned block = 0;
    for (unsigned cell = 0; cell < BLOCK_CELLS; cell++, sketch /= 3)
        block |= (unsigned)(sketch % 3 == shade) << cell;
    return block;
}

/* Whether the future is known, and would not be with any more cells unknown. */
static bool is_prime(const struct transition *transition, unsigned sketch) {
    bool is_needed = transition->next[sketch] != SHADE_UNKNOWN;
    for (unsigned cell = 0; cell < BLOCK_CELLS && is_needed; cell++) {
        unsigned wider = sketch + (SHADE_UNKNOWN - shade_at(sketch, cell)) * weights[cell];
        is_needed = wider == sketch || transition->next[wider] == SHADE_UNKNOWN;
    }
    return is_needed;
}

/* Marks the blocks that fit the sketch, and returns whether any of them is new. */
static bool covers_more(unsigned sketch, bool is_covered[BLOCK_COUNT]) {
    unsigned alive = cells_of(sketch, SHADE_ALIVE), unknown = cells_of(sketch, SHADE_UNKNOWN);
    bool is_new = false;
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        if ((block & ~unknown) == alive) {
            is_new = is_new || !is_covered[block];
            is_covered[block] = true;
        }
    return is_new;
}

static void tabulate_totals(struct transition *transition, const struct rule *rule) {
    uint8_t *dead = transition->next_by_total[SHADE_DEAD];
    uint8_t *alive = transition->next_by_total[SHADE_ALIVE];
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
        transition->next_by_total[SHADE_UNKNOWN][total] =
            dead[total] == alive[total] ? dead[total] : SHADE_UNKNOWN;
        if (total && (dead[total] != dead[total - 1] || alive[total] != alive[total - 1]))
            transition->ceiling = total;
    }
}

void transition_init(struct transition *transition, const struct rule *rule) {
    uint8_t *next = transition->next;
    for (unsigned sketch = 0; sketch < SKETCH_COUNT; sketch++) {
        unsigned unknown = cells_of(sketch, SHADE_UNKNOWN);
        if (!unknown) {
            next[sketch] = rule->next[cells_of(sketch, SHADE_ALIVE)];
            continue;
        }
        unsigned weight = weights[__builtin_ctz(unknown)];
        uint8_t if_alive = next[sketch - weight], if_dead = next[sketch - 2 * weight];
        next[sketch] = if_alive == if_dead ? if_alive : SHADE_UNKNOWN;
    }
    bool is_covered[BLOCK_COUNT] = {false};
    transition->cover_size = 0;
    for (unsigned sketch = 0; sketch < SKETCH_COUNT; sketch++)
        if (is_prime(transition, sketch) && covers_more(sketch, is_covered))
            transition->cover[transition->cover_size++] = (uint16_t)sketch;
    tabulate_totals(transition, rule);
}

enum shade transition_foresee(const struct transition *transition,
                              const literal block[BLOCK_CELLS]) {
    unsigned sketch = 0;
    for (unsigned cell = 0; cell < BLOCK_CELLS; cell++)
        sketch += weights[cell] *
                  (literal_is_constant(block[cell]) ? block[cell] == LITERAL_TRUE : SHADE_UNKNOWN);
    return transition->next[sketch];
}

literal transition_encode(const struct transition *transition, const literal block[BLOCK_CELLS],
                          struct cnf *cnf) {
    literal next = cnf_variable(cnf);
    for (size_t i = 0; i < transition->cover_size; i++) {
        unsigned sketch = transition->cover[i];
        literal clause[BLOCK_CELLS + 1] = {transition->next[sketch] == SHADE_ALIVE ? next : -next};
        size_t size = 1;
        for (unsigned cell = 0; cell < BLOCK_CELLS; cell++, sketch /= 3)
            if (sketch % 3 != SHADE_UNKNOWN)
                clause[size++] = sketch % 3 == SHADE_ALIVE ? -block[cell] : block[cell];
        cnf_add(cnf, clause, size);
    }
    return next;
}
