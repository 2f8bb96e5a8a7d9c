/* Telling a pattern's format by its content, and finding where it starts in a pasted text. Nothing
 * here passes any text, unless it says so. */
#ifndef MOORE_FORMAT_DETECT_H
#define MOORE_FORMAT_DETECT_H

#include "format/rows.h"

enum line_kind {
    LINE_PROSE,
    LINE_FENCE,
    LINE_NOTE,
    /* Headers, which leave no doubt. */
    LINE_MACROCELL,
    LINE_LIFE105,
    LINE_LIFE106,
    LINE_MCELL,
    LINE_RLE_HEADER,
    /* These might be part of some prose. */
    LINE_JUDGE,
    LINE_RLE,
    LINE_PICTURE,
    LINE_APGCODE,
    LINE_CATAGOLUE
};

static inline bool is_header(enum line_kind kind) {
    return kind >= LINE_MACROCELL && kind <= LINE_RLE_HEADER;
}

/* What a line from peek_line is on its own. It is never LINE_JUDGE. */
enum line_kind line_kind_of(const char *line);

/* The size of "KEY =" if the line starts so, or else 0. */
size_t rle_key_size(const char *line);

/* Passes what forums put on the same line as the code. */
void skip_forum_labels(struct text *text);

/* An answer may be drawn in a copy of the puzzle's picture. */
const struct alphabet *pattern_alphabet(bool is_answer);

/* Whether the line ahead, which starts with '#', is a row and no comment: only if nothing but rows
 * drawn with '#' follow. `last_line` receives the last line that was tried. */
bool hash_rows_follow(const struct row_reader *rows, bool follows_comment, uint64_t *last_line);

/* What is known while going through the lines of a text. */
struct finder {
    bool is_answer;
    bool follows_hash;   /* the line before was a '#' comment */
    uint64_t tried_line; /* no picture or runs start up to this line */
};

/* Looks in the line ahead, which is of `kind`, for the start of a pattern that prose could hardly
 * hold by chance, and moves the preview there. Returns LINE_PROSE if there is none. */
enum line_kind find_pattern(struct finder *finder, struct text *preview, enum line_kind kind);

/* What the lines ahead hold, as far as a preview reaches. */
struct lookahead {
    bool has_header;
    uint64_t judge_line; /* of the judge's header, or 0 */
    bool has_runs;       /* they start with RLE that has no header */
};

/* With `stops_at_end`, it looks no further than the '!' of such RLE. */
struct lookahead look_ahead_from(struct text *text, bool stops_at_end);

/* Whether any line of a preview starts a pattern. */
bool holds_pattern(struct text preview, bool is_answer);

/* Whether a line of Lua or Python loads Golly's functions. The cells that such a script quotes are
 * only parts of what it builds. */
bool is_golly_script(const char *line);

/* Whether a LifeViewer script, which stands between "[[" and "]]", makes cells of its own. */
bool holds_script_cells(const char *text, size_t size);

#endif
