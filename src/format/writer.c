#include "format/writer.h"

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

void format_write_notes(struct format_writer *out, const char *name, const char *author,
                        const char *comment) {
    write_lines(&out->writer, name, out->pattern->name);
    write_lines(&out->writer, author, out->pattern->author);
    write_lines(&out->writer, comment, out->pattern->comments);
}

void format_write_big(struct format_writer *out, const char *before, const struct big *number) {
    char text[BIG_TEXT_SIZE];
    writer_string(&out->writer, before);
    writer_string(&out->writer, big_text(number, text));
}

static void write_signed(struct writer *writer, int64_t number, char ending) {
    if (number < 0)
        writer_byte(writer, '-');
    writer_number(writer, (uint64_t)(number < 0 ? -number : number));
    writer_byte(writer, ending);
}

void format_write_point(struct format_writer *out, int64_t x, int64_t y) {
    write_signed(&out->writer, x, ' ');
    write_signed(&out->writer, y, '\n');
}
