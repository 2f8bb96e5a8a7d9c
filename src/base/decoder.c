#include "base/decoder.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/gzip.h"
#include "base/unicode.h"

#include <assert.h>
#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1 << 14, LONGEST_MARK = 4 };

struct moore_decoder {
    moore_source source;
    struct gzip_reader *gzip;
    bool has_started, has_ended, is_binary;
    bool follows_zero, has_padding, has_zero_run;
    moore_error failure;

    iconv_t converter;
    size_t unit_size;   /* of the converter's encoding, as far as is known; 0 without a converter */
    moore_span pending; /* in `raw` or `converted`, and ready to be given out */
    size_t raw_size;
    uint8_t raw[CHUNK], converted[CHUNK];
};

/* Returns 0 at the end, and after a failure. */
static size_t read_bytes(moore_decoder *decoder, uint8_t *bytes, size_t capacity) {
    size_t size = 0;
    if (decoder->has_ended)
        return 0;
    if (decoder->gzip) {
        gzip_read(decoder->gzip, bytes, capacity, &size, &decoder->failure);
    } else {
        ptrdiff_t got = decoder->source.read(decoder->source.context, bytes, capacity);
        if (got < 0)
            (void)FAIL(&decoder->failure, MOORE_IO_FAILED, "reading failed");
        else
            size = (size_t)got;
    }
    decoder->has_ended = size == 0;
    return size;
}

/* A pipe may deliver the bytes in pieces of any size. */
static void fill_raw(moore_decoder *decoder, size_t size) {
    while (decoder->raw_size < size && !decoder->has_ended)
        decoder->raw_size +=
            read_bytes(decoder, decoder->raw + decoder->raw_size, CHUNK - decoder->raw_size);
}

static void drop_raw(moore_decoder *decoder, size_t size) {
    assert(size <= decoder->raw_size);
    decoder->raw_size -= size;
    memmove(decoder->raw, decoder->raw + size, decoder->raw_size);
}

/* NULL means UTF-8, which needs no converter. glibc loads each of the others as a module, even in a
 * static program. */
static moore_status set_encoding(moore_decoder *decoder, const char *encoding, size_t unit_size,
                                 moore_error *error) {
    if (decoder->unit_size)
        iconv_close(decoder->converter);
    decoder->unit_size = 0;
    if (!encoding)
        return MOORE_OK;
    decoder->converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)decoder->converter == -1 && errno == ENOMEM)
        return FAIL_MEMORY(error);
    if ((intptr_t)decoder->converter == -1)
        return FAIL(error, decoder->has_started ? MOORE_BAD_INPUT : MOORE_BAD_ARGUMENT,
                    "the encoding '%.40s' is unknown to this system's iconv, or its module is not "
                    "installed; expected one that 'iconv -l' lists, or text in UTF-8",
                    encoding);
    decoder->unit_size = unit_size;
    return MOORE_OK;
}

static void read_byte_order_mark(moore_decoder *decoder) {
    static const struct {
        const char *bytes, *encoding;
        size_t size; /* that of a code unit too */
    } marks[] = {{"\xFF\xFE\0\0", "UTF-32LE", 4},
                 {"\0\0\xFE\xFF", "UTF-32BE", 4},
                 {"\xFF\xFE", "UTF-16LE", 2},
                 {"\xFE\xFF", "UTF-16BE", 2},
                 {"\xEF\xBB\xBF", NULL, 3}};
    for (size_t i = 0; i < LENGTH(marks); i++) {
        size_t size = marks[i].size;
        if (decoder->raw_size < size || memcmp(decoder->raw, marks[i].bytes, size) != 0)
            continue;
        bool is_known =
            set_encoding(decoder, marks[i].encoding, size, &decoder->failure) == MOORE_OK;
        drop_raw(decoder, is_known ? size : decoder->raw_size);
        decoder->has_ended |= !is_known;
        return;
    }
}

static bool passes(moore_decoder *decoder, binary_test *test) {
    fill_raw(decoder, test ? CHUNK : LONGEST_MARK);
    return test && test(decoder->raw, decoder->raw_size, decoder->has_ended);
}

bool decoder_start(moore_decoder *decoder, binary_test *test) {
    if (decoder->has_started)
        return decoder->is_binary;
    decoder->has_started = true;
    decoder->is_binary = passes(decoder, test);
    if (!decoder->is_binary && gzip_starts(decoder->raw, decoder->raw_size) &&
        decoder->failure.status == MOORE_OK) {
        moore_span head = {decoder->raw, decoder->raw_size};
        decoder->has_ended =
            gzip_reader_new(decoder->source, head, &decoder->gzip, &decoder->failure) != MOORE_OK;
        decoder->raw_size = 0;
        decoder->is_binary = passes(decoder, test);
    }
    if (decoder->is_binary)
        set_encoding(decoder, NULL, 0, NULL);
    else
        read_byte_order_mark(decoder);
    if (!decoder->unit_size)
        decoder->pending = (moore_span){decoder->raw, decoder->raw_size};
    return decoder->is_binary;
}

