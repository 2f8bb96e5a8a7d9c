/* Characters: UTF-8, the Russian Windows code page, and the classes that readers care about. */
#ifndef MOORE_BASE_UNICODE_H
#define MOORE_BASE_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_MAX = 4, UNICODE_ELLIPSIS = 0x2026, UNICODE_REPLACEMENT = 0xFFFD };

/* Returns the size of the first character, or 0 if the bytes do not start with a valid one. */
size_t utf8_decode(const uint8_t *bytes, size_t size, int32_t *character);

/* Returns the size of the encoding. */
size_t utf8_encode(int32_t character, uint8_t bytes[UTF8_MAX]);

/* The character that a byte from 0x80 up stands for in CP1251. */
int32_t cp1251_decode(uint8_t byte);

bool unicode_is_control(int32_t character);

/* Spaces of every width, tabs, and marks that show nothing. Line ends are not blanks. */
bool unicode_is_blank(int32_t character);

/* Latin letters, and everything beyond ASCII that is not a blank, a sign or punctuation. */
bool unicode_is_letter(int32_t character);

static inline bool is_digit(int32_t character) {
    return character >= '0' && character <= '9';
}

/* The Latin letter, or the Cyrillic one that looks the same, in either case. */
static inline bool looks_like_x(int32_t character) {
    return character == 'X' || character == 'x' || character == 0x0425 || character == 0x0445;
}

/* A character as a message shows it: 'x', or 'ж' (U+0436), or U+0007. */
struct character_name {
    char text[24];
};
struct character_name unicode_name(int32_t character);

#endif
