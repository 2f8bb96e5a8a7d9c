#include "base/writer.h"

#include "base/arithmetic.h"
#include "base/decimal.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>

moore_status writer_open(struct writer *writer, moore_sink sink, moore_error *error) {
    *writer = (struct writer){.sink = sink, .buffer = malloc(WRITER_CAPACITY)};
    return writer->buffer ? MOORE_OK : FAIL_MEMORY(error);
}

moore_status writer_close(struct writer *writer, moore_error *error) {
    writer_flush(writer);
    free(writer->buffer);
    return writer->failed ? FAIL(error, MOORE_IO_FAILED, "writing failed") : MOORE_OK;
}

void writer_flush(struct writer *writer) {
    if (writer->used > 0 && !writer->failed)
        writer->failed = !writer->sink.write(writer->sink.context, writer->buffer, writer->used);
    writer->used = 0;
}

void writer_bytes(struct writer *writer, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        size_t part = MIN(size - done, (size_t)WRITER_CAPACITY);
        memcpy(writer_room(writer, part), (const char *)bytes + done, part);
        writer->used += part;
        done += part;
    }
}

void writer_string(struct writer *writer, const char *string) {
    writer_bytes(writer, string, strlen(string));
}

void writer_number(struct writer *writer, uint64_t number) {
    char *room = (char *)writer_room(writer, DECIMAL_MAX_DIGITS);
    writer->used += decimal_format(number, room);
}
