#include "format/rows.h"

#include "base/arithmetic.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { NO_CELL = -1, DEEPEST_LIST = 3 };

struct row_reader rows_reader(struct text *text, const struct alphabet *alphabet) {
    return (struct row_reader){.text = text, .alphabet = alphabet};
}

moore_status rows_start(struct row_reader *reader, moore_error *error) {
    return kernel_choose(&reader->kernel, error);
}

void rows_release(struct row_reader *reader) {
    free(reader->cells);
}

/* Symbols */

/* The value of a symbol in the alphabet, whatever has been used so far. */
static int listed_value(const struct row_reader *reader, int32_t symbol) {
    if (symbol == ' ')
        return reader->blanks_are_cells || reader->is_quoted ? 0 : NO_CELL;
    for (int value = 0; value < MOST_CELL_VALUES && reader->alphabet->symbols[value]; value++)
        if (is_among(symbol, reader->alphabet->symbols[value]))
            return value;
    return NO_CELL;
}

/* The symbol in use that does not go with a new one, or 0. */
static int find_conflict(const struct row_reader *reader, int32_t symbol, int value) {
    const struct alphabet *alphabet = reader->alphabet;
    for (const char *used = reader->used; *used; used++) {
        bool may_mix = is_among(symbol, alphabet->mixable) && is_among(*used, alphabet->mixable);
        if ((reader->values[(uint8_t)*used] == value + 1 && !may_mix) ||
            (alphabet->has_digits_apart && is_digit(symbol) != is_digit(*used)))
            return (uint8_t)*used;
    }
    return 0;
}

static inline int value_of(const struct row_reader *reader, int32_t symbol) {
    if (symbol > ' ' && symbol < 0x80 && reader->values[symbol])
        return reader->values[symbol] - 1;
    if (symbol < ' ')
        return NO_CELL;
    int value = listed_value(reader, symbol);
    bool is_new = value != NO_CELL && !reader->values[symbol];
    return is_new && find_conflict(reader, symbol, value) ? NO_CELL : value;
}

bool rows_accept(const struct row_reader *reader, int32_t symbol) {
    return value_of(reader, symbol == UNICODE_ELLIPSIS ? '.' : symbol) != NO_CELL;
}

bool rows_used(const struct row_reader *reader, const char *symbols) {
    return strpbrk(reader->used, symbols) != NULL;
}

bool rows_used_value(const struct row_reader *reader, unsigned value) {
    return rows_used(reader, reader->alphabet->symbols[value]);
}

static void use_symbol(struct row_reader *reader, char symbol, int value) {
    if (!reader->values[(uint8_t)symbol]) {
        const char *live = strpbrk(reader->used, reader->alphabet->symbols[1]);
        if (value == 1 && live && (*live | 0x20) != (symbol | 0x20) && !reader->second_live.line)
            reader->second_live = reader->text->place;
        assert(strlen(reader->used) + 1 < sizeof reader->used);
        reader->used[strlen(reader->used)] = symbol;
        reader->values[(uint8_t)symbol] = (uint8_t)(value + 1);
    }
    if (value <= 1)
        *(value ? &reader->run.live : &reader->run.dead) = (uint8_t)symbol;
}

moore_status rows_refuse(const struct row_reader *reader, moore_error *error) {
    struct text *text = reader->text;
    int32_t symbol = symbol_peek(text);
    int value = listed_value(reader, symbol);
    int conflict = value == NO_CELL ? 0 : find_conflict(reader, symbol, value);
    char context[32] = "";
    if (conflict)
        snprintf(context, sizeof context, " in a picture that uses '%c'", conflict);
    return FAIL_AT(error, text->place, "unknown character %s%s; expected %s",
                   unicode_name(text_peek(text)).text, context, reader->alphabet->description);
}

/* What lies between cells */

/* Passes a separator, if one is next. Between the quotes of a string in a list, a blank is a cell.
 */
static bool take_separator(struct row_reader *reader, int32_t symbol) {
    bool is_quote = reader->depth && (symbol == '"' || symbol == '\'');
    if (reader->blanks_are_cells || !(is_quote || (is_separator(symbol) && !reader->is_quoted)))
        return false;
    reader->is_quoted ^= is_quote;
    symbol_take(reader->text);
    return true;
}

static bool closes_list(const struct row_reader *reader, int32_t symbol) {
    return reader->depth && (symbol == ']' || symbol == '}');
}

