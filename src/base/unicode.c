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
    if (unicode_is_stray(character))
        character = UNICODE_REPLACEMENT;
    size_t length = 1u + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (size_t i = length - 1; i > 0; i--) {
        bytes[i] = (uint8_t)(0x80 | (character & 0x3F));
        character >>= 6;
    }
    bytes[0] = (uint8_t)(lead[length] | character);
    return length;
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
    case CTRL_Z:
    case 0x00A0:               /* no-break space */
    case UNICODE_STRAY + 0xA0: /* the same in CP1251, Latin-1 and their likes */
    case 0x202F:               /* narrow no-break space */
    case 0x2060:               /* word joiner */
    case 0x3000:               /* ideographic space */
    case 0xFEFF:               /* the byte order mark of a file that was joined to another */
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
    if (unicode_is_stray(character))
        snprintf(name.text, sizeof name.text, "0x%02X (not UTF-8; see --encoding)",
                 (unsigned)(character - UNICODE_STRAY));
    else if (unicode_is_control(character))
        snprintf(name.text, sizeof name.text, "U+%04X", (unsigned)character);
    else if (character < 0x80)
        snprintf(name.text, sizeof name.text, "'%c'", (char)character);
    else
        snprintf(name.text, sizeof name.text, "'%s' (U+%04X)", (char *)bytes, (unsigned)character);
    return name;
}