/* Makes some more bytes pending. What the encoding does not allow becomes U+FFFD. */
static void convert(moore_decoder *decoder) {
    fill_raw(decoder, MIN(decoder->raw_size + 1, (size_t)CHUNK));
    char *from = (char *)decoder->raw, *to = (char *)decoder->converted;
    size_t left = decoder->raw_size, room = CHUNK - UTF8_MAX;
    bool has_failed = iconv(decoder->converter, &from, &left, &to, &room) == (size_t)-1;
    if (has_failed && (errno == EILSEQ || (errno == EINVAL && decoder->has_ended))) {
        to += utf8_encode(UNICODE_REPLACEMENT, (uint8_t *)to);
        left -= MIN(left, decoder->unit_size);
    }
    drop_raw(decoder, decoder->raw_size - left);
    decoder->pending = (moore_span){decoder->converted, (size_t)(to - (char *)decoder->converted)};
}

/* A zero byte on its own is padding, as on a terminal. So ASCII that was saved as UTF-16 needs no
 * mark, while binary data still shows its runs of zeros. Returns the size that is left. */
static size_t drop_padding(moore_decoder *decoder, uint8_t *bytes, size_t size) {
    if (!memchr(bytes, 0, size)) {
        decoder->follows_zero = false;
        return size;
    }
    size_t kept = 0;
    for (size_t i = 0; i < size; i++) {
        bool is_zero = bytes[i] == 0;
        if (!is_zero || decoder->follows_zero)
            bytes[kept++] = bytes[i];
        decoder->has_zero_run |= is_zero && decoder->follows_zero;
        decoder->follows_zero = is_zero;
    }
    decoder->has_padding = true;
    return kept;
}

size_t decoder_read(moore_decoder *decoder, uint8_t *bytes, size_t capacity) {
    decoder_start(decoder, NULL);
    moore_span *pending = &decoder->pending;
    while (decoder->unit_size && !pending->size && (decoder->raw_size || !decoder->has_ended))
        convert(decoder);
    for (;;) {
        size_t size = pending->size
                          ? (size_t)moore_span_source(pending).read(pending, bytes, capacity)
                          : read_bytes(decoder, bytes, capacity);
        if (size == 0 || decoder->is_binary || decoder->unit_size)
            return size;
        size = drop_padding(decoder, bytes, size);
        if (size > 0)
            return size;
    }
}

moore_status decoder_finish(moore_decoder *decoder, moore_status status, moore_error *error) {
    /* gzip's checksum comes last, and a parser may have stopped before it. */
    if (decoder->gzip && status == MOORE_OK)
        while (read_bytes(decoder, decoder->raw, CHUNK) > 0)
            continue;
    if (status == MOORE_BAD_INPUT && error && decoder->has_padding && !decoder->has_zero_run)
        (void)FAIL_AT(error, ((struct place){error->line, error->column}),
                      "%s (if this is UTF-16, give --encoding UTF-16LE or UTF-16BE)",
                      error->message);
    if (decoder->failure.status == MOORE_OK)
        return status;
    if (error)
        *error = decoder->failure;
    return decoder->failure.status;
}

moore_status moore_decoder_new(moore_source source, const char *encoding, moore_decoder **decoder,
                               moore_error *error) {
    *decoder = NULL;
    moore_decoder *made = malloc(sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    memset(made, 0, offsetof(moore_decoder, raw));
    made->source = source;
    moore_status status = set_encoding(made, encoding, 1, error);
    if (status == MOORE_OK)
        *decoder = made;
    else
        free(made);
    return status;
}

static ptrdiff_t read_decoded(void *context, void *bytes, size_t capacity) {
    moore_decoder *decoder = context;
    size_t size = capacity ? decoder_read(decoder, bytes, capacity) : 0;
    return size == 0 && decoder->failure.status != MOORE_OK ? -1 : (ptrdiff_t)size;
}

moore_source moore_decoder_source(moore_decoder *decoder) {
    return (moore_source){read_decoded, decoder};
}

moore_decoder *decoder_behind(moore_source source) {
    return source.read == read_decoded ? source.context : NULL;
}

void moore_decoder_free(moore_decoder *decoder) {
    if (!decoder)
        return;
    set_encoding(decoder, NULL, 0, NULL);
    gzip_reader_free(decoder->gzip);
    free(decoder);
}
