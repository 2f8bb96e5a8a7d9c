/* Text that grows in memory, and reading such text back. Both are for our own exact formats. */
#ifndef MOORE_BASE_BUFFER_H
#define MOORE_BASE_BUFFER_H

#include "moore/base.h"

/* Start from zero. A failure sticks, so callers check once, with buffer_status. */
struct buffer {
    char *bytes;
    size_t size, capacity;
    bool failed;
};

void buffer_release(struct buffer *buffer);
moore_status buffer_status(const struct buffer *buffer, moore_error *error);

void buffer_add(struct buffer *buffer, const void *bytes, size_t size);
__attribute__((format(printf, 2, 3))) void buffer_printf(struct buffer *buffer, const char *format,
                                                         ...);

/* A sink that adds to the text. It leaves a failure to buffer_status. */
moore_sink buffer_sink(struct buffer *buffer);

/* Adds the bytes of a source, just as they come, until it ends or the text has `size` bytes. */
moore_status buffer_read(struct buffer *buffer, moore_source source, size_t size,
                         moore_error *error);

/* Writes the text to a sink, and releases it. */
moore_status buffer_finish(struct buffer *buffer, moore_sink sink, moore_error *error);

static inline moore_span buffer_span(const struct buffer *buffer) {
    return (moore_span){buffer->bytes, buffer->size};
}

bool span_equals(moore_span a, moore_span b);

/* Each of these takes something from the front of `text`, or returns false. */
bool span_take(moore_span *text, const char *literal);
bool span_take_number(moore_span *text, const char *literal_before, uint64_t *number);
bool span_take_bytes(moore_span *text, uint64_t size, moore_span *taken);

/* Copies the rest of a line after `literal_before` as a string, if it fits and holds no NUL. */
bool span_take_line(moore_span *text, const char *literal_before, char *line, size_t capacity);

#endif
