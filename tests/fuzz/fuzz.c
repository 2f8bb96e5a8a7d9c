#include "fuzz/fuzz.h"

#include "base/unicode.h"

const moore_limits fuzz_limits = {sizeof fuzz_limits, .threads = 1, .max_memory = 1 << 20};

void fuzz_fail(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
    abort();
}

bool is_printable(const char *text) {
    for (size_t left = strlen(text), size = 0; left > 0; text += size, left -= size) {
        int32_t character = 0;
        size = utf8_decode((const uint8_t *)text, left, &character);
        if (size == 0 || (unicode_is_control(character) && character != '\n'))
            return false;
    }
    return true;
}

bool succeeded(moore_status status, const moore_error *error) {
    if (status == MOORE_OK)
        return true;
    EXPECT(status == error->status);
    EXPECT(status != MOORE_IO_FAILED && status != MOORE_CANCELLED);
    EXPECT(*error->message && is_printable(error->message) && !strchr(error->message, '\n'));
    return false;
}

char *string_of(moore_span input) {
    char *text = strndup(input.bytes, input.size);
    EXPECT(text);
    return text;
}

static struct buffer outcome_of(moore_source source, describer *describe) {
    struct buffer outcome = {0};
    moore_error error;
    moore_status status = describe(source, &outcome, &error);
    /* How soon a parser meets the damage in a gzip stream depends on the cuts. */
    if (!succeeded(status, &error))
        buffer_printf(&outcome, "refused");
    return outcome;
}

void expect_same_however_cut(moore_span input, describer *describe) {
    moore_span copy = input;
    struct buffer whole = outcome_of(moore_span_source(&copy), describe);
    struct buffer dripped = outcome_of(bytewise_source(&input), describe);
    EXPECT(span_equals(buffer_span(&whole), buffer_span(&dripped)));
    buffer_release(&whole);
    buffer_release(&dripped);
}
