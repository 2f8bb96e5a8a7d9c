/* Merging censuses, and their text. */
#include "support/test.h"

#include "soup/census.h"

#include <stdlib.h>
#include <string.h>

static const char *const pieces[] = {
    "soups 10 7 1\nobject xs4_33 5 2\nobject xp2_7 2 9\nstray 4 32 288\n",
    "soups 10 6 2\nobject xp2_7 3 10\nobject ov_q8 3 12\nstray 11 0 0\nstray 19 0 0\n",
    "soups 5 1 0\nobject xs4_33 1 20\n", "soups 1 0 0\n"};

static const char whole[] =
    "soups 26 14 3\nobject xs4_33 6 2\nobject xp2_7 5 9\nobject ov_q8 3 12\n"
    "stray 4 32 288\nstray 11 0 0\nstray 19 0 0\n";

static moore_span span_of(const char *text) {
    return (moore_span){text, strlen(text)};
}

static void assert_text(const struct soup_census *census, const char *expected) {
    struct buffer text = {0};
    soup_census_write(census, &text);
    assert_true(span_equals(buffer_span(&text), span_of(expected)));
    buffer_release(&text);
}

TEST(pieces_merge_alike_in_any_order) {
    for (size_t order = 0; order < 2 * LENGTH(pieces); order++) {
        struct budget budget = {.limit = UINT64_MAX};
        struct soup_census census;
        moore_error error;
        soup_census_init(&census, &budget);
        for (size_t i = 0; i < LENGTH(pieces); i++) {
            const char *piece = pieces[(order / 2 + (order % 2 ? 3 * i : i)) % LENGTH(pieces)];
            assert_ok(soup_census_add_text(&census, span_of(piece), &error), &error);
        }
        assert_text(&census, whole);
        soup_census_release(&census);
        assert_int_equal(budget.used, 0);
    }
}

static moore_error refusal_of(const char *before, moore_span text) {
    struct budget budget = {.limit = UINT64_MAX};
    struct soup_census census;
    moore_error error;
    soup_census_init(&census, &budget);
    assert_ok(soup_census_add_text(&census, span_of(before), &error), &error);
    assert_int_equal(soup_census_add_text(&census, text, &error), MOORE_BAD_INPUT);
    soup_census_release(&census);
    assert_int_equal(budget.used, 0);
    return error;
}

TEST(a_text_cut_short_is_refused) {
    for (size_t size = 0; size < strlen(whole); size++)
        assert_non_null(
            strstr(refusal_of(pieces[3], (moore_span){whole, size}).message, "damaged"));
}

TEST(damage_is_named) {
    static const struct {
        const char *text, *words;
    } cases[] = {
        {"soups 1 0 0\nsoups 1 0 0\n", "nothing more"},
        {"soups 18446744073709551616 0 0\n", "three numbers"},
        {"soups 0 1 0\nobject xs4_33 1 0\n", "enough soups"},
        {"soups 1 1 0\nobject xs4_33 2 0\n", "add up"},
        {"soups 1 1 0\nobject xs4_33 0 0\n", "add up"},
        {"soups 1 2 0\nobject xs4_33 1 0\nobject xs4_33 1 0\n", "only once"},
        {"soups 1 1 0\nobject block 1 0\n", "an apgcode"},
        {"soups 1 1 0\nobject xs4_\"3 1 0\n", "an apgcode"},
        {"soups 5 0 2\nstray 2 0 0\nstray 2 0 0\n", "rising order"},
        {"soups 5 0 1\nstray 2 1 0\n", "or neither"},
        {"soups 5 0 1\nstray 4 0 0\n", "soup 4 is counted twice"},
        {"soups 18446744073709551615 0 0\n", "2^64 or more"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        moore_error error = refusal_of(pieces[0], span_of(cases[i].text));
        assert_error(&error, "0:0", cases[i].words);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(pieces_merge_alike_in_any_order),
                                       cmocka_unit_test(a_text_cut_short_is_refused),
                                       cmocka_unit_test(damage_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
