/* The automatic choice: an engine made of a steady one, parts[0], and one that leaps, parts[1]. */
#ifndef MOORE_ENGINE_RACE_H
#define MOORE_ENGINE_RACE_H

#include "engine/engine.h"

/* Fills in an engine that runs whichever of the two is doing better. */
struct engine race_engine(const struct engine *steady, const struct engine *leaping);

#endif
