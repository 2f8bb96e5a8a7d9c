/* The one reader for pictures made of symbols: patterns, answers, fields, minefields, Minesweeper
 * positions and puzzles. It reads a row at a time, in any of these shapes:
 *
 *     .X.         a word
 *     0, 1, 0     separate cells, up to the end of the line; also 1.0 or true
 *     [0, 1, 0]   a list, among other lists, on any number of lines
 *
 * What a row's length, spacing or indentation must be is for each format to say. */
#ifndef MOORE_FORMAT_ROWS_H
#define MOORE_FORMAT_ROWS_H

#include "format/symbols.h"
#include "kernel/kernel.h"

enum { MOST_CELL_VALUES = 11 };

/* Two symbols for one value most likely stand for different things, so a picture may use only one
 * of them, unless both are `mixable`. */
struct alphabet {
    const char *symbols[MOST_CELL_VALUES]; /* for each value of a cell, and then NULL */
    const char *mixable;
    bool has_digits_apart;   /* digits do not mix with any other symbol */
    const char *description; /* follows "expected" in messages */
};

struct row_reader {
    struct text *text;
    const struct alphabet *alphabet;
    size_t width;          /* if it is known, so that several rows may share a line; or else 0 */
    size_t longest;        /* if not 0, a row is left incomplete once it has more cells */
    bool blanks_are_cells; /* of value 0, which leaves nothing to separate cells */

    unsigned depth, deepest; /* of the lists that are open */
    size_t listed_rows;      /* since the last bracket */
    bool is_quoted;
    bool has_ended; /* a list of rows has been closed; rows_skip stops just after that */

    char used[32];            /* the symbols so far */
    uint8_t values[128];      /* of each of them, plus 1 */
    struct place second_live; /* the first use of a second symbol for 1, if any */
    struct symbols run;       /* the last symbols for 0 and 1, of which the kernel reads runs */
    const struct kernel *kernel;

    uint8_t *cells; /* the values that rows_read_values read last */
    size_t capacity, filled;
};

/* The places are zero where there is no such thing. */
struct row {
    size_t cells;
    struct place start, end; /* at its first cell, and after its last */
    struct place excess;     /* the first cell beyond the reader's width */
    bool is_complete;        /* if not, the text is at a character that is no cell */

    uint64_t gap;        /* the characters between its first two words; 0 if it is one word */
    struct place uneven; /* the first word after another gap than that */
    struct place mixed;  /* the first word that shows both joined and separate cells */
    struct place hole;   /* the first word after a value that a table left empty */
};

/* This reader only counts cells. To store them, it needs rows_start and then rows_release. */
struct row_reader rows_reader(struct text *text, const struct alphabet *alphabet);
moore_status rows_start(struct row_reader *reader, moore_error *error);
void rows_release(struct row_reader *reader);

/* Each passes separators and brackets, and returns the symbol that follows. The second passes line
 * ends too. */
int32_t rows_skip(struct row_reader *reader);
int32_t rows_skip_lines(struct row_reader *reader);

/* Each reads a row from its first cell, and stops before the end of the line. The first sets up to
 * `width` cells in a dead line, if that has any bytes. The second gives `cells` a byte for each. */
struct row rows_read_bits(struct row_reader *reader, struct line line);
moore_status rows_read_values(struct row_reader *reader, struct row *row, moore_error *error);

/* Whether a symbol may come next as a cell. */
bool rows_accept(const struct row_reader *reader, int32_t symbol);

/* Fails at the character that left a row incomplete. */
moore_status rows_refuse(const struct row_reader *reader, moore_error *error);

/* Whether any of `symbols` has been used; and whether one for `value` has. */
bool rows_used(const struct row_reader *reader, const char *symbols);
bool rows_used_value(const struct row_reader *reader, unsigned value);

#endif
