/* Reading gzip. gzip.c, which also writes it for the public moore_gzip, is the only user of zlib.
 */
#ifndef MOORE_BASE_GZIP_H
#define MOORE_BASE_GZIP_H

#include "moore/base.h"

static inline bool gzip_starts(const uint8_t *bytes, size_t size) {
    return size >= 2 && bytes[0] == 0x1F && bytes[1] == 0x8B;
}

/* The CRC-32 that gzip uses. */
uint32_t gzip_checksum(moore_span bytes);

struct gzip_reader;

/* `head` is what was already taken from `source`: GZIP_CHUNK bytes at most. */
enum { GZIP_CHUNK = 1 << 16 };
moore_status gzip_reader_new(moore_source source, moore_span head, struct gzip_reader **reader,
                             moore_error *error);
void gzip_reader_free(struct gzip_reader *reader);

/* `size` becomes 0 only at the end of a stream that is whole and has passed its checks. */
moore_status gzip_read(struct gzip_reader *reader, uint8_t *bytes, size_t capacity, size_t *size,
                       moore_error *error);

#endif
