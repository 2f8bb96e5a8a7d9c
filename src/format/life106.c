/* Life 1.06: a line "x y" for each live cell. */
#include "format/reader.h"
#include "format/writer.h"

moore_status life106_read(struct reader *reader) {
    TRY(reader_skip_notes(reader));
    TRY(reader_start_cells(reader));
    while (!reader_at_end(reader)) {
        int64_t x = 0, y = 0;
        TRY(reader_coordinate(reader, &x));
        TRY(reader_coordinate(reader, &y));
        TRY(reader_end_line(reader));
        TRY(builder_paint(&reader->builder, x, y, 1, 1));
        text_note_content(&reader->text);
        TRY(reader_skip_notes(reader));
    }
    return builder_finish(&reader->builder, reader->pattern, NULL, NULL);
}

static moore_status write_run(void *context, struct run run) {
    struct format_writer *out = context;
    for (int64_t x = run.x; x < run.x + run.length; x++)
        format_write_point(out, x, run.y);
    return format_status(out);
}

/* Other programs' readers take no comments in this format. */
moore_status life106_write(struct format_writer *out) {
    writer_string(&out->writer, "#Life 1.06\n");
    return pattern_walk_runs(out->pattern, NULL, NULL, write_run, out, &out->job);
}
