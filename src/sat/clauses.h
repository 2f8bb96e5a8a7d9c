/* The clauses that a proof has reached, and unit propagation over them. */
#ifndef MOORE_SAT_CLAUSES_H
#define MOORE_SAT_CLAUSES_H

#include "sat/cnf.h"

/* Here a literal is twice its variable, plus 1 if it is negative. */
typedef uint32_t code;

static inline code code_of(literal value) {
    return value > 0 ? 2 * (code)value : 2 * (code)-value + 1;
}

/* Start from {job}. */
struct clauses {
    struct job *job;
    bool is_refuted; /* propagation alone has reached a conflict */

    uint32_t *words; /* the clauses, one after another */
    size_t word_count, word_capacity;
    uint32_t *buckets; /* of a hash table that finds a clause by its literals */
    size_t bucket_count, clause_count;

    int8_t *values;              /* of each code: 1, -1, or 0 if it has none */
    struct watch_list *watchers; /* of each code */
    code *trail;                 /* the true codes, in order */
    size_t value_capacity, watcher_capacity, trail_capacity;
    size_t code_count, assigned, propagated;

    struct watch *watches; /* where the lists lie */
    size_t watch_count, watch_capacity;
};

void clauses_release(struct clauses *clauses);

/* Makes room for the variables up to this one. */
moore_status clauses_allow(struct clauses *clauses, literal variable);

/* A clause is a list of distinct codes in rising order. */
struct clause {
    const code *codes;
    size_t size;
};

moore_status clauses_add(struct clauses *clauses, struct clause clause);

/* Does nothing if there is no such clause. What it has helped to propagate stays true. */
void clauses_remove(struct clauses *clauses, struct clause clause);

/* Whether a model stays one, or can be mended into one, if the clause is added: either its negation
 * propagates to a conflict (RUP), or that of each of its resolvents on `pivot` does (RAT). */
moore_status clauses_permit(struct clauses *clauses, struct clause clause, code pivot,
                            bool *is_permitted);

#endif
