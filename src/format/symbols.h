/* Characters as the readers of cells see them: in ASCII, whatever was typed in their place. */
#ifndef MOORE_FORMAT_SYMBOLS_H
#define MOORE_FORMAT_SYMBOLS_H

#include "base/text.h"

/* Like text_peek and text_take, but a character that looks like a symbol gives that symbol: 'X' for
 * the Cyrillic letter, '@' for a filled square. */
int32_t symbol_peek(struct text *text);
int32_t symbol_take(struct text *text);

/* Commas and semicolons separate numbers and cells as blanks do. Quotes do too, since spreadsheets
 * put them round values. */
bool is_separator(int32_t character);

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

/* Whether a line has two letters or more that stand for no cell, so that it is hardly a mistyped
 * row. */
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
