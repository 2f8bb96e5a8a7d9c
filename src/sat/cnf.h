/* A formula in conjunctive normal form. A literal is a variable's number, from 1, or its negative.
 */
#ifndef MOORE_SAT_CNF_H
#define MOORE_SAT_CNF_H

#include "base/array.h"

typedef int32_t literal;

/* Constants may stand wherever a literal is added. They are never stored. */
enum { LITERAL_TRUE = INT32_MAX, LITERAL_FALSE = -INT32_MAX, VARIABLES_MAX = 1 << 28 };

static inline bool literal_is_constant(literal value) {
    return value == LITERAL_TRUE || value == LITERAL_FALSE;
}

/* Start from {job}. A failure sticks, so callers look at `status` now and then, and at the end. */
struct cnf {
    struct job *job;
    moore_status status;
    literal variable_count;
    size_t clause_count;
    ARRAY(literal) literals; /* a 0 ends each clause */
};

void cnf_release(struct cnf *cnf);

literal cnf_variable(struct cnf *cnf);

/* Leaves out false literals, and the whole clause if one is true. */
void cnf_add(struct cnf *cnf, const literal *literals, size_t count);

#define CNF_ADD(cnf, ...)                                                                          \
    cnf_add(cnf, (const literal[]){__VA_ARGS__},                                                   \
            sizeof((const literal[]){__VA_ARGS__}) / sizeof(literal))

/* Allows exactly the choices in which up to `most` of the inputs are true. */
void cnf_add_at_most(struct cnf *cnf, const literal *inputs, size_t count, size_t most);

/* Writes DIMACS. */
moore_status cnf_write(const struct cnf *cnf, moore_sink sink, moore_error *error);

#endif
