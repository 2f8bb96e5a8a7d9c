/* Puzzles, proofs and soups, whole and in shards. */
#include "scenarios/scenario.h"

#include <string.h>

enum { SHARDS = 2 };

static const char glider_puzzle[] = "shift: 1,1\nrrr\nrrr\nrrr\n";
static const char blinker_puzzle[] = "shift: 0,0\nrrr\n";

static moore_status read_puzzle(struct test *test, const char *text) {
    return moore_puzzle_read(test_source(test, text), &test->puzzle, &test->error);
}

static moore_status parts(struct test *test, int part) {
    TRY(part == MOORE_PART_EITHER
            ? read_puzzle(test, "goal: match\nalive: 2,0 o!\nrX\ntarget:\nX?\n")
            : moore_puzzle_builtin("tnb", &test->puzzle, &test->error));
    TRY(moore_puzzle_write(test->puzzle, test_sink(test), &test->error));
    TRY(moore_puzzle_show(test->puzzle, test_sink(test), &test->error));
    TRY(moore_puzzle_cells(test->puzzle, (moore_puzzle_part)part, &test->pattern, &test->error));
    return note_pattern(test, test->pattern);
}

static moore_status verify(struct test *test, int variant) {
    static const char *const answers[] = {"bo$2bo$3o!", "3o$o$bo!", "XXX\nrrr", "20$30b2o5b3o!"};
    TRY(read_puzzle(test, variant < 3 ? glider_puzzle : "goal: vanish\nXX.....rrr\n"));
    TRY(moore_answer_read(test_source(test, answers[variant]), NULL, &test->pattern, &test->error));
    TRY(moore_puzzle_verify(test->puzzle, test->pattern, NULL, &test->limits, &test->ruling,
                            &test->error));
    if (test->ruling->verdict == MOORE_VERDICT_UNDECIDED)
        return test_gave_up(test, test->ruling->reason);
    note_number(test, test->ruling->verdict);
    note_text(test, test->ruling->answer);
    return MOORE_OK;
}

static moore_status render(struct test *test, int format) {
    TRY(read_puzzle(test, glider_puzzle));
    TRY(moore_pattern_builtin("glider", NULL, &test->copy, &test->error));
    TRY(moore_puzzle_scene(test->puzzle, test->copy, NULL, &test->limits, &test->pattern,
                           &test->error));
    moore_render_options options = {sizeof options, (moore_picture_format)format, test->puzzle,
                                    .scale = 4, .frames = format == MOORE_PICTURE_GIF ? 2 : 0};
    return moore_pattern_render(test->pattern, &options, test_sink(test), &test->limits, NULL,
                                &test->error);
}

static moore_status note_solution(struct test *test) {
    const moore_solution *solution = test->solution;
    if (solution->stop.status != MOORE_OK) {
        test->broke_contract = solution->is_optimal || solution->outcome == MOORE_OUTCOME_NONE;
        test->error = solution->stop;
        return solution->stop.status;
    }
    note_number(test, solution->outcome);
    note_number(test, solution->is_optimal);
    note_number(test, solution->generation);
    note_text(test, solution->answer);
    TRY(moore_solution_write_open(solution, test_sink(test), &test->error));
    TRY(moore_solution_scene(solution, &test->pattern, &test->error));
    return note_pattern(test, test->pattern);
}

static moore_status search(struct test *test, const moore_solve_options *options) {
    moore_solution_free(test->solution);
    return moore_puzzle_solve(test->puzzle, options, &test->limits, &test->solution, &test->error);
}

static moore_status solve(struct test *test, int method) {
    moore_solve_options options = MOORE_SOLVE_OPTIONS_INIT;
    options.method = (moore_method)method;
    if (method != MOORE_METHOD_ENUMERATE)
        options.max_generations = 4;
    TRY(read_puzzle(test, test->is_large ? glider_puzzle : blinker_puzzle));
    TRY(search(test, &options));
    return note_solution(test);
}

static bool begin_file(void *context, const char *name, moore_sink *sink) {
    struct test *test = context;
    if (test->file_count == FILE_COUNT)
        return false;
    struct file *file = &test->files[test->file_count];
    snprintf(file->name, sizeof file->name, "%s", name);
    *sink = file_sink(file);
    return true;
}

static bool end_file(void *context, bool is_kept) {
    ((struct test *)context)->file_count += is_kept;
    return true;
}

