#include "base/big.h"
#include "support/test.h"

static moore_error error;

static void assert_text(const struct big *number, const char *expected) {
    char text[BIG_TEXT_SIZE];
    assert_string_equal(big_text(number, text), expected);
}

TEST(numbers_are_exact) {
    struct big a, b;
    assert_ok(big_parse_count("2^100", &a, &error), &error);
    assert_text(&a, "1267650600228229401496703205376");
    assert_int_equal(big_bit_length(&a), 101);
    assert_int_equal(big_remainder(&a, 1000000007), 976371285);
    assert_ok(big_parse_integer("-2.5e22", &b, &error), &error);
    assert_text(&b, "-25000000000000000000000");
    assert_int_equal(big_compare(&b, &a), -1);
    big_add_small(&a, -3, 99);
    assert_text(&a, "-633825300114114700748351602688");
    int64_t small = 0;
    assert_false(big_to_int64(&a, &small));
    big_set(&a, INT64_MIN);
    assert_true(big_to_int64(&a, &small));
    assert_true(small == INT64_MIN);
}

TEST(the_limit_is_sharp_and_quick) {
    struct big a;
    assert_ok(big_parse_count("2^3999", &a, &error), &error);
    assert_ok(big_parse_count("1^9999999999999", &a, &error), &error);
    assert_text(&a, "1");
    static const char *const too_large[] = {"2^4000", "2^9999999999", "1e9999999999"};
    for (size_t i = 0; i < LENGTH(too_large); i++) {
        assert_int_equal(big_parse_count(too_large[i], &a, &error), MOORE_BAD_ARGUMENT);
        assert_error(&error, "0:0", "the limit is below 2^4000");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_exact),
        cmocka_unit_test(the_limit_is_sharp_and_quick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
