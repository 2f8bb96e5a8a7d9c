/* Patterns: their formats, changes, engines and fates. */
#include "base/buffer.h"
#include "scenarios/trial.h"

static moore_status read_text(struct trial *trial, const char *text) {
    return moore_pattern_read(trial_source(trial, text), NULL, &trial->limits, &trial->pattern,
                              &trial->error);
}

static moore_status packed_format(struct trial *trial, int format) {
    moore_error *error = &trial->error;
    TRY(read_text(trial, "#N name\n#O author\n#C comment\nx = 0, y = 0, rule = B36/S23\n3o$40bo!"));
    TRY(moore_gzip_new(file_sink(trial->files), &trial->gzip, error));
    TRY(moore_pattern_write(trial->pattern, (moore_format)format, moore_gzip_sink(trial->gzip),
                            &trial->limits, error));
    TRY(moore_gzip_finish(trial->gzip, error));
    moore_span packed = file_span(trial->files);
    TRY(moore_pattern_read(moore_span_source(&packed), NULL, &trial->limits, &trial->copy, error));
    return note_pattern(trial, trial->copy);
}

static bool note_cells(void *trial, moore_cells cells) {
    note_number(trial, (uint64_t)((cells.x * 1000 + cells.y) * 1000 + cells.length));
    return true;
}

static moore_status look(struct trial *trial, int zoom) {
    enum { SIDE = 8 };
    moore_error *error = &trial->error;
    TRY(read_text(trial, "xq4_153yzz1"));
    moore_summary summary = {.size = sizeof summary};
    TRY(moore_pattern_summarize(trial->pattern, &trial->limits, &summary, error));
    note_text(trial, summary.population);
    note_text(trial, summary.width);
    TRY(moore_pattern_visit(trial->pattern, note_cells, trial, &trial->limits, error));
    uint8_t shades[SIDE * SIDE];
    moore_viewport viewport = {.size = sizeof viewport, "-3", "-1", 6 * (unsigned)zoom, SIDE, SIDE};
    TRY(moore_pattern_rasterize(trial->pattern, &viewport, shades, &trial->limits, error));
    for (size_t i = 0; i < sizeof shades; i++)
        note_number(trial, shades[i]);
    return MOORE_OK;
}

static moore_status make_change(struct trial *trial, int kind) {
    moore_transform turn = {sizeof turn, 1, true, false, "5", "-2^40"};
    if (kind == 0)
        return moore_pattern_transform(trial->pattern, &turn, &trial->limits, &trial->error);
    if (kind == 1)
        return moore_pattern_set_rule(trial->pattern, "B2/S/9:T99", &trial->limits, &trial->error);
    return moore_pattern_set_cell(trial->pattern, "1e9", "-70", 1, &trial->error);
}

/* Whether they are known to differ: memory may be too short to tell. */
static bool differ(struct trial *trial, moore_pattern *a, moore_pattern *b) {
    struct file *files = trial->files;
    return moore_pattern_write(a, MOORE_FORMAT_RLE, file_sink(files), NULL, NULL) == MOORE_OK &&
           moore_pattern_write(b, MOORE_FORMAT_RLE, file_sink(files + 1), NULL, NULL) == MOORE_OK &&
           !span_equals(file_span(files), file_span(files + 1));
}

static moore_status change(struct trial *trial, int kind) {
    TRY(moore_pattern_builtin("gosper-gun", NULL, &trial->pattern, &trial->error));
    TRY(moore_pattern_copy(trial->pattern, &trial->limits, &trial->copy, &trial->error));
    moore_status status = make_change(trial, kind);
    trial->has_broken_word = status != MOORE_OK && differ(trial, trial->pattern, trial->copy);
    TRY(status);
    return note_pattern(trial, trial->pattern);
}

static bool note_sample(void *trial, const char *generation, const char *population) {
    note_text(trial, generation);
    note_text(trial, population);
    return true;
}

/* After a failure, the pattern is exact for the generation that it gives. */
static bool is_inexact(struct trial *trial) {
    moore_summary summary = {.size = sizeof summary};
    return moore_pattern_summarize(trial->pattern, NULL, &summary, NULL) == MOORE_OK &&
           moore_pattern_advance(trial->copy, summary.generation, NULL, NULL, NULL, NULL) ==
               MOORE_OK &&
           differ(trial, trial->pattern, trial->copy);
}

static moore_status run(struct trial *trial, int variant) {
    static const char *const rules[] = {"B3/S23", "B3/S23/3:K20*,24"};
    moore_run_options options = {sizeof options, (moore_engine)(variant / 2), "50", note_sample,
                                 trial};
    TRY(moore_pattern_builtin("r-pentomino", rules[variant % 2], &trial->pattern, &trial->error));
    TRY(moore_pattern_copy(trial->pattern, NULL, &trial->copy, &trial->error));
    moore_status status =
        moore_pattern_advance(trial->pattern, "90", &options, &trial->limits, NULL, &trial->error);
    trial->has_broken_word = status != MOORE_OK && is_inexact(trial);
    TRY(status);
    return note_pattern(trial, trial->pattern);
}

static moore_status identify(struct trial *trial, int variant) {
    static const char *const patterns[] = {"xq4_6frc", "bo$2bo$3o7$2o5b3o$2o!", "2o!",
                                           "x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!"};
    TRY(variant < 4 ? read_text(trial, patterns[variant])
                    : moore_pattern_builtin("gosper-gun", NULL, &trial->pattern, &trial->error));
    TRY(moore_identify(trial->pattern, 0, &trial->limits, &trial->identity, &trial->error));
    const moore_identity *identity = trial->identity;
    if (identity->kind == MOORE_KIND_UNKNOWN) {
        trial->has_broken_word = identity->population == 0;
        return trial_gave_up(trial, identity->reason);
    }
    note_number(trial, identity->kind);
    note_number(trial, identity->period);
    note_number(trial, identity->lifespan);
    note_number(trial, identity->growth);
    note_text(trial, identity->apgcode);
    note_text(trial, identity->name);
    for (const moore_tally *tally = identity->census; tally; tally = tally->next) {
        note_text(trial, tally->apgcode);
        note_text(trial, tally->name);
        note_number(trial, tally->count);
    }
    return MOORE_OK;
}

const struct scenario pattern_scenarios[] = {
    SCENARIO(packed_format, MOORE_FORMAT_GRID + 1), SCENARIO(look, 2),     SCENARIO(change, 3),
    SCENARIO(run, 2 * (MOORE_ENGINE_HASH + 1)),     SCENARIO(identify, 5), {NULL, NULL, 0}};
