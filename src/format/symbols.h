/* Characters as the readers of cells see them: in ASCII, whatever was typed in their place. */
#ifndef MOORE_FORMAT_SYMBOLS_H
#define MOORE_FORMAT_SYMBOLS_H

#include "base/text.h"
#include "base/unicode.h"

int32_t symbol_peek_slowly(struct text *text);
int32_t symbol_take_slowly(struct text *text);

/* In UTF-16, a Cyrillic letter is a byte of ASCII and this one. */
enum { CYRILLIC_HIGH_BYTE = 0x04 };

static inline bool symbol_is_plain(const struct text *text) {
    return text->end - text->next >= 2 && text_is_plain(text) &&
           text->next[1] != CYRILLIC_HIGH_BYTE;
}

/* Like text_peek and text_take, but a character that looks like a symbol gives that symbol: 'X' for
 * the Cyrillic letter, '@' for a filled square. */
static inline int32_t symbol_peek(struct text *text) {
    return symbol_is_plain(text) ? *text->next : symbol_peek_slowly(text);
}

static inline int32_t symbol_take(struct text *text) {
    return symbol_is_plain(text) ? text_take(text) : symbol_take_slowly(text);
}

/* Commas and semicolons separate numbers and cells as blanks do. Quotes do too, since spreadsheets
 * put them round values. */
static inline bool is_separator(int32_t character) {
    if (character >= ' ' && character < 0x80)
        return character == ' ' || character == ',' || character == ';' || character == '"';
    return unicode_is_blank(character);
}

/* Each of these passes separators, and returns the character that follows. */
int32_t skip_separators(struct text *text);
int32_t skip_separators_and_lines(struct text *text);

/* Passes separators, line ends and the fence that closes a block of Markdown. */
int32_t skip_trailer(struct text *text);

/* Whether the end of the text is next, or that of a Markdown or forum code block. */
bool at_end_of_block(struct text *text);

/* The start of what is left of the line, with a byte for each character: a symbol, ' ' for a blank,
 * or '?' for anything else beyond printable ASCII. There are no blanks at the end. */
struct line_start {
    char text[256];
};
struct line_start peek_line(struct text *text);

/* Whether a line is hardly a mistyped row: it has two letters or more that stand for no cell, and
 * is not mostly separate 0s and 1s. */
bool holds_words(const char *line);

/* Whether `line` begins with `start`, in either case. */
bool starts_with(const char *line, const char *start);

/* `characters` may be NULL. */
bool is_among(int32_t character, const char *characters);

/* The rest of `text` after any of the `characters`. */
const char *past(const char *text, const char *characters);

/* Fails at the next character. */
moore_status fail_unexpected(struct text *text, const char *expected, moore_error *error);

#endif
