/* The text reader that every parser shares.
 *
 * Parsers see characters and '\n' only: base/decoder.h gives UTF-8, and CRLF and CR are undone
 * here. Memory use is fixed, however long the text or its lines.
 *
 * No parser can be kept busy for ever by blanks, comments or an endless line: the text fails once
 * TEXT_FILLER_MAX bytes have gone by without a call of text_note_content. */
#ifndef MOORE_BASE_TEXT_H
#define MOORE_BASE_TEXT_H

#include "base/decoder.h"
#include "base/error.h"

enum {
    TEXT_END = -1,
    TEXT_WINDOW_MAX = 1 << 15,
    TEXT_FILLER_MAX = 1 << 25,
};

struct text {
    const uint8_t *next, *end; /* the bytes at hand */
    struct place place;        /* of `next` */
    struct text_input *input;  /* NULL in a preview */
    int64_t filler;            /* the bytes brought to hand since the last text_note_content */
    bool is_cut;               /* a preview that ends before the text does */
};

moore_status text_open(struct text *text, moore_source source, moore_error *error);

/* For a parser that also takes a binary format. If the input `is_binary`, the bytes at hand are the
 * ones that came, with only gzip undone. */
moore_status text_open_or_binary(struct text *text, moore_source source, binary_test *test,
                                 bool *is_binary, moore_error *error);

/* Takes the parser's status and returns the final one, as decoder_finish does. If the parser
 * refused what is plainly some other kind of file, the message says so instead. */
moore_status text_close(struct text *text, moore_status status, moore_error *error);

/* Brings at least `size` bytes to hand, up to TEXT_WINDOW_MAX, unless the text ends first. Returns
 * how many are at hand. They are raw: a CR is still a CR. */
size_t text_window(struct text *text, size_t size);

/* The same, but never more than `size`. What a parser sees then does not depend on how the bytes
 * came. */
static inline size_t text_look_ahead(struct text *text, size_t size) {
    size_t held = text_window(text, size);
    return held < size ? held : size;
}

/* The next `size` bytes as a text of their own, on which a parser can be tried without passing
 * anything. It is a plain value that needs no closing, and lasts until `text` is next used. */
static inline struct text text_preview(struct text *text, size_t size) {
    size_t held = text_look_ahead(text, size);
    return (struct text){text->next, text->next + held, text->place,
                         .is_cut = held == size || text->is_cut};
}

/* Whether some ASCII comes next, in either case. */
bool text_starts_with(struct text *text, const char *start);

/* A parser of texts that may be large calls this when it has taken something of worth. */
static inline void text_note_content(struct text *text) {
    text->filler = 0;
}

/* Passes bytes at hand that are all ASCII and hold no line end. */
static inline void text_skip_ascii(struct text *text, size_t size) {
    text->next += size;
    text->place.column += size;
}

int32_t text_peek_slowly(struct text *text);
int32_t text_take_slowly(struct text *text);

static inline bool text_is_plain(const struct text *text) {
    return text->next < text->end && *text->next >= ' ' && *text->next < 0x80;
}

/* The next character, or TEXT_END. */
static inline int32_t text_peek(struct text *text) {
    return text_is_plain(text) ? *text->next : text_peek_slowly(text);
}

/* Passes the next character and returns it. */
static inline int32_t text_take(struct text *text) {
    if (!text_is_plain(text))
        return text_take_slowly(text);
    text->place.column++;
    return *text->next++;
}

static inline bool text_ends_line(int32_t character) {
    return character == '\n' || character == TEXT_END;
}

/* Passes digits, and returns their number, or UINT64_MAX if that is larger. */
uint64_t text_take_number(struct text *text);

/* Each of these passes what it names, and returns the character that follows. */
int32_t text_skip_blanks(struct text *text);
int32_t text_skip_blank_lines(struct text *text); /* and the blanks that start the next line */
int32_t text_skip_line(struct text *text);        /* the rest of it, with its end */

#endif
