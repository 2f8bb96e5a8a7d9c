#include "base/gzip.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW_BITS = MAX_WBITS + 16 /* zlib's way to ask for the gzip wrapper */ };

/* Real files of this size hardly ever shrink so well, and those that do can be piped in. */
enum { BOMB_SIZE = 1 << 27, BOMB_RATIO = 100 };

uint32_t gzip_checksum(moore_span bytes) {
    return (uint32_t)crc32_z(0, bytes.bytes, bytes.size);
}

struct gzip_reader {
    z_stream stream;
    moore_source source;
    bool has_member, has_ended;          /* a file may be several gzip files joined */
    uint64_t packed_size, unpacked_size; /* so far */
    uint8_t packed[GZIP_CHUNK];
};

moore_status gzip_reader_new(moore_source source, moore_span head, struct gzip_reader **reader,
                             moore_error *error) {
    struct gzip_reader *made = calloc(1, sizeof *made);
    if (!made || inflateInit2(&made->stream, GZIP_WINDOW_BITS) != Z_OK) {
        free(made);
        return FAIL_MEMORY(error);
    }
    made->source = source;
    made->packed_size = head.size;
    made->stream.next_in = memcpy(made->packed, head.bytes, head.size);
    made->stream.avail_in = (uInt)head.size;
    *reader = made;
    return MOORE_OK;
}

void gzip_reader_free(struct gzip_reader *reader) {
    if (reader)
        inflateEnd(&reader->stream);
    free(reader);
}

/* As for gzip(1), what follows a member is ignored unless it starts with the two bytes of another.
 */
static bool is_between_members(const struct gzip_reader *reader, unsigned long most_bytes) {
    return reader->has_member && reader->stream.total_in <= most_bytes;
}

static moore_status unpack(struct gzip_reader *reader, moore_error *error) {
    z_stream *stream = &reader->stream;
    if (is_between_members(reader, 0) && *stream->next_in == 0) { /* padding */
        stream->next_in++;
        stream->avail_in--;
        return MOORE_OK;
    }
    int result = inflate(stream, Z_NO_FLUSH);
    reader->has_ended = result == Z_DATA_ERROR && is_between_members(reader, 2);
    reader->has_member |= result == Z_STREAM_END;
    if (result == Z_STREAM_END)
        result = inflateReset(stream);
    if (result == Z_MEM_ERROR)
        return FAIL_MEMORY(error);
    if (result != Z_OK && !reader->has_ended)
        return FAIL(error, MOORE_BAD_INPUT, "the gzip data is damaged: %s",
                    stream->msg ? stream->msg : zError(result));
    return MOORE_OK;
}

moore_status gzip_read(struct gzip_reader *reader, uint8_t *bytes, size_t capacity, size_t *size,
                       moore_error *error) {
    if (reader->unpacked_size > MAX((uint64_t)BOMB_SIZE, BOMB_RATIO * reader->packed_size))
        return FAIL(error, MOORE_BAD_INPUT,
                    "the gzip data unpacks to over %d times its size, and the limit for that is "
                    "%s; if it is sound, pipe it through zcat",
                    BOMB_RATIO, memory_size_name(BOMB_SIZE).text);
    z_stream *stream = &reader->stream;
    stream->next_out = bytes;
    stream->avail_out = (uInt)MIN(capacity, (size_t)UINT_MAX);
    while (stream->next_out == bytes && !reader->has_ended) {
        if (stream->avail_in == 0) {
            ptrdiff_t got = reader->source.read(reader->source.context, reader->packed, GZIP_CHUNK);
            if (got < 0)
                return FAIL(error, MOORE_IO_FAILED, "reading failed");
            if (got == 0 && is_between_members(reader, 1))
                break;
            if (got == 0)
                return FAIL(error, MOORE_BAD_INPUT,
                            "the gzip data ends early, as after a broken download");
            stream->next_in = reader->packed;
            stream->avail_in = (uInt)got;
            reader->packed_size += (uint64_t)got;
        }
        TRY(unpack(reader, error));
    }
    *size = (size_t)(stream->next_out - bytes);
    reader->unpacked_size += *size;
    return MOORE_OK;
}

struct moore_gzip {
    z_stream stream;
    moore_sink sink;
    uint8_t packed[GZIP_CHUNK];
};

moore_status moore_gzip_new(moore_sink sink, moore_gzip **gzip, moore_error *error) {
    enum { DEFAULT_MEMORY_LEVEL = 8 };
    *gzip = NULL;
    moore_gzip *made = calloc(1, sizeof *made);
    if (!made || deflateInit2(&made->stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS,
                              DEFAULT_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK) {
        free(made);
        return FAIL_MEMORY(error);
    }
    made->sink = sink;
    *gzip = made;
    return MOORE_OK;
}

static bool pack(moore_gzip *gzip, int flush) {
    z_stream *stream = &gzip->stream;
    do {
        stream->next_out = gzip->packed;
        stream->avail_out = GZIP_CHUNK;
        if (deflate(stream, flush) == Z_STREAM_ERROR)
            return false;
        size_t size = GZIP_CHUNK - stream->avail_out;
        if (size > 0 && !gzip->sink.write(gzip->sink.context, gzip->packed, size))
            return false;
    } while (stream->avail_out == 0);
    return true;
}

static bool write_packed(void *context, const void *bytes, size_t size) {
    moore_gzip *gzip = context;
    for (size_t done = 0; done < size; done += GZIP_CHUNK) {
        gzip->stream.next_in = (const uint8_t *)bytes + done;
        gzip->stream.avail_in = (uInt)MIN(size - done, (size_t)GZIP_CHUNK);
        if (!pack(gzip, Z_NO_FLUSH))
            return false;
    }
    return true;
}

moore_sink moore_gzip_sink(moore_gzip *gzip) {
    return (moore_sink){write_packed, gzip};
}

moore_status moore_gzip_finish(moore_gzip *gzip, moore_error *error) {
    return pack(gzip, Z_FINISH) ? MOORE_OK : FAIL(error, MOORE_IO_FAILED, "writing failed");
}

void moore_gzip_free(moore_gzip *gzip) {
    if (gzip)
        deflateEnd(&gzip->stream);
    free(gzip);
}
