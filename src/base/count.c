#include "base/count.h"

#include "base/decimal.h"
#include "base/error.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char decimal_digits[] = "0123456789";

moore_status count_spell_out(const char *text, struct count_spelling *count, moore_error *error) {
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

/* Returns false on overflow. */
static bool evaluate(const struct count_spelling *count, uint64_t *value) {
    uint64_t digits = 0;
    for (size_t i = 0; i < count->length; i++)
        if (count->digits[i] != '.' && !decimal_append(&digits, count->digits[i]))
            return false;
    uint64_t factor = count->is_power ? digits : 10;
    *value = count->is_power ? 1 : digits;
    for (uint64_t i = 0; i < count->exponent && *value != 0 && factor != 1; i++)
        if (__builtin_mul_overflow(*value, factor, value))
            return false;
    return true;
}

moore_status moore_parse_count(const char *text, uint64_t *count, moore_error *error) {
    struct count_spelling spelling;
    TRY(count_spell_out(text, &spelling, error));
    if (!evaluate(&spelling, count))
        return FAIL(error, MOORE_BAD_ARGUMENT, "%.40s is too large; expected at most %" PRIu64,
                    text, UINT64_MAX);
    return MOORE_OK;
}
