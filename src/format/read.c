/* Reading a pattern: the lines before its cells, the choice of a format, and what comes after. */
#include "format/read.h"

#include "base/embedded.h"
#include "format/detect.h"
#include "format/reader.h"
#include "format/survey.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Before the cells */

static bool mentions_header(const char *line) {
    for (const char *word = line; *word; word++)
        if ((word == line || !unicode_is_letter(word[-1])) && rle_key_size(word) &&
            (starts_with(word, "rule") || starts_with(word, "x ") || starts_with(word, "x=")))
            return true;
    return false;
}

static bool mentions_other_rule(const char *line) {
    for (const char *word = line; *word; word++)
        if ((*word | 0x20) == 'b' && starts_with(past(word + 1, "012345678"), "/s") &&
            (!starts_with(word, "B3/S23") || is_digit(word[strlen("B3/S23")])))
            return true;
    return false;
}

/* Whether a line that was taken for prose may be a damaged part of a pattern without a header. */
static bool is_doubtful(const char *line) {
    return mentions_header(line) || strstr(line, "o$") ||
           (!holds_words(line) && strpbrk(line, ".$OX&0123456789"));
}

/* With no prose before it, a line needs only to start like cells. */
static enum line_kind kind_without_prose(struct reader *reader, enum line_kind kind,
                                         const struct lookahead *lookahead) {
    struct row_reader rows = rows_reader(&reader->text, pattern_alphabet(reader->is_answer));
    if (lookahead->has_runs)
        return LINE_RLE;
    bool starts_well =
        kind == LINE_PICTURE ||
        ((rows_accept(&rows, symbol_peek(rows.text)) || text_starts_with(rows.text, "[[")) &&
         !holds_words(peek_line(rows.text).text));
    return starts_well || rows_survey(&rows, 1).rows ? LINE_PICTURE : LINE_PROSE;
}

/* Says what the line ahead is. If the pattern starts within it, `column` says where. A header
 * further down wins over anything that has none. */
static enum line_kind next_kind(struct reader *reader, struct preamble *preamble,
                                uint64_t *column) {
    struct text *text = &reader->text;
    struct line_start line = peek_line(text);
    enum line_kind kind = line_kind_of(line.text);
    if (is_header(kind) || kind == LINE_FENCE)
        return kind;
    struct text start = text_preview(text, TEXT_WINDOW_MAX);
    enum line_kind found = find_pattern(&preamble->finder, &start, kind);
    enum line_kind passed = kind == LINE_NOTE ? LINE_NOTE : LINE_PROSE;
    bool is_first = !preamble->prose.line && kind != LINE_NOTE;
    if ((found == LINE_PROSE && !is_first) || preamble->has_cells_in_doubt)
        return passed;
    struct lookahead *lookahead = &preamble->lookahead;
    if (!lookahead->has_header && !lookahead->judge_line)
        *lookahead = look_ahead_from(text, is_first);
    if (lookahead->has_header && kind != LINE_NOTE && found != LINE_PROSE && found < LINE_APGCODE)
        reader->pattern->warning = "more than one pattern is here, and only the one whose header "
                                   "starts a line is read";
    if (lookahead->has_header || lookahead->judge_line > text->place.line)
        return passed;
    if (is_first && found != LINE_JUDGE && found < LINE_APGCODE) {
        enum line_kind plain = kind_without_prose(reader, kind, lookahead);
        if (plain != LINE_PROSE)
            return plain;
    }
    if (found == LINE_RLE && mentions_header(line.text))
        preamble->doubt = text->place;
    if (preamble->doubt.line && (found == LINE_RLE || found == LINE_PICTURE)) {
        preamble->has_cells_in_doubt = true;
        return passed;
    }
    *column = start.place.column;
    return found == LINE_PROSE ? passed : found;
}

/* Passes a line that holds no cells. An empty line is a row of plaintext, unless it comes before
 * the '!' comments, or next to lines of another kind. */
static moore_status pass_line(struct reader *reader, enum line_kind kind,
                              struct preamble *preamble) {
    struct text *text = &reader->text;
    bool is_plaintext_comment = text_peek(text) == '!';
    preamble->has_gap = false;
    preamble->finder.follows_hash = text_peek(text) == '#';
    if (!is_plaintext_comment || !preamble->has_plaintext_comment)
        preamble->empty_rows = 0;
    preamble->has_plaintext_comment |= is_plaintext_comment;
    preamble->has_notes |= kind == LINE_NOTE;
    if (kind == LINE_NOTE)
        return reader_take_note(reader);
    if (kind == LINE_PROSE && !preamble->prose.line)
        preamble->prose = text->place;
    struct line_start line = peek_line(text);
    if (is_golly_script(line.text))
        preamble->script = text->place;
    if (is_doubtful(line.text) && kind == LINE_PROSE && !preamble->doubt.line)
        preamble->doubt = text->place;
    else if (!is_doubtful(line.text) && !preamble->has_cells_in_doubt &&
             (kind == LINE_FENCE || holds_words(line.text)))
        preamble->doubt.line = 0;
    for (int32_t character = 1; !text_ends_line(character);) {
        character = text_take(text);
        if (character == 0)
            return FAIL_AT(
                reader->error, text->place,
                "this is binary data, such as an archive or a picture; expected a pattern");
        TRY(reader_tick(reader));
    }
    return MOORE_OK;
}

