#include "format/symbols.h"

#include "base/arithmetic.h"

#include <string.h>
#include <strings.h>

/* They are matched as bytes, so that cells need no encoding to be named. Each Cyrillic letter comes
 * in UTF-8, in CP1251, and in both orders of UTF-16. */
static const struct {
    char bytes[UTF8_MAX + 1];
    int32_t symbol;
} look_alikes[] = {
    // clang-format off
    {"Х", 'X'}, {"\xD5", 'X'}, {"\x25\x04", 'X'}, {"\x04\x25", 'X'},
    {"х", 'x'}, {"\xF5", 'x'}, {"\x45\x04", 'x'}, {"\x04\x45", 'x'}, {"×", 'x'},
    {"Н", 'H'}, {"\xCD", 'H'}, {"\x1D\x04", 'H'}, {"\x04\x1D", 'H'},
    {"н", 'h'}, {"\xED", 'h'}, {"\x3D\x04", 'h'}, {"\x04\x3D", 'h'},
    {"\u00A0", ' '}, {"\xA0", ' '}, {"\x85", UNICODE_ELLIPSIS},
    {"−", '-'}, {"–", '-'}, {"\x96", '-'}, {"·", '-'},
    {"█", '@'}, {"▓", '@'}, {"■", '@'}, {"●", '@'}, {"•", '@'}, {"💣", '@'},
    {"░", '_'}, {"□", '_'}, {"○", '_'},
    // clang-format on
};

/* Returns the size of the look-alike that comes next, or 0. */
static size_t find_look_alike(struct text *text, int32_t *symbol) {
    size_t held = text_window(text, UTF8_MAX);
    if (held == 0 || *text->next == '\n' || *text->next == '\r' || *text->next == '\t')
        return 0;
    for (size_t i = 0; i < LENGTH(look_alikes); i++) {
        size_t size = strlen(look_alikes[i].bytes);
        if (size <= held && memcmp(text->next, look_alikes[i].bytes, size) == 0) {
            *symbol = look_alikes[i].symbol;
            return size;
        }
    }
    return 0;
}

int32_t symbol_peek_slowly(struct text *text) {
    int32_t symbol = 0;
    return find_look_alike(text, &symbol) ? symbol : text_peek(text);
}

int32_t symbol_take_slowly(struct text *text) {
    int32_t symbol = 0;
    size_t size = find_look_alike(text, &symbol);
    if (size == 0)
        return text_take(text);
    text->next += size;
    text->place.column++;
    return symbol;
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

int32_t skip_trailer(struct text *text) {
    if (skip_separators_and_lines(text) == '`' && text_starts_with(text, "```"))
        text_skip_ascii(text, strlen("```"));
    return skip_separators_and_lines(text);
}

bool at_end_of_block(struct text *text) {
    int32_t next = text_peek(text);
    if (next != '`' && next != '~' && next != '[')
        return next == TEXT_END;
    return text_starts_with(text, "```") || text_starts_with(text, "~~~") ||
           text_starts_with(text, "[/code]");
}

struct line_start peek_line(struct text *text) {
    struct line_start line;
    struct text ahead = text_preview(text, UTF8_MAX * sizeof line.text);
    size_t size = 0, kept = 0;
    for (int32_t symbol;
         size < sizeof line.text - 1 && !text_ends_line(symbol = symbol_take(&ahead));) {
        if (symbol < ' ' || symbol >= 0x7F)
            symbol = unicode_is_blank(symbol) ? ' ' : '?';
        line.text[size++] = (char)symbol;
        kept = symbol == ' ' ? kept : size;
    }
    memset(line.text + kept, 0, sizeof line.text - kept);
    return line;
}

bool holds_words(const char *line) {
    static const char separators[] = " ,;\"[]";
    size_t letters = 0, words = 0, digits = 0;
    for (const char *next = line; *next; next++)
        letters += *next == '?' || (unicode_is_letter(*next) && !strchr("XxOo", *next));
    for (size_t size; (size = strcspn(line = past(line, separators), separators)); line += size) {
        words++;
        digits += size == 1 && is_among(*line, "01");
    }
    return letters >= 2 && 2 * digits <= words;
}

bool starts_with(const char *line, const char *start) {
    return strncasecmp(line, start, strlen(start)) == 0;
}

bool is_among(int32_t character, const char *characters) {
    return characters && character > 0 && character < 0x80 && strchr(characters, character);
}

const char *past(const char *text, const char *characters) {
    return text + strspn(text, characters);
}

moore_status fail_unexpected(struct text *text, const char *expected, moore_error *error) {
    int32_t character = text_peek(text);
    if (text_ends_line(character))
        return FAIL_AT(error, text->place, "the %s ends too soon; expected %s",
                       character == TEXT_END ? "input" : "line", expected);
    return FAIL_AT(error, text->place, "unexpected %s; expected %s", unicode_name(character).text,
                   expected);
}
