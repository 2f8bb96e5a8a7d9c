/* What the readers of all formats share.
 *
 * read.c takes the lines before the cells, which all formats write much alike, and tells the format
 * from them. That format's reader then calls reader_start_cells, which settles the rule, and goes
 * on to the end of the pattern. */
#ifndef MOORE_FORMAT_READER_H
#define MOORE_FORMAT_READER_H

#include "base/text.h"
#include "pattern/pattern.h"

enum { LONGEST_LINE = 1 << 16 };

/* Cells that are listed one by one must be nearer to the origin than this. */
#define FORMAT_REACH (INT64_C(1) << 61)

struct reader {
    struct text text;
    struct job job;
    moore_error *error;
    moore_pattern *pattern;
    struct tree_builder builder;
    unsigned ticks;

    bool is_answer;       /* so it may be drawn in a copy of the puzzle's picture */
    const char *override; /* the caller's rule, or NULL */
    char *rule;           /* the text's own, from malloc, or NULL */
    struct place rule_place;

    /* Set by reader_start_cells. */
    bool has_started;
    bool is_history;     /* odd states are alive, and even ones dead */
    struct surface grid; /* where cells without a position are centred */

    bool has_position; /* from #CXRLE */
    struct big x, y;
    bool has_block; /* from #P */
    int64_t block_x, block_y;
    struct place hash_row; /* the first note that looks like a row drawn with '#', if any */

    size_t comments_size, comments_capacity;
    char line[LONGEST_LINE + 8];
};

/* Lines */

/* The start of what is left of the line, in ASCII: blanks are ' ', other characters '?', and there
 * are no blanks at the end. */
struct glimpse {
    char text[256];
};
struct glimpse reader_glimpse(struct reader *reader);

/* Passes the rest of the line with its end, and keeps it in reader->line, without the blanks at its
 * end and with nothing that a terminal would obey. */
moore_status reader_take_line(struct reader *reader);

/* Whether the end of the text is next, or that of a Markdown or forum code block. */
bool reader_at_end(struct reader *reader);

/* Reads a signed coordinate after any blanks. */
moore_status reader_coordinate(struct reader *reader, int64_t *value);

/* Passes blanks and the end of the line. */
moore_status reader_end_line(struct reader *reader);

/* Fails at the next character. */
moore_status reader_unexpected(struct reader *reader, const char *expected);

/* Looks at the job's limits now and then. Call it for each line or other small piece. */
static inline moore_status reader_tick(struct reader *reader) {
    return ++reader->ticks % 1024 ? MOORE_OK : job_check(&reader->job);
}

/* Notes (notes.c) */

/* Takes a line that starts with '#' or '!': a name, a comment, a rule, a position and so on. */
moore_status reader_take_note(struct reader *reader);

/* Passes blanks and empty lines, and takes the lines among them that start with '#'. */
moore_status reader_skip_notes(struct reader *reader);

/* Takes a line that starts with '#' after the pattern, where only a comment counts. */
moore_status reader_take_afterword(struct reader *reader);

moore_status reader_set_rule(struct reader *reader, const char *rule, struct place place);

/* Cells */

moore_status reader_start_cells(struct reader *reader);

/* Turns a state of the text into one of the rule, or fails at `place`. */
moore_status reader_state(struct reader *reader, unsigned *state, struct place place);

/* Gives the builder's cells to the pattern. Unless the text gave a position, their 0,0 is the
 * corner of a rectangle that is centred on a bounded grid. */
moore_status reader_place_cells(struct reader *reader, uint64_t width, uint64_t height);

/* The formats. Each starts at the line that gave it away. */

moore_status rle_read(struct reader *reader, bool has_header);
moore_status macrocell_read(struct reader *reader);
moore_status plaintext_read(struct reader *reader, int64_t empty_rows);
moore_status life105_read(struct reader *reader);
moore_status life106_read(struct reader *reader);
moore_status judge_read(struct reader *reader);
moore_status apgcode_read(struct reader *reader);

#endif