int32_t rows_skip(struct row_reader *reader) {
    for (;;) {
        int32_t symbol = symbol_peek(reader->text);
        if (take_separator(reader, symbol))
            continue;
        bool opens = (symbol == '[' || symbol == '{') && reader->depth < DEEPEST_LIST &&
                     !at_end_of_block(reader->text);
        if (reader->blanks_are_cells || !(opens || closes_list(reader, symbol)))
            return symbol;
        reader->depth = opens ? reader->depth + 1 : reader->depth - 1;
        reader->deepest = MAX(reader->deepest, reader->depth);
        text_take(reader->text);
        if (reader->depth == 0 && (reader->deepest > 1 || reader->listed_rows != 1)) {
            reader->has_ended = true;
            return symbol_peek(reader->text);
        }
        reader->listed_rows = 0;
    }
}

int32_t rows_skip_lines(struct row_reader *reader) {
    int32_t symbol = 0;
    while ((symbol = rows_skip(reader)) == '\n' && !reader->has_ended)
        text_take(reader->text);
    return symbol;
}

/* Passes the separators after a word, and returns how many. A row in a list of lists may go on over
 * several lines, and one in a single list ends at a semicolon, as in MATLAB. */
static uint64_t pass_gap(struct row_reader *reader, bool *has_hole, bool *ends_row) {
    unsigned marks = 0;
    for (uint64_t size = 0;; size++) {
        int32_t symbol = symbol_peek(reader->text);
        *ends_row = closes_list(reader, symbol) || (symbol == ';' && reader->depth) ||
                    symbol == TEXT_END || (symbol == '\n' && reader->depth < 2);
        marks += symbol == '\t' || symbol == ',' || symbol == ';';
        *has_hole = marks > 1 && !reader->depth;
        if (!*ends_row && symbol == '\n')
            text_take(reader->text);
        else if (*ends_row || !take_separator(reader, symbol))
            return size;
    }
}

/* Cells */

/* Where a row's cells go. */
struct row_store {
    struct line line;
    size_t room;
    bool grows, has_failed;
};

static void grow(struct row_reader *reader, struct row_store *store) {
    size_t capacity = 2 * reader->capacity + 256;
    uint8_t *grown = realloc(reader->cells, capacity);
    store->grows = grown != NULL;
    store->has_failed = !grown;
    if (!grown)
        return;
    memset(grown + reader->capacity, 0, capacity - reader->capacity);
    store->line.bytes = reader->cells = grown;
    store->room = reader->capacity = capacity;
}

static void add_cell(struct row_reader *reader, char symbol, int value, struct row_store *store,
                     struct row *row) {
    use_symbol(reader, symbol, value);
    if (row->cells == reader->width && reader->width)
        row->excess = reader->text->place;
    if (row->cells < reader->width)
        text_note_content(reader->text);
    if (row->cells == store->room && store->grows)
        grow(reader, store);
    if (row->cells < store->room)
        store->line.bytes[row->cells] |= (uint8_t)(value << store->line.bit);
    row->cells++;
}

/* The size of the word at `word` if it is 0 or 1 as a program prints it, such as 1., 0.0 or True.
 */
static size_t number_word_size(const char *word) {
    size_t size = starts_with(word, "true") ? 4 : starts_with(word, "false") ? 5 : 0;
    if ((*word == '0' || *word == '1') && is_among(word[1], ".eE")) {
        const char *end = word[1] == '.' ? past(word + 2, "0") : word + 1;
        size = (size_t)((starts_with(end, "e+0") ? past(end + 2, "0") : end) - word);
    }
    return strchr(" ,;\"]}\t\r\n", word[size]) ? size : 0;
}

/* Alone on its line, or in a field two cells wide, "1." is two cells instead. */
static bool read_number_word(struct row_reader *reader, struct row_store *store, struct row *row) {
    enum { TWO_WORDS = 64 };
    struct text *text = reader->text;
    if (reader->alphabet->symbols[2] || text_window(text, 2) < 2)
        return false;
    int first = text->next[0] | 0x20, second = text->next[1] | 0x20; /* in lower case */
    if (is_digit(first) ? second != '.' && second != 'e' : first != 't' && first != 'f')
        return false;
    char word[TWO_WORDS + 1] = "";
    size_t held = text_look_ahead(text, TWO_WORDS);
    size_t size = number_word_size(memcpy(word, text->next, held));
    char symbol = strchr("1tT", word[0]) ? '1' : '0';
    bool is_in_row =
        row->cells || (reader->depth && !reader->is_quoted) || !is_digit(word[0]) ||
        ((size > 2 || reader->width != 2) && number_word_size(past(word + size, " ,;\"\t")));
    if (size == 0 || !is_in_row || value_of(reader, symbol) == NO_CELL)
        return false;
    add_cell(reader, symbol, symbol - '0', store, row);
    text_skip_ascii(text, size);
    return true;
}

