#ifndef MOORE_ENGINE_HASHLIFE_HASHLIFE_H
#define MOORE_ENGINE_HASHLIFE_HASHLIFE_H

#include "engine/engine.h"

/* For regular patterns and astronomical generations, on the infinite plane. */
extern const struct engine hashlife_engine;

#endif
