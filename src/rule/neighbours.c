#include "rule/neighbours.h"

#include "base/arithmetic.h"

enum {
    N = BLOCK_N,
    NE = BLOCK_NE,
    E = BLOCK_E,
    SE = BLOCK_SE,
    S = BLOCK_S,
    SW = BLOCK_SW,
    W = BLOCK_W,
    NW = BLOCK_NW,
    C = BLOCK_CENTRE,
    RING = N | NE | E | SE | S | SW | W | NW
};

const struct neighbourhood neighbourhoods[NEIGHBOURHOOD_COUNT] = {
    [VON_NEUMANN] = {"V", N | E | S | W, 6},
    [HEXAGONAL] = {"H", RING & ~(NE | SW), 22},
    [EIGHT_NEIGHBOURS] = {"", RING, 86},
};

const char map_digits[65] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* The cells count in reading order, except that Golly's two-state algorithms swap the top and
 * bottom rows of a hexagonal block. Its Generations algorithm does not. */
unsigned map_index(const struct neighbourhood *around, bool has_states, unsigned block) {
    if (around == &neighbourhoods[HEXAGONAL] && !has_states)
        block = (block & (W | C | E)) | (block & (NW | N)) >> 7 | (block & (S | SE)) << 7;
    unsigned index = 0;
    for (unsigned cell = NW; cell; cell >>= 1)
        if (cell & (around->neighbours | C))
            index = 2 * index + ((block & cell) != 0);
    return index;
}

unsigned block_flip(unsigned block) {
    return (block & (N | C | S)) | (block & (NW | W | SW)) >> 2 | (block & (NE | E | SE)) << 2;
}

unsigned block_turn(unsigned block) {
    static const unsigned ring[] = {N, NE, E, SE, S, SW, W, NW};
    unsigned turned = block & C;
    for (size_t i = 0; i < LENGTH(ring); i++)
        turned |= block & ring[i] ? ring[(i + 2) % LENGTH(ring)] : 0;
    return turned;
}

/* For each letter, one arrangement of 1, 2, 3 and 4 neighbours, which stands for all its rotations
 * and reflections. Those of 7, 6 and 5 are the opposites of the first three. */
static const struct {
    char letter;
    uint16_t examples[4];
} hensel[] = {
    {'a', {0, N | NE, N | NE | E, N | NE | E | SE}},
    {'c', {NE, NE | SE, NE | SE | SW, NE | SE | SW | NW}},
    {'e', {N, N | E, N | E | S, N | E | S | W}},
    {'i', {0, N | S, N | NE | NW, N | NE | SE | S}},
    {'j', {0, 0, N | NE | W, N | NE | S | W}},
    {'k', {0, N | SE, N | E | SW, N | NE | SE | W}},
    {'n', {0, NE | SW, N | NE | SE, N | NE | SE | NW}},
    {'q', {0, 0, N | NE | SW, N | NE | E | SW}},
    {'r', {0, 0, N | NE | S, N | NE | E | S}},
    {'t', {0, 0, 0, N | NE | S | NW}},
    {'w', {0, 0, 0, N | NE | SW | W}},
    {'y', {0, 0, N | SE | SW, N | NE | SE | SW}},
    {'z', {0, 0, 0, N | NE | S | SW}},
};

/* The live neighbours of an entry's example, or 0 if it has none of that count. */
static unsigned example_of(size_t entry, unsigned count) {
    unsigned example = count % 8 ? hensel[entry].examples[MIN(count, 8 - count) - 1] : 0;
    return example && count > 4 ? RING & ~example : example;
}

void hensel_classify(uint32_t letters[BLOCK_COUNT]) {
    letters[0] = letters[C] = letters[RING] = letters[RING | C] = HENSEL_ONLY;
    for (size_t entry = 0; entry < LENGTH(hensel); entry++)
        for (unsigned count = 1; count < 8; count++) {
            unsigned block = example_of(entry, count);
            for (unsigned i = 0; i < 8 && block; i++) {
                letters[block] = letters[block | C] = 1u << (hensel[entry].letter - 'a');
                block = i == 3 ? block_flip(block) : block_turn(block);
            }
        }
}

uint32_t hensel_letters(unsigned count) {
    uint32_t letters = 0;
    for (size_t entry = 0; entry < LENGTH(hensel); entry++)
        letters |= example_of(entry, count) ? 1u << (hensel[entry].letter - 'a') : 0;
    return letters ? letters : HENSEL_ONLY;
}
