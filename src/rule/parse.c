/* Rule strings. */
#include "base/error.h"
#include "base/unicode.h"
#include "rule/rule.h"

#include <strings.h>

static unsigned read_counts(const char **text) {
    unsigned counts = 0;
    for (; is_digit(**text); ++*text)
        counts |= 1u << (**text - '0');
    return counts;
}

moore_status rule_parse(const char *text, struct rule *rule, moore_error *error) {
    rule_life(rule);
    if (strcasecmp(text, "Life") == 0)
        return MOORE_OK;
    unsigned counts[2] = {0}; /* for birth, and for survival */
    bool given[2] = {false};
    const char *next = text;
    for (int part = 0; part < 2 && *next; part++) {
        next += part == 1 && *next == '/';
        int letter = *next | 0x20;
        bool survival = letter == 's' || (letter != 'b' && !given[1]);
        if (given[survival])
            break;
        next += letter == 's' || letter == 'b';
        counts[survival] = read_counts(&next);
        given[survival] = true;
    }
    if (*next || !given[0] || (counts[0] | counts[1]) >> 9)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "'%.60s' is not a rule; expected one such as B3/S23, with digits 0 to 8", text);
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        rule->next[block] = counts[(block & BLOCK_CENTRE) != 0] >>
                                __builtin_popcount(block & ~(unsigned)BLOCK_CENTRE) &
                            1;
    return MOORE_OK;
}
