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

    ARRAY(uint32_t) words; /* the clauses, one after another */
    ARRAY(uint32_t)
    buckets; /* of a hash table that finds a clause by its literals; all are in use */
    size_t clause_count;

    ARRAY(int8_t) values;              /* of each code: 1, -1, or 0 if it has none */
    ARRAY(struct watch_list) watchers; /* of each code */
    ARRAY(struct watch) watches;       /* where those lists lie */
    ARRAY(code) trail;                 /* the true codes, in order */
    size_t propagated;                 /* of the trail */
};

void clauses_release(struct clauses *clauses);

/* Makes room for the variables up to this one. */
moore_status clauses_reserve_variables(struct clauses *clauses, literal variable);

/* A clause is a list of distinct codes in rising order. */
struct clause {
    const code *codes;
    size_t size;
};

moore_status clauses_add(struct clauses *clauses, struct clause clause);

/* Does nothing if there is no such clause. What it has helped to propagate stays true. */
void clauses_remove(struct clauses *clauses, struct clause clause);

/* Whether a model stays one, or can be changed into one, if the clause is added: either its
 * negation propagates to a conflict (reverse unit propagation, RUP), or that of each of its
 * resolvents on `pivot` does (resolution asymmetric tautology, RAT). */
moore_status clauses_is_redundant(struct clauses *clauses, struct clause clause, code pivot,
                                  bool *is_redundant);

#endif
