/* A transposition table: states that are known never to lead to the goal, shared by all threads.
 *
 * A state would take hundreds of bytes, so the table keeps the id of a candidate that passes
 * through it, in one word with part of the state's hash. That is only a hint: the caller runs the
 * candidate again, and compares the states cell by cell. Nothing but time is lost when an entry is
 * pushed out, or when there is no table at all. */
#ifndef MOORE_PUZZLE_SEARCH_PRUNE_TRANSPOSITIONS_H
#define MOORE_PUZZLE_SEARCH_PRUNE_TRANSPOSITIONS_H

#include "base/memory.h"
#include "pattern/points.h"
#include "puzzle/search/candidate.h"

#include <stdatomic.h>

/* All zero is a table that holds nothing. */
struct transpositions {
    _Atomic uint64_t *slots;
    size_t buckets;
    uint64_t id_mask;
    struct points red;
    size_t population;
    uint64_t *ways; /* to choose i + 1 of n cells, at i * red.count + n */
    size_t size;    /* of the block that holds both arrays */
};

/* Makes a table for candidates of one population, as far as `budget` allows. */
void transpositions_init(struct transpositions *table, struct points red, size_t population,
                         uint64_t entries, struct budget *budget);
void transpositions_release(struct transpositions *table, struct budget *budget);

/* The candidate's id. The table must not be all zero. */
uint64_t transpositions_id(const struct transpositions *table, const struct candidate *candidate);

/* Stores the cells of the candidate with that id. */
void transpositions_cells(const struct transpositions *table, uint64_t id, struct point *cells);

/* The id that was probably added with this hash, or 0. */
uint64_t transpositions_find(const struct transpositions *table, uint64_t hash);
void transpositions_add(struct transpositions *table, uint64_t hash, uint64_t id);

#endif
