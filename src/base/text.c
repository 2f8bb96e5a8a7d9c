#include "base/text.h"

#include "base/arithmetic.h"
#include "base/decimal.h"
#include "base/gzip.h"
#include "base/memory.h"
#include "base/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { BUFFER_SIZE = 2 * TEXT_WINDOW_MAX, WIDE_BUFFER_SIZE = TEXT_WINDOW_MAX / 2 };
enum { MARK_SIZE = 4, HEAD_SIZE = 256 };

struct text_input {
    moore_source source;
    struct gzip_reader *gzip;
    bool ended;
    moore_error failure;

    /* UTF-16 and UTF-32 wait in `wide` to be turned into UTF-8. */
    size_t unit_size;
    bool big_endian;
    size_t wide_size;
    uint8_t wide[WIDE_BUFFER_SIZE];

    uint8_t buffer[BUFFER_SIZE];
};

/* Returns 0 at the end, and after a failure. */
static size_t read_bytes(struct text_input *input, uint8_t *bytes, size_t capacity) {
    size_t size = 0;
    if (input->ended)
        return 0;
    if (input->gzip) {
        gzip_read(input->gzip, bytes, capacity, &size, &input->failure);
    } else {
        ptrdiff_t got = input->source.read(input->source.context, bytes, capacity);
        if (got < 0)
            (void)FAIL(&input->failure, MOORE_IO_FAILED, "reading failed");
        else
            size = (size_t)got;
    }
    input->ended = size == 0;
    return size;
}

static uint32_t unit_at(const struct text_input *input, size_t at) {
    uint32_t unit = 0;
    for (size_t i = 0; i < input->unit_size; i++)
        unit = unit << 8 | input->wide[at + (input->big_endian ? i : input->unit_size - 1 - i)];
    return unit;
}

/* Returns the bytes that the wide character at `at` takes, or 0 if they have not all come yet. */
static size_t decode_wide(const struct text_input *input, size_t at, int32_t *character) {
    size_t left = input->wide_size - at;
    *character = UNICODE_REPLACEMENT;
    if (left < input->unit_size)
        return input->ended ? left : 0;
    uint32_t unit = unit_at(input, at);
    if (input->unit_size == 2 && unit >> 10 == 0xD800 >> 10) {
        if (left < 4)
            return input->ended ? left : 0;
        uint32_t low = unit_at(input, at + 2);
        if (low >> 10 == 0xDC00 >> 10) {
            *character = (int32_t)(0x10000 + ((unit & 0x3FF) << 10) + (low & 0x3FF));
            return 4;
        }
    }
    if (unit <= 0x10FFFF && unit >> 11 != 0xD800 >> 11)
        *character = (int32_t)unit;
    return input->unit_size;
}

/* `bytes` has room for TEXT_WINDOW_MAX, which a whole wide buffer cannot outgrow. */
static size_t read_wide(struct text_input *input, uint8_t *bytes) {
    size_t size = 0;
    while (size == 0 && (!input->ended || input->wide_size > 0)) {
        if (input->wide_size < WIDE_BUFFER_SIZE)
            input->wide_size += read_bytes(input, input->wide + input->wide_size,
                                           WIDE_BUFFER_SIZE - input->wide_size);
        size_t at = 0;
        int32_t character = 0;
        for (size_t taken; (taken = decode_wide(input, at, &character)) > 0; at += taken)
            size += utf8_encode(character, bytes + size);
        input->wide_size -= at;
        memmove(input->wide, input->wide + at, input->wide_size);
    }
    return size;
}

static size_t give_up(struct text *text) {
    (void)FAIL_AT(&text->input->failure, text->place,
                  "the input goes on and on with nothing that counts; the limit is %s at a stretch",
                  memory_size_name(TEXT_FILLER_MAX).text);
    text->input->ended = true;
    text->input->wide_size = 0;
    return (size_t)(text->end - text->next);
}

size_t text_window(struct text *text, size_t size) {
    struct text_input *input = text->input;
    size_t held = (size_t)(text->end - text->next);
    if (held >= size || (input->ended && input->wide_size == 0))
        return held;
    if (text->filler > TEXT_FILLER_MAX)
        return give_up(text);
    text->next = memmove(input->buffer, text->next, held);
    text->filler -= (int64_t)held;
    for (size_t got = 1; held < size && got > 0; held += got)
        got = input->unit_size > 1 ? read_wide(input, input->buffer + held)
                                   : read_bytes(input, input->buffer + held, BUFFER_SIZE - held);
    text->end = text->next + held;
    text->filler += (int64_t)held;
    return held;
}

/* Reads into `wide`, to tell what the stream is. A pipe may deliver it in pieces of any size. */
static void read_head(struct text_input *input, size_t size) {
    while (input->wide_size < size && !input->ended)
        input->wide_size +=
            read_bytes(input, input->wide + input->wide_size, WIDE_BUFFER_SIZE - input->wide_size);
}

