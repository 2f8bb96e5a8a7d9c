#include "base/unicode.h"

#include <stdio.h>

size_t utf8_decode(const uint8_t *bytes, size_t size, int32_t *character) {
    static const int32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (size == 0)
        return 0;
    if (bytes[0] < 0x80) {
        *character = bytes[0];
        return 1;
    }
    size_t length = 0;
    while (length <= UTF8_MAX && (bytes[0] << length & 0x80))
        length++;
    if (length < 2 || length > UTF8_MAX || length > size)
        return 0;
    int32_t value = bytes[0] & 0x7F >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3F);
    }
    if (value < smallest[length] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 0;
    *character = value;
    return length;
}

size_t utf8_encode(int32_t character, uint8_t bytes[UTF8_MAX]) {
    static const uint8_t lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t length = 1u + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (size_t i = length - 1; i > 0; i--) {
        bytes[i] = (uint8_t)(0x80 | (character & 0x3F));
        character >>= 6;
    }
    bytes[0] = (uint8_t)(lead[length] | character);
    return length;
}

int32_t cp1251_decode(uint8_t byte) {
    static const uint16_t below_the_alphabet[64] = {
        0x0402, 0x0403, 0x201A, 0x0453, 0x201E, 0x2026, 0x2020, 0x2021, 0x20AC, 0x2030, 0x0409,
        0x2039, 0x040A, 0x040C, 0x040B, 0x040F, 0x0452, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0xFFFD, 0x2122, 0x0459, 0x203A, 0x045A, 0x045C, 0x045B, 0x045F, 0x00A0,
        0x040E, 0x045E, 0x0408, 0x00A4, 0x0490, 0x00A6, 0x00A7, 0x0401, 0x00A9, 0x0404, 0x00AB,
        0x00AC, 0x00AD, 0x00AE, 0x0407, 0x00B0, 0x00B1, 0x0406, 0x0456, 0x0491, 0x00B5, 0x00B6,
        0x00B7, 0x0451, 0x2116, 0x0454, 0x00BB, 0x0458, 0x0405, 0x0455, 0x0457};
    return byte >= 0xC0 ? 0x0410 + (byte - 0xC0) : below_the_alphabet[byte & 0x3F];
}

bool unicode_is_control(int32_t character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0);
}

bool unicode_is_blank(int32_t character) {
    switch (character) {
    case ' ':
    case '\t':
    case '\v':
    case '\f':
    case 0x001A: /* Ctrl-Z, which DOS tools put at the end of a file */
    case 0x00A0: /* no-break space */
    case 0x202F: /* narrow no-break space */
    case 0x2060: /* word joiner */
    case 0x3000: /* ideographic space */
    case 0xFEFF: /* the byte order mark of a file that was joined to another */
        return true;
    default:
        return character >= 0x2000 && character <= 0x200F;
    }
}

bool unicode_is_letter(int32_t character) {
    if (character < 0xC0)
        return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
    bool is_sign = character == 0xD7 || (character >= 0x2000 && character <= 0x303F);
    return !is_sign && !unicode_is_blank(character);
}

struct character_name unicode_name(int32_t character) {
    struct character_name name;
    uint8_t bytes[UTF8_MAX + 1] = {0};
    utf8_encode(character, bytes);
    if (unicode_is_control(character))
        snprintf(name.text, sizeof name.text, "U+%04X", (unsigned)character);
    else if (character < 0x80)
        snprintf(name.text, sizeof name.text, "'%c'", (char)character);
    else
        snprintf(name.text, sizeof name.text, "'%s' (U+%04X)", (char *)bytes, (unsigned)character);
    return name;
}
