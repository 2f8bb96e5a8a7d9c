/* The strict reader. It sees raw bytes, since base/text.h would undo the very faults it looks for.
 */
#include "base/arithmetic.h"
#include "base/error.h"
#include "base/unicode.h"
#include "contest/test.h"

#include <inttypes.h>

/* More than the longest header, and the character after the last row. */
enum { BYTES_BESIDE_ROWS = 80 };

struct validator {
    moore_span rest;
    struct place place;
    moore_error *error;
};

static int peek(const struct validator *validator) {
    return validator->rest.size ? *(const uint8_t *)validator->rest.bytes : EOF;
}

static void pass(struct validator *validator, size_t size) {
    span_take_bytes(&validator->rest, size, &(moore_span){NULL, 0});
    validator->place.column += size;
}

static struct character_name name_next(const struct validator *validator) {
    static const struct {
        const char *bytes;
        struct character_name name;
    } names[] = {{"\n", {"a line end"}},
                 {"\r\n", {"a Windows line end (CRLF)"}},
                 {"\r", {"a carriage return (CR)"}},
                 {" ", {"a space"}},
                 {"\t", {"a tab"}},
                 {"\xEF\xBB\xBF", {"a byte order mark"}},
                 {"\xFF\xFE", {"the byte order mark of UTF-16"}},
                 {"\xFE\xFF", {"the byte order mark of UTF-16"}},
                 {"\x1F\x8B", {"gzip data"}}};
    moore_span rest = validator->rest;
    struct character_name name = {"the end of the input"};
    int32_t character = 0;
    for (size_t i = 0; i < LENGTH(names); i++)
        if (span_take(&rest, names[i].bytes))
            return names[i].name;
    if (rest.size > 0 && utf8_decode(rest.bytes, rest.size, &character))
        return unicode_name(character);
    if (rest.size > 0)
        snprintf(name.text, sizeof name.text, "the byte 0x%02X", (unsigned)peek(validator));
    return name;
}

/* Fails with what comes next, and what was expected instead. */
#define UNEXPECTED(validator, format, ...)                                                         \
    FAIL_AT((validator)->error, (validator)->place, "found %s; expected " format,                  \
            name_next(validator).text, __VA_ARGS__)

static bool take_line_end(struct validator *validator) {
    if (!span_take(&validator->rest, "\n"))
        return false;
    validator->place = (struct place){validator->place.line + 1, 1};
    return true;
}

/* A number of the header, with the space before it unless it is the first. */
static moore_status take_number(struct validator *validator, const char *what, uint64_t least,
                                uint64_t most, uint64_t *number) {
    if (validator->place.column > 1) {
        if (peek(validator) != ' ')
            return UNEXPECTED(validator, "a space and the number of %s", what);
        pass(validator, 1);
    }
    if (!is_digit(peek(validator)))
        return UNEXPECTED(validator, "the number of %s", what);
    moore_span rest = validator->rest;
    bool fits = span_take_number(&rest, "", number);
    size_t digits = validator->rest.size - rest.size;
    if (peek(validator) == '0' && digits != 1)
        return FAIL_AT(validator->error, validator->place,
                       "the number of %s has a leading zero; expected none", what);
    if (!fits || *number < least || *number > most)
        return FAIL_AT(validator->error, validator->place,
                       "the number of %s is too %s; expected %" PRIu64 " to %" PRIu64, what,
                       fits && *number < least ? "small" : "large", least, most);
    pass(validator, digits);
    return MOORE_OK;
}

static moore_status take_row(struct validator *validator, const char *symbols, uint64_t row,
                             uint64_t width) {
    for (uint64_t column = 1; column <= width; column++) {
        if (peek(validator) != symbols[0] && peek(validator) != symbols[1])
            return UNEXPECTED(validator,
                              "'%c' or '%c' as cell %" PRIu64 " of %" PRIu64 " in row %" PRIu64,
                              symbols[0], symbols[1], column, width, row);
        pass(validator, 1);
    }
    if (!take_line_end(validator))
        return UNEXPECTED(validator, "a line end (LF) after the %" PRIu64 " cell%s of row %" PRIu64,
                          width, plural(width), row);
    return MOORE_OK;
}

static moore_status take_input(struct validator *validator, moore_task task, moore_test_size most) {
    uint64_t height = 0, width = 0, steps = 0;
    TRY(take_number(validator, "rows", 1, most.height, &height));
    TRY(take_number(validator, "columns", 1, most.width, &width));
    if (task == MOORE_TASK_LIFE)
        TRY(take_number(validator, "steps", 0, most.steps, &steps));
    if (!take_line_end(validator))
        return UNEXPECTED(validator, "a line end (LF) after the number of %s",
                          task == MOORE_TASK_LIFE ? "steps" : "columns");
    for (uint64_t row = 1; row <= height; row++)
        TRY(take_row(validator, task_symbols(task), row, width));
    if (peek(validator) != EOF)
        return UNEXPECTED(validator, "nothing after the %" PRIu64 " row%s", height, plural(height));
    return MOORE_OK;
}

moore_status moore_test_validate(const moore_test_options *options, moore_source source,
                                 moore_error *error) {
    moore_test_options checked;
    moore_test_size most;
    struct buffer input = {0};
    TRY(test_options_read(options, &checked, &most, error));
    moore_status status =
        buffer_read(&input, source, (most.width + 1) * most.height + BYTES_BESIDE_ROWS, error);
    if (status == MOORE_OK)
        status =
            take_input(&(struct validator){buffer_span(&input), {1, 1}, error}, checked.task, most);
    buffer_release(&input);
    return status;
}
