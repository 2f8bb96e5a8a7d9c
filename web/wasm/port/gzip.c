/* base/gzip.c for WebAssembly, which has no zlib. The browser unpacks a file before the library
 * sees it, so gzip that gets here was packed twice. */
#include "base/gzip.h"

#include "base/error.h"

static moore_status refuse(moore_error *error) {
    return FAIL(error, MOORE_BAD_INPUT, "the gzip data holds more gzip data; expected text");
}

moore_status gzip_reader_new(moore_source source, moore_span head, struct gzip_reader **reader,
                             moore_error *error) {
    (void)source, (void)head, (void)reader;
    return refuse(error);
}

void gzip_reader_free(struct gzip_reader *reader) {
    (void)reader;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the header decides
moore_status gzip_read(struct gzip_reader *reader, uint8_t *bytes, size_t capacity, size_t *size,
                       moore_error *error) {
    (void)reader, (void)bytes, (void)capacity;
    *size = 0;
    return refuse(error);
}
