/* From a rule string to a rule. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "base/unicode.h"
#include "rule/function.h"
#include "rule/neighbours.h"
#include "rule/suffix.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { BIRTH, SURVIVAL };

static const char expected_rule[] = "expected one such as B3/S23";

/* Like the other parts of the parser, this returns NULL, or else what is wrong. */
static const char *parse_states(const char *text, struct rule *rule) {
    if (!*text)
        return NULL;
    text += *text == '/';
    text += *text && strchr("CcGg", *text);
    if (!*text || text[strspn(text, "0123456789")])
        return expected_rule;
    unsigned states = 0;
    for (; *text; text++)
        states = MIN(states * 10 + (unsigned)(*text - '0'), (unsigned)MOST_STATES + 1);
    rule->states = states;
    return states < 2 || states > MOST_STATES ? "expected 2 to 256 states" : NULL;
}

/* A '/' is a digit of the table too, so only the table's length tells where the states start. */
static const char *parse_map(const char *text, struct rule *rule) {
    for (size_t i = 0; i < NEIGHBOURHOOD_COUNT; i++) {
        const struct neighbourhood *around = &neighbourhoods[i];
        if (strspn(text, map_digits) < around->map_size)
            break;
        const char *rest = text + around->map_size;
        rest += strncmp(rest, "==", 2) == 0 ? 2 : 0;
        if (*rest && (*rest != '/' || strlen(rest) > strlen("/C256")))
            continue;
        for (unsigned block = 0; block < BLOCK_COUNT; block++) {
            unsigned bit = map_index(around, *rest == '/', block);
            rule->next[block] =
                (strchr(map_digits, text[bit / 6]) - map_digits) >> (5 - bit % 6) & 1;
        }
        rule->neighbours = around->neighbours;
        return parse_states(rest, rule);
    }
    return "expected 86, 22 or 6 base64 characters after MAP";
}

/* Reads digits with their Hensel letters into `allowed`, a set of letters for each count. */
static const char *parse_counts(const char **text, const struct neighbourhood *around,
                                uint32_t allowed[9]) {
    static const char *const too_many[] = {"expected digits 0 to 4 in a von Neumann rule",
                                           "expected digits 0 to 6 in a hexagonal rule",
                                           "expected one such as B3/S23, with digits 0 to 8"};
    unsigned whole = 0; /* the counts that were given bare or with a minus */
    while (is_digit(**text)) {
        unsigned count = (unsigned)(*(*text)++ - '0');
        if (count > neighbour_count(around, around->neighbours))
            return too_many[around - neighbourhoods];
        bool is_negated = **text == '-';
        *text += is_negated;
        uint32_t all = hensel_letters(count), letters = 0;
        for (; **text && strchr("aceijknqrtwyz", **text); ++*text)
            letters |= 1u << (**text - 'a');
        if (is_negated && !letters)
            return "expected Hensel letters after '-'";
        if (letters && *around->suffix)
            return "a hexagonal or von Neumann rule takes no Hensel letters";
        if (letters & ~all)
            return "it has a Hensel letter that its digit does not take";
        if (is_negated || !letters) {
            whole |= 1u << count;
            letters = all & ~letters;
        }
        if (whole >> count & 1 && allowed[count] && allowed[count] != letters)
            return "a digit comes twice, with letters that disagree";
        allowed[count] |= letters;
    }
    return NULL;
}

/* Takes the V or H off the end of the text, which is in lower case. */
static const struct neighbourhood *take_neighbourhood(char *text) {
    char *last = text + strlen(text) - 1;
    for (size_t i = 0; i < EIGHT_NEIGHBOURS; i++)
        if (*last == tolower(*neighbourhoods[i].suffix)) {
            *last = '\0';
            return &neighbourhoods[i];
        }
    return &neighbourhoods[EIGHT_NEIGHBOURS];
}

