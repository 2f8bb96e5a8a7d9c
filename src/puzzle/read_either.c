/* Reading a text that may be a puzzle or a pattern. The puzzle's reader goes first. */
#include "base/arithmetic.h"
#include "base/buffer.h"
#include "base/job.h"
#include "format/read.h"
#include "format/symbols.h"
#include "puzzle/read.h"

#include <string.h>

/* More than the largest puzzle takes, even in UTF-32. */
enum { LARGEST_RECORDING = 1 << 28 };

/* What the first reader took from a source, which may be a pipe, kept for the second. */
struct recording {
    moore_source source;
    struct buffer bytes;
    moore_span unread;
    bool has_ended, has_failed;
};

static ptrdiff_t record(void *context, void *bytes, size_t capacity) {
    struct recording *recording = context;
    if (recording->bytes.size > LARGEST_RECORDING)
        return -1;
    ptrdiff_t size = recording->source.read(recording->source.context, bytes, capacity);
    buffer_add(&recording->bytes, bytes, (size_t)MAX(size, 0));
    recording->has_ended = size == 0;
    recording->has_failed = size < 0;
    return recording->bytes.failed ? -1 : size;
}

static ptrdiff_t replay(void *context, void *bytes, size_t capacity) {
    struct recording *recording = context;
    if (recording->unread.size > 0)
        return moore_span_source(&recording->unread).read(&recording->unread, bytes, capacity);
    if (recording->has_ended || recording->has_failed)
        return recording->has_ended ? 0 : -1;
    return recording->source.read(recording->source.context, bytes, capacity);
}

/* Whether a line starts like a puzzle's setting, or is a row with a red cell. */
static bool resembles_puzzle(moore_span bytes) {
    struct text text;
    if (text_open(&text, moore_span_source(&bytes), NULL) != MOORE_OK)
        return false;
    bool is_puzzle = false;
    for (; !is_puzzle && text_skip_blank_lines(&text) != TEXT_END; text_skip_line(&text)) {
        struct line_start line = peek_line(&text);
        is_puzzle = starts_with(line.text, "goal:") || starts_with(line.text, "shift:") ||
                    (strchr(line.text, 'r') && !*past(line.text, "rbX. "));
    }
    text_close(&text, MOORE_OK, NULL);
    return is_puzzle;
}

/* A `puzzle` of NULL asks for an answer, so a puzzle becomes the pattern of its live cells. */
static moore_status read_either(struct recording *recording, const moore_read_options *options,
                                const moore_limits *limits, moore_pattern **pattern,
                                moore_puzzle **puzzle, moore_error *error) {
    moore_error as_puzzle;
    moore_source first = {record, recording}, second = {replay, recording};
    if ((puzzle ? moore_puzzle_read(first, puzzle, &as_puzzle)
                : puzzle_read_as_answer(first, pattern, &as_puzzle)) == MOORE_OK)
        return MOORE_OK;
    if (as_puzzle.status == MOORE_OUT_OF_MEMORY || recording->bytes.failed)
        return FAIL_MEMORY(error);
    recording->unread = buffer_span(&recording->bytes);
    moore_status status = puzzle ? moore_pattern_read_with(second, options, limits, pattern, error)
                                 : pattern_read_answer(second, limits, pattern, error);
    if (status != MOORE_BAD_INPUT || !resembles_puzzle(buffer_span(&recording->bytes)))
        return status;
    if (error)
        *error = as_puzzle;
    return as_puzzle.status;
}

static moore_status read_recorded(moore_source source, const moore_read_options *options,
                                  const moore_limits *limits, moore_pattern **pattern,
                                  moore_puzzle **puzzle, moore_error *error) {
    *pattern = NULL;
    TRY(OPTIONS_CHECK(limits, error));
    struct recording recording = {.source = source};
    moore_status status = read_either(&recording, options, limits, pattern, puzzle, error);
    buffer_release(&recording.bytes);
    if (status == MOORE_IO_FAILED && decoder_behind(source)) /* it knows the cause */
        return decoder_finish(decoder_behind(source), status, error);
    return status;
}

moore_status moore_pattern_or_puzzle_read(moore_source source, const char *rule,
                                          const moore_limits *limits, moore_pattern **pattern,
                                          moore_puzzle **puzzle, moore_error *error) {
    return moore_pattern_or_puzzle_read_with(source, &(moore_read_options){.rule = rule}, limits,
                                             pattern, puzzle, error);
}

moore_status moore_pattern_or_puzzle_read_with(moore_source source,
                                               const moore_read_options *options,
                                               const moore_limits *limits, moore_pattern **pattern,
                                               moore_puzzle **puzzle, moore_error *error) {
    *puzzle = NULL;
    return read_recorded(source, options, limits, pattern, puzzle, error);
}

moore_status moore_answer_read(moore_source source, const moore_limits *limits,
                               moore_pattern **answer, moore_error *error) {
    return read_recorded(source, NULL, limits, answer, NULL, error);
}
