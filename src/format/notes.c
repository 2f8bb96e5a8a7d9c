/* The lines that start with '#' or '!'. */
#include "base/arithmetic.h"
#include "base/unicode.h"
#include "format/reader.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_COMMENTS = 16 << 20 };

static char *skip_spaces(char *text) {
    return text + strspn(text, " ");
}

/* What follows `tag` at the start of the line, or NULL. */
static char *after(char *line, const char *tag) {
    size_t size = strlen(tag);
    bool is_whole =
        starts_with(line, tag) && (tag[size - 1] == ':' || !line[size] || line[size] == ' ');
    return is_whole ? skip_spaces(line + size) : NULL;
}

static moore_status add_comment(struct reader *reader, const char *text, struct place place) {
    text += *text == ' '; /* further spaces may be part of a drawing */
    size_t size = strlen(text), needed = reader->comments_size + size + 2;
    if (needed > MOST_COMMENTS)
        return FAIL_AT(reader->error, place, "the comments are too long; the limit is %s",
                       memory_size_name(MOST_COMMENTS).text);
    if (needed > reader->comments_capacity) {
        char *grown = realloc(reader->pattern->comments, 2 * needed);
        if (!grown)
            return FAIL_MEMORY(reader->error);
        reader->pattern->comments = grown;
        reader->comments_capacity = 2 * needed;
    }
    stpcpy(stpcpy(reader->pattern->comments + reader->comments_size, text), "\n");
    reader->comments_size += size + 1;
    return MOORE_OK;
}

/* A second name or author is kept as a comment. */
static moore_status set_note(struct reader *reader, char **note, const char *text,
                             struct place place) {
    if (!*text)
        return MOORE_OK;
    if (*note)
        return add_comment(reader, text, place);
    *note = strdup(text);
    return *note ? MOORE_OK : FAIL_MEMORY(reader->error);
}

moore_status reader_set_rule(struct reader *reader, const char *rule, struct place place) {
    if (!*rule)
        return MOORE_OK;
    if (reader->has_started && !reader->override)
        return FAIL_AT(reader->error, place, "a rule among the cells; expected it before them");
    free(reader->rule);
    reader->rule = strdup(rule);
    reader->rule_place = place;
    return reader->rule ? MOORE_OK : FAIL_MEMORY(reader->error);
}

/* Reads a number of any size from `*text`, which points into reader->line, and moves past it. */
static moore_status read_big(struct reader *reader, char **text, bool is_signed, struct big *number,
                             uint64_t line) {
    char *start = skip_spaces(*text), *end = start + strcspn(start, ", "), ending = *end;
    moore_error fault;
    *end = '\0';
    moore_status status = (is_signed ? big_parse_integer : big_parse_count)(start, number, &fault);
    *end = ending;
    *text = skip_spaces(end);
    if (status != MOORE_OK)
        return FAIL_AT(reader->error, ((struct place){line, (uint64_t)(start - reader->line) + 1}),
                       "%s", fault.message);
    return MOORE_OK;
}

/* Golly groups the digits of a generation with commas in places. */
static moore_status read_generation(struct reader *reader, char *text, uint64_t line) {
    char *kept = text = skip_spaces(text);
    for (const char *next = text; *next && *next != ' '; next++)
        if (*next != ',')
            *kept++ = *next;
    *kept = '\0';
    return read_big(reader, &text, false, &reader->pattern->generation, line);
}

/* What follows "KEY =" anywhere in the text, or NULL. */
static char *value_of(char *text, const char *key) {
    while (*text && !starts_with(text, key))
        text++;
    char *found = *text ? skip_spaces(text + strlen(key)) : NULL;
    return found && *found == '=' ? found + 1 : NULL;
}

static moore_status read_extension(struct reader *reader, char *text, struct place place) {
    char *position = value_of(text, "Pos"), *generation = value_of(text, "Gen");
    if (position) {
        reader->has_position = true;
        TRY(read_big(reader, &position, true, &reader->x, place.line));
        if (*position++ != ',')
            return FAIL_AT(reader->error, place, "the position has no comma; expected Pos=X,Y");
        TRY(read_big(reader, &position, true, &reader->y, place.line));
    }
    return generation ? read_generation(reader, generation, place.line) : MOORE_OK;
}

static bool is_two_numbers(const char *text) {
    return !text[strspn(text, "0123456789+- ")] && strchr(text, ' ');
}

/* The text of a comment line that starts with '#', or NULL if it is of another kind. */
static const char *comment_in(const char *line) {
    if (line[1] == ' ')
        return line + 1;
    return line[1] && strchr("CcD", line[1]) ? line + 2 : NULL;
}

static moore_status read_hash_line(struct reader *reader, char *line, struct place place) {
    if (is_among(line[1], "#.-_") && !holds_words(line)) {
        reader->hash_row = reader->hash_row.line ? reader->hash_row : place;
        reader->hash_row_has_dots |= !*past(line, "#.") && strchr(line, '.');
    }
    char *text = after(line, "#CXRLE");
    if (text)
        return read_extension(reader, text, place);
    text = after(line, "#G");
    if (text && *text && !text[strspn(text, "0123456789,")])
        return read_generation(reader, text, place.line);
    text = after(line, "#R"); /* older programs give a corner here, which Golly ignores */
    if (text && !is_two_numbers(text))
        return reader_set_rule(reader, text,
                               (struct place){place.line, place.column + (size_t)(text - line)});
    const char *comment = comment_in(line);
    return comment ? add_comment(reader, comment, place) : MOORE_OK;
}

static moore_status read_block(struct reader *reader) {
    text_skip_ascii(&reader->text, strlen("#P"));
    reader->has_block = true;
    TRY(reader_coordinate(reader, &reader->block_x));
    TRY(reader_coordinate(reader, &reader->block_y));
    return reader_end_line(reader);
}

moore_status reader_take_note(struct reader *reader) {
    static const char *const names[] = {"#N", "!Name:", "! Name:", "#D Name:"};
    static const char *const authors[] = {"#O", "!Author:", "! Author:", "#D Author:"};
    struct line_start start = peek_line(&reader->text);
    const char *corner = after(start.text, "#P");
    if (corner && *corner && strchr("0123456789+-", *corner))
        return read_block(reader);
    struct place place = reader->text.place;
    TRY(reader_take_line(reader, SIZE_MAX));
    for (size_t i = 0; i < LENGTH(names); i++) {
        const char *name = after(reader->line, names[i]), *author = after(reader->line, authors[i]);
        if (name || author)
            return set_note(reader, name ? &reader->pattern->name : &reader->pattern->author,
                            name ? name : author, place);
    }
    if (reader->line[0] == '!')
        return add_comment(reader, reader->line + 1, place);
    return read_hash_line(reader, reader->line, place);
}

moore_status reader_take_closing_note(struct reader *reader) {
    struct place place = reader->text.place;
    TRY(reader_take_line(reader, SIZE_MAX));
    const char *comment = after(reader->line, "#CXRLE") ? NULL : comment_in(reader->line);
    return comment ? add_comment(reader, comment, place) : MOORE_OK;
}
