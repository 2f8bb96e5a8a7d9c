/* Buffered output to a sink. A failure sticks, so callers check once, at writer_close. */
#ifndef MOORE_BASE_WRITER_H
#define MOORE_BASE_WRITER_H

#include "moore/base.h"

enum { WRITER_CAPACITY = 1 << 16 };

struct writer {
    moore_sink sink;
    uint8_t *buffer;
    size_t used;
    bool failed; /* long loops look at this to stop early */
};

moore_status writer_open(struct writer *writer, moore_sink sink, moore_error *error);

/* Flushes and frees the buffer, and reports any failure since writer_open. */
moore_status writer_close(struct writer *writer, moore_error *error);

void writer_flush(struct writer *writer);

/* Room for `size` bytes, at most WRITER_CAPACITY; add what was really written to `used`. */
static inline uint8_t *writer_room(struct writer *writer, size_t size) {
    if (size > WRITER_CAPACITY - writer->used)
        writer_flush(writer);
    return writer->buffer + writer->used;
}

static inline void writer_byte(struct writer *writer, char byte) {
    *writer_room(writer, 1) = (uint8_t)byte;
    writer->used++;
}

void writer_bytes(struct writer *writer, const void *bytes, size_t size);
void writer_string(struct writer *writer, const char *string);
void writer_number(struct writer *writer, uint64_t number);

#endif
