#include "report/json.h"

#include "io/interrupt.h"

#include <string.h>

static void write_escaped(struct output *output, const char *text, size_t size) {
    size_t plain = 0;
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte >= ' ' && byte != '"' && byte != '\\' && byte != 0x7F)
            continue;
        output_write(output, text + plain, i - plain);
        output_printf(output, byte == '"' || byte == '\\' ? "\\%c" : "\\u%04x", byte);
        plain = i + 1;
    }
    output_write(output, text + plain, size - plain);
}

void json_string(struct output *output, const char *text) {
    output_write(output, "\"", 1);
    write_escaped(output, text, strlen(text));
    output_write(output, "\"", 1);
}

static bool write_lines(void *context, const void *bytes, size_t size) {
    struct json_lines *lines = context;
    for (const char *text = bytes, *end = text + size; text < end;) {
        if (!lines->is_inside_line)
            output_printf(lines->output, lines->has_lines ? ",\"" : "\"");
        const char *line_end = memchr(text, '\n', (size_t)(end - text));
        write_escaped(lines->output, text, (size_t)((line_end ? line_end : end) - text));
        if (line_end)
            output_write(lines->output, "\"", 1);
        lines->has_lines = true;
        lines->is_inside_line = !line_end;
        text = line_end ? line_end + 1 : end;
    }
    return !lines->output->cause && !interrupt_came();
}

moore_sink json_lines_open(struct json_lines *lines, struct output *output) {
    *lines = (struct json_lines){.output = output};
    output_write(output, "[", 1);
    return (moore_sink){write_lines, lines};
}

void json_lines_close(struct json_lines *lines) {
    output_printf(lines->output, lines->is_inside_line ? "\"]" : "]");
}

void json_rows(struct output *output, const char *text) {
    struct json_lines lines;
    moore_sink sink = json_lines_open(&lines, output);
    sink.write(sink.context, text, strlen(text));
    json_lines_close(&lines);
}