/* Passes what comes before the pattern on its line. A wiki may have joined the notes to it. */
static moore_status pass_to_column(struct reader *reader, uint64_t column) {
    struct text *text = &reader->text;
    reader->notes_end = column;
    while (text->place.column < column && text_peek(text) == '#')
        TRY(reader_take_note(reader));
    reader->notes_end = 0;
    while (text->place.column < column && !text_ends_line(text_peek(text)))
        text_take(text);
    return MOORE_OK;
}

/* Stops at the start of the pattern. `kind` becomes LINE_PROSE if the text ends first. */
static moore_status read_preamble(struct reader *reader, struct preamble *preamble,
                                  enum line_kind *kind) {
    struct text *text = &reader->text;
    for (*kind = LINE_PROSE; text_skip_blanks(text) != TEXT_END; *kind = LINE_PROSE) {
        TRY(reader_tick(reader));
        if (text_peek(text) == '\n') {
            preamble->has_gap = true;
            preamble->empty_rows += !preamble->finder.follows_hash;
            text_take(text);
            continue;
        }
        uint64_t column = 0;
        skip_forum_labels(text);
        if (rule_file_follows(text, NULL)) {
            TRY(reader_take_rule(reader));
            continue;
        }
        *kind = next_kind(reader, preamble, &column);
        preamble->names_rule |= *kind != LINE_NOTE && mentions_other_rule(peek_line(text).text);
        if (*kind > LINE_NOTE)
            return pass_to_column(reader, column);
        TRY(pass_line(reader, *kind, preamble));
    }
    return MOORE_OK;
}

/* The cells */

static moore_status read_without_cells(struct reader *reader, const struct preamble *preamble) {
    const moore_pattern *pattern = reader->pattern;
    if (preamble->has_cells_in_doubt)
        return FAIL_AT(reader->error, preamble->doubt,
                       "cells follow, but this line is neither a title nor a known header, and may "
                       "be a damaged row; expected 'x = 3, y = 3', 'rows columns steps', or '!' "
                       "before a comment");
    if (reader->file)
        return FAIL_AT(reader->error, reader->text.place,
                       "this defines the rule %s, but has no cells; expected a pattern",
                       reader->file->name);
    if (preamble->prose.line)
        return FAIL_AT(
            reader->error, preamble->prose,
            "this is not a pattern in any known format; expected RLE, Life 1.05 or 1.06, "
            "macrocell, an apgcode, or rows of '.' and 'X'");
    if (!preamble->has_plaintext_comment && !reader->has_block)
        return FAIL_AT(reader->error, ((struct place){1, 1}), "the input %s; expected a pattern",
                       !preamble->has_notes ? "is empty"
                       : reader->hash_row.line
                           ? "has only comments, or rows of '#' with a slip in them"
                           : "has only comments");
    if ((pattern->name && strstr(pattern->name, ".O")) ||
        (pattern->comments && strstr(pattern->comments, ".O")))
        reader->pattern->warning =
            "the pattern is empty; its rows may have been joined to a '!' line";
    return reader_start_cells(reader);
}

static moore_status read_cells(struct reader *reader, enum line_kind kind,
                               const struct preamble *preamble) {
    if (preamble->script.line && !is_header(kind))
        return FAIL_AT(
            reader->error, preamble->script,
            "this is a Golly script, not a pattern; run it in Golly, and save the cells");
    struct line_start line = peek_line(&reader->text);
    if ((kind == LINE_LIFE105 && strchr(line.text, '*')) ||
        (kind == LINE_LIFE106 && is_digit(*past(strstr(line.text, "1.06") + 4, " -"))))
        return FAIL_AT(
            reader->error, reader->text.place,
            "the cells have been joined to the header; expected them on lines of their own");
    switch (kind) {
    case LINE_RLE_HEADER:
    case LINE_RLE:
        return rle_read(reader, kind == LINE_RLE_HEADER);
    case LINE_MACROCELL:
        return macrocell_read(reader);
    case LINE_LIFE105:
        return life105_read(reader);
    case LINE_LIFE106:
        return life106_read(reader);
    case LINE_PICTURE:
        return reader->has_block ? life105_read(reader) : plaintext_read(reader, preamble);
    case LINE_JUDGE:
        return judge_read(reader);
    case LINE_APGCODE:
        return apgcode_read(reader);
    case LINE_CATAGOLUE:
        return catagolue_link_read(reader);
    case LINE_MCELL:
        return mcell_read(reader);
    default:
        return read_without_cells(reader, preamble);
    }
}

