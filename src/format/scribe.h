/* What the writers of all formats share. */
#ifndef MOORE_FORMAT_SCRIBE_H
#define MOORE_FORMAT_SCRIBE_H

#include "base/error.h"
#include "base/writer.h"
#include "pattern/measure.h"
#include "pattern/walk.h"

struct scribe {
    struct writer writer;
    struct job job;
    moore_pattern *pattern;
    struct big_box box;
    int64_t width, height; /* of the box, for the formats that list cells */
};

/* Lets a walk stop early once the sink has failed. */
static inline moore_status scribe_status(const struct scribe *scribe) {
    return scribe->writer.failed ? MOORE_IO_FAILED : MOORE_OK;
}

/* Writes the name, the author and each comment as a line that starts as given. */
void scribe_notes(struct scribe *scribe, const char *name, const char *author, const char *comment);

void scribe_big(struct scribe *scribe, const char *before, const struct big *number);

/* Writes the line "x y". */
void scribe_point(struct scribe *scribe, int64_t x, int64_t y);

/* The formats. write.c has made sure that the pattern is not too large for them. */

moore_status rle_write(struct scribe *scribe);
moore_status macrocell_write(struct scribe *scribe);
moore_status plaintext_write(struct scribe *scribe);
moore_status bare_grid_write(struct scribe *scribe);
moore_status life105_write(struct scribe *scribe);
moore_status life106_write(struct scribe *scribe);

#endif
