/* A forward checker of DRAT proofs: it tests every step as it is read, where backward checking
 * would store the proof and test only the steps that the conflict needs. It shares nothing with the
 * solver. */
#ifndef MOORE_SAT_DRAT_H
#define MOORE_SAT_DRAT_H

#include "sat/cnf.h"

/* Reads a proof as text, up to its empty clause, and checks every step. MOORE_OK means that the
 * formula has no model. A proof that does not show this fails with MOORE_BAD_INPUT, at its line. */
moore_status drat_check(const struct cnf *cnf, moore_source proof);

#endif
