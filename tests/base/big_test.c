#include "base/big.h"
#include "base/random.h"
#include "support/test.h"

#include <gmp.h>
#include <stdlib.h>
#include <string.h>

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

/* The same number in both kinds. */
struct pair {
    struct big big;
    mpz_t mpz;
};

static void assert_agree(const struct big *a, mpz_srcptr expected) {
    char text[BIG_TEXT_SIZE];
    assert_text(a, mpz_get_str(text, 10, expected));
    assert_int_equal(big_sign(a), mpz_sgn(expected));
    assert_int_equal(big_bit_length(a), mpz_sgn(expected) ? mpz_sizeinbase(expected, 2) : 0);
    static const unsigned bits[] = {0, 31, 32, 62, 63, 64, 65, 127, 128, 3999, BIG_BITS - 1};
    for (size_t i = 0; i < LENGTH(bits); i++)
        assert_int_equal(big_bit(a, bits[i]), mpz_tstbit(expected, bits[i]));

    int64_t as_signed = 0;
    uint64_t as_unsigned = 0;
    bool fits = mpz_sizeinbase(expected, 2) <= 63 || strcmp(text, "-9223372036854775808") == 0;
    assert_int_equal(big_to_int64(a, &as_signed), fits);
    if (fits)
        assert_true(as_signed == strtoll(text, NULL, 10));
    fits = mpz_sgn(expected) >= 0 && mpz_sizeinbase(expected, 2) <= 64;
    assert_int_equal(big_to_uint64(a, &as_unsigned), fits);
    if (fits)
        assert_true(as_unsigned == strtoull(text, NULL, 10));
    if (mpz_sgn(expected) && mpz_sizeinbase(expected, 2) < 1000) {
        double ratio = big_to_double(a) / mpz_get_d(expected);
        assert_true(ratio > 1 - 1e-15 && ratio < 1 + 1e-15);
    }
}

/* Within 3 of plus or minus a power of 2: mostly one at which the form changes, or a limb ends. */
static void draw(struct random *random, struct pair *pair) {
    static const unsigned powers[] = {0, 31, 32, 62, 63, 63, 64, 64, 65, 127, 128, 3999};
    unsigned choice = random_below(random, LENGTH(powers) + 2);
    char text[BIG_TEXT_SIZE];
    mpz_ui_pow_ui(pair->mpz, 2,
                  choice < LENGTH(powers) ? powers[choice] : random_below(random, 3999));
    mpz_add_ui(pair->mpz, pair->mpz, random_below(random, 7));
    mpz_sub_ui(pair->mpz, pair->mpz, 3);
    if (random_below(random, 2))
        mpz_neg(pair->mpz, pair->mpz);
    assert_ok(big_parse_integer(mpz_get_str(text, 10, pair->mpz), &pair->big, &error), &error);
    assert_agree(&pair->big, pair->mpz);
}

/* Changes `a`, and may change `b`. */
static void operate(struct random *random, struct pair *a, struct pair *b) {
    int64_t small = 0;
    unsigned shift =
        random_below(random, 4) ? random_below(random, 67) : random_below(random, 4000);
    switch (random_below(random, 4)) {
    case 0:
        big_add(&a->big, &a->big, &b->big);
        mpz_add(a->mpz, a->mpz, b->mpz);
        break;
    case 1:
        big_subtract(&a->big, &b->big, &a->big);
        mpz_sub(a->mpz, b->mpz, a->mpz);
        break;
    case 2:
        big_negate(&a->big, &a->big);
        mpz_neg(a->mpz, a->mpz);
        break;
    default:
        if (!big_to_int64(&b->big, &small))
            break;
        big_add_small(&a->big, small, shift);
        mpz_mul_2exp(b->mpz, b->mpz, shift);
        mpz_add(a->mpz, a->mpz, b->mpz);
    }
}

static void assert_remainders_agree(const struct pair *a, const struct pair *b) {
    uint64_t divisor = 0;
    if (big_sign(&a->big) < 0 || !big_to_uint64(&b->big, &divisor) || divisor == 0)
        return;
    struct pair rest;
    mpz_init(rest.mpz);
    mpz_mod(rest.mpz, a->mpz, b->mpz);
    big_set_unsigned(&rest.big, big_remainder(&a->big, divisor));
    assert_agree(&rest.big, rest.mpz);
    mpz_clear(rest.mpz);
}

TEST(arithmetic_agrees_with_mpz_round_64_bits) {
    struct random random = random_stream("big", 0);
    struct pair a, b;
    mpz_inits(a.mpz, b.mpz, NULL);
    for (int i = 0; i < 10000; i++) {
        if (i % 3 == 0)
            draw(&random, &a);
        draw(&random, &b);
        int order = mpz_cmp(a.mpz, b.mpz);
        assert_int_equal(big_compare(&a.big, &b.big), (order > 0) - (order < 0));
        assert_remainders_agree(&a, &b);
        operate(&random, &a, &b);
        assert_agree(&a.big, a.mpz);
    }
    mpz_clears(a.mpz, b.mpz, NULL);
}

TEST(powers_agree_with_mpz) {
    static const char *const bases[] = {"0", "3", "10", "4294967297", "18446744073709551617"};
    struct pair power;
    mpz_init(power.mpz);
    for (size_t i = 0; i < LENGTH(bases); i++) {
        for (unsigned exponent = 1; exponent < 3000; exponent += 1 + exponent / 64) {
            char text[40];
            snprintf(text, sizeof text, "%s^%u", bases[i], exponent);
            mpz_set_str(power.mpz, bases[i], 10);
            mpz_pow_ui(power.mpz, power.mpz, exponent);
            bool is_read = big_parse_count(text, &power.big, &error) == MOORE_OK;
            assert_int_equal(is_read, mpz_sizeinbase(power.mpz, 2) <= BIG_INPUT_BITS);
            if (is_read)
                assert_agree(&power.big, power.mpz);
        }
    }
    mpz_clear(power.mpz);
}

static unsigned allocations;

static void *count_allocation(size_t size) {
    allocations++;
    return malloc(size);
}

/* GMP aborts when it cannot allocate, so it must never be asked to. */
TEST(gmp_allocates_nothing) {
    struct big a, b;
    char text[BIG_TEXT_SIZE];
    mp_set_memory_functions(count_allocation, NULL, NULL);
    assert_ok(big_parse_count("3^1250", &a, &error), &error);
    snprintf(text + strlen(big_text(&a, text)), 3, "^2");
    assert_ok(big_parse_count(text, &a, &error), &error);
    for (unsigned shift = 0; shift < BIG_BITS - 64; shift += 61) {
        big_add_small(&a, INT64_MAX, shift);
        big_negate(&b, &a);
        big_subtract(&b, &b, &a);
        assert_true(big_compare(&b, &a) < 0 && big_to_double(&b) < 0);
        assert_true(big_remainder(&a, UINT64_MAX) < UINT64_MAX);
        assert_int_equal(big_text(&b, text)[0], '-');
    }
    assert_int_equal(allocations, 0);

    mpz_t control;
    mpz_init_set_ui(control, 1);
    mpz_clear(control);
    mp_set_memory_functions(NULL, NULL, NULL);
    assert_int_equal(allocations, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_exact),
        cmocka_unit_test(the_limit_is_sharp_and_quick),
        cmocka_unit_test(arithmetic_agrees_with_mpz_round_64_bits),
        cmocka_unit_test(powers_agree_with_mpz),
        cmocka_unit_test(gmp_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
