/* Every way to meet the hints, as the paths through a multi-valued decision diagram. It is built
 * from the top down by frontier-based search, as in Knuth's Simpath.
 *
 * Each step takes one group. A node is a state: how many mines each open clue still needs. An
 * edge puts some mines in the step's group. Paths that reach the same state have the same future,
 * so the graph is small wherever the frontier is thin, however many layouts there are.
 *
 * Where only one node of a layer leads on to the end, what comes after it is independent of what
 * came before. The graph is cut there into segments, and each starts afresh from node 0. */
#ifndef MOORE_MINES_ODDS_DIAGRAM_H
#define MOORE_MINES_ODDS_DIAGRAM_H

#include "mines/odds/frontier.h"

struct edge {
    uint32_t from, to, mines;
};

/* Step i takes group order[i]. */
struct step {
    uint32_t first_edge, end_edge;
    bool starts_segment;
};

struct diagram {
    struct job *job;
    ARRAY(struct step) steps;
    ARRAY(struct edge) edges;
    size_t node_count;
    uint32_t unmet; /* the hint at which every path ended, or 0 */

    ARRAY(uint64_t)
    states, next_states;   /* of two layers, with four bits for each open clue */
    ARRAY(uint32_t) table; /* a hash table of next_states */
    ARRAY(uint32_t) free_slots;
    ARRAY(uint8_t) reaches_end;
};

/* Start from zero but for `job`. */
moore_status diagram_build(struct diagram *diagram, struct frontier *frontier);
void diagram_release(struct diagram *diagram);

#endif
