#include "base/text.h"

#include "base/arithmetic.h"
#include "base/decimal.h"
#include "base/file_kind.h"
#include "base/memory.h"
#include "base/unicode.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { BUFFER_SIZE = 2 * TEXT_WINDOW_MAX };

struct text_input {
    moore_decoder *decoder;
    bool owns_decoder, has_ended;
    struct place overrun; /* where the text passed TEXT_FILLER_MAX, if it did */
    size_t head_size;
    uint8_t head[FILE_HEAD_SIZE]; /* the first bytes, to say what a refused input is */
    uint8_t buffer[BUFFER_SIZE];
};

size_t text_window(struct text *text, size_t size) {
    assert(size <= TEXT_WINDOW_MAX);
    struct text_input *input = text->input;
    size_t held = (size_t)(text->end - text->next);
    if (held >= size || !input || input->has_ended)
        return held;
    if (text->filler > TEXT_FILLER_MAX) {
        input->overrun = text->place;
        input->has_ended = true;
        return held;
    }
    text->next = memmove(input->buffer, text->next, held);
    text->filler -= (int64_t)held;
    while (held < size && !input->has_ended) {
        size_t got = decoder_read(input->decoder, input->buffer + held, BUFFER_SIZE - held);
        input->has_ended = got == 0;
        held += got;
    }
    text->end = text->next + held;
    text->filler += (int64_t)held;
    return held;
}

moore_status text_open(struct text *text, moore_source source, moore_error *error) {
    return text_open_or_binary(text, source, NULL, &(bool){false}, error);
}

moore_status text_open_or_binary(struct text *text, moore_source source, binary_test *test,
                                 bool *is_binary, moore_error *error) {
    struct text_input *input = malloc(sizeof *input);
    if (!input)
        return FAIL_MEMORY(error);
    memset(input, 0, offsetof(struct text_input, buffer));
    input->decoder = decoder_behind(source);
    input->owns_decoder = !input->decoder;
    if (input->owns_decoder && moore_decoder_new(source, NULL, &input->decoder, NULL) != MOORE_OK) {
        free(input);
        return FAIL_MEMORY(error);
    }
    *text = (struct text){input->buffer, input->buffer, {1, 1}, .input = input};
    *is_binary = decoder_start(input->decoder, test);
    if (!*is_binary) {
        input->head_size = text_look_ahead(text, FILE_HEAD_SIZE);
        memcpy(input->head, text->next, input->head_size);
    }
    return MOORE_OK;
}

moore_status text_close(struct text *text, moore_status status, moore_error *error) {
    struct text_input *input = text->input;
    if (input->overrun.line)
        status = FAIL_AT(
            error, input->overrun,
            "the input goes on and on with nothing that counts; the limit is %s at a stretch",
            memory_size_name(TEXT_FILLER_MAX).text);
    if (status == MOORE_BAD_INPUT)
        file_kind_explain((moore_span){input->head, input->head_size}, error);
    status = decoder_finish(input->decoder, status, error);
    if (input->owns_decoder)
        moore_decoder_free(input->decoder);
    free(input);
    return status;
}

bool text_starts_with(struct text *text, const char *start) {
    size_t size = strlen(start);
    return text_window(text, size) >= size &&
           strncasecmp((const char *)text->next, start, size) == 0;
}

/* Returns the size of the next character. */
static size_t decode_next(struct text *text, int32_t *character) {
    size_t held = text_window(text, UTF8_MAX);
    size_t size = utf8_decode(text->next, held, character);
    if (size == 0) {
        *character = held ? UNICODE_STRAY + *text->next : TEXT_END;
        return held > 0;
    }
    if (*character == '\r')
        size += held > 1 && text->next[1] == '\n';
    if (*character == '\r' || *character == 0x0085 || *character == 0x2028 || *character == 0x2029)
        *character = '\n';
    return size;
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
