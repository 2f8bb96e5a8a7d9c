#include "format/detect.h"

#include "base/arithmetic.h"
#include "base/unicode.h"
#include "format/judge.h"
#include "format/survey.h"

#include <string.h>
#include <strings.h>

/* Single lines */

size_t rle_key_size(const char *line) {
    const char *end = line;
    while (unicode_is_letter(*end) || *end == '_')
        end++;
    const char *sign = past(end, " ");
    return end > line && *sign == '=' ? (size_t)(sign - line) + 1 : 0;
}

/* What follows "x = 3, " in an RLE header, or NULL. */
static const char *after_width(const char *line) {
    if ((*line | 0x20) != 'x' || *past(line + 1, " ") != '=')
        return NULL;
    const char *number = past(line + rle_key_size(line), " -");
    const char *rest = past(number, "0123456789, ");
    return is_digit(*number) && strchr("yY", *rest) ? rest : NULL;
}

static bool is_apgcode(const char *line) {
    if (starts_with(line, "yl") || starts_with(line, "zz_") || starts_with(line, "ov_"))
        return strchr(line, '_') && !strchr(line, ' '); /* to be refused by name */
    return line[0] == 'x' && is_among(line[1], "spq") && is_digit(line[2]) &&
           *past(line + 2, "0123456789") == '_';
}

static bool is_catagolue_link(const char *line) {
    line += *line == '<'; /* as in mail and Markdown */
    const char *host = starts_with(line, "http") ? past(line + strlen("http"), "s:/") : line;
    const char *path = host + strcspn(host, "/ ");
    return starts_with(host, "catagolue.") &&
           (starts_with(path, "/object/") || starts_with(path, "/object?apgcode="));
}

enum line_kind line_kind_of(const char *line) {
    if (!*line || starts_with(line, "```") || starts_with(line, "~~~"))
        return LINE_FENCE;
    if (starts_with(line, "[M2]"))
        return LINE_MACROCELL;
    if (starts_with(line, "#Life") && starts_with(past(line + 5, " "), "1.0"))
        return starts_with(past(line + 5, " "), "1.06") ? LINE_LIFE106 : LINE_LIFE105;
    if (starts_with(line, "#MCell"))
        return LINE_MCELL;
    if (*line == '#' || *line == '!')
        return LINE_NOTE;
    if (after_width(line))
        return LINE_RLE_HEADER;
    if (is_apgcode(line))
        return LINE_APGCODE;
    if (is_catagolue_link(line))
        return LINE_CATAGOLUE;
    if (!*past(line, ".*OoXx "))
        return LINE_PICTURE;
    /* A line that starts well goes to its reader, which can say just what is wrong with it. */
    const char *rest = past(line, "0123456789bo$.A ");
    if (!*rest || *rest == '!' || memchr(line, '$', (size_t)(rest - line)))
        return LINE_RLE;
    if (strpbrk(line, "$!") && strchr("!", *past(line, "0123456789boBO$ "))) /* typed in capitals */
        return LINE_RLE;
    return memchr(line, '.', strspn(line, ".*OXx")) ? LINE_PICTURE : LINE_PROSE;
}

void skip_forum_labels(struct text *text) {
    static const char *const labels[] = {"[code]", "Code:", "Select all"};
    for (size_t i = 0; i < LENGTH(labels); i++)
        if (text_starts_with(text, labels[i])) {
            text_skip_ascii(text, strlen(labels[i]));
            text_skip_blanks(text);
        }
}

/* Pictures */

const struct alphabet *pattern_alphabet(bool is_answer) {
    static const char description[] = "'.' for a dead cell, or 'O', '*' or 'X' for a live one";
    static const struct alphabet alphabets[] = {
        {{".0-_", "XxOo*#@1"}, .mixable = "XxOo*", .description = description},
        {{".0-_rb", "XxOo*#@1"}, .mixable = "XxOo*.rb", .description = description}};
    return &alphabets[is_answer];
}

bool hash_rows_follow(const struct row_reader *rows, bool follows_comment, uint64_t *last_line) {
    bool is_banner = follows_comment && !*past(peek_line(rows->text).text, "#");
    struct survey survey = rows_survey(rows, SIZE_MAX);
    bool has_dead = rows_used_value(&survey.reader, 0);
    if (is_banner && survey.is_ragged)
        return false;
    *last_line = survey.rest.place.line - 1;
    struct line_start next = peek_line(&survey.rest);
    bool is_whole = at_end_of_block(&survey.rest) ||
                    (has_dead && line_kind_of(next.text) == LINE_PROSE && holds_words(next.text));
    return is_whole && survey.width > 1 && !(has_dead && survey.has_mixed_row);
}

/* A line such as "..." or "***" is more likely part of the prose. */
static bool picture_follows(struct finder *finder, struct text *text) {
    struct row_reader rows = rows_reader(text, pattern_alphabet(finder->is_answer));
    if (text->place.line <= finder->tried_line)
        return false;
    if (text_peek(text) == '#')
        return hash_rows_follow(&rows, finder->follows_hash, &finder->tried_line);
    struct survey survey = rows_survey(&rows, SIZE_MAX);
    finder->tried_line = survey.rest.place.line - 1;
    if (finder->is_answer && survey.rows && !survey.is_ragged && !survey.has_gaps &&
        (rows_used(&survey.reader, "X") ||
         (rows_used(&survey.reader, ".") && !holds_pattern(survey.rest, false))))
        return true; /* a red box, as a search prints it */
    bool stands_out =
        survey.rows > 1 || survey.reader.deepest > 1 ||
        (survey.width > 2 && (text->place.column > 1 || rows_used(&survey.reader, ".O")));
    return stands_out && survey.width > 1 && rows_used_value(&survey.reader, 1);
}

