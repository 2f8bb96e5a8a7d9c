/* Puzzles, searches, certificates and soups, as release 0.1.0 offered them. */
#include "program.h"

static const char blinker_puzzle[] = "shift: 0,0\n\nrrr\n";

static moore_puzzle *read_puzzle(const char *text) {
    moore_puzzle *puzzle;
    OK(moore_puzzle_read(text_source(text), &puzzle, error));
    return puzzle;
}

static void assert_cells_and_free(moore_pattern *pattern, const char *rows) {
    OK(moore_pattern_write(pattern, MOORE_FORMAT_GRID, output_sink(), limits, error));
    assert_string_equal(output, rows);
    moore_pattern_free(pattern);
}

void test_puzzles(void **state) {
    (void)state;
    moore_puzzle *puzzle;
    OK(moore_puzzle_builtin(moore_puzzle_builtin_name(0), &puzzle, error));
    moore_puzzle_free(puzzle);

    puzzle = read_puzzle("shift: 0,0\n\nrrrr\nrrrr\n");
    OK(moore_puzzle_write(puzzle, output_sink(), error));
    assert_string_equal(output, "goal: transport\nrule: B3/S23\nshift: 0,0\nrrrr\nrrrr\n");
    moore_pattern *answer, *cells;
    OK(moore_puzzle_cells(puzzle, MOORE_PART_RED, &cells, error));
    assert_cells_and_free(cells, "XXXX\nXXXX\n");

    OK(moore_answer_read(text_source("3o!"), limits, &answer, error));
    moore_verify_options *options =
        OPTIONS(moore_verify_options, .max_generations = 9, .is_placed = true, .x = 1, .y = 1);
    moore_ruling *ruling;
    OK(moore_puzzle_verify(puzzle, answer, options, limits, &ruling, error));
    assert_int_equal(ruling->verdict, MOORE_VERDICT_VALID);
    assert_true(ruling->population == 3 && ruling->generation == 2 && strlen(ruling->reason) > 0);
    assert_string_equal(ruling->answer, "....\n.XXX\n");
    assert_true(!ruling->is_scene && !ruling->warning);
    moore_ruling_free(ruling);
    OK(moore_puzzle_scene(puzzle, answer, options, limits, &cells, error));
    assert_cells_and_free(cells, "XXX\n");
    moore_pattern_free(answer);
    moore_puzzle_free(puzzle);
}

static bool save_to_output(void *context, moore_span checkpoint) {
    assert_ptr_equal(context, output);
    moore_sink sink = output_sink();
    return sink.write(sink.context, checkpoint.bytes, checkpoint.size);
}

/* Shard 1 or 2 of 2, whose checkpoint goes to `output`. */
static moore_sharing *shard(size_t number) {
    return OPTIONS(moore_sharing, .save = save_to_output, .context = output, .shard = number,
                   .shard_count = 2);
}

static moore_checkpoint saved_checkpoint(moore_job_kind expected) {
    moore_checkpoint checkpoint = {.name = "saved",
                                   .text = {guarded(output, output_size), output_size}};
    moore_job_kind kind;
    OK(moore_checkpoint_kind(checkpoint.text, &kind, error));
    assert_int_equal(kind, expected);
    return checkpoint;
}

static void assert_blinker_and_free(moore_solution *solution, moore_method method) {
    assert_true(solution->outcome == MOORE_OUTCOME_FOUND && solution->method == method);
    assert_true(solution->max_population == 3 && solution->max_generations == 4);
    assert_string_equal(solution->answer, "XXX\n");
    assert_true(solution->population == 3 && solution->generation == 2 && solution->is_optimal);
    assert_true(solution->open == 0 && solution->stop.status == MOORE_OK);
    OK(moore_solution_write_open(solution, output_sink(), error));
    assert_string_equal(output, "");
    moore_pattern *scene;
    OK(moore_solution_scene(solution, &scene, error));
    assert_cells_and_free(scene, "XXX\n");
    moore_solution_free(solution);
}

void test_searches(void **state) {
    (void)state;
    moore_puzzle *puzzle = read_puzzle(blinker_puzzle);
    moore_solve_options *options = OPTIONS(moore_solve_options, .method = MOORE_METHOD_ENUMERATE,
                                           .max_population = 3, .max_generations = 4);
    moore_solution *solution;
    OK(moore_puzzle_solve(puzzle, options, limits, &solution, error));
    assert_blinker_and_free(solution, MOORE_METHOD_ENUMERATE);

    moore_checkpoint shards[2];
    for (size_t i = 0; i < 2; i++) {
        options->sharing = shard(i + 1);
        OK(moore_puzzle_solve(puzzle, options, limits, &solution, error));
        moore_solution_free(solution);
        shards[i] = saved_checkpoint(MOORE_JOB_SOLVE);
    }
    OK(moore_puzzle_merge(guarded(shards, sizeof shards), 2, &solution, error));
    assert_blinker_and_free(solution, MOORE_METHOD_ENUMERATE);
    OK(moore_puzzle_merge(guarded(shards, sizeof *shards), 1, &solution, error));
    assert_int_equal(solution->stop.status, MOORE_INCOMPLETE);
    moore_solution_free(solution);
    moore_puzzle_free(puzzle);
}

/* A folder in memory. */
struct folder {
    struct {
        char name[64];
        moore_span bytes;
    } files[16];
    size_t count;
};

static bool begin_file(void *context, const char *name, moore_sink *sink) {
    struct folder *folder = context;
    assert_true(folder->count < sizeof folder->files / sizeof *folder->files);
    snprintf(folder->files[folder->count].name, sizeof folder->files->name, "%s", name);
    *sink = output_sink();
    return true;
}

