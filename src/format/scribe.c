#include "format/scribe.h"

#include <string.h>

static void write_lines(struct writer *writer, const char *start, const char *text) {
    while (text && *text) {
        size_t size = strcspn(text, "\n"), start_size = strlen(start);
        writer_bytes(writer, start, start_size - (size == 0 && start[start_size - 1] == ' '));
        if (*text == ' ' && start[start_size - 1] != ' ') /* readers drop one */
            writer_byte(writer, ' ');
        writer_bytes(writer, text, size);
        writer_byte(writer, '\n');
        text += size + (text[size] == '\n');
    }
}

void scribe_notes(struct scribe *scribe, const char *name, const char *author,
                  const char *comment) {
    write_lines(&scribe->writer, name, scribe->pattern->name);
    write_lines(&scribe->writer, author, scribe->pattern->author);
    write_lines(&scribe->writer, comment, scribe->pattern->comments);
}

void scribe_big(struct scribe *scribe, const char *before, const struct big *number) {
    char text[BIG_TEXT_SIZE];
    writer_string(&scribe->writer, before);
    writer_string(&scribe->writer, big_text(number, text));
}

static void write_signed(struct writer *writer, int64_t number, char ending) {
    if (number < 0)
        writer_byte(writer, '-');
    writer_number(writer, (uint64_t)(number < 0 ? -number : number));
    writer_byte(writer, ending);
}

void scribe_point(struct scribe *scribe, int64_t x, int64_t y) {
    write_signed(&scribe->writer, x, ' ');
    write_signed(&scribe->writer, y, '\n');
}
