/* What the public API tells of a pattern. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "pattern/copy.h"
#include "pattern/measure.h"
#include "pattern/walk.h"
#include "rule/file.h"

#include <string.h>

_Static_assert(sizeof(struct rule_name) == MOORE_RULE_SIZE, "a summary holds any rule");

const char *moore_pattern_note(const moore_pattern *pattern, moore_note note) {
    const struct rule_file *file = rule_file_of(&pattern->rule);
    const char *const notes[] = {[MOORE_NOTE_NAME] = pattern->name,
                                 [MOORE_NOTE_AUTHOR] = pattern->author,
                                 [MOORE_NOTE_COMMENTS] = pattern->comments,
                                 [MOORE_NOTE_WARNING] = pattern->warning,
                                 [MOORE_NOTE_RULE_FILE] = file ? file->text.bytes : NULL};
    return (size_t)note < LENGTH(notes) ? notes[note] : NULL;
}

moore_status moore_pattern_summarize(const moore_pattern *pattern, const moore_limits *limits,
                                     moore_summary *summary, moore_error *error) {
    struct job job;
    TRY(job_start(&job, limits, error));
    struct big population;
    struct big_box box;
    TRY(pattern_live_population(pattern, &population, &job));
    TRY(pattern_shown_box(pattern, &box, &job));
    moore_summary results = MOORE_SUMMARY_INIT;
    big_text(&pattern->generation, results.generation);
    big_text(&population, results.population);
    big_text(&box.x, results.x);
    big_text(&box.y, results.y);
    big_text(&box.width, results.width);
    big_text(&box.height, results.height);
    memcpy(results.rule, rule_name(&pattern->rule).text, sizeof results.rule);
    return RESULTS_WRITE(summary, &results, error);
}

bool moore_pattern_grid(const moore_pattern *pattern, moore_window *grid) {
    const struct surface *surface = &pattern->rule.surface;
    *grid = (moore_window){-(surface->width / 2), -(surface->height / 2), (size_t)surface->width,
                           (size_t)surface->height};
    return !surface_is_infinite_plane(surface);
}

unsigned moore_pattern_states(const moore_pattern *pattern) {
    return pattern->rule.states;
}

moore_status moore_pattern_bounding_box(const moore_pattern *pattern, moore_window *box,
                                        moore_error *error) {
    struct job job;
    TRY(job_start(&job, NULL, error));
    struct big_box exact;
    TRY(pattern_box(pattern, &exact, &job));
    return big_box_to_window(&exact, box, error);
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
