#include "format/field_header.h"

#include "base/arithmetic.h"
#include "base/memory.h"
#include "base/unicode.h"
#include "format/field_rows.h"

#include <inttypes.h>
#include <string.h>

enum { MINUS_SIGN = 0x2212, EN_DASH = 0x2013, LONGEST_NUMBER = 64, LOOK_AHEAD = 1024 };

bool is_separator(int32_t character) {
    return unicode_is_blank(character) || character == ',' || character == ';' || character == '"';
}

int32_t skip_separators(struct text *text) {
    while (is_separator(text_peek(text)))
        text_take(text);
    return text_peek(text);
}

int32_t skip_separators_and_lines(struct text *text) {
    while (skip_separators(text) == '\n')
        text_take(text);
    return text_peek(text);
}

static bool is_minus(int32_t character) {
    return character == '-' || character == MINUS_SIGN || character == EN_DASH;
}

bool at_number(struct text *text) {
    size_t size = text_window(text, UTF8_MAX + 1);
    int32_t first = 0;
    size_t taken = size ? text_decode(text->next, size, &first) : 0;
    if (is_minus(first) || first == '+')
        return taken < size && is_digit(text->next[taken]);
    return is_digit(first);
}

/* Rows may follow the header on its line, so the letters that stand for cells make no word, and nor
 * does the e of 1e6. */
static bool line_holds_words(struct text *text) {
    size_t held = text_window(text, LOOK_AHEAD + UTF8_MAX);
    int32_t previous = 0, character = 0;
    for (size_t at = 0; at < MIN(held, (size_t)LOOK_AHEAD) && character != '\n';) {
        previous = character;
        at += text_decode(text->next + at, held - at, &character);
        bool is_exponent = (character | 0x20) == 'e' && is_digit(previous);
        if (unicode_is_letter(character) && !is_exponent && life_cell(character) == CELL_UNKNOWN)
            return true;
    }
    return false;
}

moore_status read_after_titles(struct text *text, const char *expected, body_reader *read,
                               void *context, moore_error *error) {
    struct place wordy = {0}; /* the last title that starts with a number, as a header does */
    while (skip_separators_and_lines(text) != TEXT_END &&
           (!at_number(text) || line_holds_words(text))) {
        if (at_number(text))
            wordy = text->place;
        text_skip_line(text);
    }
    if (text_peek(text) == TEXT_END && wordy.line)
        return FAIL_AT(error, wordy,
                       "this line holds words, so it is not the header; expected %s, and no words",
                       expected);
    if (text_peek(text) == TEXT_END)
        return FAIL_AT(error, ((struct place){1, 1}), "there is no header; expected a line of %s",
                       expected);
    moore_status status = read(text, context, error);
    if (status == MOORE_BAD_INPUT && wordy.line && error)
        return FAIL_AT(error, ((struct place){error->line, error->column}),
                       "%s (line %" PRIu64 " holds words, so it was taken for a title)",
                       error->message, wordy.line);
    return status;
}

int32_t skip_trailer(struct text *text) {
    if (skip_separators_and_lines(text) == '`' && text_window(text, 3) >= 3 &&
        memcmp(text->next, "```", 3) == 0)
        text_skip_ascii(text, 3);
    return skip_separators_and_lines(text);
}

/* "1,000" would otherwise pass for the number 1 and a row of three cells. */
static bool at_thousands(struct text *text) {
    size_t held = text_window(text, 4);
    return held >= 4 && text->next[0] == ',' && text->next[1] == '0' && is_digit(text->next[2]) &&
           is_digit(text->next[3]);
}

moore_status header_read_number(struct text *text, const char *what, struct number *number,
                                moore_error *error) {
    struct place after_last = text->place;
    int32_t character = skip_separators_and_lines(text);
    number->place = text->place;
    if (character == TEXT_END)
        return FAIL_AT(error, after_last, "the input ends here; expected %s", what);
    if (!at_number(text))
        return FAIL_AT(error, text->place, "found %s; expected %s", unicode_name(character).text,
                       what);
    char word[LONGEST_NUMBER + UTF8_MAX + 1] = "";
    size_t size = 0;
    for (; !text_ends_line(character) && !is_separator(character); character = text_peek(text)) {
        if (size >= LONGEST_NUMBER)
            return FAIL_AT(error, number->place, "%s is too large: it has over %d digits", what,
                           LONGEST_NUMBER);
        int32_t spelt = is_minus(character) ? '-' : character;
        size += utf8_encode(unicode_is_control(spelt) ? '?' : spelt, (uint8_t *)word + size);
        text_take(text);
    }
    if (is_digit(word[0]) && word[strspn(word, "0123456789")] == 'x' &&
        !word[strspn(word, "0123456789x")])
        return FAIL_AT(
            error, number->place,
            "%s: '%s' is the header of a Minesweeper position, which 'mines solve' reads; "
            "expected numbers with spaces between them",
            what, word);
    moore_error cause;
    if (moore_parse_count(word, &number->value, &cause) != MOORE_OK)
        return FAIL_AT(error, number->place, "%s: %s", what, cause.message);
    if (at_thousands(text))
        return FAIL_AT(error, text->place, "%s has a comma in it; expected digits only", what);
    return MOORE_OK;
}

moore_status header_read_size(struct text *text, struct field_size *size, moore_error *error) {
    TRY(header_read_number(text, "the number of rows", &size->rows, error));
    return header_read_number(text, "the number of columns", &size->columns, error);
}

moore_status header_make_grid(struct field_size size, struct grid *grid, moore_error *error) {
    if (size.rows.value == 0)
        return FAIL_AT(error, size.rows.place, "the number of rows is 0; expected 1 or more");
    if (size.columns.value == 0)
        return FAIL_AT(error, size.columns.place, "the number of columns is 0; expected 1 or more");
    moore_error cause;
    if (grid_init(grid, size.columns.value, size.rows.value, &cause) == MOORE_OK)
        return MOORE_OK;
    /* A size that could never fit is a fault of the input. */
    if (grid_bytes(size.columns.value, size.rows.value) > (double)memory_default_limit())
        return FAIL_AT(error, size.rows.place, "%s", cause.message);
    return FAIL_MEMORY(error);
}
