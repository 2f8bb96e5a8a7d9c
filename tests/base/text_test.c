/* The shared text reader, and the decoder under it. */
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

TEST(stray_bytes_are_not_guessed_at) {
    assert_reads_as((moore_span)BYTES("Ren\xE9 M\xFCller \xD0"), "Ren\uFFFD M\uFFFDller \uFFFD");
}

TEST(broken_wide_text_keeps_its_place) {
    assert_reads_as((moore_span)BYTES("\xFF\xFE"
                                      "a\0\0\xD8"
                                      "b\0\0\xDC"
                                      "c\0d"),
                    "a\uFFFDb\uFFFDc\uFFFD");
}

static void assert_decodes_as(moore_span bytes, const char *encoding, const char *expected) {
    moore_decoder *decoder = NULL;
    assert_ok(moore_decoder_new(bytewise_source(&bytes), encoding, &decoder, &error), &error);
    moore_source source = moore_decoder_source(decoder);
    char decoded[64] = "";
    for (size_t size = 0; source.read(source.context, decoded + size, 1) == 1; size++)
        assert_true(size + 2 < sizeof decoded);
    assert_string_equal(decoded, expected);
    moore_decoder_free(decoder);
}

TEST(a_named_encoding_is_decoded) {
    assert_decodes_as((moore_span)BYTES("Ren\xE9 M\xFCller"), "latin1", "René Müller");
    assert_decodes_as((moore_span)BYTES("\xC0\xED\xED\xE0"), "cp1251", "Анна");
    assert_decodes_as((moore_span)BYTES("\x16\x04\n\0"), "utf-16le", "Ж\n");
    assert_decodes_as((moore_span)BYTES("\uFEFFЖ"), "cp1251", "Ж");
    assert_decodes_as((moore_span)BYTES("\xFE\xFF\x04\x16"), "latin1", "Ж");

    moore_decoder *decoder = NULL;
    assert_int_equal(moore_decoder_new(moore_file_source(NULL), "no-such", &decoder, &error),
                     MOORE_BAD_ARGUMENT);
    assert_null(decoder);
    assert_error(&error, "0:0", "'no-such' is unknown");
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

TEST(bytes_after_gzip_are_ignored) {
    static const moore_span endings[] = {BYTES("\n"), BYTES("junk"), BYTES("\x1F!"),
                                         BYTES("\0\0\0x")};
    for (size_t i = 0; i < LENGTH(endings); i++) {
        struct capture packed = {0};
        append_gzip(&packed, "one\n");
        capture_sink(&packed).write(&packed, endings[i].bytes, endings[i].size);
        assert_reads_as((moore_span){packed.text, packed.size}, "one\n");
        free(packed.text);
    }
}

TEST(a_decoder_passes_on_its_failure) {
    struct capture packed = {0}, seen = {0};
    append_gzip(&packed, "\xE9");
    assert_decodes_as((moore_span){packed.text, packed.size}, "latin1", "é");
    capture_sink(&packed).write(&packed, "\x1F\x8B", 2);
    moore_decoder *decoder = NULL;
    moore_span span = {packed.text, packed.size};
    assert_ok(moore_decoder_new(moore_span_source(&span), "latin1", &decoder, &error), &error);
    assert_int_equal(read_all(moore_decoder_source(decoder), &seen), MOORE_BAD_INPUT);
    assert_error(&error, "0:0", "ends early");
    moore_decoder_free(decoder);
    free(packed.text);
    free(seen.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wide_text_is_decoded_across_buffers),
        cmocka_unit_test(wide_ascii_needs_no_mark),
        cmocka_unit_test(stray_bytes_are_not_guessed_at),
        cmocka_unit_test(broken_wide_text_keeps_its_place),
        cmocka_unit_test(a_named_encoding_is_decoded),
        cmocka_unit_test(bytes_after_gzip_are_ignored),
        cmocka_unit_test(a_decoder_passes_on_its_failure),
        cmocka_unit_test(every_line_end_is_one_newline),
        cmocka_unit_test(gzip_is_unpacked_and_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
