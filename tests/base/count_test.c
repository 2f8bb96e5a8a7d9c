#include "support/test.h"

static moore_error error;

TEST(counts_are_read_in_every_spelling) {
    static const struct {
        const char *text;
        uint64_t value;
    } counts[] = {
        {"0", 0},
        {"007", 7},
        {"+12", 12},
        {"1e6", 1000000},
        {"2.50E+3", 2500},
        {"2^20", 1 << 20},
        {"10^18", 1000000000000000000},
        {"5^0", 1},
        {"1^99999999999999999999", 1},
        {"0e99999999999", 0},
        {"18446744073709551615", UINT64_MAX},
    };
    for (size_t i = 0; i < LENGTH(counts); i++) {
        uint64_t value = 0;
        assert_ok(moore_parse_count(counts[i].text, &value, &error), &error);
        assert_int_equal(value, counts[i].value);
    }
}

TEST(other_text_is_refused) {
    static const char *const faults[][2] = {
        {"", "not a whole number"},      {"1.5", "not a whole number"},
        {"1.000", "not a whole number"}, {"1.25e1", "not a whole number"},
        {"1e", "not a whole number"},    {"1e-3", "not a whole number"},
        {"2^2^2", "not a whole number"}, {"-1", "negative"},
        {"2^64", "too large"},           {"2e19", "too large"},
        {"2^9999999999", "too large"},   {"18446744073709551616", "too large"},
    };
    for (size_t i = 0; i < LENGTH(faults); i++) {
        uint64_t value = 0;
        assert_int_equal(moore_parse_count(faults[i][0], &value, &error), MOORE_BAD_ARGUMENT);
        assert_error(&error, "0:0", faults[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_are_read_in_every_spelling),
        cmocka_unit_test(other_text_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
