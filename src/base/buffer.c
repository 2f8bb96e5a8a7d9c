#include "base/buffer.h"

#include "base/arithmetic.h"
#include "base/decimal.h"
#include "base/error.h"
#include "base/unicode.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void buffer_release(struct buffer *buffer) {
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

moore_status buffer_status(const struct buffer *buffer, moore_error *error) {
    return buffer->failed ? FAIL_MEMORY(error) : MOORE_OK;
}

/* Room for `size` more bytes and a NUL, or NULL. */
static char *make_room(struct buffer *buffer, size_t size) {
    if (!buffer->failed && size >= buffer->capacity - buffer->size) {
        size_t capacity = 2 * (buffer->size + size) + 64;
        char *grown = size < SIZE_MAX / 4 ? realloc(buffer->bytes, capacity) : NULL;
        buffer->failed = !grown;
        if (grown)
            *buffer = (struct buffer){grown, buffer->size, capacity, false};
    }
    return buffer->failed ? NULL : buffer->bytes + buffer->size;
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t size) {
    char *room = make_room(buffer, size);
    if (!room)
        return;
    if (size > 0)
        memcpy(room, bytes, size);
    room[size] = '\0';
    buffer->size += size;
}

void buffer_printf(struct buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = make_room(buffer, size);
    if (!room)
        return;
    va_start(arguments, format);
    vsnprintf(room, size + 1, format, arguments);
    va_end(arguments);
    buffer->size += size;
}

static bool write_buffer(void *buffer, const void *bytes, size_t size) {
    buffer_add(buffer, bytes, size);
    return true;
}

moore_sink buffer_sink(struct buffer *buffer) {
    return (moore_sink){write_buffer, buffer};
}

moore_status buffer_read(struct buffer *buffer, moore_source source, size_t size,
                         moore_error *error) {
    for (ptrdiff_t got = 1; got > 0 && buffer->size < size && !buffer->failed;) {
        char bytes[1 << 14];
        got = source.read(source.context, bytes, MIN(sizeof bytes, size - buffer->size));
        if (got < 0)
            return FAIL(error, MOORE_IO_FAILED, "reading failed");
        buffer_add(buffer, bytes, (size_t)got);
    }
    return buffer_status(buffer, error);
}

moore_status buffer_finish(struct buffer *buffer, moore_sink sink, moore_error *error) {
    moore_status status = buffer_status(buffer, error);
    if (status == MOORE_OK && !sink.write(sink.context, buffer->bytes, buffer->size))
        status = FAIL(error, MOORE_IO_FAILED, "writing failed");
    buffer_release(buffer);
    return status;
}

bool span_equals(moore_span a, moore_span b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

bool span_take_bytes(moore_span *text, uint64_t size, moore_span *taken) {
    if (size > text->size)
        return false;
    *taken = (moore_span){text->bytes, (size_t)size};
    if (size > 0)
        *text = (moore_span){(const char *)text->bytes + size, text->size - (size_t)size};
    return true;
}

bool span_take(moore_span *text, const char *literal) {
    moore_span rest = *text, taken, wanted = {literal, strlen(literal)};
    if (!span_take_bytes(&rest, wanted.size, &taken) || !span_equals(taken, wanted))
        return false;
    *text = rest;
    return true;
}

bool span_take_number(moore_span *text, const char *literal_before, uint64_t *number) {
    moore_span rest = *text, digits;
    if (!span_take(&rest, literal_before))
        return false;
    const char *bytes = rest.bytes;
    size_t size = 0;
    for (*number = 0; size < rest.size && is_digit(bytes[size]); size++)
        if (!decimal_append(number, bytes[size]))
            return false;
    if (size == 0 || !span_take_bytes(&rest, size, &digits))
        return false;
    *text = rest;
    return true;
}

bool span_take_line(moore_span *text, const char *literal_before, char *line, size_t capacity) {
    moore_span rest = *text, taken;
    const char *end = span_take(&rest, literal_before) ? memchr(rest.bytes, '\n', rest.size) : NULL;
    if (!end || !span_take_bytes(&rest, (size_t)(end - (const char *)rest.bytes), &taken) ||
        taken.size >= capacity)
        return false;
    memcpy(line, taken.bytes, taken.size);
    line[taken.size] = '\0';
    *text = rest;
    return strlen(line) == taken.size && span_take(text, "\n");
}