static int open_file(void *context, const char *name, moore_source *source) {
    struct test *test = context;
    for (size_t i = test->file_count; i-- > 0;)
        if (strcmp(test->files[i].name, name) == 0) {
            test->unread = file_span(&test->files[i]);
            *source = moore_span_source(&test->unread);
            return 1;
        }
    return 0;
}

static moore_status prove(struct test *test, int variant) {
    (void)variant;
    moore_folder_sink folder = {begin_file, end_file, test};
    moore_solve_options options = MOORE_SOLVE_OPTIONS_INIT;
    options.max_generations = 2;
    options.certificate = &folder;
    TRY(read_puzzle(test, blinker_puzzle));
    TRY(search(test, &options));
    TRY(note_solution(test));
    TRY(moore_puzzle_check(test->puzzle, (moore_folder_source){open_file, test}, &test->limits,
                           &test->audit, &test->error));
    if (test->audit->verdict == MOORE_VERDICT_UNDECIDED)
        return test_gave_up(test, test->audit->reason.message);
    test->broke_contract = test->audit->verdict == MOORE_VERDICT_INVALID;
    note_number(test, test->audit->claim_count);
    return MOORE_OK;
}

static bool save(void *file, moore_span checkpoint) {
    moore_sink sink = file_sink(file);
    return sink.write(sink.context, checkpoint.bytes, checkpoint.size);
}

/* Each shard in turn, and then the first again, from its checkpoint. */
static moore_sharing sharing_for(struct test *test, uint64_t turn) {
    moore_sharing sharing = {sizeof sharing, .save = save, .context = &test->files[turn],
                             .shard = turn % SHARDS + 1, .shard_count = SHARDS};
    if (turn == SHARDS)
        sharing.checkpoint = file_span(test->files);
    return sharing;
}

static moore_status list_checkpoints(struct test *test, moore_checkpoint checkpoints[SHARDS]) {
    moore_job_kind kind = MOORE_JOB_SOLVE;
    for (size_t i = 0; i < SHARDS; i++)
        checkpoints[i] = (moore_checkpoint){"shard", file_span(&test->files[i + 1])};
    return moore_checkpoint_kind(checkpoints->text, &kind, &test->error);
}

static moore_status solve_in_shards(struct test *test, int is_sat) {
    TRY(read_puzzle(test, blinker_puzzle));
    for (uint64_t turn = 0; turn <= SHARDS; turn++) {
        moore_sharing sharing = sharing_for(test, turn);
        moore_solve_options options = MOORE_SOLVE_OPTIONS_INIT;
        options.method = is_sat ? MOORE_METHOD_SAT : MOORE_METHOD_ENUMERATE;
        options.max_generations = 2;
        options.sharing = &sharing;
        TRY(search(test, &options));
        if (test->solution->stop.status != MOORE_INCOMPLETE)
            return note_solution(test);
    }
    moore_checkpoint checkpoints[SHARDS];
    TRY(list_checkpoints(test, checkpoints));
    moore_solution_free(test->solution);
    TRY(moore_puzzle_merge(checkpoints, SHARDS, &test->solution, &test->error));
    return note_solution(test);
}

static moore_status note_census(struct test *test) {
    note_number(test, test->census->soups);
    note_number(test, test->census->strays != NULL);
    for (const moore_find *find = test->census->finds; find; find = find->next) {
        note_text(test, find->apgcode);
        note_text(test, find->name);
        note_number(test, find->count);
    }
    return MOORE_OK;
}

static moore_status soups(struct test *test, int variant) {
    moore_soup_options options = MOORE_SOUP_OPTIONS_INIT;
    options.count = test->is_large ? 40 : 2;
    options.rule = variant ? "B36/S23" : NULL;
    options.seed = "a";
    TRY(moore_soup_pattern(&options, &test->pattern, &test->error));
    TRY(note_pattern(test, test->pattern));
    TRY(moore_soup(&options, &test->limits, &test->census, &test->error));
    return note_census(test);
}

static moore_status soups_in_shards(struct test *test, int variant) {
    (void)variant;
    for (uint64_t turn = 0; turn <= SHARDS; turn++) {
        moore_sharing sharing = sharing_for(test, turn);
        moore_soup_options options = {sizeof options, .count = SHARDS, .sharing = &sharing};
        moore_census_free(test->census);
        TRY(moore_soup(&options, &test->limits, &test->census, &test->error));
    }
    moore_checkpoint checkpoints[SHARDS];
    TRY(list_checkpoints(test, checkpoints));
    moore_census_free(test->census);
    TRY(moore_soup_merge(checkpoints, SHARDS, &test->census, &test->error));
    return note_census(test);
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