/* Returns how many of the next `size` bytes are the last symbols that were used for 0 and 1. */
static size_t read_run(const struct row_reader *reader, size_t size, struct line line) {
    const uint8_t *next = reader->text->next;
    struct symbols run = reader->run;
    if (run.dead) /* the kernel takes equal symbols for dead ones */
        return reader->kernel->parse(
            next, size, (struct symbols){run.dead, run.live ? run.live : run.dead}, line);
    size_t count = 0;
    for (; count < size && next[count] == run.live; count++)
        line.bytes[count] |= (uint8_t)(1u << line.bit);
    return count;
}

static void read_word(struct row_reader *reader, struct row_store *store, struct row *row) {
    struct text *text = reader->text;
    if (read_number_word(reader, store, row))
        return;
    for (bool is_first_word = row->cells == 0;;) {
        int32_t symbol = symbol_peek(text);
        /* Word processors turn three dots into one character. */
        unsigned count = symbol == UNICODE_ELLIPSIS ? 3 : 1;
        symbol = symbol == UNICODE_ELLIPSIS ? '.' : symbol;
        int value = value_of(reader, symbol);
        if (value == NO_CELL || (reader->longest && row->cells > reader->longest))
            return;
        while (count-- > 0)
            add_cell(reader, (char)symbol, value, store, row);
        symbol_take(text);
        if (!is_first_word || value > 1 || row->cells >= store->room)
            continue;
        size_t size = MIN((size_t)(text->end - text->next), store->room - row->cells);
        struct line rest = {store->line.bytes + row->cells, store->line.bit};
        size = read_run(reader, size, rest);
        text_skip_ascii(text, size);
        row->cells += size;
    }
}

static void note_place(struct place *first, bool applies, struct place place) {
    if (applies && !first->line)
        *first = place;
}

static struct row read_row(struct row_reader *reader, struct row_store *store) {
    struct text *text = reader->text;
    struct row row = {.start = text->place, .end = text->place};
    bool has_hole = false, has_joined = false;
    reader->listed_rows += reader->depth > 0;
    for (uint64_t gap = 0, words = 1;; words++) {
        struct place start = text->place;
        size_t before = row.cells;
        read_word(reader, store, &row);
        if (row.cells == before) {
            row.is_complete = text_ends_line(text_peek(text)) || at_end_of_block(text);
            return row;
        }
        row.end = text->place;
        row.gap = row.gap ? row.gap : gap;
        note_place(&row.uneven, gap != row.gap, start);
        has_joined |= row.cells > before + 1 && row.end.column > start.column + 1;
        note_place(&row.mixed, words > 1 && has_joined, start);
        note_place(&row.hole, has_hole, start);
        gap = pass_gap(reader, &has_hole, &row.is_complete);
        bool is_whole_row =
            reader->width == 1 || (row.cells > 1 && (reader->width || reader->depth));
        row.is_complete |= words == 1 && is_whole_row && gap > 0;
        if (row.is_complete)
            return row;
    }
}

struct row rows_read_bits(struct row_reader *reader, struct line line) {
    assert(!line.bytes || (reader->kernel && !reader->alphabet->symbols[2]));
    return read_row(reader, &(struct row_store){line, .room = line.bytes ? reader->width : 0});
}

moore_status rows_read_values(struct row_reader *reader, struct row *row, moore_error *error) {
    assert(reader->kernel);
    if (reader->cells)
        memset(reader->cells, 0, MIN(reader->filled, reader->capacity));
    struct row_store store = {
        {reader->cells, 0}, reader->cells ? reader->capacity : 0, .grows = true};
    *row = read_row(reader, &store);
    reader->filled = row->cells;
    if (row->cells > 0)
        text_note_content(reader->text);
    return store.has_failed ? FAIL_MEMORY(error) : MOORE_OK;
}
