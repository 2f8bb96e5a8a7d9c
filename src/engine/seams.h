/* A bounded surface for an engine that knows only the infinite plane. */
#ifndef MOORE_ENGINE_SEAMS_H
#define MOORE_ENGINE_SEAMS_H

#include "engine/engine.h"

struct engine seams_engine(const struct engine *plane);

#endif
