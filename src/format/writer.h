/* What the writers of all formats share. */
#ifndef MOORE_FORMAT_WRITER_H
#define MOORE_FORMAT_WRITER_H

#include "base/error.h"
#include "base/writer.h"
#include "pattern/measure.h"
#include "pattern/walk.h"

struct format_writer {
    struct writer writer;
    struct job job;
    moore_pattern *pattern;
    struct big_box box;    /* the rectangle that is written, which holds every cell */
    int64_t width, height; /* of the box, for the formats that list cells */
    bool is_whole;         /* see moore_pattern_write_whole */
};

/* Lets a walk stop early once the sink has failed. */
static inline moore_status format_status(const struct format_writer *out) {
    return out->writer.failed ? MOORE_IO_FAILED : MOORE_OK;
}

/* Writes the name, the author and each comment as a line that starts as given. */
void format_write_notes(struct format_writer *out, const char *name, const char *author,
                        const char *comment);

void format_write_big(struct format_writer *out, const char *before, const struct big *number);

/* Writes the line "x y". */
void format_write_point(struct format_writer *out, int64_t x, int64_t y);

/* The formats. write.c has made sure that the pattern is not too large for them. */

moore_status rle_write(struct format_writer *out);
moore_status macrocell_write(struct format_writer *out);
moore_status plaintext_write(struct format_writer *out);
moore_status bare_grid_write(struct format_writer *out);
moore_status judge_write(struct format_writer *out);
moore_status life105_write(struct format_writer *out);
moore_status life106_write(struct format_writer *out);

#endif
