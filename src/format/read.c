/* Telling the formats apart, by content alone. */
#include "base/arithmetic.h"
#include "base/embedded.h"
#include "base/unicode.h"
#include "format/reader.h"
#include "moore/puzzle.h"
#include "pattern/fit.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum line_kind {
    LINE_PROSE,
    LINE_FENCE,
    LINE_NOTE,
    LINE_MACROCELL,
    LINE_LIFE105,
    LINE_LIFE106,
    LINE_MCELL,
    LINE_RLE_HEADER,
    LINE_JUDGE,
    /* These have no header, so they might be a scrap of prose. */
    LINE_RLE,
    LINE_PICTURE,
    LINE_APGCODE
};

static bool starts(const char *line, const char *start) {
    return strncasecmp(line, start, strlen(start)) == 0;
}

static const char *past(const char *text, const char *characters) {
    return text + strspn(text, characters);
}

static bool is_rle_header(const char *line) {
    if ((*line | 0x20) != 'x' || *past(line + 1, " ") != '=')
        return false;
    const char *number = past(past(line + 1, " ") + 1, " ");
    return is_digit(*number) && strchr("yY", *past(number, "0123456789, "));
}

static bool is_apgcode(const char *line) {
    if (starts(line, "yl") || starts(line, "zz_") || starts(line, "ov_"))
        return strchr(line, '_') && !strchr(line, ' '); /* to be refused by name */
    return line[0] == 'x' && line[1] && strchr("spq", line[1]) && is_digit(line[2]) &&
           *past(line + 2, "0123456789") == '_';
}

/* A contestant may mark an answer in the puzzle's own picture. */
static bool is_puzzle_row(const char *line) {
    return !*past(line, ".*OXrb") && strchr(line, 'r') && strchr(line, '.');
}

static enum line_kind kind_of(const char *line) {
    if (starts(line, "```") || starts(line, "~~~"))
        return LINE_FENCE;
    if (starts(line, "[M2]"))
        return LINE_MACROCELL;
    if (starts(line, "#Life") && starts(past(line + 5, " "), "1.0"))
        return starts(past(line + 5, " "), "1.06") ? LINE_LIFE106 : LINE_LIFE105;
    if (starts(line, "#MCell"))
        return LINE_MCELL;
    if (*line == '#' || *line == '!')
        return LINE_NOTE;
    if (is_rle_header(line))
        return LINE_RLE_HEADER;
    if (is_apgcode(line))
        return LINE_APGCODE;
    if (!*past(line, ".*OoXx "))
        return LINE_PICTURE;
    /* A line that starts well goes to its reader, which can say just what is wrong with it. */
    const char *rest = past(line, "0123456789bo$.A ");
    if (!*rest || *rest == '!' || memchr(line, '$', (size_t)(rest - line)))
        return LINE_RLE;
    if (strpbrk(line, "$!") && strchr("!", *past(line, "0123456789boBO$ "))) /* typed in capitals */
        return LINE_RLE;
    return memchr(line, '.', strspn(line, ".*OX")) ? LINE_PICTURE : LINE_PROSE;
}

/* Looks over the bytes at hand, up to the '!' that would end RLE without a header. */
struct outlook {
    bool has_header; /* of RLE, further down */
    bool has_runs;   /* the lines of cells hold something that only RLE has */
};

static struct outlook look_ahead(struct reader *reader) {
    struct outlook outlook = {false, false};
    size_t held = text_look_ahead(&reader->text, TEXT_WINDOW_MAX);
    bool is_all_rle = true;
    for (size_t at = 0; at < held && !outlook.has_header;) {
        struct glimpse line = {""};
        for (size_t size = 0; at < held && !strchr("\r\n", reader->text.next[at]); at++)
            if (size < sizeof line.text - 1)
                line.text[size++] = (char)reader->text.next[at];
        at++;
        const char *start = past(line.text, " \t");
        enum line_kind kind = kind_of(start);
        outlook.has_header = kind == LINE_RLE_HEADER;
        is_all_rle &= kind == LINE_RLE || (kind == LINE_PICTURE && !*past(start, "o "));
        outlook.has_runs |= is_all_rle && kind == LINE_RLE && strpbrk(start, "bo$!A");
        if (outlook.has_runs && strchr(start, '!'))
            break;
    }
    return outlook;
}

