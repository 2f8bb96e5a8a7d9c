/* The ready-made sources and sinks. */
#include "base/arithmetic.h"
#include "moore/base.h"

#include <string.h>

static ptrdiff_t read_span(void *context, void *bytes, size_t capacity) {
    moore_span *span = context;
    size_t size = MIN(capacity, span->size);
    if (size == 0)
        return 0;
    memcpy(bytes, span->bytes, size);
    span->bytes = (const char *)span->bytes + size;
    span->size -= size;
    return (ptrdiff_t)size;
}

static ptrdiff_t read_file(void *file, void *bytes, size_t capacity) {
    if (!file)
        return -1;
    size_t size = fread(bytes, 1, capacity, file);
    return ferror(file) ? -1 : (ptrdiff_t)size;
}

static bool write_file(void *file, const void *bytes, size_t size) {
    return file && fwrite(bytes, 1, size, file) == size;
}

moore_source moore_span_source(moore_span *span) {
    return (moore_source){read_span, span};
}

moore_source moore_file_source(FILE *file) {
    return (moore_source){read_file, file};
}

moore_sink moore_file_sink(FILE *file) {
    return (moore_sink){write_file, file};
}
