/* Comparing an output with the answer, and saying how it differs. */
#include "base/arithmetic.h"
#include "base/options.h"
#include "base/text.h"
#include "base/unicode.h"
#include "contest/slips.h"

#include <string.h>

#define SAY(comparison, ...) snprintf((comparison)->reason, sizeof(comparison)->reason, __VA_ARGS__)

size_t moore_test_output_limit(const moore_test *test) {
    /* Room for blanks between the cells, in UTF-16, and for some lines of debugging. */
    return 8 * test->answer.size + (1 << 16);
}

/* The output in UTF-8, without blanks or empty lines, and with '\n' after every line. */
static moore_status strip_layout(moore_span output, struct buffer *rows, moore_error *error) {
    struct text text;
    TRY(text_open(&text, moore_span_source(&output), error));
    buffer_add(rows, "", 0);
    while (text_skip_blank_lines(&text) != TEXT_END) {
        while (!text_ends_line(text_skip_blanks(&text))) {
            uint8_t bytes[UTF8_MAX];
            buffer_add(rows, bytes, utf8_encode(text_take(&text), bytes));
            text_note_content(&text);
        }
        buffer_add(rows, "\n", 1);
    }
    /* Bytes that cannot be decoded are a wrong answer like any other. */
    moore_status status = text_close(&text, MOORE_OK, error);
    return status == MOORE_OK || status == MOORE_BAD_INPUT ? buffer_status(rows, error) : status;
}

static size_t first_difference(const struct buffer *a, const struct buffer *b) {
    size_t at = 0;
    while (at < MIN(a->size, b->size) && a->bytes[at] == b->bytes[at])
        at++;
    return at;
}

static bool has_shape(const struct buffer *rows, size_t width, size_t height) {
    bool fits = rows->size == (width + 1) * height;
    for (size_t at = 0; fits && at < rows->size; at++)
        fits = (rows->bytes[at] == '\n') == (at % (width + 1) == width);
    return fits;
}

/* Whether they differ only in where the lines end. */
static bool has_same_cells(const struct buffer *rows, const struct buffer *answer) {
    for (size_t a = 0, b = 0;; a++, b++) {
        a += rows->bytes[a] == '\n';
        b += answer->bytes[b] == '\n';
        if (a == rows->size || b == answer->size || rows->bytes[a] != answer->bytes[b])
            return a == rows->size && b == answer->size;
    }
}

/* `got` is the output from its first wrong byte on, and `wanted` the byte that belongs there. */
static const char *name_layout_fault(const char *got, char wanted, bool starts_line) {
    char after_blanks = got[strspn(got, " \t")];
    if (!*got)
        return "has no line end";
    if (*got == '\r')
        return got[1] == '\n' ? "ends with CRLF; expected LF alone" : "has a carriage return (CR)";
    if (starts_line && strchr("\r\n", after_blanks))
        return "is blank; expected no blank lines";
    if (*got == '\n')
        return "ends in the middle of a row";
    if (after_blanks != *got && starts_line)
        return "starts with blanks; expected none";
    if (after_blanks != *got && wanted != '\n')
        return "has blanks between the cells; expected none";
    if (after_blanks != *got && strchr("\r\n", after_blanks))
        return "has trailing blanks; expected none";
    if (after_blanks > ' ' && after_blanks <= '~')
        return "goes on with the next row; expected a line end";
    return "has a byte order mark or another invisible character; expected plain ASCII";
}

static void describe_layout(const moore_test *test, const struct buffer *output,
                            moore_comparison *comparison) {
    size_t at = first_difference(output, &test->answer),
           stride = moore_test_measure(test).width + 1;
    comparison->grade = MOORE_PRESENTATION_ERROR;
    bool is_nul = at < output->size && output->bytes[at] == '\0';
    SAY(comparison, "the cells are right, but line %zu %s", at / stride + 1,
        is_nul ? "has a NUL byte; expected none"
               : name_layout_fault(output->bytes + at, test->answer.bytes[at], at % stride == 0));
}

static moore_status add_neighbourhood(const moore_test *test, const moore_limits *limits,
                                      moore_comparison *comparison, moore_error *error) {
    if (test->task == MOORE_TASK_LIFE && test->steps == 0)
        return MOORE_OK;
    moore_test_size size = moore_test_measure(test);
    moore_field *before = NULL;
    TRY(field_after(test->field, size.steps ? size.steps - 1 : 0, limits, &before, error));
    for (size_t i = 0; i < 9; i++) {
        size_t x = comparison->column - 2 + i % 3, y = comparison->row - 2 + i / 3;
        bool is_alive = moore_field_get(before, x, y),
             is_inside = x < size.width && y < size.height;
        comparison->neighbourhood[i / 3][i % 3] =
            (char)(is_inside ? task_symbols(test->task)[is_alive] : ' ');
        comparison->neighbours += is_alive && i != 4;
    }
    moore_field_free(before);
    return MOORE_OK;
}

