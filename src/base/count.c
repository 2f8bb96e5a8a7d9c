/* The spellings of a count: 1000000, 1e6, 2.5e3, 2^20. */
#include "base/arithmetic.h"
#include "base/big.h"
#include "base/error.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char decimal_digits[] = "0123456789";

/* A count taken apart, but not yet evaluated: its digits, times 10 to the `exponent`, or raised to
 * that power. */
struct count_spelling {
    const char *digits; /* may hold one '.', which does not count */
    size_t length;
    bool is_power;
    uint64_t exponent; /* saturates */
};

/* Fails unless the whole of `text` spells a whole number from 0 up. */
static moore_status count_spell_out(const char *text, struct count_spelling *count,
                                    moore_error *error) {
    if (text[0] == '-' && strspn(text + 1, decimal_digits) > 0)
        return FAIL(error, MOORE_BAD_ARGUMENT, "%.40s is negative; expected 0 or more", text);
    *count = (struct count_spelling){.digits = text + (text[0] == '+')};
    size_t whole = strspn(count->digits, decimal_digits), decimals = 0;
    const char *rest = count->digits + whole;
    if (*rest == '.') {
        decimals = strspn(++rest, decimal_digits);
        rest += decimals;
        while (decimals > 0 && count->digits[whole + decimals] == '0')
            decimals--;
    }
    count->length = decimals ? whole + 1 + decimals : whole;
    /* "1.000" is a thousand to some and one to others, so a point needs an exponent after it. */
    bool has_point = count->digits[whole] == '.', is_scaled = *rest == 'e' || *rest == 'E';
    count->is_power = *rest == '^';
    if (is_scaled || count->is_power) {
        const char *exponent = rest + 1 + (rest[1] == '+');
        size_t length = strspn(exponent, decimal_digits);
        count->exponent = strtoull(exponent, NULL, 10);
        rest = length ? exponent + length : rest;
    }
    if (whole == 0 || *rest || (has_point && !is_scaled) || count->exponent < decimals)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "'%.40s' is not a whole number; expected one such as 1000, 1e6 or 2^20", text);
    count->exponent -= decimals;
    if (count->is_power && count->exponent == 0) /* however large the base */
        *count = (struct count_spelling){.digits = "1", .length = 1};
    return MOORE_OK;
}

/* Returns false if the count is past the limit on inputs. */
static bool evaluate(const struct count_spelling *count, struct big *result) {
    struct big ten, base;
    big_set(&ten, 10);
    big_set(result, 0);
    for (size_t i = 0; i < count->length; i++) {
        if (count->digits[i] == '.')
            continue;
        if (!big_multiply(result, &ten))
            return false;
        big_add_small(result, count->digits[i] - '0', 0);
    }
    if (big_bit_length(result) > BIG_INPUT_BITS)
        return false;
    base = count->is_power ? *result : ten;
    if (count->is_power)
        big_set(result, 1);
    /* A product that is still within the limit after so many factors is 0 or 1, and stays so. */
    for (uint64_t i = 0; i < MIN(count->exponent, (uint64_t)BIG_INPUT_BITS + 1); i++)
        if (!big_multiply(result, &base))
            return false;
    return true;
}

moore_status big_parse_count(const char *text, struct big *result, moore_error *error) {
    struct count_spelling spelling;
    TRY(count_spell_out(text, &spelling, error));
    if (!evaluate(&spelling, result))
        return FAIL(error, MOORE_BAD_ARGUMENT, "%.40s%s is too large; the limit is below 2^%d",
                    text, strlen(text) > 40 ? "..." : "", BIG_INPUT_BITS);
    return MOORE_OK;
}

moore_status moore_check_count(const char *text, moore_error *error) {
    struct big count;
    return big_parse_count(text, &count, error);
}

moore_status big_parse_integer(const char *text, struct big *result, moore_error *error) {
    TRY(big_parse_count(text + (text[0] == '-'), result, error));
    if (text[0] == '-')
        big_negate(result, result);
    return MOORE_OK;
}

moore_status moore_parse_count(const char *text, uint64_t *count, moore_error *error) {
    struct count_spelling spelling;
    TRY(count_spell_out(text, &spelling, error));
    struct big value;
    if (!evaluate(&spelling, &value) || !big_to_uint64(&value, count))
        return FAIL(error, MOORE_BAD_ARGUMENT, "%.40s is too large; expected at most %" PRIu64,
                    text, UINT64_MAX);
    return MOORE_OK;
}
