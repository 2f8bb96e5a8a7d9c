#include "base/file_kind.h"

#include "base/arithmetic.h"

#include <string.h>
#include <strings.h>

static bool starts(moore_span head, const char *start) {
    return head.size >= strlen(start) && strncasecmp(head.bytes, start, strlen(start)) == 0;
}

/* Text has hardly any control characters but its blanks, its line ends and DOS's end mark. */
static bool is_binary(moore_span head) {
    enum { MOST_CONTROLS = 3 };
    const uint8_t *bytes = head.bytes;
    size_t controls = 0;
    for (size_t i = 0; i < head.size; i++)
        controls += bytes[i] < '\t' || (bytes[i] > '\r' && bytes[i] < ' ' && bytes[i] != 0x1A);
    return controls > MOST_CONTROLS;
}

/* A parser that got further than the link's first word knew the link, or took it for a title. */
static bool is_link(moore_span head, const moore_error *error) {
    const char *end = memchr(head.bytes, '\n', head.size);
    bool is_one_line = !end || end + 2 >= (const char *)head.bytes + head.size;
    return (starts(head, "http://") || starts(head, "https://") || starts(head, "www.")) &&
           is_one_line && error->column <= strlen("https");
}

static const char *kind_of(moore_span head, const moore_error *error) {
    static const char *const signatures[][2] = {
        {"SAVEFILE:", "a game saved by one of Simon Tatham's puzzles; expected its game id, which "
                      "Game > Specific shows and 'moore mines' reads"},
        {"\x89PNG", "a PNG picture, which is binary data; expected text"},
        {"GIF8", "a GIF picture, which is binary data; expected text"},
        {"\xFF\xD8\xFF", "a JPEG picture, which is binary data; expected text"},
        {"PK\x03\x04", "binary data: a zip archive, or an office document; expected plain text"},
        {"%PDF-", "a PDF document; expected plain text"},
        {"{\\rtf", "an RTF document; expected plain text"},
        {"<!DOCTYPE html", "a web page; expected only the cells that it shows, as plain text"},
        {"<html", "a web page; expected only the cells that it shows, as plain text"}};
    for (size_t i = 0; i < LENGTH(signatures); i++)
        if (starts(head, signatures[i][0]))
            return signatures[i][1];
    if (is_link(head, error))
        return "a link, of a kind that holds no cells that are read here; expected the cells "
               "themselves, as text";
    if (is_binary(head))
        return "binary data, such as an archive or a game's replay; expected text, and --encoding "
               "if that is UTF-16 or UTF-32 without a byte order mark";
    return NULL;
}

void file_kind_explain(moore_span head, moore_error *error) {
    const char *kind = error ? kind_of(head, error) : NULL;
    if (kind)
        (void)FAIL_AT(error, ((struct place){1, 1}), "this seems to be %s", kind);
}
