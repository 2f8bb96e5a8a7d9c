/* The pictures in a puzzle file. */
#ifndef MOORE_PUZZLE_PICTURE_H
#define MOORE_PUZZLE_PICTURE_H

#include "format/rows.h"
#include "puzzle/puzzle.h"

enum cell_kind { CELL_DEAD, CELL_ALIVE, CELL_RED, CELL_BLUE, CELL_EITHER, CELL_KINDS };

struct picture {
    bool is_target;
    struct points cells[CELL_KINDS]; /* from malloc; the dead ones are not listed */
    size_t capacities[CELL_KINDS];
    struct place firsts[CELL_KINDS]; /* of each kind's first cell */

    int32_t height;
    struct place start;        /* of the first row */
    struct place interruption; /* the first line after a row that was neither a row nor a comment */
    struct place banner;       /* a comment of nothing but several '#', above the picture */
    uint64_t pitch;  /* 2 if blanks part the cells and 1 if not; 0 until a row shows which */
    uint64_t *lines; /* the line of each row */
};

/* Reads a row from its first cell up to the end of its line, or to a comment. */
moore_status picture_read_row(struct picture *picture, struct text *text, moore_error *error);

/* Looks at a comment that starts here, since '#' is a live cell in other files. It fails if the
 * comment reads as part of the picture. */
moore_status picture_check_comment(struct picture *picture, struct text *text, moore_error *error);

/* Where in the file a cell was drawn. */
struct place picture_place(const struct picture *picture, struct point cell);

void picture_release(struct picture *picture);

#endif