/* Forums put these on the same line as the code. */
static void skip_labels(struct reader *reader) {
    static const char *const labels[] = {"[code]", "Code:", "Select all"};
    for (size_t i = 0; i < LENGTH(labels); i++)
        if (starts(reader_glimpse(reader).text, labels[i])) {
            for (size_t left = strlen(labels[i]); left > 0; left--)
                text_take(&reader->text);
            text_skip_blanks(&reader->text);
        }
}

/* What has come before the cells. */
struct preamble {
    struct place prose; /* where the first was, if any; only a header can end it */
    bool has_plaintext_comment, has_notes, follows_hash;
    bool has_gap; /* empty lines come just before, whether they count or not */
    int64_t empty_rows;
};

static bool is_judge_header(const char *line) {
    for (int i = 0; i < 3; i++) {
        line = past(line, " ,;\"");
        if (!is_digit(*line) || (i < 2 && *line == '0'))
            return false;
        line = past(line, "0123456789e^");
    }
    return !*past(line, " ,;\".X");
}

static enum line_kind next_kind(struct reader *reader, const struct preamble *preamble) {
    skip_labels(reader);
    struct glimpse line = reader_glimpse(reader);
    enum line_kind kind = *line.text ? kind_of(line.text) : LINE_FENCE;
    if (reader->is_answer && is_puzzle_row(line.text))
        kind = LINE_PICTURE;
    if (is_judge_header(line.text) && !look_ahead(reader).has_header)
        return LINE_JUDGE;
    if (kind < LINE_RLE)
        return kind;
    if (preamble->prose.line)
        return LINE_PROSE;
    struct outlook outlook = look_ahead(reader);
    if (outlook.has_header)
        return LINE_PROSE;
    if (outlook.has_runs)
        return LINE_RLE;
    return kind == LINE_RLE ? LINE_PROSE : kind;
}

static moore_status read_without_cells(struct reader *reader, const struct preamble *preamble) {
    if (preamble->prose.line)
        return FAIL_AT(
            reader->error, preamble->prose,
            "this is not a pattern in any known format; expected RLE, Life 1.05 or 1.06, "
            "macrocell, an apgcode, or rows of '.' and 'X' with any title marked by '!'");
    if (preamble->has_plaintext_comment || reader->has_block)
        return reader_start_cells(reader);
    return FAIL_AT(reader->error, ((struct place){1, 1}), "the input %s; expected a pattern",
                   preamble->has_notes ? "has only comments" : "is empty");
}

/* Passes a line that holds no cells. An empty line is a row of plaintext, unless it comes before
 * the '!' comments, or next to lines of another kind. */
static moore_status pass_line(struct reader *reader, enum line_kind kind,
                              struct preamble *preamble) {
    bool is_plaintext_comment = text_peek(&reader->text) == '!';
    preamble->has_gap = false;
    preamble->follows_hash = text_peek(&reader->text) == '#';
    if (!is_plaintext_comment || !preamble->has_plaintext_comment)
        preamble->empty_rows = 0;
    preamble->has_plaintext_comment |= is_plaintext_comment;
    preamble->has_notes |= kind == LINE_NOTE;
    if (kind == LINE_NOTE)
        return reader_take_note(reader);
    if (kind == LINE_PROSE && !preamble->prose.line)
        preamble->prose = reader->text.place;
    for (int32_t character = 0; !text_ends_line(character);) {
        character = text_take(&reader->text);
        if (character == 0)
            return FAIL_AT(
                reader->error, reader->text.place,
                "this is binary data, such as an archive or a picture; expected a pattern");
        TRY(reader_tick(reader));
    }
    return MOORE_OK;
}

/* Only plaintext's comments make it sure that empty lines are meant as rows. One who draws a dead
 * row with dots does not mean them so. */
