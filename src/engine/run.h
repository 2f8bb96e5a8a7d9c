/* A whole run, from choosing the engine to storing the result. */
#ifndef MOORE_ENGINE_RUN_H
#define MOORE_ENGINE_RUN_H

#include "engine/course.h"

/* moore_pattern_advance, within a job and on a kernel of the caller's choice. */
moore_status pattern_advance(moore_pattern *pattern, const struct big *generations,
                             const moore_run_options *options, const struct kernel *kernel,
                             struct job *job, moore_engine *used);

#endif
