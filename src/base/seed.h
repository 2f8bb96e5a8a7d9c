#ifndef MOORE_BASE_SEED_H
#define MOORE_BASE_SEED_H

#include "moore/base.h"

#define DEFAULT_SEED "moore"

/* Seeds are printed, and must survive being copied from there. */
moore_status seed_check(const char *seed, moore_error *error);

#endif
