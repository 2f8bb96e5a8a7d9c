/* The automatic choice between two engines, made again and again during a run. */
#ifndef MOORE_ENGINE_AUTO_H
#define MOORE_ENGINE_AUTO_H

#include "engine/engine.h"

/* An engine that runs whichever of the two is doing better. The time of `baseline` can be foreseen,
 * so it has an `estimate`; `alternative` is HashLife, or is made of it. */
struct engine auto_engine(const struct engine *baseline, const struct engine *alternative);

#endif
