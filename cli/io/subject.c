#include "io/subject.h"

#include "io/input.h"
#include "io/pattern.h"
#include "options/suggest.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* More than the largest puzzle takes, even in UTF-16. */
enum { TAPE_LIMIT = 1 << 28 };

/* Keeps what the first reader took from a source, which may be a pipe, for a second. */
struct tape {
    moore_source source;
    char *bytes;
    size_t size, replayed;
    bool has_ended, has_failed;
};

static ptrdiff_t record(void *context, void *bytes, size_t capacity) {
    struct tape *tape = context;
    char *grown = tape->size < TAPE_LIMIT ? realloc(tape->bytes, tape->size + capacity) : NULL;
    if (!grown)
        return -1;
    tape->bytes = grown;
    ptrdiff_t size = tape->source.read(tape->source.context, bytes, capacity);
    tape->has_ended = size == 0;
    tape->has_failed = size < 0;
    if (size > 0) {
        memcpy(tape->bytes + tape->size, bytes, (size_t)size);
        tape->size += (size_t)size;
    }
    return size;
}

static ptrdiff_t replay(void *context, void *bytes, size_t capacity) {
    struct tape *tape = context;
    size_t size = tape->size - tape->replayed < capacity ? tape->size - tape->replayed : capacity;
    if (tape->has_failed)
        return -1;
    if (size == 0)
        return tape->has_ended ? 0 : tape->source.read(tape->source.context, bytes, capacity);
    memcpy(bytes, tape->bytes + tape->replayed, size);
    tape->replayed += size;
    return (ptrdiff_t)size;
}

/* Whether a line starts like a puzzle's setting, or is a row with a red cell. */
static bool looks_like_puzzle(const struct tape *tape) {
    for (size_t at = 0; at < tape->size; at++) {
        char line[256] = "";
        for (size_t size = 0; at < tape->size && tape->bytes[at] != '\n'; at++)
            if (size < sizeof line - 1 && tape->bytes[at] > ' ')
                line[size++] = tape->bytes[at];
        if (strncasecmp(line, "goal:", 5) == 0 || strncasecmp(line, "shift:", 6) == 0 ||
            (strchr(line, 'r') && !line[strspn(line, "rbX.")]))
            return true;
    }
    return false;
}

/* If the text is neither, the complaint is that of the reader for which it was meant. */
static moore_status read_either(struct call *call, const char *name, struct tape *tape,
                                struct subject *subject) {
    moore_error as_puzzle;
    if (moore_puzzle_read((moore_source){record, tape}, &subject->puzzle, &as_puzzle) == MOORE_OK)
        return MOORE_OK;
    moore_status status =
        moore_pattern_read((moore_source){replay, tape}, call->options[OPTION_RULE], &call->limits,
                           &subject->pattern, &call->error);
    if (status != MOORE_BAD_INPUT || !(strcasestr(name, ".puzzle") || looks_like_puzzle(tape)))
        return status;
    call->error = as_puzzle;
    return as_puzzle.status;
}

static moore_status load_file(struct call *call, const char *path, struct subject *subject) {
    struct input input;
    TRY(input_open(call, path, &input));
    struct tape tape = {.source = input_source(&input)};
    moore_status status = read_either(call, input.name, &tape, subject);
    free(tape.bytes);
    TRY(input_close(call, &input, status));
    if (subject->pattern)
        pattern_warn(call, subject->pattern);
    return MOORE_OK;
}

static moore_status load_word(struct call *call, const char *word, struct subject *subject) {
    moore_status status = moore_puzzle_builtin(word, &subject->puzzle, &call->error);
    if (status != MOORE_BAD_ARGUMENT)
        return status;
    status = pattern_load(call, word, &subject->pattern);
    struct suggestion suggestion = {.typed = word};
    for (size_t i = 0; moore_puzzle_builtin_name(i); i++)
        suggestion_consider(&suggestion, moore_puzzle_builtin_name(i));
    if (status == MOORE_BAD_ARGUMENT && call->error_file && suggestion.best)
        return FAIL(&call->error, status,
                    "no such file, built-in pattern or puzzle. Did you mean '%s'?",
                    suggestion.best);
    return status;
}

moore_status subject_load(struct call *call, const char *operand, struct subject *subject) {
    *subject = (struct subject){0};
    TRY((operand_names_file(operand) ? load_file : load_word)(call, operand, subject));
    if (subject->puzzle && call->options[OPTION_RULE])
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "--rule cannot go with a puzzle, which has its own; a line 'rule: %.60s' in "
                    "its file sets that",
                    call->options[OPTION_RULE]);
    return MOORE_OK;
}

void subject_free(struct subject *subject) {
    moore_pattern_free(subject->pattern);
    moore_puzzle_free(subject->puzzle);
}
