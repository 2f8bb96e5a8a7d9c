/* A SAT solver that keeps to a job's limits. Nothing that it says is taken on trust: models go to
 * the judge, and proofs to drat.h. */
#ifndef MOORE_SAT_SOLVER_H
#define MOORE_SAT_SOLVER_H

#include "sat/cnf.h"

struct solver;

bool solver_is_present(void);

/* Comes before solver_new. It fails, saying what to do, in a build that has no solver, or in an
 * environment that would make the solver print or abort. */
moore_status solver_require(moore_error *error);

/* Loads a formula, which may then be released. A `proof` that is not NULL gets DRAT, and must
 * outlive the solver. The solver needs solver_free even if this fails. */
moore_status solver_new(const struct cnf *cnf, const moore_sink *proof, struct solver **made);
void solver_free(struct solver *solver);

/* Adds a clause of one literal, which is no constant. */
moore_status solver_fix(struct solver *solver, literal truth);

/* Adds a blocking clause: no later model gives all these literals these values. */
moore_status solver_block(struct solver *solver, const literal *literals, size_t count,
                          const bool *values);

/* Looks for a model in which `assumption` holds; it may be LITERAL_TRUE. If there is none, and
 * nothing was assumed or added, the proof is whole on return. */
moore_status solver_solve(struct solver *solver, literal assumption, bool *is_satisfiable);

/* The values of literals, constants among them, in the model that was just found. */
moore_status solver_read_model(struct solver *solver, const literal *literals, size_t count,
                               bool *values);

#endif
