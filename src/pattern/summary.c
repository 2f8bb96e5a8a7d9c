/* What the public API tells of a pattern. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "pattern/measure.h"
#include "pattern/walk.h"

#include <string.h>

_Static_assert(sizeof(struct rule_name) == MOORE_RULE_SIZE, "a summary holds any rule");

void moore_pattern_free(moore_pattern *pattern) {
    pattern_free(pattern);
}

const char *moore_pattern_note(const moore_pattern *pattern, moore_note note) {
    const char *const notes[] = {[MOORE_NOTE_NAME] = pattern->name,
                                 [MOORE_NOTE_AUTHOR] = pattern->author,
                                 [MOORE_NOTE_COMMENTS] = pattern->comments,
                                 [MOORE_NOTE_WARNING] = pattern->warning};
    return (size_t)note < LENGTH(notes) ? notes[note] : NULL;
}

moore_status moore_pattern_summarize(const moore_pattern *pattern, const moore_limits *limits,
                                     moore_summary *summary, moore_error *error) {
    if (summary->size < sizeof *summary)
        return FAIL(error, MOORE_BAD_ARGUMENT, "the summary's size is not set");
    struct job job;
    TRY(job_start(&job, limits, error));
    struct big population;
    struct big_box box;
    TRY(pattern_population(pattern, &population, &job));
    TRY(pattern_box(pattern, &box, &job));
    big_text(&pattern->generation, summary->generation);
    big_text(&population, summary->population);
    big_text(&box.x, summary->x);
    big_text(&box.y, summary->y);
    big_text(&box.width, summary->width);
    big_text(&box.height, summary->height);
    memcpy(summary->rule, rule_name(&pattern->rule).text, sizeof summary->rule);
    return MOORE_OK;
}

struct visitor {
    bool (*visit)(void *context, moore_cells cells);
    void *context;
    moore_error *error;
};

static moore_status pass_on(void *context, struct run run) {
    const struct visitor *visitor = context;
    if (!visitor->visit(visitor->context, (moore_cells){run.x, run.y, run.length, run.state}))
        return FAIL(visitor->error, MOORE_CANCELLED, "the visitor asked to stop");
    return MOORE_OK;
}

moore_status moore_pattern_visit(const moore_pattern *pattern,
                                 bool (*visit)(void *context, moore_cells cells), void *context,
                                 const moore_limits *limits, moore_error *error) {
    struct job job;
    TRY(job_start(&job, limits, error));
    return pattern_walk_runs(pattern, NULL, NULL, pass_on, &(struct visitor){visit, context, error},
                             &job);
}
