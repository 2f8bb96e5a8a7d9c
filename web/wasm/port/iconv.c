/* iconv from the encodings that a byte order mark can name, to UTF-8, on the C library's c16rtomb
 * and c32rtomb. The page has no other use for iconv, whose tables would make it half as large
 * again. */
#include <errno.h>
#include <iconv.h>
#include <limits.h>
#include <locale.h>
#include <stdbool.h>
#include <string.h>
#include <uchar.h>

static struct encoding {
    const char *name;
    size_t unit_size;
    bool is_big_endian;
} encodings[] = {
    {"UTF-16LE", 2, false}, {"UTF-16BE", 2, true}, {"UTF-32LE", 4, false}, {"UTF-32BE", 4, true}};

static size_t fail_with(int number) {
    errno = number;
    return (size_t)-1;
}

iconv_t iconv_open(const char *to, const char *from) {
    if (strcmp(to, "UTF-8") == 0 && setlocale(LC_CTYPE, "C.UTF-8"))
        for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++)
            if (strcmp(from, encodings[i].name) == 0)
                return &encodings[i];
    return (iconv_t)fail_with(EINVAL); // NOLINT(performance-no-int-to-ptr): as POSIX has it
}

int iconv_close(iconv_t converter) {
    (void)converter;
    return 0;
}

static char32_t read_unit(const struct encoding *encoding, const char *bytes) {
    char32_t unit = 0;
    for (size_t i = 0, last = encoding->unit_size - 1; i <= last; i++)
        unit = unit << 8 | (unsigned char)bytes[encoding->is_big_endian ? i : last - i];
    return unit;
}

size_t iconv(iconv_t converter, char **from, size_t *left, char **to, size_t *room) {
    const struct encoding *encoding = converter;
    while (*left > 0) {
        if (*room < MB_LEN_MAX)
            return fail_with(E2BIG);
        mbstate_t state = {0};
        size_t taken = 0, written = 0;
        for (; written == 0; taken += encoding->unit_size) { /* twice for a surrogate pair */
            if (*left - taken < encoding->unit_size)
                return fail_with(EINVAL);
            char32_t unit = read_unit(encoding, *from + taken);
            written = encoding->unit_size == 2 ? c16rtomb(*to, (char16_t)unit, &state)
                                               : c32rtomb(*to, unit, &state);
        }
        if (written == (size_t)-1)
            return fail_with(EILSEQ);
        *from += taken;
        *left -= taken;
        *to += written;
        *room -= written;
    }
    return 0;
}