static moore_status read_picture(struct reader *reader, const struct preamble *preamble) {
    bool is_gap_in_doubt = preamble->has_gap && !preamble->has_plaintext_comment;
    if (is_gap_in_doubt && !*past(reader_glimpse(reader).text, ".rb"))
        return plaintext_read(reader, 0);
    if (is_gap_in_doubt)
        reader->pattern->origin_warning =
            preamble->empty_rows
                ? "the empty lines above the answer count as dead rows"
                : "the empty lines above the answer do not count; write '.' for a dead row";
    if (reader->text.place.column > 1)
        reader->pattern->origin_warning =
            "the blanks before the answer's rows do not count; write '.' for a dead cell";
    return plaintext_read(reader, preamble->empty_rows);
}

static moore_status read_any(struct reader *reader) {
    for (struct preamble preamble = {.empty_rows = 0};;) {
        TRY(reader_tick(reader));
        if (text_skip_blanks(&reader->text) == TEXT_END)
            return read_without_cells(reader, &preamble);
        if (text_peek(&reader->text) == '\n') {
            preamble.has_gap = true;
            preamble.empty_rows += !preamble.follows_hash;
            text_take(&reader->text);
            continue;
        }
        enum line_kind kind = next_kind(reader, &preamble);
        switch (kind) {
        case LINE_RLE_HEADER:
        case LINE_RLE:
            return rle_read(reader, kind == LINE_RLE_HEADER);
        case LINE_JUDGE:
            return judge_read(reader);
        case LINE_MACROCELL:
            return macrocell_read(reader);
        case LINE_LIFE105:
            return life105_read(reader);
        case LINE_LIFE106:
            return life106_read(reader);
        case LINE_PICTURE:
            return reader->has_block ? life105_read(reader) : read_picture(reader, &preamble);
        case LINE_APGCODE:
            return apgcode_read(reader);
        case LINE_MCELL:
            return FAIL_AT(reader->error, reader->text.place,
                           "the MCell format is not supported; Golly can save it as RLE");
        default:
            TRY(pass_line(reader, kind, &preamble));
        }
    }
}

static moore_status read_pattern(struct reader *reader, moore_source source) {
    struct rule rule;
    TRY(rule_parse(reader->override ? reader->override : "Life", &rule, reader->error));
    TRY(pattern_new(&rule, &reader->pattern, reader->error));
    TRY(text_open(&reader->text, source, reader->error));
    moore_status status = text_close(&reader->text, read_any(reader), reader->error);
    builder_release(&reader->builder);
    TRY(status);
    return pattern_check_fit(reader->pattern, MOORE_BAD_INPUT, &reader->job);
}

static moore_status read_text(moore_source source, const char *rule, bool is_answer,
                              const moore_limits *limits, moore_pattern **pattern,
                              moore_error *error) {
    *pattern = NULL;
    TRY(OPTIONS_CHECK(limits, error));
    struct reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return FAIL_MEMORY(error);
    reader->error = error;
    reader->override = rule;
    reader->is_answer = is_answer;
    job_start(&reader->job, limits, error);
    builder_init(&reader->builder, 1, &reader->job.budget, error);
    moore_status status = read_pattern(reader, source);
    if (status == MOORE_OK) {
        tree_set_budget(&reader->pattern->tree, NULL, NULL);
        *pattern = reader->pattern;
    } else {
        pattern_free(reader->pattern);
    }
    free(reader->rule);
    free(reader);
    return status;
}

moore_status moore_pattern_read(moore_source source, const char *rule, const moore_limits *limits,
                                moore_pattern **pattern, moore_error *error) {
    return read_text(source, rule, false, limits, pattern, error);
}

moore_status moore_answer_read(moore_source source, const moore_limits *limits,
                               moore_pattern **answer, moore_error *error) {
    return read_text(source, NULL, true, limits, answer, error);
}

const char *moore_pattern_builtin_name(size_t index) {
    const struct embedded *file = embedded_patterns;
    for (; file->name && index > 0; index--)
        file++;
    return file->name;
}

moore_status moore_pattern_builtin(const char *name, const char *rule, moore_pattern **pattern,
                                   moore_error *error) {
    *pattern = NULL;
    for (const struct embedded *file = embedded_patterns; file->name; file++)
        if (strcasecmp(file->name, name) == 0) {
            moore_span span = {file->text, strlen(file->text)};
            return moore_pattern_read(moore_span_source(&span), rule, NULL, pattern, error);
        }
    return FAIL(error, MOORE_BAD_ARGUMENT, "no built-in pattern is called '%.60s'", name);
}
