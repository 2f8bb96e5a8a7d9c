/* From a rule to its canonical string: the plainest notation that can express its table. */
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

struct rule_name rule_name(const struct rule *rule) {
    struct rule_name name = {""};
    const struct neighbourhood *eight = &neighbourhoods[EIGHT_NEIGHBOURS];
    char *end = write_lists(name.text, rule, eight, false);
    for (size_t i = 0; i < EIGHT_NEIGHBOURS && !end; i++)
        end = write_lists(name.text, rule, &neighbourhoods[i], false);
    if (!end)
        end = write_lists(name.text, rule, eight, true);
    for (size_t i = 0; !end; i++) /* the last of them can express any table */
        end = write_map(name.text, rule, &neighbourhoods[i]);
    snprintf(end, (size_t)(name.text + sizeof name.text - end), "%s",
             suffix_name(&rule->surface).text);
    return name;
}

void rule_life(struct rule *rule) {
    *rule = (struct rule){.states = 2};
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
