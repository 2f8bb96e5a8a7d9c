/* A rule file's lines, its sections and its colours. */
#include "rule/file.h"

#include "base/arithmetic.h"
#include "base/decimal.h"
#include "base/unicode.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_TEXT = 32 << 20, WORK_FOR_A_LINE = 1024 };

/* Lines and words */

/* Before its function, a rule's description may quote anything. */
static bool meets_end(struct rule_reader *reader) {
    return reader->has_function && reader->is_end && reader->is_end(reader->text);
}

/* Control characters count as blanks, as they will in the text that is kept. */
static bool at_end(struct rule_reader *reader) {
    int32_t next = 0;
    while ((next = text_skip_blank_lines(reader->text)) != TEXT_END && unicode_is_control(next))
        text_take(reader->text);
    return next == TEXT_END || meets_end(reader);
}

static moore_status keep_text(struct rule_reader *reader, size_t size) {
    struct rule_file *file = reader->file;
    if (file->text.size + size > LONGEST_TEXT)
        return FAIL_AT(reader->error, reader->place, "the rule is too long; the limit is %s",
                       memory_size_name(LONGEST_TEXT).text);
    TRY(budget_take(&file->budget, size, reader->error));
    buffer_add(&file->text, reader->line, size);
    text_note_content(reader->text);
    return job_spend(reader->job, WORK_FOR_A_LINE);
}

/* Adds the line to the file's text, and leaves what comes before its comment in reader->line. */
static moore_status take_any_line(struct rule_reader *reader) {
    struct text *text = reader->text;
    size_t size = 0;
    reader->place = text->place;
    for (int32_t next; !text_ends_line(next = text_peek(text)); text_take(text)) {
        if (next == '[' && meets_end(reader))
            break;
        if (size + UTF8_MAX >= LONGEST_RULE_LINE)
            return FAIL_AT(reader->error, text->place,
                           "the line is too long; the limit in a rule is %d bytes",
                           LONGEST_RULE_LINE);
        if (next >= ' ' && next < 0x7F)
            reader->line[size++] = (char)next;
        else
            size += utf8_encode(unicode_is_blank(next) || unicode_is_control(next) ? ' ' : next,
                                (uint8_t *)reader->line + size);
    }
    reader->line[size] = '\n';
    TRY(keep_text(reader, size + 1));
    reader->line[size] = '\0';
    reader->line[strcspn(reader->line, "#")] = '\0';
    reader->next = reader->line + strspn(reader->line, " ");
    if (!*reader->next)
        *reader->line = '\0';
    return MOORE_OK;
}

moore_status rule_reader_take_line(struct rule_reader *reader) {
    *reader->line = '\0';
    while (!*reader->line && !at_end(reader) && text_peek(reader->text) != '@')
        TRY(take_any_line(reader));
    return MOORE_OK;
}

moore_span rule_reader_take_word(struct rule_reader *reader, const char *separators) {
    char *start = reader->next + strspn(reader->next, separators);
    reader->next = start + strcspn(start, separators);
    return (moore_span){start, (size_t)(reader->next - start)};
}

bool rule_word_is(moore_span word, const char *name) {
    return strlen(name) == word.size && strncasecmp(word.bytes, name, word.size) == 0;
}

moore_status rule_reader_refuse(const struct rule_reader *reader, moore_span word,
                                const char *expected) {
    struct place place = reader->place;
    place.column += (uint64_t)((const char *)word.bytes - reader->line);
    if (word.size == 0)
        return FAIL_AT(reader->error, place, "the line ends too soon; expected %s", expected);
    return FAIL_AT(reader->error, place, "unexpected '%.*s'; expected %s", (int)MIN(word.size, 40u),
                   (const char *)word.bytes, expected);
}

moore_status rule_reader_number(const struct rule_reader *reader, moore_span word, const char *what,
                                unsigned least, unsigned most, unsigned *number) {
    const char *digits = word.bytes;
    uint64_t value = 0;
    size_t size = 0;
    while (size < word.size && is_digit(digits[size]))
        decimal_append(&value, digits[size++]);
    *number = (unsigned)value;
    if (size > 0 && size == word.size && value >= least && value <= most)
        return MOORE_OK;
    char expected[100];
    snprintf(expected, sizeof expected, "%s from %u to %u", what, least, most);
    return rule_reader_refuse(reader, word, expected);
}

/* Colours */

/* What @COLORS has said. A gradient needs the number of states, which may come later. */
struct colours {
    bool is_given;
    uint32_t gradient[2];
    bool is_set[MOST_STATES];
};

static uint32_t colour_of(const unsigned parts[3]) {
    return (parts[0] & 0xFF) << 16 | (parts[1] & 0xFF) << 8 | (parts[2] & 0xFF);
}

/* As in Golly, a line that is neither a state with its colour nor a gradient is ignored. */
static void read_colour(struct rule_reader *reader, struct colours *colours) {
    unsigned numbers[6], count = 0;
    while (count < LENGTH(numbers) && is_digit(reader->next[strspn(reader->next, " ,")]))
        numbers[count++] =
            (unsigned)strtoul(reader->next + strspn(reader->next, " ,"), &reader->next, 10);
    if (count == 6) {
        *colours = (struct colours){
            true, {colour_of(numbers), colour_of(numbers + 3)}, {colours->is_set[0]}};
    } else if (count >= 4 && numbers[0] < MOST_STATES) {
        colours->is_given = colours->is_set[numbers[0]] = true;
        reader->file->colours[numbers[0]] = colour_of(numbers + 1);
    }
}

