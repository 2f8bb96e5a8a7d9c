/* A bounded surface for an engine that knows only the infinite plane. */
#ifndef MOORE_ENGINE_BOUNDED_H
#define MOORE_ENGINE_BOUNDED_H

#include "engine/engine.h"

struct engine bounded_engine(const struct engine *plane);

#endif
