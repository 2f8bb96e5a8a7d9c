/* A table of states that are known to lead nowhere, shared by all threads.
 *
 * A state would take hundreds of bytes, so the table keeps the name of a candidate that passes
 * through it, in one word with part of the state's hash. That is only a hint: the caller runs the
 * candidate again, and compares the states cell by cell. Nothing but time is lost when an entry is
 * pushed out, or when there is no table at all. */
#ifndef MOORE_PUZZLE_SEARCH_DEAD_ENDS_H
#define MOORE_PUZZLE_SEARCH_DEAD_ENDS_H

#include "base/memory.h"
#include "pattern/points.h"

#include <stdatomic.h>

/* The most cells that enumeration can choose. No search gets nearly so far. */
enum { CANDIDATE_MAX = 64 };

/* Some red cells, by their indices in rising order. */
struct candidate {
    uint32_t cells[CANDIDATE_MAX];
    size_t count;
};

/* All zero is a table that holds nothing. */
struct dead_ends {
    _Atomic uint64_t *slots;
    size_t buckets;
    uint64_t name_mask;
    struct points red;
    size_t population;
    uint64_t *ways; /* to choose i + 1 of n cells, at i * red.count + n */
    size_t size;    /* of the block that holds both arrays */
};

/* Makes a table for candidates of one population, as far as `budget` allows. */
void dead_ends_init(struct dead_ends *table, struct points red, size_t population, uint64_t entries,
                    struct budget *budget);
void dead_ends_release(struct dead_ends *table, struct budget *budget);

/* The candidate's name, or 0 if the table holds nothing. */
uint64_t dead_ends_name(const struct dead_ends *table, const struct candidate *candidate);

/* Stores the cells of the candidate with that name. */
void dead_ends_recall(const struct dead_ends *table, uint64_t name, struct point *cells);

/* The name that was probably added with this hash, or 0. */
uint64_t dead_ends_find(const struct dead_ends *table, uint64_t hash);
void dead_ends_add(struct dead_ends *table, uint64_t hash, uint64_t name);

/* The ways to choose `k` of `n` things, roughly. */
double ways_to_choose(size_t n, size_t k);

#endif
