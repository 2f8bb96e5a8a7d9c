/* The cells that a puzzle file gives as RLE, after 'alive:' or 'target:'. */
#ifndef MOORE_PUZZLE_INLINE_RLE_H
#define MOORE_PUZZLE_INLINE_RLE_H

#include "base/text.h"
#include "puzzle/puzzle.h"

/* Start from zero. */
struct inline_rle {
    struct points cells;   /* of all that was read, in the picture's coordinates; from malloc */
    struct place start;    /* of the latest */
    struct rule_name rule; /* which a header named, */
    struct place header;   /* if this has a line */
};

/* Passes "X,Y" and the blanks after it, if that comes next. Otherwise `corner` becomes 0,0. */
moore_status inline_rle_read_corner(struct text *text, struct point *corner, moore_error *error);

/* Whether RLE comes next, and not a row of a picture. */
bool inline_rle_follows(struct text *text);

/* Reads up to the '!', and adds the cells with their 0,0 at `corner`. */
moore_status inline_rle_read(struct inline_rle *rle, struct text *text, struct point corner,
                             moore_error *error);

/* Fails if a header named another rule. */
moore_status inline_rle_check_rule(const struct inline_rle *rle, const struct rule *rule,
                                   moore_error *error);

/* Adds the cells read to a list from malloc. */
moore_status inline_rle_add_to(const struct inline_rle *rle, struct points *cells,
                               moore_error *error);

#endif