/* Patterns within a line */

/* Whether runs such as "b2o$2o$bo!" come next. They may be wrapped over several lines. */
static bool runs_follow(struct finder *finder, struct text text) {
    if (text.place.line <= finder->tried_line)
        return false;
    bool has_live = false, has_count = false, has_rows = false;
    int32_t next = text_take(&text);
    for (; is_among(next, "0123456789boz$") || (next == '\n' && has_live && has_count && !has_rows);
         next = text_take(&text)) {
        has_live |= next == 'o';
        has_count |= is_digit(next);
        has_rows |= next == '$';
    }
    finder->tried_line = text.place.line - 1 - (next == '\n');
    if (next == '!')
        return has_live && (has_rows || has_count);
    return has_live && has_rows && (text_ends_line(next) || is_among(next, " `["));
}

/* Whether an RLE header comes next, and cells on its line or the next. */
static bool header_and_cells_follow(struct text text) {
    if ((text_peek(&text) | 0x20) != 'x')
        return false;
    struct line_start line = peek_line(&text);
    const char *rest = after_width(line.text);
    if (!rest)
        return false;
    rest = past(past(past(rest + rle_key_size(rest), " -"), "0123456789"), ", ");
    if (*rest && !rle_key_size(rest) && line_kind_of(rest) != LINE_RLE)
        return false;
    if (strpbrk(rest, "$!") || strlen(line.text) + 2 >= sizeof line.text)
        return true;
    text_skip_line(&text);
    text_skip_blank_lines(&text);
    line = peek_line(&text);
    return line_kind_of(line.text) == LINE_RLE || strchr(line.text, '$');
}

/* Whether a list of lists or of strings comes next. */
static bool list_follows(struct text text) {
    int32_t first = text_take(&text), second = text_skip_blank_lines(&text);
    return first == '[' ? is_among(second, "[\"'") : first == '{' && second == '{';
}

enum line_kind find_pattern(struct finder *finder, struct text *preview, enum line_kind kind) {
    if (kind == LINE_APGCODE || kind == LINE_CATAGOLUE)
        return kind;
    if (kind == LINE_FENCE || text_peek(preview) == '!')
        return LINE_PROSE;
    if (judge_follows(preview))
        return LINE_JUDGE;
    if (picture_follows(finder, preview))
        return LINE_PICTURE;
    bool has_tried_list = false;
    for (int32_t before = ' '; !text_ends_line(text_peek(preview)); before = text_take(preview)) {
        if (before < 0x80 && !is_among(before, " \t[]()`\"'>:=*,;"))
            continue;
        if (header_and_cells_follow(*preview))
            return LINE_RLE_HEADER;
        if (kind == LINE_NOTE)
            continue;
        if (runs_follow(finder, *preview))
            return LINE_RLE;
        if (!has_tried_list && list_follows(*preview)) {
            has_tried_list = true;
            if (picture_follows(finder, preview))
                return LINE_PICTURE;
        }
    }
    return LINE_PROSE;
}

/* Many lines */

struct lookahead look_ahead_from(struct text *text, bool stops_at_end) {
    struct lookahead lookahead = {.has_header = false};
    struct text ahead = text_preview(text, TEXT_WINDOW_MAX);
    bool is_all_rle = true, has_met_number = false;
    for (; !lookahead.has_header && text_skip_blanks(&ahead) != TEXT_END; text_skip_line(&ahead)) {
        skip_forum_labels(&ahead);
        struct line_start line = peek_line(&ahead);
        enum line_kind kind = line_kind_of(line.text);
        if (!has_met_number && judge_follows(&ahead))
            lookahead.judge_line = ahead.place.line;
        has_met_number |= is_digit(*past(line.text, "\"")) && !holds_words(line.text);
        lookahead.has_header = is_header(kind);
        is_all_rle &= kind == LINE_RLE || !*past(line.text, "o ");
        lookahead.has_runs |= is_all_rle && kind == LINE_RLE && strpbrk(line.text, "bo$!A");
        if (stops_at_end && lookahead.has_runs && strchr(line.text, '!'))
            break;
    }
    return lookahead;
}

bool holds_pattern(struct text preview, bool is_answer) {
    struct finder finder = {.is_answer = is_answer};
    for (; text_skip_blank_lines(&preview) != TEXT_END; text_skip_line(&preview)) {
        skip_forum_labels(&preview);
        enum line_kind kind = line_kind_of(peek_line(&preview).text);
        if (is_header(kind))
            return true;
        /* Comments and links are often about the pattern that was read. */
        if (kind != LINE_NOTE && kind != LINE_CATAGOLUE &&
            find_pattern(&finder, &preview, kind) != LINE_PROSE)
            return true;
    }
    return false;
}

bool is_golly_script(const char *line) {
    static const char *const marks[] = {"golly()",           "require \"gplus", "import golly",
                                        "from golly import", "import glife",    "from glife"};
    for (size_t i = 0; i < LENGTH(marks); i++)
        if (strstr(line, marks[i]))
            return true;
    return false;
}

bool holds_script_cells(const char *text, size_t size) {
    static const char *const commands[] = {"PASTE", "RANDOMIZE"};
    bool is_in_script = false, is_quoted = false;
    for (size_t at = 1; at < size; at++) {
        if ((text[at] == '[' || text[at] == ']') && text[at - 1] == text[at])
            is_in_script = text[at] == '[';
        is_quoted = is_in_script && is_quoted != (text[at] == '"');
        if (!is_in_script || is_quoted || text[at - 1] > ' ')
            continue;
        for (size_t i = 0; i < LENGTH(commands); i++)
            if (size - at >= strlen(commands[i]) &&
                strncasecmp(text + at, commands[i], strlen(commands[i])) == 0)
                return true;
    }
    return false;
}
