#ifndef MOORE_ENGINE_TILED_TILED_H
#define MOORE_ENGINE_TILED_TILED_H

#include "engine/engine.h"

/* For chaotic and sparse patterns, on the infinite plane. */
extern const struct engine tiled_engine;

#endif
