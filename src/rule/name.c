/* From a rule to its canonical string: the plainest notation that can express its table. */
#include "rule/function.h"
#include "rule/neighbours.h"
#include "rule/suffix.h"

#include <string.h>

/* For birth and survival and for each count, the Hensel letters that give a live cell. */
struct lists {
    uint32_t letters[2][9];
};

/* Returns false if the table tells apart arrangements that the notation cannot. */
static bool find_lists(const struct rule *rule, const struct neighbourhood *around,
                       bool with_letters, struct lists *alive) {
    uint32_t letters[BLOCK_COUNT];
    hensel_classify(letters);
    struct lists dead = {{{0}}};
    *alive = dead;
    for (unsigned block = 0; block < BLOCK_COUNT; block++) {
        unsigned list = (block & BLOCK_CENTRE) != 0, count = neighbour_count(around, block);
        (rule->next[block] ? alive : &dead)->letters[list][count] |=
            with_letters ? letters[block] : hensel_letters(count);
        if (alive->letters[list][count] & dead.letters[list][count])
            return false;
    }
    return true;
}

static char *write_list(char *end, const uint32_t list[9]) {
    for (unsigned count = 0; count <= 8; count++) {
        uint32_t letters = list[count], others = hensel_letters(count) & ~letters;
        if (letters)
            *end++ = (char)('0' + count);
        if (!letters || !others)
            continue;
        if (__builtin_popcount(others) + 1 < __builtin_popcount(letters)) {
            *end++ = '-';
            letters = others;
        }
        for (; letters; letters &= letters - 1)
            *end++ = (char)('a' + __builtin_ctz(letters));
    }
    return end;
}

/* The writers return the end of what they wrote, or NULL if their notation will not do. */
static char *write_lists(char *end, const struct rule *rule, const struct neighbourhood *around,
                         bool with_letters) {
    struct lists lists;
    if (!find_lists(rule, around, with_letters, &lists))
        return NULL;
    if (rule->states == 2) {
        end = write_list(stpcpy(end, "B"), lists.letters[0]);
        end = write_list(stpcpy(end, "/S"), lists.letters[1]);
    } else {
        end = write_list(end, lists.letters[1]);
        end = write_list(stpcpy(end, "/"), lists.letters[0]);
        end += snprintf(end, sizeof "/256", "/%u", rule->states);
    }
    return stpcpy(end, around->suffix);
}

static char *write_map(char *end, const struct rule *rule, const struct neighbourhood *around) {
    uint8_t digits[BLOCK_COUNT / 6 + 1] = {0};
    for (unsigned block = 0; block < BLOCK_COUNT; block++) {
        if (rule->next[block] != rule->next[block & (around->neighbours | BLOCK_CENTRE)])
            return NULL;
        unsigned bit = map_index(around, rule->states > 2, block);
        digits[bit / 6] |= (uint8_t)(rule->next[block] << (5 - bit % 6));
    }
    end = stpcpy(end, "MAP");
    for (unsigned i = 0; i < around->map_size; i++)
        *end++ = map_digits[digits[i]];
    return rule->states == 2 ? end : end + snprintf(end, sizeof "/256", "/%u", rule->states);
}

static char *write_wolfram(char *end, const struct rule *rule) {
    unsigned number = 0;
    for (unsigned above = 1; above < 8; above++)
        number |= (unsigned)rule->next[(size_t)above * BLOCK_NE] << above;
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        if (rule->states > 2 || rule->next[block] != wolfram_next(number, block))
            return NULL;
    return end + snprintf(end, sizeof "W254", "W%u", number & 0xFF);
}

static char *write_table(char *start, const struct rule *rule) {
    const struct neighbourhood *eight = &neighbourhoods[EIGHT_NEIGHBOURS];
    char *end = write_lists(start, rule, eight, false);
    for (size_t i = 0; i < EIGHT_NEIGHBOURS && !end; i++)
        end = write_lists(start, rule, &neighbourhoods[i], false);
    if (!end)
        end = write_lists(start, rule, eight, true);
    if (!end)
        end = write_wolfram(start, rule);
    for (size_t i = 0; !end; i++) /* the last of them can express any table */
        end = write_map(start, rule, &neighbourhoods[i]);
    return end;
}

/* Marks spread over the neighbourhood that was given, so the name must keep it. */
static char *write_marked(char *start, const struct rule *rule) {
    struct rule plain = *rule;
    plain.states = 2;
    const struct neighbourhood *around = neighbourhoods;
    while (around->neighbours != rule->neighbours)
        around++;
    char *end = write_lists(start, &plain, around, false);
    if (!end && !*around->suffix)
        end = write_lists(start, &plain, around, true);
    if (!end && !*around->suffix)
        end = write_wolfram(start, &plain);
    if (!end)
        end = write_map(start, &plain, around);
    if (strcmp(start, "B3/S23") == 0)
        end = stpcpy(start, "Life");
    return stpcpy(end, rule->marks->name);
}

struct rule_name rule_name(const struct rule *rule) {
    struct rule_name name = {""};
    char *end = rule_has_marks(rule) ? write_marked(name.text, rule)
                : rule->function     ? stpcpy(name.text, rule->function->name)
                                     : write_table(name.text, rule);
    snprintf(end, (size_t)(name.text + sizeof name.text - end), "%s",
             suffix_name(&rule->surface).text);
    return name;
}

void rule_life(struct rule *rule) {
    *rule = (struct rule){.states = 2, .neighbours = BLOCK_RING};
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        rule->next[block] = __builtin_popcount(block) == 3 ||
                            (__builtin_popcount(block) == 4 && block & BLOCK_CENTRE);
}

bool rule_is_life(const struct rule *rule) {
    struct rule life;
    rule_life(&life);
    return memcmp(rule->next, life.next, sizeof life.next) == 0 && rule->states == 2 &&
           surface_is_infinite_plane(&rule->surface);
}
