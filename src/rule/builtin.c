/* The rules of many states that need no file. States are numbered and coloured as in Golly. */
#include "rule/function.h"

/* Brian Silverman's WireWorld. */

enum { EMPTY, HEAD, TAIL, WIRE };

static unsigned next_in_wireworld(const struct rule *rule, const uint8_t block[BLOCK_SIZE]) {
    (void)rule;
    if (block[AT_CENTRE] != WIRE)
        return block[AT_CENTRE] == EMPTY ? EMPTY : block[AT_CENTRE] + 1u;
    unsigned heads = 0;
    for (unsigned place = 0; place < BLOCK_SIZE; place++)
        heads += block[place] == HEAD;
    return heads == 1 || heads == 2 ? HEAD : WIRE;
}

const struct rule_function wireworld_function = {
    .name = "WireWorld",
    .states = 4,
    .neighbours = BLOCK_RING,
    .turns = true,
    .flips = true,
    .next = next_in_wireworld,
    .colours = (const uint32_t[]){0x303030, 0x0080FF, 0xFFFFFF, 0xFF8000}};

/* Von Neumann's 29 states, and Nobili's three more, which let signals cross. */

enum {
    GROUND,
    /* The states up to 8 are sensitised: they are reading the bits of what they will become. */
    LAST_SENSITISED = 8,
    /* A transmission state is one of these, plus EXCITED or not, plus the way that it points. */
    ORDINARY = 9,
    SPECIAL = 17,
    EXCITED = 4,
    /* A confluent state is this, plus either or both of the next two. */
    CONFLUENT = 25,
    FIRES_NEXT = 1,
    FIRES_NOW = 2,
    /* A crossing that fires is this, plus the axes along which it does. */
    CROSSING = 28
};

enum { BLOCK_SIDES = BLOCK_N | BLOCK_W | BLOCK_E | BLOCK_S };
enum { EAST, NORTH, WEST, SOUTH };

/* Sets of sides have a bit for each way. */
enum { ACROSS = 1 << EAST | 1 << WEST, UPRIGHT = 1 << NORTH | 1 << SOUTH };

/* The sides on which a cell has each kind of neighbour. */
struct sides {
    unsigned resting, ordinary, special; /* inputs: an ordinary one at rest, and excited ones */
    unsigned outputs;                    /* transmission states that point elsewhere */
    unsigned confluent;                  /* that fire this way */
};

static unsigned axes_of(unsigned sides) {
    return (sides & ACROSS ? 1u : 0) | (sides & UPRIGHT ? 2u : 0);
}

static unsigned way_of(unsigned transmission) {
    return (transmission - ORDINARY) % 4;
}

static struct sides find_sides(const uint8_t block[BLOCK_SIZE]) {
    static const unsigned places[] = {[EAST] = AT_E, [NORTH] = AT_N, [WEST] = AT_W, [SOUTH] = AT_S};
    struct sides sides = {0};
    for (unsigned way = EAST; way <= SOUTH; way++) {
        unsigned state = block[places[way]], side = 1u << way;
        if (state > CROSSING)
            sides.confluent |= (state - CROSSING) & axes_of(side) ? side : 0;
        else if (state >= CONFLUENT)
            sides.confluent |= (state - CONFLUENT) & FIRES_NOW ? side : 0;
        else if (state >= ORDINARY && way_of(state) != (way + 2) % 4)
            sides.outputs |= side;
        else if (state >= SPECIAL)
            sides.special |= state >= SPECIAL + EXCITED ? side : 0;
        else if (state >= ORDINARY)
            *(state >= ORDINARY + EXCITED ? &sides.ordinary : &sides.resting) |= side;
    }
    return sides;
}

static unsigned next_sensitised(unsigned state, bool is_excited) {
    static const uint8_t after[][2] = {{GROUND, 1},
                                       {2, 3},
                                       {4, 5},
                                       {6, 7},
                                       {8, ORDINARY + WEST},
                                       {ORDINARY + SOUTH, SPECIAL + EAST},
                                       {SPECIAL + NORTH, SPECIAL + WEST},
                                       {SPECIAL + SOUTH, CONFLUENT},
                                       {ORDINARY + EAST, ORDINARY + NORTH}};
    return after[state][is_excited];
}

/* Each kind is destroyed by the other, and takes no signal from the cell that it points at. */
static unsigned next_transmission(unsigned state, struct sides sides) {
    bool is_special = state >= SPECIAL;
    if (is_special ? sides.ordinary : sides.special)
        return GROUND;
    unsigned signals = (sides.ordinary | sides.special | sides.confluent) & ~(1u << way_of(state));
    return (is_special ? SPECIAL : ORDINARY) + (signals ? EXCITED : 0u) + way_of(state);
}

/* It is an AND gate with a delay. Under Nobili's rule it is instead a crossing if each axis has an
 * input and an output, and it holds its signal for as long as it has no output. */
static unsigned next_confluent(unsigned state, struct sides sides, bool is_nobili) {
    if (sides.special)
        return GROUND;
    if (is_nobili && axes_of(sides.resting | sides.ordinary) == 3 && axes_of(sides.outputs) == 3)
        return sides.ordinary ? CROSSING + axes_of(sides.ordinary) : CONFLUENT;
    unsigned fires = state > CROSSING ? 0 : state - CONFLUENT;
    bool is_excited = sides.ordinary && !sides.resting;
    if (is_nobili && !is_excited && !sides.outputs)
        return CONFLUENT + fires;
    return CONFLUENT + (fires & FIRES_NEXT ? FIRES_NOW : 0u) + (is_excited ? FIRES_NEXT : 0u);
}

static unsigned next_in_von_neumann(const struct rule *rule, const uint8_t block[BLOCK_SIZE]) {
    unsigned state = block[AT_CENTRE];
    struct sides sides = find_sides(block);
    if (state <= LAST_SENSITISED)
        return next_sensitised(state, sides.ordinary || sides.special);
    return state < CONFLUENT ? next_transmission(state, sides)
                             : next_confluent(state, sides, rule->function == &nobili_function);
}

static const uint32_t von_neumann_colours[] = {
    0x303030, 0xFF0000, 0xFF7D00, 0xFF9619, 0xFFAF32, 0xFFC84B, 0xFFE164, 0xFFFA7D,
    0xFBFF00, 0x5959FF, 0x6A6AFF, 0x7A7AFF, 0x8B8BFF, 0x1BB01B, 0x24C824, 0x49FF49,
    0x6AFF6A, 0xEB2424, 0xFF3838, 0xFF4949, 0xFF5959, 0xB938FF, 0xBF49FF, 0xC559FF,
    0xCB6AFF, 0x00FF80, 0xFF8040, 0xFFFF80, 0x21D7D7, 0x1BB0B0, 0x189C9C, 0x158989};

const struct rule_function von_neumann_function = {.name = "JvN29",
                                                   .states = 29,
                                                   .neighbours = BLOCK_SIDES,
                                                   .next = next_in_von_neumann,
                                                   .colours = von_neumann_colours};

const struct rule_function nobili_function = {.name = "Nobili32",
                                              .states = 32,
                                              .neighbours = BLOCK_SIDES,
                                              .next = next_in_von_neumann,
                                              .colours = von_neumann_colours};