/* B3/S23, S23/B3, B3S23, B3 or 23/3; Golly writes B3_S23 where a slash cannot stand. */
static const char *parse_lists(const char **text, const struct neighbourhood *around,
                               uint32_t allowed[2][9]) {
    int first = **text == 'b' ? BIRTH : SURVIVAL;
    bool is_lettered = **text == 'b' || **text == 's';
    *text += is_lettered;
    const char *fault = parse_counts(text, around, allowed[first]);
    if (fault || (!**text && is_lettered))
        return fault;
    bool is_parted = **text == '/' || **text == '_';
    *text += is_parted;
    if (**text == (first == BIRTH ? 's' : 'b'))
        ++*text;
    else if (!is_parted)
        return expected_rule;
    return parse_counts(text, around, allowed[!first]);
}

static const char *parse_birth_survival(char *text, struct rule *rule) {
    for (char *letter = text; *letter; letter++)
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter | 0x20 : *letter);
    const struct neighbourhood *around = take_neighbourhood(text);
    uint32_t allowed[2][9] = {{0}}, letters[BLOCK_COUNT];
    const char *rest = text, *fault = parse_lists(&rest, around, allowed);
    if (fault)
        return fault;
    rule->neighbours = around->neighbours;
    hensel_classify(letters);
    for (unsigned block = 0; block < BLOCK_COUNT; block++) {
        uint32_t set =
            allowed[block & BLOCK_CENTRE ? SURVIVAL : BIRTH][neighbour_count(around, block)];
        rule->next[block] = *around->suffix ? set : set & letters[block];
    }
    return parse_states(rest, rule);
}

/* As Golly runs Wolfram's rules: live cells stay, and each row grows from the one above it. */
static const char *parse_wolfram(const char *digits, struct rule *rule) {
    unsigned long number = strtoul(digits, NULL, 10);
    if (digits[strspn(digits, "0123456789")] || number > 254 || number % 2)
        return "expected an even number from 0 to 254 in a Wolfram rule";
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        rule->next[block] = wolfram_next((unsigned)number, block);
    return NULL;
}

/* Names match in either case, and whatever apostrophes, hyphens and underscores they hold. */
static bool is_named(const char *text, const char *name) {
    for (;; text++, name++) {
        text += strspn(text, "'-_");
        if (!*name || tolower((unsigned char)*text) != tolower((unsigned char)*name))
            return !*name && !*text;
    }
}

/* The spelling of a rule that has a well-known name, or else `text`. */
static const char *spell_out(const char *text) {
    static const char *const names[][2] = {{"Life", "B3/S23"},
                                           {"Conway", "B3/S23"},
                                           {"ConwaysLife", "B3/S23"},
                                           {"GameOfLife", "B3/S23"},
                                           {"ConwaysGameOfLife", "B3/S23"},
                                           {"2x2", "B36/S125"},
                                           {"34Life", "B34/S34"},
                                           {"Amoeba", "B357/S1358"},
                                           {"Anneal", "B4678/S35678"},
                                           {"Assimilation", "B345/S4567"},
                                           {"BriansBrain", "B2/S/3"},
                                           {"Coagulations", "B378/S235678"},
                                           {"Coral", "B3/S45678"},
                                           {"Day&Night", "B3678/S34678"},
                                           {"DayAndNight", "B3678/S34678"},
                                           {"Diamoeba", "B35678/S5678"},
                                           {"DotLife", "B3/S023"},
                                           {"DryLife", "B37/S23"},
                                           {"EightLife", "B3/S238"},
                                           {"Flock", "B3/S12"},
                                           {"Fredkin", "B1357/S02468"},
                                           {"Gnarl", "B1/S1"},
                                           {"HighLife", "B36/S23"},
                                           {"HoneyLife", "B38/S238"},
                                           {"LifeWithoutDeath", "B3/S012345678"},
                                           {"LiveFreeOrDie", "B2/S0"},
                                           {"LongLife", "B345/S5"},
                                           {"LowDeath", "B368/S238"},
                                           {"Maze", "B3/S12345"},
                                           {"Mazectric", "B3/S1234"},
                                           {"Morley", "B368/S245"},
                                           {"Move", "B368/S245"},
                                           {"PedestrianLife", "B38/S23"},
                                           {"PersianRug", "B234/S"},
                                           {"PseudoLife", "B357/S238"},
                                           {"Replicator", "B1357/S1357"},
                                           {"Seeds", "B2/S"},
                                           {"Serviettes", "B234/S"},
                                           {"Stains", "B3678/S235678"},
                                           {"StarWars", "B2/S345/4"},
                                           {"tlife", "B3/S2-i34q"},
                                           {"WalledCities", "B45678/S2345"}};
    for (size_t i = 0; i < LENGTH(names); i++)
        if (is_named(text, names[i][0]))
            return names[i][1];
    return text;
}

