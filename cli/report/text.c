#include "report/text.h"

struct character character_at(const char *text) {
    static const struct character malformed = {0xFFFD, 1, false};
    static const unsigned least_codes[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned code = (unsigned char)text[0];
    size_t size = 1u + (code >= 0xC0) + (code >= 0xE0) + (code >= 0xF0);
    if ((size == 1 && code >= 0x80) || code >= 0xF8)
        return malformed;
    if (size > 1)
        code &= 0x7Fu >> size;
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return malformed;
        code = code << 6 | (text[i] & 0x3F);
    }
    if (code < least_codes[size] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000))
        return malformed;
    return (struct character){code, size, code >= ' ' && (code < 0x7F || code >= 0xA0)};
}

void text_write_safely(const char *text, moore_sink sink) {
    while (*text) {
        struct character character = character_at(text);
        if (character.is_printable)
            sink.write(sink.context, text, character.size);
        else
            sink.write(sink.context, "?", 1);
        text += character.size;
    }
}

const char *decimal_of(uint64_t count, struct decimal *room) {
    char *digit = &room->digits[sizeof room->digits - 1];
    *digit = '\0';
    do
        *--digit = (char)('0' + count % 10);
    while (count /= 10);
    return digit;
}
