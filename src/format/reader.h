/* What the readers of all formats share.
 *
 * read.c takes the lines before the cells, which all formats write much alike, and detect.c tells
 * the format from them. That format's reader then calls reader_start_cells, which settles the rule,
 * and goes on to the end of the pattern. */
#ifndef MOORE_FORMAT_READER_H
#define MOORE_FORMAT_READER_H

#include "format/detect.h"
#include "pattern/pattern.h"
#include "rule/file.h"

enum { LONGEST_LINE = 1 << 16 };

/* Cells that are listed one by one must be nearer to the origin than this. */
#define FORMAT_REACH (INT64_C(1) << 61)

struct reader {
    struct text text;
    struct job job;
    moore_error *error;
    moore_pattern *pattern;
    struct tree_builder builder;

    moore_read_options options;
    const char *override; /* the caller's rule, or NULL */
    char *rule;           /* the text's own, from malloc, or NULL */
    struct place rule_place;
    bool is_answer; /* so it may be drawn in a copy of the puzzle's picture */

    /* Set by reader_start_cells. */
    bool has_started;
    struct surface grid;                       /* where cells without a position are centred */
    const struct rule_function *dropped_marks; /* the text's, if the caller's rule has no such */
    bool awaits_file;                          /* the rule is not built in */

    struct rule_file *file;                 /* the last rule that the text defined, or NULL */
    struct place first_places[MOST_STATES]; /* of each state above 1 that has occurred */

    /* From the notes. */
    bool has_position, has_block, has_stray_bytes, hash_row_has_dots;
    struct big x, y;          /* the position, from #CXRLE */
    int64_t block_x, block_y; /* from #P */
    struct place hash_row;    /* the first note that looks like a row drawn with '#', if any */
    uint64_t notes_end;       /* the column of a header that they were joined to, or 0 */

    size_t comments_size, comments_capacity;
    char line[LONGEST_LINE + 8];
};

/* What has come before the cells. */
struct preamble {
    struct place script; /* a line that gives a Golly script away */
    struct finder finder;
    struct lookahead lookahead;
    struct place prose; /* where the first was, if any */
    struct place doubt; /* a line of it that may be a damaged part of the pattern */
    bool has_cells_in_doubt, has_plaintext_comment, has_notes;
    bool names_rule; /* the prose names one other than Life */
    bool has_gap;    /* empty lines come just before, whether they count or not */
    int64_t empty_rows;
};

/* Lines */

/* Passes up to `most` characters, or else the rest of the line with its end. They are kept in
 * reader->line, without the blanks at their end and with nothing that a terminal would obey. */
moore_status reader_take_line(struct reader *reader, size_t most);

/* Whether the end of the text or of a code block is next, a second pattern's header, or a rule. */
bool reader_at_end(struct reader *reader);

/* Reads a signed coordinate after any blanks. */
moore_status reader_coordinate(struct reader *reader, int64_t *value);

/* Passes blanks and the end of the line. */
moore_status reader_end_line(struct reader *reader);

/* Fails at the next character. */
moore_status reader_unexpected(struct reader *reader, const char *expected);

/* Counts the work of a line or another small piece. */
static inline moore_status reader_tick(struct reader *reader) {
    enum { PIECE_WORK = 256 };
    return job_spend(&reader->job, PIECE_WORK);
}

/* Notes (notes.c) */

/* Takes a line that starts with '#' or '!': a name, a comment, a rule, a position and so on. */
moore_status reader_take_note(struct reader *reader);

/* Passes blanks and empty lines, and takes the lines among them that start with '#'. */
moore_status reader_skip_notes(struct reader *reader);

/* Takes a line that starts with '#' after the pattern, where only a comment counts. */
moore_status reader_take_closing_note(struct reader *reader);

moore_status reader_set_rule(struct reader *reader, const char *rule, struct place place);

/* The rule (rule_read.c) */

moore_status reader_start_cells(struct reader *reader);

/* Turns a state of the text into one of the rule, or fails at `place`. */
moore_status reader_state(struct reader *reader, unsigned *state, struct place place);

/* Takes the rule that the text defines here, with "@RULE". */
moore_status reader_take_rule(struct reader *reader);

/* After the cells, gives the pattern its final rule. It may read the rest of the text for that. */
moore_status reader_finish_rule(struct reader *reader);

/* Cells */

/* Gives the builder's cells to the pattern. Unless the text gave a position, their 0,0 is the
 * corner of a rectangle that is centred on a bounded grid. */
moore_status reader_place_cells(struct reader *reader, uint64_t width, uint64_t height);

/* The formats. Each starts at the line that it was told by. */

moore_status rle_read(struct reader *reader, bool has_header);
moore_status macrocell_read(struct reader *reader);
moore_status plaintext_read(struct reader *reader, const struct preamble *preamble);
moore_status life105_read(struct reader *reader);
moore_status life106_read(struct reader *reader);
moore_status mcell_read(struct reader *reader);
moore_status judge_read(struct reader *reader);
moore_status apgcode_read(struct reader *reader);
moore_status catagolue_link_read(struct reader *reader);

#endif