static const char *parse_name(const char *name, struct rule *rule) {
    static const struct rule_function *const built_in[] = {&wireworld_function,
                                                           &von_neumann_function, &nobili_function};
    rule_life(rule);
    for (size_t i = 0; i < LENGTH(built_in); i++)
        if (is_named(name, built_in[i]->name)) {
            rule_set_function(rule, built_in[i]);
            return NULL;
        }
    if (strncasecmp(name, "MAP", 3) == 0)
        return parse_map(name + 3, rule);
    if ((*name | 0x20) == 'w' && is_digit(name[1]))
        return parse_wolfram(name + 1, rule);
    char spelt[LONGEST_RULE + 1];
    snprintf(spelt, sizeof spelt, "%s", spell_out(name));
    return *spelt ? parse_birth_survival(spelt, rule) : expected_rule;
}

/* A MAP table may end in the same letters by chance, so the whole name is tried first. */
static const char *parse_with_marks(const char *name, struct rule *rule) {
    static const struct rule_function *const endings[] = {&history_function, &super_function};
    const char *fault = parse_name(name, rule);
    for (size_t i = 0; fault && i < LENGTH(endings); i++) {
        size_t size = strlen(name) - MIN(strlen(name), strlen(endings[i]->name));
        if (strcasecmp(name + size, endings[i]->name) != 0)
            continue;
        char base[LONGEST_RULE + 1];
        snprintf(base, sizeof base, "%.*s", (int)size, name);
        fault = parse_name(base, rule);
        rule->marks = endings[i];
        return fault || rule->states == 2 ? fault : "History and Super go only with two states";
    }
    return fault;
}

bool rule_resembles_notation(const char *name) {
    return !isalpha((unsigned char)name[0]) || strchr(name, '/') ||
           (is_digit(name[1]) && strchr("BbSsWw", *name)) || strncmp(name, "MAP", 3) == 0;
}

moore_status rule_split(const char *text, struct rule_string *string, moore_error *error) {
    *string = (struct rule_string){0};
    char *name = string->name;
    size_t size = 0;
    for (const char *next = text; *next; next++) {
        if (size == LONGEST_RULE)
            return FAIL(error, MOORE_BAD_ARGUMENT,
                        "the rule '%.40s...' is too long; the limit is %d characters", text,
                        LONGEST_RULE);
        if (!isspace((unsigned char)*next))
            name[size++] = *next;
    }
    char *suffix = strchr(name, ':');
    if (suffix)
        *suffix++ = '\0';
    if (strchr(name, ',') && is_digit(name[(*name | 0x20) == 'r']))
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the rule '%.100s' is not supported: it is a Larger than Life rule; %s", text,
                    expected_rule);
    const char *fault = !*name   ? expected_rule
                        : suffix ? suffix_parse(suffix, &string->surface)
                                 : NULL;
    return fault ? FAIL(error, MOORE_BAD_ARGUMENT, "'%.140s' is not a rule; %s", text, fault)
                 : MOORE_OK;
}

moore_status rule_parse(const char *text, struct rule *rule, moore_error *error) {
    struct rule_string string;
    rule_life(rule);
    TRY(rule_split(text, &string, error));
    const char *fault = parse_with_marks(string.name, rule);
    if (!fault && rule->states > 2 && rule_background(rule) != BACKGROUND_DEAD)
        fault = "a Generations rule cannot have B0";
    if (fault)
        rule_life(rule);
    rule->surface = string.surface;
    if (fault && !rule_resembles_notation(string.name))
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the rule '%.100s' is not supported here: it is an unknown name, or that of a "
                    "Golly rule table; expected a built-in rule of two states, such as B3/S23",
                    text);
    return fault ? FAIL(error, MOORE_BAD_ARGUMENT, "'%.140s' is not a rule; %s", text, fault)
                 : MOORE_OK;
}