/* For rows whose first difference, `at`, is no wrong cell but one too many or too few. */
static void describe_shape(const moore_test *test, const struct buffer *rows, size_t at,
                           moore_comparison *comparison) {
    moore_test_size size = moore_test_measure(test);
    size_t row = comparison->row, cells = comparison->column - 1;
    if (rows->size == 0)
        SAY(comparison, "the output is empty; expected %zu row%s", size.height,
            plural(size.height));
    else if (at == rows->size)
        SAY(comparison, "the output ends after row %zu; expected %zu rows", row - 1, size.height);
    else if (at == test->answer.size)
        SAY(comparison, "the output goes on after its %zu row%s; expected nothing more",
            size.height, plural(size.height));
    else if (cells < size.width)
        SAY(comparison, "row %zu has %zu cell%s; expected %zu", row, cells, plural(cells),
            size.width);
    else
        SAY(comparison, "row %zu goes on after its %zu cell%s; expected a line end", row, cells,
            plural(cells));
}

static bool ends_with(const struct buffer *text, const struct buffer *end) {
    return text->size > end->size &&
           memcmp(text->bytes + text->size - end->size, end->bytes, end->size) == 0;
}

static moore_status describe_cells(const moore_test *test, const struct buffer *rows,
                                   const moore_limits *limits, moore_comparison *comparison,
                                   moore_error *error) {
    const struct buffer *answer = &test->answer;
    size_t at = first_difference(rows, answer), stride = moore_test_measure(test).width + 1;
    comparison->grade = MOORE_WRONG_ANSWER;
    comparison->row = at / stride + 1;
    comparison->column = at % stride + 1;
    if (at == MIN(rows->size, answer->size) || rows->bytes[at] == '\n' ||
        answer->bytes[at] == '\n') {
        describe_shape(test, rows, at, comparison);
        return MOORE_OK;
    }
    if (ends_with(rows, answer)) {
        SAY(comparison, "the right rows come after other text; expected nothing else");
        return MOORE_OK;
    }
    int32_t got = UNICODE_REPLACEMENT;
    utf8_decode((const uint8_t *)rows->bytes + at, rows->size - at, &got);
    SAY(comparison, "row %zu, column %zu is %s; expected '%c'", comparison->row, comparison->column,
        unicode_name(got).text, answer->bytes[at]);
    TRY(add_neighbourhood(test, limits, comparison, error));
    return slips_find(test, buffer_span(rows), &comparison->slips, error);
}

static moore_status describe(const moore_test *test, const struct buffer *output,
                             const struct buffer *rows, const moore_limits *limits,
                             moore_comparison *comparison, moore_error *error) {
    moore_test_size size = moore_test_measure(test);
    bool is_swapped = size.width != size.height && has_shape(rows, size.height, size.width);
    bool is_too_long = output->size > moore_test_output_limit(test);
    if (!is_swapped && !is_too_long && has_same_cells(rows, &test->answer)) {
        describe_layout(test, output, comparison);
        return MOORE_OK;
    }
    /* Where the rows have the right length as they stand, a blank in them is meant for a cell. */
    TRY(describe_cells(test, has_shape(output, size.width, size.height) ? output : rows, limits,
                       comparison, error));
    if (is_too_long)
        SAY(comparison, "the output is far too long: over %zu bytes; expected %zu",
            moore_test_output_limit(test), test->answer.size);
    if (is_swapped) {
        comparison->slips |= 1U << MOORE_SLIP_SWAPPED;
        SAY(comparison, "the output has %zu row%s of %zu; expected %zu of %zu", size.width,
            plural(size.width), size.height, size.height, size.width);
    }
    return MOORE_OK;
}

moore_status moore_test_compare(const moore_test *test, moore_source output,
                                const moore_limits *limits, moore_comparison *comparison,
                                moore_error *error) {
    moore_comparison result = MOORE_COMPARISON_INIT;
    struct buffer bytes = {0}, rows = {0};
    moore_status status = buffer_read(&bytes, output, moore_test_output_limit(test) + 1, error);
    if (status == MOORE_OK && !span_equals(buffer_span(&bytes), buffer_span(&test->answer))) {
        status = strip_layout(buffer_span(&bytes), &rows, error);
        if (status == MOORE_OK)
            status = describe(test, &bytes, &rows, limits, &result, error);
    }
    buffer_release(&bytes);
    buffer_release(&rows);
    return status == MOORE_OK ? RESULTS_WRITE(comparison, &result, error) : status;
}
