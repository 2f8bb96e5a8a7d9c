#include "puzzle/proof/manifest.h"

#include "base/buffer.h"
#include "base/text.h"
#include "puzzle/symmetry.h"

#include <inttypes.h>
#include <string.h>

enum { VERSION = 1 };

/* FNV-1a. */
uint64_t checksum_add(uint64_t checksum, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        checksum = (checksum ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3;
    return checksum;
}

static uint64_t add_number(uint64_t checksum, int64_t number) {
    for (int shift = 0; shift < 32; shift += 8)
        checksum = checksum_add(checksum, &(uint8_t){(uint8_t)((uint64_t)number >> shift)}, 1);
    return checksum;
}

static uint64_t add_points(uint64_t checksum, struct points points) {
    checksum = add_number(checksum, (int64_t)points.count);
    for (size_t i = 0; i < points.count; i++)
        checksum = add_number(add_number(checksum, points.at[i].x), points.at[i].y);
    return checksum;
}

uint64_t puzzle_checksum(const moore_puzzle *puzzle) {
    uint64_t checksum = add_number(CHECKSUM_START, puzzle->goal);
    for (size_t block = 0; block < BLOCK_COUNT; block++)
        checksum = add_number(checksum, puzzle->rule.next[block]);
    checksum = add_number(add_number(checksum, puzzle->shift.x), puzzle->shift.y);
    checksum = add_points(add_points(checksum, puzzle->red), puzzle->alive);
    checksum = add_points(add_points(checksum, puzzle->target), puzzle->either);
    if (!puzzle->generation && !puzzle->symmetry) /* as in the certificates of moore 0.1 */
        return checksum;
    const char *symmetry = puzzle->symmetry ? box_symmetry_name(puzzle->symmetry) : "";
    return checksum_add(add_number(checksum, (int64_t)puzzle->generation), symmetry,
                        strlen(symmetry));
}

struct file_name question_file(struct question question, const char *extension) {
    struct file_name name;
    snprintf(name.text, sizeof name.text, "generation-%03" PRIu64 "-rank-%" PRIu64 ".%s",
             question.generation, question.last_rank, extension);
    return name;
}

void manifest_release(struct manifest *manifest) {
    ARRAY_RELEASE(manifest->job, manifest->refutations);
}

moore_status manifest_write(const struct manifest *manifest, moore_sink sink) {
    struct buffer text = {0};
    buffer_printf(&text, "moore certificate %d\nencoding %d\npuzzle %" PRIu64 "\n", VERSION,
                  ENCODING_VERSION, manifest->puzzle);
    for (size_t i = 0; i < manifest->refutations.count; i++) {
        struct question question = manifest->refutations.at[i].question;
        buffer_printf(&text, "generation %" PRIu64 " ranks %" PRIu64 "-%" PRIu64 " population ",
                      question.generation, question.first_rank, question.last_rank);
        if (question.max_population == UINT64_MAX)
            buffer_printf(&text, "any");
        else
            buffer_printf(&text, "%" PRIu64, question.max_population);
        buffer_printf(&text, " margin %" PRIu64 " proof %" PRIu64 "\n", question.margin,
                      manifest->refutations.at[i].proof_checksum);
    }
    buffer_printf(&text, "checksum %" PRIu64 "\n",
                  checksum_add(CHECKSUM_START, text.bytes, text.size));
    return buffer_finish(&text, sink, manifest->job->error);
}

/* Reads the lines that are not blank, with single spaces between their words. */
static moore_status read_words(moore_source source, struct buffer *words, size_t *last_line,
                               moore_error *error) {
    struct text text;
    TRY(text_open(&text, source, error));
    while (text_skip_blank_lines(&text) != TEXT_END && !words->failed) {
        *last_line = words->size;
        while (!text_ends_line(text_peek(&text)) && !words->failed) {
            int32_t character = text_take(&text);
            buffer_add(words, &(char){(char)(character < 0x80 ? character : '?')}, 1);
            uint64_t column = text.place.column;
            if (!text_ends_line(text_skip_blanks(&text)) && text.place.column != column)
                buffer_add(words, " ", 1);
        }
        buffer_add(words, "\n", 1);
    }
    return text_close(&text, buffer_status(words, error), error);
}

static bool take_refutation(moore_span *text, struct refutation *refutation) {
    struct question *question = &refutation->question;
    question->max_population = UINT64_MAX;
    return span_take_number(text, "generation ", &question->generation) &&
           span_take_number(text, " ranks ", &question->first_rank) &&
           span_take_number(text, "-", &question->last_rank) && span_take(text, " population ") &&
           (span_take(text, "any") || span_take_number(text, "", &question->max_population)) &&
           span_take_number(text, " margin ", &question->margin) &&
           question->margin <= MARGIN_MAX &&
           span_take_number(text, " proof ", &refutation->proof_checksum) && span_take(text, "\n");
}

static moore_status read_body(struct manifest *manifest, moore_span text) {
    moore_error *error = manifest->job->error;
    uint64_t version = 0, encoding = 0;
    if (!span_take_number(&text, "moore certificate ", &version))
        return FAIL(error, MOORE_BAD_INPUT, "it is no manifest; expected 'moore certificate 1'");
    if (version > VERSION ||
        (span_take_number(&text, "\nencoding ", &encoding) && encoding > ENCODING_VERSION))
        return FAIL(error, MOORE_BAD_ARGUMENT, "the certificate needs a later version of moore");
    if (!version || !encoding || !span_take_number(&text, "\npuzzle ", &manifest->puzzle) ||
        !span_take(&text, "\n"))
        return FAIL(error, MOORE_BAD_INPUT, "its first lines make no sense");
    while (text.size) {
        struct refutation refutation;
        if (!take_refutation(&text, &refutation))
            return FAIL(error, MOORE_BAD_INPUT, "its entry %zu makes no sense",
                        manifest->refutations.count + 1);
        TRY(ARRAY_APPEND(manifest->job, manifest->refutations, refutation));
    }
    return MOORE_OK;
}

static moore_status read_text(struct manifest *manifest, moore_span text, size_t last_line) {
    moore_span body = {NULL, 0};
    uint64_t checksum = 0;
    if (!text.size || !span_take_bytes(&text, last_line, &body) ||
        !span_take_number(&text, "checksum ", &checksum) || !span_take(&text, "\n"))
        return FAIL(manifest->job->error, MOORE_BAD_INPUT,
                    "it is cut short or damaged; expected a last line with its checksum");
    if (checksum != checksum_add(CHECKSUM_START, body.bytes, body.size))
        return FAIL(manifest->job->error, MOORE_BAD_INPUT,
                    "it has been altered: its checksum does not fit");
    return read_body(manifest, body);
}

moore_status manifest_read(struct manifest *manifest, moore_source source) {
    struct buffer words = {0};
    size_t last_line = 0;
    moore_status status = read_words(source, &words, &last_line, manifest->job->error);
    if (status == MOORE_OK)
        status = read_text(manifest, buffer_span(&words), last_line);
    buffer_release(&words);
    return status;
}
