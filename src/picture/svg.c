/* SVG: in each layer, one path for each colour. */
#include "picture/canvas.h"

#include "base/array.h"
#include "base/error.h"
#include "base/writer.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { WORK_FOR_A_RECTANGLE = 256 };

struct svg_writer {
    struct writer writer;
    ARRAY(struct rectangle) paths[COLOUR_COUNT];
};

__attribute__((format(printf, 2, 3))) static void print(struct writer *writer, const char *format,
                                                        ...) {
    enum { LONGEST = 256 };
    char *room = (char *)writer_room(writer, LONGEST);
    va_list arguments;
    va_start(arguments, format);
    writer->used += (size_t)vsnprintf(room, LONGEST, format, arguments);
    va_end(arguments);
}

/* A note has no control characters, which leaves U+FFFE and U+FFFF as the only ones that XML bars.
 */
static void print_note(struct writer *writer, const char *note) {
    for (; *note; note++) {
        if (strncmp(note, "\xEF\xBF\xBE", 3) == 0 || strncmp(note, "\xEF\xBF\xBF", 3) == 0) {
            writer_byte(writer, '?');
            note += 2;
        } else if (strchr("<>&", *note)) {
            writer_string(writer, *note == '<' ? "&lt;" : *note == '>' ? "&gt;" : "&amp;");
        } else {
            writer_byte(writer, *note);
        }
    }
}

static void print_notes(struct writer *writer, const moore_pattern *pattern) {
    const char *name = moore_pattern_note(pattern, MOORE_NOTE_NAME);
    const char *author = moore_pattern_note(pattern, MOORE_NOTE_AUTHOR);
    const char *comments = moore_pattern_note(pattern, MOORE_NOTE_COMMENTS);
    if (name) {
        writer_string(writer, "<title>");
        print_note(writer, name);
        writer_string(writer, "</title>\n");
    }
    if (author || comments) {
        writer_string(writer, "<desc>");
        print_note(writer, comments ? comments : "");
        print_note(writer, author ? author : "");
        writer_string(writer, "</desc>\n");
    }
}

static void start_path(struct canvas *canvas, struct writer *writer, int colour) {
    const uint8_t *rgb = canvas->palette.colours[colour];
    print(writer, "<path fill=\"#%02x%02x%02x\" d=\"", rgb[0], rgb[1], rgb[2]);
}

static moore_status open_svg(struct canvas *canvas) {
    struct svg_writer *svg = calloc(1, sizeof *svg);
    if (!svg || writer_open(&svg->writer, canvas->sink, NULL) != MOORE_OK) {
        free(svg);
        return FAIL_MEMORY(canvas->job->error);
    }
    canvas->state = svg;
    struct writer *writer = &svg->writer;
    print(writer,
          "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
          "viewBox=\"0 0 %d %d\" shape-rendering=\"crispEdges\" role=\"img\">\n",
          canvas->width, canvas->height, canvas->width, canvas->height);
    print_notes(writer, canvas->pattern);
    start_path(canvas, writer, COLOUR_DEAD);
    print(writer, "M0 0h%dv%dH0z\"/>\n", canvas->width, canvas->height);
    return MOORE_OK;
}

static moore_status fill(struct canvas *canvas, struct rectangle rectangle, uint8_t colour) {
    struct svg_writer *svg = canvas->state;
    return ARRAY_APPEND(canvas->job, svg->paths[colour], rectangle);
}

static moore_status end_layer(struct canvas *canvas) {
    /* XML readers limit an attribute's length, and editors a line's. */
    enum { PER_PATH = 1 << 12, PER_LINE = 8 };
    struct svg_writer *svg = canvas->state;
    struct writer *writer = &svg->writer;
    for (int colour = 0; colour < COLOUR_COUNT; colour++) {
        size_t count = svg->paths[colour].count;
        for (size_t i = 0; i < count && !writer->failed; i++) {
            struct rectangle box = svg->paths[colour].at[i];
            if (i % PER_PATH == 0)
                start_path(canvas, writer, colour);
            else if (i % PER_LINE == 0)
                writer_byte(writer, '\n');
            print(writer, "M%d %dh%dv%dh-%dz", box.x, box.y, box.width, box.height, box.width);
            if (i + 1 == count || (i + 1) % PER_PATH == 0)
                writer_string(writer, "\"/>\n");
            TRY(job_spend(canvas->job, WORK_FOR_A_RECTANGLE));
        }
        svg->paths[colour].count = 0;
    }
    return MOORE_OK;
}

static moore_status end_frame(struct canvas *canvas, uint32_t index) {
    (void)index;
    writer_string(&((struct svg_writer *)canvas->state)->writer, "</svg>\n");
    return MOORE_OK;
}

static moore_status close_svg(struct canvas *canvas, moore_status status) {
    struct svg_writer *svg = canvas->state;
    if (!svg)
        return status;
    moore_status closed =
        writer_close(&svg->writer, status == MOORE_OK ? canvas->job->error : NULL);
    for (int colour = 0; colour < COLOUR_COUNT; colour++)
        ARRAY_RELEASE(canvas->job, svg->paths[colour]);
    free(svg);
    return status == MOORE_OK ? closed : status;
}

const struct picture_format svg_format = {.open = open_svg,
                                          .fill = fill,
                                          .end_layer = end_layer,
                                          .end_frame = end_frame,
                                          .close = close_svg};
