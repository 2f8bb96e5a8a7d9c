/* Puzzles, proofs and soups, whole and in shards. */
#include "scenarios/trial.h"

#include <string.h>

enum { SHARDS = 2 };

static const char glider_puzzle[] = "shift: 1,1\nrrr\nrrr\nrrr\n";
static const char blinker_puzzle[] = "shift: 0,0\nrrr\n";

static moore_status read_puzzle(struct trial *trial, const char *text) {
    return moore_puzzle_read(trial_source(trial, text), &trial->puzzle, &trial->error);
}

static moore_status parts(struct trial *trial, int part) {
    TRY(part == MOORE_PART_EITHER ? read_puzzle(trial, "goal: match\nrX\ntarget:\nX?\n")
                                  : moore_puzzle_builtin("tnb", &trial->puzzle, &trial->error));
    TRY(moore_puzzle_write(trial->puzzle, trial_sink(trial), &trial->error));
    TRY(moore_puzzle_cells(trial->puzzle, (moore_puzzle_part)part, &trial->pattern, &trial->error));
    return note_pattern(trial, trial->pattern);
}

static moore_status verify(struct trial *trial, int variant) {
    static const char *const answers[] = {"bo$2bo$3o!", "3o$o$bo!", "3o!", "20$30b2o5b3o!"};
    TRY(read_puzzle(trial, variant < 3 ? glider_puzzle : "goal: vanish\nXX.....rrr\n"));
    TRY(moore_pattern_read(trial_source(trial, answers[variant]), NULL, NULL, &trial->pattern,
                           &trial->error));
    TRY(moore_puzzle_verify(trial->puzzle, trial->pattern, NULL, &trial->limits, &trial->ruling,
                            &trial->error));
    if (trial->ruling->verdict == MOORE_VERDICT_UNDECIDED)
        return trial_gave_up(trial, trial->ruling->reason);
    note_number(trial, trial->ruling->verdict);
    note_text(trial, trial->ruling->answer);
    return MOORE_OK;
}

static moore_status render(struct trial *trial, int format) {
    TRY(read_puzzle(trial, glider_puzzle));
    TRY(moore_pattern_builtin("glider", NULL, &trial->copy, &trial->error));
    TRY(moore_puzzle_scene(trial->puzzle, trial->copy, NULL, &trial->limits, &trial->pattern,
                           &trial->error));
    moore_render_options options = {sizeof options, (moore_picture_format)format, trial->puzzle,
                                    .scale = 4, .frames = format == MOORE_PICTURE_GIF ? 2 : 0};
    return moore_pattern_render(trial->pattern, &options, trial_sink(trial), &trial->limits, NULL,
                                &trial->error);
}

static moore_status note_solution(struct trial *trial) {
    const moore_solution *solution = trial->solution;
    if (solution->stop.status != MOORE_OK) {
        trial->has_broken_word = solution->is_optimal || solution->outcome == MOORE_OUTCOME_NONE;
        trial->error = solution->stop;
        return solution->stop.status;
    }
    note_number(trial, solution->outcome);
    note_number(trial, solution->is_optimal);
    note_number(trial, solution->generation);
    note_text(trial, solution->answer);
    TRY(moore_solution_write_open(solution, trial_sink(trial), &trial->error));
    TRY(moore_solution_scene(solution, &trial->pattern, &trial->error));
    return note_pattern(trial, trial->pattern);
}

static moore_status search(struct trial *trial, const moore_solve_options *options) {
    moore_solution_free(trial->solution);
    return moore_puzzle_solve(trial->puzzle, options, &trial->limits, &trial->solution,
                              &trial->error);
}

static moore_status solve(struct trial *trial, int method) {
    moore_solve_options options = MOORE_SOLVE_OPTIONS_INIT;
    options.method = (moore_method)method;
    if (method != MOORE_METHOD_ENUMERATE)
        options.max_generations = 4;
    TRY(read_puzzle(trial, trial->is_large ? glider_puzzle : blinker_puzzle));
    TRY(search(trial, &options));
    return note_solution(trial);
}

static bool begin_file(void *context, const char *name, moore_sink *sink) {
    struct trial *trial = context;
    if (trial->file_count == FILE_COUNT)
        return false;
    struct file *file = &trial->files[trial->file_count];
    snprintf(file->name, sizeof file->name, "%s", name);
    *sink = file_sink(file);
    return true;
}

static bool end_file(void *context, bool is_kept) {
    ((struct trial *)context)->file_count += is_kept;
    return true;
}

static int open_file(void *context, const char *name, moore_source *source) {
    struct trial *trial = context;
    for (size_t i = trial->file_count; i-- > 0;)
        if (strcmp(trial->files[i].name, name) == 0) {
            trial->unread = file_span(&trial->files[i]);
            *source = moore_span_source(&trial->unread);
            return 1;
        }
    return 0;
}

