/* MBF, and Tatham's game ids. */
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static moore_error error;

static moore_minefields *read_bytes(moore_span bytes, moore_dialect expected) {
    moore_minefields *fields = NULL;
    moore_source source = bytes.size % 3 ? moore_span_source(&bytes) : bytewise_source(&bytes);
    assert_ok(moore_minefields_read(source, MOORE_DIALECT_DETECT, &fields, &error), &error);
    assert_int_equal(moore_minefields_dialect(fields), expected);
    return fields;
}

static char *rows_of(const moore_field *field) {
    struct capture rows = {0};
    assert_ok(moore_field_write(field, ".*", capture_sink(&rows), &error), &error);
    return rows.text;
}

/* The obfuscated id was printed by sgt-mines 20230122. */
TEST(ids_are_read_as_people_paste_them) {
    static const moore_span ids[] = {
        BYTES("5x5:3,4,mfa2f220"),
        BYTES("5x5:3,4,u1001080\r\n\r\n"),
        BYTES("5x5:3,4,1001080 "),
        BYTES("5x5:3, 4; u1001080"),
        BYTES("5x5n3a:3,4,u1001080"),
        BYTES("\xEF\xBB\xBF  \"5X5:3,4,MFA2F220\","),
        BYTES("# A hard one\n```\n5x5:3,4,u1001087\n```\n"),
        BYTES("5x5:mfa2f220"),
    };
    for (size_t i = 0; i < LENGTH(ids); i++) {
        moore_minefields *fields = read_bytes(ids[i], MOORE_DIALECT_TATHAM);
        const moore_click *first = moore_minefields_first(fields, 0);
        char *rows = rows_of(moore_minefields_at(fields, 0));
        assert_int_equal(moore_minefields_count(fields), 1);
        assert_string_equal(rows, "...*.\n.....\n.....\n*....\n*....\n");
        assert_true(i + 1 == LENGTH(ids) ? !first : first->x == 3 && first->y == 4);
        free(rows);
        moore_minefields_free(fields);
    }
}

static void assert_round_trip(const moore_field *field, moore_dialect dialect, bool is_obfuscated) {
    struct capture file = {0};
    moore_sink sink = capture_sink(&file);
    assert_ok(dialect == MOORE_DIALECT_MBF
                  ? moore_field_write_mbf(field, sink, &error)
                  : moore_field_write_tatham(field, NULL, is_obfuscated, sink, &error),
              &error);
    moore_minefields *fields = read_bytes((moore_span){file.text, file.size}, dialect);
    char *before = rows_of(field), *after = rows_of(moore_minefields_at(fields, 0));
    assert_string_equal(before, after);
    free(before);
    free(after);
    free(file.text);
    moore_minefields_free(fields);
}

TEST(random_fields_come_back) {
    /* As MBF, these start like gzip, like byte order marks, like UTF-16 and like a header. */
    static const size_t tricky[][3] = {{31, 139, 2100}, {31, 139, 5},     {255, 254, 0},
                                       {254, 255, 300}, {4, 31, 20},      {239, 187, 0x3100},
                                       {'9', ' ', 900}, {255, 255, 65000}};
    uint64_t seed = 1;
    for (size_t i = 0; i < 150; i++) {
        moore_deal_options deal = MOORE_DEAL_OPTIONS_INIT;
        bool is_tricky = i < LENGTH(tricky);
        deal.width = is_tricky ? tricky[i][0] : (size_t)random_between(&seed, 1, 70);
        deal.height = is_tricky ? tricky[i][1] : (size_t)random_between(&seed, 1, 70);
        deal.mines = is_tricky ? tricky[i][2] : random_bits(&seed) % (deal.width * deal.height);
        moore_field *field = NULL;
        assert_ok(moore_deal(&deal, NULL, &field, &error), &error);
        assert_round_trip(field, MOORE_DIALECT_MBF, false);
        assert_round_trip(field, MOORE_DIALECT_TATHAM, i % 2);
        moore_field_free(field);
    }
}

TEST(long_wide_text_is_not_taken_for_mbf) {
    /* Its first four bytes promise 12,544 mines on 255x254 cells, and all its pairs are in range.
     */
    enum { COLUMNS = 12537 };
    static uint8_t text[2 * (9 + COLUMNS)] = {0xFF, 0xFE};
    const char header[] = "1 12537\n";
    for (size_t i = 0; i + 1 < sizeof text / 2; i++)
        text[2 * i + 2] = (uint8_t)(i < strlen(header) ? header[i] : '.');
    assert_int_equal(sizeof text, 4 + 2 * 12544);
    moore_minefields_free(read_bytes((moore_span){text, sizeof text}, MOORE_DIALECT_JUDGE));
}

TEST(each_fault_is_named) {
    static const struct {
        moore_span input;
        const char *place, *words;
    } cases[] = {
        {BYTES("\5\3\0\2\0\0\2"), "0:0", "ends after 1 mine; expected 2"},
        {BYTES("\5\3\0\1\0\0\2\1"), "0:0", "goes on after its 1 mine"},
        {BYTES("\5\3\0\2\0\0\2\3"), "0:0",
         "mine 2 of this MBF file is at 2,3; expected 0,0 to 4,2"},
        {BYTES("\5\3\0\2\2\1\2\1"), "0:0", "two mines at 2,1"},
        {BYTES("5x5:3,4,u100108"), "1:10", "take 6 digits; expected 7 for 5x5"},
        {BYTES("5x5:3,4,u10010800"), "1:10", "take 8 digits"},
        {BYTES("5x5:3,4,u100g080"), "1:13", "found 'g'; expected a hexadecimal digit"},
        {BYTES("5x5:5,4,u1001080"), "1:5", "the first click is 5,4; expected 0,0 to 4,4"},
        {BYTES("5x5:3\n"), "1:6", "found the end of the line; expected a comma"},
        {BYTES("5x0:u"), "1:3", "the number of rows is 0"},
        {BYTES("5x99999999999:u0"), "1:3", "too large"},
        {BYTES("9x9n10#12345"), "1:7", "a seed for Tatham's generator"},
        {BYTES("9x9:r10,u,0a1b"), "1:5", "a seed for Tatham's generator"},
        {BYTES("2x2:u8\nthanks\n"), "2:1", "found 't'; expected a game id"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        moore_span input = cases[i].input;
        moore_minefields *fields = NULL;
        assert_int_equal(
            moore_minefields_read(moore_span_source(&input), MOORE_DIALECT_DETECT, &fields, &error),
            MOORE_BAD_INPUT);
        assert_error(&error, cases[i].place, cases[i].words);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_are_read_as_people_paste_them),
        cmocka_unit_test(random_fields_come_back),
        cmocka_unit_test(long_wide_text_is_not_taken_for_mbf),
        cmocka_unit_test(each_fault_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
