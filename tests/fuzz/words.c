/* What people type as options: rules and counts. */
#include "base/big.h"
#include "fuzz/fuzz.h"
#include "rule/rule.h"

void fuzz_rule(moore_span input) {
    char *text = string_of(input);
    text[strcspn(text, "\n")] = '\0';
    struct rule rule, copy;
    moore_error error;
    if (succeeded(rule_parse(text, &rule, &error), &error)) {
        struct rule_name name = rule_name(&rule);
        EXPECT(rule_parse(name.text, &copy, NULL) == MOORE_OK);
        EXPECT(memcmp(rule.next, copy.next, sizeof rule.next) == 0 && rule.states == copy.states);
        EXPECT(strcmp(name.text, rule_name(&copy).text) == 0);
    }
    free(text);
}

/* The reader of small counts and that of large ones agree. */
void fuzz_count(moore_span input) {
    char *text = string_of(input);
    text[strcspn(text, "\n")] = '\0';
    uint64_t small = 0;
    struct big large, widened;
    moore_error error;
    bool is_small = succeeded(moore_parse_count(text, &small, &error), &error);
    bool is_large = succeeded(big_parse_count(text, &large, &error), &error);
    big_set_unsigned(&widened, small);
    EXPECT(is_small == (is_large && big_bit_length(&large) <= 64));
    EXPECT(!is_small || big_compare(&large, &widened) == 0);
    free(text);
}
