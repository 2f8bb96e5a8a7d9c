/* A puzzle file while it is read. read.c takes its lines, and assemble.c makes a whole of them. */
#ifndef MOORE_PUZZLE_READER_H
#define MOORE_PUZZLE_READER_H

#include "puzzle/inline_rle.h"
#include "puzzle/picture.h"

enum { VALUE_SIZE = 256 };

enum key {
    KEY_GOAL,
    KEY_SHIFT,
    KEY_RULE,
    KEY_GENERATION,
    KEY_SYMMETRY,
    KEY_ALIVE,
    KEY_TARGET,
    KEY_COUNT
};

struct puzzle_reader {
    struct text text;
    moore_puzzle *puzzle;
    moore_error *error;
    struct place keys[KEY_COUNT]; /* where each was given */
    struct picture scene, target;
    char symmetry[VALUE_SIZE]; /* its name, which waits for the red box */
    struct place symmetry_place;

    struct inline_rle alive_rle, target_rle;
    struct inline_rle *awaited; /* one of those, from its key to the next line with cells */
    struct point corner, target_corner;
};

/* Checks that the parts fit together, and gives their cells to `puzzle`. */
moore_status assemble_puzzle(struct puzzle_reader *reader);

/* The same for a copy with an answer drawn in, where all the red cells may be gone. */
moore_status assemble_answer(struct puzzle_reader *reader);

#endif
