#include "engine/engine.h"

#include "base/error.h"
#include "pattern/measure.h"

#include <stdlib.h>

moore_status runner_open(struct runner *runner, const struct engine *engine,
                         struct course *course) {
    course_match_pattern(course);
    *runner = (struct runner){engine, course, calloc(1, engine->state_size)};
    if (!runner->state)
        return FAIL_MEMORY(course->job->error);
    moore_status status = engine->open(runner->state, engine, course);
    if (status != MOORE_OK)
        runner_close(runner);
    return status;
}

void runner_close(struct runner *runner) {
    if (runner->state && runner->engine->close)
        runner->engine->close(runner->state);
    free(runner->state);
    *runner = (struct runner){0};
}

moore_status runner_advance(struct runner *runner) {
    return runner->engine->advance(runner->state);
}

moore_status runner_store(struct runner *runner) {
    struct course *course = runner->course;
    if (big_compare(&course->generation, &course->pattern->generation) == 0)
        return MOORE_OK;
    if (runner->engine->store)
        TRY(runner->engine->store(runner->state));
    course->pattern->generation = course->generation;
    return MOORE_OK;
}

moore_status runner_count(struct runner *runner, struct big *population) {
    if (runner->engine->count)
        return runner->engine->count(runner->state, population);
    TRY(runner_store(runner));
    return pattern_population(runner->course->pattern, population, runner->course->job);
}