/* Wide text starts with a byte order mark, or else shows itself by its zero bytes. */
static void detect_encoding(struct text_input *input) {
    const uint8_t *head = input->wide;
    if (input->wide_size < 2)
        return;
    bool marked_little = head[0] == 0xFF && head[1] == 0xFE;
    bool marked_big = head[0] == 0xFE && head[1] == 0xFF;
    if (input->wide_size >= 4 &&
        (memcmp(head, "\xFF\xFE\0\0", 4) == 0 || memcmp(head, "\0\0\xFE\xFF", 4) == 0)) {
        input->unit_size = 4;
        input->big_endian = !marked_little;
    } else if (marked_little || marked_big) {
        input->unit_size = 2;
        input->big_endian = marked_big;
    } else if ((head[0] <= 0x04) != (head[1] <= 0x04)) { /* Latin or Cyrillic */
        read_head(input, HEAD_SIZE);
        input->unit_size = memchr(head, 0, MIN(input->wide_size, (size_t)HEAD_SIZE)) ? 2 : 1;
        input->big_endian = head[0] <= 0x04;
    }
}

static bool passes(struct text_input *input, binary_test *test) {
    if (test)
        read_head(input, WIDE_BUFFER_SIZE);
    return test && test(input->wide, input->wide_size, input->ended);
}

moore_status text_open(struct text *text, moore_source source, moore_error *error) {
    return text_open_or_binary(text, source, NULL, &(bool){false}, error);
}

moore_status text_open_or_binary(struct text *text, moore_source source, binary_test *test,
                                 bool *is_binary, moore_error *error) {
    struct text_input *input = malloc(sizeof *input);
    if (!input)
        return FAIL_MEMORY(error);
    memset(input, 0, offsetof(struct text_input, wide));
    input->source = source;
    *text = (struct text){input->buffer, input->buffer, {1, 1}, input, 0};

    read_head(input, MARK_SIZE);
    *is_binary = passes(input, test);
    if (!*is_binary && gzip_starts(input->wide, input->wide_size) &&
        input->failure.status == MOORE_OK) {
        moore_span head = {input->wide, input->wide_size};
        input->ended = gzip_reader_new(source, head, &input->gzip, &input->failure) != MOORE_OK;
        input->wide_size = 0;
        read_head(input, MARK_SIZE);
        *is_binary = passes(input, test);
    }
    input->unit_size = 1;
    if (!*is_binary)
        detect_encoding(input);
    if (input->unit_size == 1) {
        memcpy(input->buffer, input->wide, input->wide_size);
        text->end += input->wide_size;
        input->wide_size = 0;
    }
    if (!*is_binary && text_window(text, 3) >= 3 && memcmp(text->next, "\xEF\xBB\xBF", 3) == 0)
        text->next += 3;
    return MOORE_OK;
}

moore_status text_close(struct text *text, moore_status status, moore_error *error) {
    struct text_input *input = text->input;
    /* gzip's checksum comes last, and a parser may have stopped before it. */
    if (input->gzip && status == MOORE_OK)
        while (read_bytes(input, input->buffer, BUFFER_SIZE) > 0)
            continue;
    if (input->failure.status != MOORE_OK) {
        status = input->failure.status;
        if (error)
            *error = input->failure;
    }
    gzip_reader_free(input->gzip);
    free(input);
    return status;
}

size_t text_decode(const uint8_t *bytes, size_t size, int32_t *character) {
    if (bytes[0] == '\r') {
        *character = '\n';
        return size > 1 && bytes[1] == '\n' ? 2 : 1;
    }
    size_t taken = utf8_decode(bytes, size, character);
    /* CP1251's Cyrillic X before a no-break space is by chance a rare letter in UTF-8. */
    if (taken == 0 || *character == 0x0560) {
        *character = cp1251_decode(bytes[0]);
        return 1;
    }
    if (*character == 0x0085 || *character == 0x2028 || *character == 0x2029)
        *character = '\n';
    return taken;
}

static size_t decode_next(struct text *text, int32_t *character) {
    size_t size = text_window(text, UTF8_MAX);
    *character = TEXT_END;
    return size ? text_decode(text->next, size, character) : 0;
}

int32_t text_peek_slowly(struct text *text) {
    int32_t character = 0;
    decode_next(text, &character);
    return character;
}

int32_t text_take_slowly(struct text *text) {
    int32_t character = 0;
    size_t size = decode_next(text, &character);
    text->next += size;
    if (character == '\n')
        text->place = (struct place){text->place.line + 1, 1};
    else if (character != TEXT_END)
        text->place.column++;
    return character;
}

int32_t text_skip_blanks(struct text *text) {
    while (unicode_is_blank(text_peek(text)))
        text_take(text);
    return text_peek(text);
}

int32_t text_skip_blank_lines(struct text *text) {
    while (text_skip_blanks(text) == '\n')
        text_take(text);
    return text_peek(text);
}

int32_t text_skip_line(struct text *text) {
    while (!text_ends_line(text_take(text)))
        continue;
    return text_peek(text);
}

uint64_t text_take_number(struct text *text) {
    uint64_t number = 0;
    while (is_digit(text_peek(text)))
        decimal_append(&number, text_take(text));
    return number;
}
