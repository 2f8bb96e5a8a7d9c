/* Golly's History and Super rules: any two-state rule, with marks on its cells. History has the
 * first 7 of Super's 26 states, and they behave alike. docs/rules.md lists them. */
#include "base/error.h"
#include "rule/function.h"

enum {
    ALIVE = 1,
    MARKED_ALIVE = 3,
    MARKED_DEAD = 4,
    STARTING = 5,
    SECOND_MARKED_ALIVE = 7,
    SECOND_MARKED_DEAD = 8,
    WITHOUT_TRAIL = 13 /* this and the higher live states leave nothing when they die */
};

/* Sets of states have a bit for each. */
enum {
    LIVE_STATES = 0x2AAAAAA,
    TRAILING_COLOURS = 1 << 9 | 1 << 11,
    TRAILLESS_COLOURS = LIVE_STATES >> WITHOUT_TRAIL << WITHOUT_TRAIL
};

static unsigned after_death(unsigned state) {
    return state >= WITHOUT_TRAIL ? 0 : state == STARTING ? MARKED_DEAD : state + 1;
}

/* A cell takes its parents' colour if they have just one. Each kind of marked parent goes along
 * with one kind of colour. */
static unsigned after_birth(unsigned state, unsigned around) {
    if (state == MARKED_DEAD || state == SECOND_MARKED_DEAD)
        return state - 1;
    unsigned parents = around & LIVE_STATES;
    unsigned colours = parents & (TRAILING_COLOURS | TRAILLESS_COLOURS);
    unsigned tolerated = 1u << (colours & TRAILING_COLOURS ? SECOND_MARKED_ALIVE : MARKED_ALIVE);
    if (__builtin_popcount(colours) == 1 && !(parents & ~colours & ~tolerated))
        return (unsigned)__builtin_ctz(colours);
    bool is_trailless = parents && !(parents & ~(TRAILLESS_COLOURS | 1u << SECOND_MARKED_ALIVE));
    return is_trailless ? WITHOUT_TRAIL : ALIVE;
}

/* The even states from 14 on make labels, which fade or flicker once something touches them. */
static unsigned while_dead(unsigned state, unsigned around) {
    switch (state) {
    case 14:
        return 0;
    case 16:
        return around & (LIVE_STATES | 1 << 14) ? 14 : state;
    case 18:
        return around & 1 << 22 ? 22 : state;
    case 20:
    case 22:
        return around & 1u << (state - 2) ? state - 2 : state;
    case 24:
        return around & (LIVE_STATES | 1 << 14 | 1 << 18) ? 18 : state;
    default:
        return state;
    }
}

static unsigned next_marked(const struct rule *rule, const uint8_t block[BLOCK_SIZE]) {
    unsigned state = block[AT_CENTRE], live = 0, around = 0;
    for (unsigned place = 0; place < BLOCK_SIZE; place++) {
        live |= block[place] % 2 ? block_bit(place) : 0;
        around |= place == AT_CENTRE ? 0 : 1u << block[place];
    }
    if (state == BOUNDARY_STATE)
        return state;
    if (around & 1 << BOUNDARY_STATE) {
        if (state == SECOND_MARKED_ALIVE || state == SECOND_MARKED_DEAD || state >= WITHOUT_TRAIL)
            return 0;
        if (state % 2)
            return after_death(state);
    }
    bool lives = rule_background(rule) == BACKGROUND_ALIVE ? !rule->next[BLOCK_COUNT - 1 - live]
                                                           : rule->next[live];
    if (state % 2)
        return lives ? state : after_death(state);
    return lives ? after_birth(state, around) : while_dead(state, around);
}

static unsigned next_with_marks(const struct rule *rule, const uint8_t block[BLOCK_SIZE]) {
    unsigned state = next_marked(rule, block);
    return rule->keeps_marks || state == BOUNDARY_STATE ? state : state % 2;
}

const struct rule_function history_function = {
    .name = "History",
    .states = 7,
    .next = next_with_marks,
    .colours =
        (const uint32_t[]){0x303030, 0x00FF00, 0x000080, 0xD8FFD8, 0xFF0000, 0xFFFF00, 0x606060}};

const struct rule_function super_function = {
    .name = "Super",
    .states = 26,
    .next = next_with_marks,
    .colours = (const uint32_t[]){
        0x303030, 0x00FF00, 0x0000A0, 0xFFD8FF, 0xFF0000, 0xFFFF00, 0x606060, 0xFF69B4, 0x800080,
        0x00BFFF, 0x004080, 0x40E0D0, 0x008040, 0xFFFFFF, 0xFF6347, 0xFA8072, 0xDB7093, 0xFFA500,
        0xF5DEB3, 0x00FFFF, 0xC0C0C0, 0xC0FF80, 0xFFB6C1, 0x00FF7F, 0x010101, 0xFF007F}};

moore_status rule_add_marks(struct rule *rule, bool keeps_marks, moore_error *error) {
    if (rule_background(rule) == BACKGROUND_ALTERNATES)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the rule %.100s inverts the background in each generation, so it can have no "
                    "boundary cells, and its marks cannot be kept",
                    rule_name(rule).text);
    rule->function = rule->marks;
    rule->states = rule->marks->states;
    rule->keeps_marks = keeps_marks;
    return MOORE_OK;
}

void rule_drop_marks(struct rule *rule) {
    rule->function = NULL;
    rule->states = 2;
    rule->keeps_marks = false;
}
