#include "deal_options.h"

#include <string.h>

const struct level levels[LEVEL_COUNT] = {{9, 9, 10}, {16, 16, 40}, {30, 16, 99}};

/* Reads two counts with one of `separators` between them, if the option was given. */
static moore_status read_pair(struct call *call, enum option_id id, const char *const separators[],
                              const char *expected, size_t *first, size_t *second) {
    const char *text = call->options[id];
    if (!text)
        return MOORE_OK;
    for (const char *const *separator = separators; *separator; separator++) {
        const char *middle = strstr(text, *separator);
        char before[32];
        uint64_t a = 0, b = 0;
        if (!middle || (size_t)(middle - text) >= sizeof before)
            continue;
        snprintf(before, sizeof before, "%.*s", (int)(middle - text), text);
        if (moore_parse_count(before, &a, NULL) == MOORE_OK && (size_t)a == a &&
            moore_parse_count(middle + strlen(*separator), &b, NULL) == MOORE_OK &&
            (size_t)b == b) {
            *first = (size_t)a;
            *second = (size_t)b;
            return MOORE_OK;
        }
    }
    return FAIL(&call->error, MOORE_BAD_ARGUMENT, "--%s is '%.60s'; expected %s",
                option_table[id].name, text, expected);
}

moore_status deal_options_read(struct call *call, enum level_id fallback,
                               moore_deal_options *deal) {
    static const char *const times[] = {"x", "X", " x ", "\u00D7", "\u0445", NULL};
    static const char *const commas[] = {",", ", ", NULL};
    size_t level = fallback, rules = MOORE_RULES_CLASSIC;
    TRY(option_choice(call, OPTION_LEVEL, &level));
    TRY(option_choice(call, OPTION_RULES, &rules));
    *deal = (moore_deal_options)MOORE_DEAL_OPTIONS_INIT;
    deal->width = levels[level].width;
    deal->height = levels[level].height;
    deal->mines = levels[level].mines;
    deal->rules = (moore_rules)rules;
    deal->no_guess = call->options[OPTION_NO_GUESS] != NULL;
    deal->seed = call->options[OPTION_SEED];
    TRY(read_pair(call, OPTION_FIELD_SIZE, times, "a width and a height, such as 30x16",
                  &deal->width, &deal->height));
    TRY(option_count(call, OPTION_MINES, &deal->mines));
    if (call->options[OPTION_FIELD_SIZE] && !call->options[OPTION_MINES] &&
        !call->options[OPTION_LEVEL])
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "the number of mines is missing; expected it as in '--size 30x16 --mines 99'");
    deal->first_x = deal->width / 2;
    deal->first_y = deal->height / 2;
    return read_pair(call, OPTION_FIRST, commas, "a column and a row from 0, such as 3,3",
                     &deal->first_x, &deal->first_y);
}
