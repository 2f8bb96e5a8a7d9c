#ifndef MOORE_ENGINE_DENSE_DENSE_H
#define MOORE_ENGINE_DENSE_DENSE_H

#include "engine/engine.h"

/* For bounded surfaces. Where a surface has no bound, it keeps a window round the cells. */
extern const struct engine dense_engine;

#endif
