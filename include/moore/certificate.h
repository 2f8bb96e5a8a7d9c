/* Proofs that a puzzle has no answer. */
#ifndef MOORE_CERTIFICATE_H
#define MOORE_CERTIFICATE_H

#include "moore/puzzle.h"

#endif