/* After the cells */

static moore_status read_rest(struct reader *reader, enum line_kind kind) {
    moore_pattern *pattern = reader->pattern;
    struct text rest = text_preview(&reader->text, TEXT_WINDOW_MAX);
    const uint8_t *rule = memmem(rest.next, (size_t)(rest.end - rest.next), "@RULE", 5);
    rest.end = rule ? rule : rest.end; /* a table has lines that look like cells */
    if ((rule || reader->file) && !reader->awaits_file && !reader->override)
        pattern->warning =
            "the text defines a rule with @RULE, but the pattern's is a built-in one";
    bool has_script = holds_script_cells((const char *)rest.next, (size_t)(rest.end - rest.next));
    if (holds_pattern(rest, reader->is_answer))
        pattern->warning = "more than one pattern is here, and only the first is read";
    if (kind == LINE_RLE || kind == LINE_RLE_HEADER) {
        if (text_skip_blanks(&reader->text) != '@')
            text_skip_line(&reader->text);
        while (text_skip_blank_lines(&reader->text) == '#')
            TRY(reader_take_closing_note(reader));
    }
    if (has_script || holds_script_cells(pattern->comments, reader->comments_size))
        pattern->warning =
            "a LifeViewer script adds cells with PASTE or RANDOMIZE; scripts are not "
            "run, so those cells are missing";
    if (reader->has_stray_bytes && !pattern->warning)
        pattern->warning = "the notes hold bytes that are not UTF-8 text; --encoding names another "
                           "encoding, such as latin1 or cp1251";
    return MOORE_OK;
}

static moore_status read_any(struct reader *reader) {
    struct preamble preamble = {.finder.is_answer = reader->is_answer};
    enum line_kind kind = LINE_PROSE;
    TRY(read_preamble(reader, &preamble, &kind));
    TRY(read_cells(reader, kind, &preamble));
    if (preamble.names_rule && !reader->rule && !reader->override)
        reader->pattern->warning =
            "a rule is named outside any header, so it is not heeded; -r RULE sets it";
    TRY(read_rest(reader, kind));
    return reader_finish_rule(reader);
}

static moore_status read_pattern(struct reader *reader, moore_source source) {
    struct rule rule;
    rule_life(&rule);
    if (reader->override)
        TRY(rule_split(reader->override, &(struct rule_string){0}, reader->error));
    TRY(pattern_new(&rule, &reader->pattern, reader->error));
    builder_init(&reader->builder, &reader->pattern->tree, &reader->job.budget, reader->error);
    TRY(text_open(&reader->text, source, reader->error));
    moore_status status = text_close(&reader->text, read_any(reader), reader->error);
    builder_release(&reader->builder);
    return status;
}

static moore_status read_text(moore_source source, const moore_read_options *given, bool is_answer,
                              const moore_limits *limits, moore_pattern **pattern,
                              moore_error *error) {
    *pattern = NULL;
    moore_read_options options;
    TRY(OPTIONS_CHECK(limits, error));
    TRY(OPTIONS_READ(&options, given, error));
    struct reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return FAIL_MEMORY(error);
    reader->error = error;
    reader->options = options;
    reader->override = options.rule;
    reader->is_answer = is_answer;
    job_start(&reader->job, limits, error);
    moore_status status = read_pattern(reader, source);
    if (status == MOORE_OK)
        *pattern = reader->pattern;
    else
        moore_pattern_free(reader->pattern);
    rule_file_release(reader->file);
    free(reader->rule);
    free(reader);
    return status;
}

moore_status moore_pattern_read(moore_source source, const char *rule, const moore_limits *limits,
                                moore_pattern **pattern, moore_error *error) {
    return read_text(source, &(moore_read_options){.rule = rule}, false, limits, pattern, error);
}

moore_status moore_pattern_read_with(moore_source source, const moore_read_options *options,
                                     const moore_limits *limits, moore_pattern **pattern,
                                     moore_error *error) {
    return read_text(source, options, false, limits, pattern, error);
}

moore_status pattern_read_answer(moore_source source, const moore_limits *limits,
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
    return moore_pattern_builtin_with(name, &(moore_read_options){.rule = rule}, NULL, pattern,
                                      error);
}

moore_status moore_pattern_builtin_with(const char *name, const moore_read_options *options,
                                        const moore_limits *limits, moore_pattern **pattern,
                                        moore_error *error) {
    *pattern = NULL;
    for (const struct embedded *file = embedded_patterns; file->name; file++)
        if (strcasecmp(file->name, name) == 0) {
            moore_span span = {file->text, strlen(file->text)};
            return moore_pattern_read_with(moore_span_source(&span), options, limits, pattern,
                                           error);
        }
    return FAIL(error, MOORE_BAD_ARGUMENT, "no built-in pattern is called '%.60s'", name);
}