static moore_status read_colours(struct rule_reader *reader, struct colours *colours) {
    TRY(take_any_line(reader));
    while (*reader->line) {
        read_colour(reader, colours);
        TRY(rule_reader_take_line(reader));
    }
    return MOORE_OK;
}

static void finish_colours(struct rule_file *file, const struct colours *colours) {
    unsigned states = file->function.states, steps = MAX(states - 2, 1u);
    if (!colours->is_set[0])
        file->colours[0] = 0x303030;
    for (unsigned state = 1; state < states; state++)
        for (unsigned shift = 0; shift < 24 && !colours->is_set[state]; shift += 8) {
            unsigned first = colours->gradient[0] >> shift & 0xFF;
            unsigned last = colours->gradient[1] >> shift & 0xFF;
            unsigned part = (first * (steps + 1 - state) + last * (state - 1)) / steps;
            file->colours[state] = (file->colours[state] & ~(0xFFu << shift)) | part << shift;
        }
    file->function.colours = colours->is_given || states > 2 ? file->colours : NULL;
}

/* The whole file */

static moore_status read_function(struct rule_reader *reader, bool is_table) {
    struct rule_file *file = reader->file;
    reader->has_function = true;
    TRY(take_any_line(reader));
    struct place start = reader->place;
    TRY(is_table ? rule_table_read(reader) : rule_tree_read(reader));
    for (unsigned i = 0; i < file->input_count; i++)
        file->function.neighbours |= block_bit(file->inputs[i]) & BLOCK_RING;
    unsigned born = file->function.next(&(struct rule){.function = &file->function},
                                        (const uint8_t[BLOCK_SIZE]){0});
    if (born)
        return FAIL_AT(reader->error, start,
                       "the rule turns empty space into state %u; expected it to stay empty", born);
    return MOORE_OK;
}

/* The text that is kept starts with the name by which the rule is known. */
static moore_status read_name(struct rule_reader *reader) {
    struct rule_file *file = reader->file;
    text_skip_blank_lines(reader->text);
    if (rule_file_follows(reader->text, NULL)) {
        TRY(take_any_line(reader));
        rule_reader_take_word(reader, " ");
        moore_span name = rule_reader_take_word(reader, " ");
        if (!*file->name)
            snprintf(file->name, sizeof file->name, "%.*s", (int)name.size,
                     (const char *)name.bytes);
    }
    file->text.size = 0;
    buffer_printf(&file->text, "@RULE %s\n", file->name);
    return MOORE_OK;
}

/* Of several tables and trees, the first counts. */
static moore_status read_sections(struct rule_reader *reader) {
    struct text *text = reader->text;
    struct rule_file *file = reader->file;
    struct colours colours = {.gradient = {0xFF0000, 0xFFFF00}};
    struct place start = text->place;
    TRY(read_name(reader));
    while (!at_end(reader) && !(reader->has_function && rule_file_follows(text, NULL))) {
        bool is_section = text_peek(text) == '@';
        bool is_table = is_section && text_starts_with(text, "@TABLE");
        if (is_section && !file->inputs && (is_table || text_starts_with(text, "@TREE"))) {
            TRY(read_function(reader, is_table));
        } else if (is_section && text_starts_with(text, "@COLORS")) {
            TRY(read_colours(reader, &colours));
        } else {
            TRY(take_any_line(reader));
        }
    }
    if (!file->inputs)
        return FAIL_AT(reader->error, start, "the rule %s has no @TABLE and no @TREE", file->name);
    finish_colours(file, &colours);
    buffer_add(&file->text, "", 1);
    return buffer_status(&file->text, reader->error);
}

bool rule_file_follows(struct text *text, const char *name) {
    if (!text_starts_with(text, "@RULE"))
        return false;
    struct text ahead = text_preview(text, 4 * LONGEST_RULE_NAME);
    text_skip_ascii(&ahead, strlen("@RULE"));
    if (!unicode_is_blank(text_peek(&ahead)))
        return false;
    text_skip_blanks(&ahead);
    if (!name || !text_starts_with(&ahead, name))
        return !name;
    text_skip_ascii(&ahead, strlen(name));
    return text_ends_line(text_peek(&ahead)) || unicode_is_blank(text_peek(&ahead));
}

moore_status rule_file_read(struct text *text, const char *name, bool (*is_end)(struct text *text),
                            struct job *job, struct rule_file **file) {
    struct rule_file *made = *file = calloc(1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(job->error);
    made->function = (struct rule_function){.name = made->name, .file = made};
    made->budget = job->budget;
    atomic_init(&made->holders, 1);
    snprintf(made->name, sizeof made->name, "%s", name ? name : "");
    struct rule_reader reader = {text, is_end, job, job->error, made, .place = text->place};
    moore_status status = read_sections(&reader);
    if (status != MOORE_OK) {
        rule_file_release(made);
        *file = NULL;
    }
    return status;
}

void rule_file_hold(struct rule_file *file) {
    if (file)
        atomic_fetch_add(&file->holders, 1);
}

void rule_file_release(struct rule_file *file) {
    if (!file || atomic_fetch_sub(&file->holders, 1) > 1)
        return;
    ARRAY_RELEASE(file, file->matches);
    ARRAY_RELEASE(file, file->outputs);
    ARRAY_RELEASE(file, file->nodes);
    buffer_release(&file->text);
    free(file);
}