static moore_status prove(struct trial *trial, int variant) {
    (void)variant;
    moore_folder_sink folder = {begin_file, end_file, trial};
    moore_solve_options options = MOORE_SOLVE_OPTIONS_INIT;
    options.max_generations = 2;
    options.certificate = &folder;
    TRY(read_puzzle(trial, blinker_puzzle));
    TRY(search(trial, &options));
    TRY(note_solution(trial));
    TRY(moore_puzzle_check(trial->puzzle, (moore_folder_source){open_file, trial}, &trial->limits,
                           &trial->audit, &trial->error));
    if (trial->audit->verdict == MOORE_VERDICT_UNDECIDED)
        return trial_gave_up(trial, trial->audit->reason.message);
    trial->has_broken_word = trial->audit->verdict == MOORE_VERDICT_INVALID;
    note_number(trial, trial->audit->claim_count);
    return MOORE_OK;
}

static bool save(void *file, moore_span checkpoint) {
    moore_sink sink = file_sink(file);
    return sink.write(sink.context, checkpoint.bytes, checkpoint.size);
}

/* Each shard in turn, and then the first again, from its checkpoint. */
static moore_sharing sharing_for(struct trial *trial, uint64_t turn) {
    moore_sharing sharing = {sizeof sharing, .save = save, .context = &trial->files[turn],
                             .shard = turn % SHARDS + 1, .shard_count = SHARDS};
    if (turn == SHARDS)
        sharing.checkpoint = file_span(trial->files);
    return sharing;
}

static moore_status list_checkpoints(struct trial *trial, moore_checkpoint checkpoints[SHARDS]) {
    moore_job_kind kind = MOORE_JOB_SOLVE;
    for (size_t i = 0; i < SHARDS; i++)
        checkpoints[i] = (moore_checkpoint){"shard", file_span(&trial->files[i + 1])};
    return moore_checkpoint_kind(checkpoints->text, &kind, &trial->error);
}

static moore_status solve_in_shards(struct trial *trial, int is_sat) {
    TRY(read_puzzle(trial, blinker_puzzle));
    for (uint64_t turn = 0; turn <= SHARDS; turn++) {
        moore_sharing sharing = sharing_for(trial, turn);
        moore_solve_options options = MOORE_SOLVE_OPTIONS_INIT;
        options.method = is_sat ? MOORE_METHOD_SAT : MOORE_METHOD_ENUMERATE;
        options.max_generations = 2;
        options.sharing = &sharing;
        TRY(search(trial, &options));
        if (trial->solution->stop.status != MOORE_INCOMPLETE)
            return note_solution(trial);
    }
    moore_checkpoint checkpoints[SHARDS];
    TRY(list_checkpoints(trial, checkpoints));
    moore_solution_free(trial->solution);
    TRY(moore_puzzle_merge(checkpoints, SHARDS, &trial->solution, &trial->error));
    return note_solution(trial);
}

static moore_status note_census(struct trial *trial) {
    note_number(trial, trial->census->soups);
    note_number(trial, trial->census->strays != NULL);
    for (const moore_find *find = trial->census->finds; find; find = find->next) {
        note_text(trial, find->apgcode);
        note_text(trial, find->name);
        note_number(trial, find->count);
    }
    return MOORE_OK;
}

static moore_status soups(struct trial *trial, int variant) {
    moore_soup_options options = MOORE_SOUP_OPTIONS_INIT;
    options.count = trial->is_large ? 40 : 2;
    options.rule = variant ? "B36/S23" : NULL;
    options.seed = "a";
    TRY(moore_soup_pattern(&options, &trial->pattern, &trial->error));
    TRY(note_pattern(trial, trial->pattern));
    TRY(moore_soup(&options, &trial->limits, &trial->census, &trial->error));
    return note_census(trial);
}

static moore_status soups_in_shards(struct trial *trial, int variant) {
    (void)variant;
    for (uint64_t turn = 0; turn <= SHARDS; turn++) {
        moore_sharing sharing = sharing_for(trial, turn);
        moore_soup_options options = {sizeof options, .count = SHARDS, .sharing = &sharing};
        moore_census_free(trial->census);
        TRY(moore_soup(&options, &trial->limits, &trial->census, &trial->error));
    }
    moore_checkpoint checkpoints[SHARDS];
    TRY(list_checkpoints(trial, checkpoints));
    moore_census_free(trial->census);
    TRY(moore_soup_merge(checkpoints, SHARDS, &trial->census, &trial->error));
    return note_census(trial);
}

const struct scenario search_scenarios[] = {SCENARIO(parts, MOORE_PART_EITHER + 1),
                                            SCENARIO(verify, 4),
                                            SCENARIO(render, MOORE_PICTURE_SVG + 1),
                                            SCENARIO(solve, MOORE_METHOD_SAT + 1),
                                            SCENARIO(prove, 1),
                                            SCENARIO(solve_in_shards, 2),
                                            SCENARIO(soups, 2),
                                            SCENARIO(soups_in_shards, 1),
                                            {NULL, NULL, 0}};
