/* Trial readings of a picture, to tell how it is drawn before it is read. */
#ifndef MOORE_FORMAT_SURVEY_H
#define MOORE_FORMAT_SURVEY_H

#include "format/rows.h"

/* The rows ahead, as far as a preview reaches. Empty lines do not count. */
struct survey {
    struct row_reader reader;           /* as those rows left it, but without a text */
    struct text rest;                   /* a preview, from the first line that is no row */
    size_t rows, width;                 /* the width is that of the widest */
    uint64_t least_column, most_column; /* at which a row starts */
    bool is_ragged; /* the rows differ in length, or in whether their cells are separate */
    bool has_gaps, has_mixed_row;
};
struct survey rows_survey(const struct row_reader *reader, size_t most_rows);

/* Whether a survey found only rows of 0 and 1, all of one length. */
bool survey_is_matrix(const struct survey *survey);

/* Passes the end of the line and sets `blanks_are_cells`, if the next lines are `height` rows of
 * exactly `width` cells when read in that way, and some of their cells are blanks. */
void rows_detect_blanks(struct row_reader *reader, uint64_t width, uint64_t height);

#endif
