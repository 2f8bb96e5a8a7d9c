#include "format/field_header.h"

#include "base/arithmetic.h"
#include "base/memory.h"
#include "base/unicode.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_NUMBER = 64, LOOK_AHEAD = 1024 };

bool at_number(struct text *text) {
    struct text ahead = text_preview(text, UTF8_MAX + 1);
    int32_t first = symbol_take(&ahead);
    return is_digit(first == '-' || first == '+' ? text_peek(&ahead) : first);
}

/* Rows may follow the header on its line, so the letters that stand for cells make no word, and nor
 * does the e of 1e6. */
bool at_field_header(struct text *text) {
    if (!at_number(text))
        return false;
    struct text ahead = text_preview(text, LOOK_AHEAD);
    for (int32_t previous = 0, symbol;
         !text_ends_line(symbol = symbol_take(&ahead)) && symbol != '['; previous = symbol) {
        if (ahead.is_cut && ahead.end - ahead.next < UTF8_MAX) /* it may be half a character */
            break;
        bool is_exponent = (symbol | 0x20) == 'e' && is_digit(previous);
        bool is_letter =
            unicode_is_letter(symbol) || (unicode_is_control(symbol) && !unicode_is_blank(symbol));
        if (is_letter && !is_exponent && !is_among(symbol, "XxO"))
            return false;
    }
    return true;
}

moore_status read_after_titles(struct text *text, const char *expected, body_reader *read,
                               void *context, moore_error *error) {
    struct place wordy = {0}; /* the last title that starts with a number, as a header does */
    while (skip_separators_and_lines(text) != TEXT_END && !at_field_header(text)) {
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
    for (character = symbol_peek(text); !text_ends_line(character) && !is_separator(character);
         character = symbol_peek(text)) {
        if (size >= LONGEST_NUMBER)
            return FAIL_AT(error, number->place, "%s is too large: it has over %d digits", what,
                           LONGEST_NUMBER);
        size +=
            utf8_encode(unicode_is_control(character) ? '?' : character, (uint8_t *)word + size);
        symbol_take(text);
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
