/* The shared text reader, with libc's iconv as the oracle for encodings. */
#include "base/text.h"
#include "base/unicode.h"
#include "support/test.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

static moore_error error;

/* Everything that a parser would see, as UTF-8. */
static moore_status read_all(moore_source source, struct capture *seen) {
    moore_sink sink = capture_sink(seen);
    struct text text;
    TRY(text_open(&text, source, &error));
    for (int32_t character; (character = text_take(&text)) != TEXT_END;) {
        uint8_t bytes[UTF8_MAX];
        sink.write(sink.context, bytes, utf8_encode(character, bytes));
    }
    return text_close(&text, MOORE_OK, &error);
}

static void assert_reads_as(moore_span bytes, const char *expected) {
    for (int is_slow = 0; is_slow < 2; is_slow++) {
        moore_span span = bytes;
        struct capture seen = {0};
        assert_ok(read_all(is_slow ? bytewise_source(&span) : moore_span_source(&span), &seen),
                  &error);
        assert_string_equal(seen.text, expected);
        free(seen.text);
    }
}

static size_t convert(const char *to, const char *from, char *text, char *converted, size_t room) {
    iconv_t converter = iconv_open(to, from);
    size_t size = strlen(text);
    char *end = converted;
    assert_int_equal(iconv(converter, &text, &size, &end, &room), 0);
    iconv_close(converter);
    return (size_t)(end - converted);
}

TEST(wide_text_is_decoded_across_buffers) {
    static const char line[] = "a Жизнь \U0001F600 b\n";
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE",
                                            "UTF-32BE"};
    enum { LINES = 4000 };
    static char text[4 + LINES * sizeof line] = "\uFEFF", converted[4 * sizeof text];
    for (size_t i = 0; i < LINES; i++)
        memcpy(text + 3 + i * (sizeof line - 1), line, sizeof line);
    for (size_t i = 0; i < LENGTH(encodings); i++) {
        size_t size = convert(encodings[i], "UTF-8", text, converted, sizeof converted);
        assert_reads_as((moore_span){converted, size}, text + 3);
    }
}

TEST(wide_ascii_needs_no_mark) {
    char text[] = "Life 1\n", converted[4 * sizeof text];
    size_t size = convert("UTF-16LE", "UTF-8", text, converted, sizeof converted);
    assert_reads_as((moore_span){converted, size}, text);
}

TEST(stray_bytes_are_cp1251) {
    for (int byte = 0x80; byte <= 0xFF; byte++) {
        char text[] = {(char)byte, '\0'}, expected[8] = "";
        if (byte == 0x98) /* unassigned */
            continue;
        convert("UTF-8", "CP1251", text, expected, sizeof expected);
        assert_reads_as((moore_span){text, 1}, expected);
    }
}

TEST(every_line_end_is_one_newline) {
    assert_reads_as((moore_span)BYTES("a\r\nb\rc\n\r\r\nd\r"), "a\nb\nc\n\n\nd\n");
}

static void append_gzip(struct capture *packed, const char *text) {
    moore_gzip *gzip = NULL;
    assert_ok(moore_gzip_new(capture_sink(packed), &gzip, &error), &error);
    moore_sink sink = moore_gzip_sink(gzip);
    assert_true(sink.write(sink.context, text, strlen(text)));
    assert_ok(moore_gzip_finish(gzip, &error), &error);
    moore_gzip_free(gzip);
}

TEST(gzip_is_unpacked_and_checked) {
    struct capture packed = {0};
    append_gzip(&packed, "\uFEFFone\r\n");
    size_t first_size = packed.size;
    append_gzip(&packed, "two\n");
    assert_reads_as((moore_span){packed.text, packed.size}, "one\ntwo\n");

    for (size_t size = 2; size <= first_size; size++) {
        if (size == first_size)
            packed.text[size - 5] ^= 1; /* the checksum */
        struct capture seen = {0};
        assert_int_equal(read_all(moore_span_source(&(moore_span){packed.text, size}), &seen),
                         MOORE_BAD_INPUT);
        assert_error(&error, "0:0", size == first_size ? "damaged" : "ends early");
        free(seen.text);
    }
    free(packed.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wide_text_is_decoded_across_buffers),
        cmocka_unit_test(wide_ascii_needs_no_mark),
        cmocka_unit_test(stray_bytes_are_cp1251),
        cmocka_unit_test(every_line_end_is_one_newline),
        cmocka_unit_test(gzip_is_unpacked_and_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
