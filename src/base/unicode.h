/* Characters: UTF-8, and the classes that readers care about. */
#ifndef MOORE_BASE_UNICODE_H
#define MOORE_BASE_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_MAX = 4, UNICODE_ELLIPSIS = 0x2026, UNICODE_REPLACEMENT = 0xFFFD };
enum { CTRL_Z = 0x1A /* which DOS tools put at the end of a file */ };

/* A byte that is not part of valid UTF-8 is read as UNICODE_STRAY + byte, which is no character, as
 * in Python's "surrogateescape". It is encoded as UNICODE_REPLACEMENT. */
enum { UNICODE_STRAY = 0xDC00 };
static inline bool unicode_is_stray(int32_t character) {
    return character >= UNICODE_STRAY && character <= UNICODE_STRAY + 0xFF;
}

/* Returns the size of the first character, or 0 if the bytes do not start with a valid one. */
size_t utf8_decode(const uint8_t *bytes, size_t size, int32_t *character);

/* Returns the size of the encoding. */
size_t utf8_encode(int32_t character, uint8_t bytes[UTF8_MAX]);

bool unicode_is_control(int32_t character);

/* Spaces of every width, tabs, and marks that show nothing. Line ends are not blanks. */
bool unicode_is_blank(int32_t character);

/* Latin letters, and everything beyond ASCII that is not a blank, a sign or punctuation. */
bool unicode_is_letter(int32_t character);

static inline bool is_digit(int32_t character) {
    return character >= '0' && character <= '9';
}

/* A character as a message shows it: 'x', or 'ж' (U+0436), or U+0007. */
struct character_name {
    char text[40];
};
struct character_name unicode_name(int32_t character);

#endif