static bool end_file(void *context, bool is_kept) {
    struct folder *folder = context;
    if (is_kept)
        folder->files[folder->count++].bytes =
            (moore_span){guarded(output, output_size), output_size};
    return true;
}

/* The last file of a name replaces the earlier ones. */
static int open_file(void *context, const char *name, moore_source *source) {
    const struct folder *folder = context;
    for (size_t i = folder->count; i-- > 0;) {
        if (strcmp(folder->files[i].name, name) == 0) {
            *source = moore_span_source(guarded(&folder->files[i].bytes, sizeof(moore_span)));
            return 1;
        }
    }
    return 0;
}

void test_certificates(void **state) {
    (void)state;
    moore_puzzle *puzzle = read_puzzle(blinker_puzzle);
    struct folder folder = {.count = 0};
    moore_solve_options *options = OPTIONS(
        moore_solve_options, .method = MOORE_METHOD_SAT, .max_population = 3, .max_generations = 4,
        .certificate = GUARDED(moore_folder_sink, begin_file, end_file, &folder));
    moore_solution *solution;
    OK(moore_puzzle_solve(puzzle, options, limits, &solution, error));
    assert_int_equal(solution->excluded, 4);
    assert_blinker_and_free(solution, MOORE_METHOD_SAT);

    moore_folder_source source = {open_file, &folder};
    moore_audit *audit;
    OK(moore_puzzle_check(puzzle, source, limits, &audit, error));
    assert_true(audit->verdict == MOORE_VERDICT_VALID && audit->claim_count == 2);
    assert_true(audit->claims[1].max_population == 2 && audit->claims[1].max_generations == 4);
    moore_audit_free(audit);
    moore_puzzle_free(puzzle);

    puzzle = read_puzzle("shift: 1,0\n\nrrr\n");
    OK(moore_puzzle_check(puzzle, source, limits, &audit, error));
    assert_true(audit->verdict == MOORE_VERDICT_INVALID && strlen(audit->reason.message) > 0);
    assert_string_equal(audit->file, "manifest.txt");
    moore_audit_free(audit);
    moore_puzzle_free(puzzle);
}

/* A cluster of one rank has nobody to talk to. */
static bool send_nothing(void *context, unsigned to, moore_span message) {
    (void)context, (void)to, (void)message;
    return false;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is the API's */
static int receive_nothing(void *context, unsigned *from, moore_span *message) {
    (void)context, (void)from, (void)message;
    return 0;
}

static bool cancel(void *context, const moore_progress *progress) {
    *(moore_progress *)context = *progress;
    return false;
}

static void assert_census_and_free(moore_census *census) {
    assert_string_equal(census->seed, "release");
    assert_string_equal(census->symmetry, "D2_+1");
    assert_string_equal(census->rule, "B3/S23");
    assert_true(census->soups == 10 && !census->strays);
    assert_int_equal(census->objects, 97);
    const moore_find *find = census->finds;
    assert_true(find->count == 34 && find->soup == 0 && find->kind == MOORE_KIND_STILL_LIFE);
    assert_string_equal(find->apgcode, "xs4_33");
    assert_string_equal(find->next->name, "blinker");
    moore_census_free(census);
}

void test_soups(void **state) {
    (void)state;
    moore_soup_options *options = OPTIONS(moore_soup_options, .count = 10, .seed = "release",
                                          .symmetry = "D2_+1", .rule = "23/3");
    moore_census *census;
    moore_checkpoint shards[2];
    for (size_t i = 0; i < 2; i++) {
        options->sharing = shard(i + 1);
        OK(moore_soup(options, limits, &census, error));
        moore_census_free(census);
        shards[i] = saved_checkpoint(MOORE_JOB_SOUP);
    }
    OK(moore_soup_merge(guarded(shards, sizeof shards), 2, &census, error));
    assert_census_and_free(census);

    options->sharing = OPTIONS(moore_sharing, .cluster = OPTIONS(moore_cluster, .rank_count = 1,
                                                                 .send = send_nothing,
                                                                 .receive = receive_nothing));
    OK(moore_soup(options, limits, &census, error));
    assert_census_and_free(census);

    moore_progress progress = {.total = 0};
    options = OPTIONS(moore_soup_options, .count = 1000000000);
    assert_int_equal(
        moore_soup(options,
                   OPTIONS(moore_limits, .threads = 1, .progress = cancel, .context = &progress),
                   &census, error),
        MOORE_CANCELLED);
    assert_true(progress.total == 1e9 && progress.done < progress.total);

    moore_pattern *soup;
    OK(moore_soup_pattern(OPTIONS(moore_soup_options, .seed = "release7"), &soup, error));
    assert_cells_and_free(soup, "XXXX.X...X.XX...\n"
                                "X...XXX.X...XXX.\n"
                                "X.X.X.X.X..XX..X\n"
                                "..X......XXX.XXX\n"
                                "X...X..X...X.XXX\n"
                                "..XXXXXX.X...X..\n"
                                "XX.X.X.X..X..XXX\n"
                                "..XX.X.XXXX.X.XX\n"
                                ".X.X..XX..XX..XX\n"
                                ".XX.....X.XX....\n"
                                "....XX..XXXXXXXX\n"
                                ".....X..XX.XXX..\n"
                                "X.X...XX.....X.X\n"
                                "..X.X.XX...XX.X.\n"
                                "XX.X...XX.X.XX.X\n"
                                "X.XX.XXXXXXXX.XX\n");
}
