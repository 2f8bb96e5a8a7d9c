/* The search by SAT, and its certificates, against the brute force. */
#include "puzzle/proof/prover.h"
#include "sat/solver.h"
#include "support/puzzle_pairs.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static moore_error error;

/* A folder in memory. Newer files hide older ones. */
static struct {
    struct {
        char name[80];
        struct capture content;
    } files[256];
    size_t count;
    moore_span unread;
} folder;

static bool begin_file(void *context, const char *name, moore_sink *sink) {
    (void)context;
    assert_true(folder.count < LENGTH(folder.files));
    snprintf(folder.files[folder.count].name, sizeof folder.files[0].name, "%s", name);
    folder.files[folder.count].content = (struct capture){0};
    *sink = capture_sink(&folder.files[folder.count].content);
    return true;
}

static bool end_file(void *context, bool is_kept) {
    (void)context;
    if (is_kept)
        folder.count++;
    else
        free(folder.files[folder.count].content.text);
    return true;
}

static int open_file(void *context, const char *name, moore_source *source) {
    (void)context;
    for (size_t i = folder.count; i-- > 0;)
        if (strcmp(folder.files[i].name, name) == 0) {
            folder.unread =
                (moore_span){folder.files[i].content.text, folder.files[i].content.size};
            *source = moore_span_source(&folder.unread);
            return 1;
        }
    return 0;
}

static void empty_folder(void) {
    while (folder.count > 0)
        free(folder.files[--folder.count].content.text);
}

static const moore_folder_sink certificate = {begin_file, end_file, NULL};

static moore_solution *solve(const moore_puzzle *puzzle, moore_method method, uint64_t population,
                             uint64_t generations, uint64_t memory) {
    moore_solve_options search = MOORE_SOLVE_OPTIONS_INIT;
    search.method = method;
    search.max_population = population;
    search.max_generations = generations;
    search.certificate = method == MOORE_METHOD_SAT ? &certificate : NULL;
    moore_limits limits = {.size = sizeof limits, .max_memory = memory};
    moore_solution *solution = NULL;
    assert_ok(moore_puzzle_solve(puzzle, &search, &limits, &solution, &error), &error);
    return solution;
}

static moore_audit *check(const moore_puzzle *puzzle) {
    moore_audit *audit = NULL;
    assert_ok(
        moore_puzzle_check(puzzle, (moore_folder_source){open_file, NULL}, NULL, &audit, &error),
        &error);
    return audit;
}

static moore_puzzle *parse(const char *text) {
    moore_span span = {text, strlen(text)};
    moore_puzzle *puzzle = NULL;
    assert_ok(moore_puzzle_read(moore_span_source(&span), &puzzle, &error), &error);
    return puzzle;
}

static void assert_claims_hold(const struct puzzle_pair *pair, bool has_answer, int generations) {
    moore_audit *audit = check(&pair->puzzle);
    assert_int_equal(audit->verdict, MOORE_VERDICT_VALID);
    assert_true(audit->claim_count > 0 || has_answer);
    for (size_t j = 0; j < audit->claim_count; j++) {
        moore_claim claim = audit->claims[j];
        assert_false(brute_solve(&pair->brute, (int)MIN(claim.max_population, 30U),
                                 (int)claim.max_generations)
                         .generation);
        if (!has_answer)
            assert_int_equal(claim.max_generations, generations);
    }
    moore_audit_free(audit);
    empty_folder();
}

TEST(the_best_answer_is_found_and_every_claim_is_true) {
    uint64_t seed = 1;
    int found[3] = {0}, none[3] = {0};
    for (int i = 0; i < 120; i++) {
        struct puzzle_pair pair;
        random_puzzle_pair(&seed, i % 2, 9, &pair);
        int population = random_between(&seed, 2, 9), generations = random_between(&seed, 1, 5);
        struct brute_answer expected = brute_solve(&pair.brute, population, generations);
        (expected.generation ? found : none)[pair.brute.goal]++;
        assert_agrees(
            &pair.puzzle,
            solve(&pair.puzzle, MOORE_METHOD_SAT, (uint64_t)population, (uint64_t)generations, 0),
            expected);
        assert_claims_hold(&pair, expected.generation, generations);
    }
    for (int goal = 0; goal < 3; goal++)
        assert_true(found[goal] >= 5 && none[goal] >= 5);
}

TEST(an_exact_generation_and_a_symmetry_are_kept) {
    uint64_t seed = 3;
    int found = 0;
    for (int i = 0; i < 200; i++) {
        struct puzzle_pair pair;
        random_strict_puzzle_pair(&seed, i % 2, &pair);
        int generations = pair.brute.generation ? pair.brute.generation : 3;
        struct brute_answer expected = brute_solve(&pair.brute, 16, generations);
        found += expected.generation > 0;
        assert_agrees(&pair.puzzle,
                      solve(&pair.puzzle, MOORE_METHOD_SAT, 16, (uint64_t)generations, 0),
                      expected);
        assert_claims_hold(&pair, expected.generation, generations);
    }
    assert_in_range(found, 50, 150);
}

TEST(large_boxes_and_far_cells_agree_with_enumeration) {
    static const char *const puzzles[] = {
        /* Taken rank by rank, in each direction. */
        "shift: 1,1\nrrrrrr\nrrrrrr\nrrrrrr\nrrrrrr\nrrrrrr\nrrrrrr",
        "shift: -2,0\nrule: B2/S\nrrrrrrr\nrrrrrrr\nrrrrrrr\nrrrrrrr\nrrrrrrr",
        "shift: 0,-1\nrule: B2/S\nrrrrrr\nrrrrrr\n......\nrrrrrr\nrrrrrr\nrrrrrr",
        "shift: 0,0\nrrrrr\nrrrrr\nrrrrr\nrrrrr\nrrrrr",
        /* Beyond the first margin, a block stays, or must be destroyed. */
        "shift: 0,0\nrr....................XX\nrr....................XX",
        "goal: match\n......................XXrr\n......................XXrr\ntarget:\n..",
        "goal: match\nXX....................XXrr\nXX....................XXrr\ntarget:\nXX\nXX",
    };
    for (size_t i = 0; i < LENGTH(puzzles); i++) {
        moore_puzzle *puzzle = parse(puzzles[i]);
        moore_solution *ours = solve(puzzle, MOORE_METHOD_SAT, 5, 4, 0);
        moore_solution *theirs = solve(puzzle, MOORE_METHOD_ENUMERATE, 5, 4, 0);
        assert_int_equal(ours->outcome, i == 4 ? MOORE_OUTCOME_NONE : MOORE_OUTCOME_FOUND);
        assert_int_equal(ours->generation, theirs->generation);
        assert_string_equal(ours->answer ? ours->answer : "", theirs->answer ? theirs->answer : "");
        moore_audit *audit = check(puzzle);
        assert_ok(audit->reason.status, &audit->reason);
        moore_audit_free(audit);
        moore_solution_free(ours);
        moore_solution_free(theirs);
        moore_puzzle_free(puzzle);
        empty_folder();
    }
}

TEST(generations_may_be_settled_in_any_order) {
    uint64_t seed = 2;
    for (int i = 0; i < 30; i++) {
        struct puzzle_pair pair;
        random_puzzle_pair(&seed, true, 8, &pair);
        struct brute_answer expected = brute_solve(&pair.brute, 8, 4);
        struct job job;
        struct results results;
        struct prover *prover = NULL;
        job_start(&job, NULL, &error);
        results_init(&results, &(moore_solve_options)MOORE_SOLVE_OPTIONS_INIT, UINT64_MAX);
        assert_ok(prover_new(&pair.puzzle, NULL, &results, &job, &prover), &error);
        for (uint64_t generation = 4; generation > 0; generation--)
            assert_ok(
                prover_solve_generation(prover, generation, results_best_population(&results)),
                &error);
        assert_int_equal(results.answer.generation, expected.generation);
        for (size_t j = 0; expected.generation && j < pair.puzzle.red.count; j++)
            assert_int_equal(points_hold(results.answer.cells, pair.red[j]),
                             expected.candidate >> j & 1);
        prover_free(prover);
        results_release(&results);
        assert_int_equal(job.budget.used, 0);
    }
}

/* Replaces the manifest by one with a right checksum, as a forger would. */
static void assert_forgery_fails(const moore_puzzle *puzzle, struct manifest forged,
                                 const char *words) {
    moore_sink sink;
    begin_file(NULL, MANIFEST_NAME, &sink);
    assert_ok(manifest_write(&forged, sink), &error);
    end_file(NULL, true);
    moore_audit *audit = check(puzzle);
    assert_int_equal(audit->verdict, MOORE_VERDICT_INVALID);
    assert_int_equal(audit->claim_count, 0);
    assert_non_null(strstr(audit->reason.message, words));
    moore_audit_free(audit);
}

TEST(a_forged_manifest_proves_nothing) {
    moore_puzzle *puzzle = parse("shift: 1,1\nrrr\nrrr\nrrr");
    moore_solution_free(solve(puzzle, MOORE_METHOD_SAT, 4, 4, 0));
    struct job job;
    job_start(&job, NULL, &error);
    struct manifest manifest = {.job = &job};
    moore_source source = {0};
    assert_int_equal(open_file(NULL, MANIFEST_NAME, &source), 1);
    assert_ok(manifest_read(&manifest, source), &error);
    assert_int_equal(manifest.refutations.count, 4);

    struct question *last = &manifest.refutations.at[3].question, honest = *last;
    last->generation = 5;
    assert_forgery_fails(puzzle, manifest, "does not cover generation 4");
    *last = honest;
    last->last_rank = 2;
    assert_forgery_fails(puzzle, manifest, "does not cover generation 4");
    *last = honest;
    last->first_rank = 2;
    assert_forgery_fails(puzzle, manifest, "does not cover generation 4");
    *last = honest;
    last->max_population = 5;
    assert_forgery_fails(puzzle, manifest, "not the formula");

    /* With the right formula too, only the proof stands between the forger and the glider. */
    static struct transition transition;
    struct formula formula;
    moore_sink sink;
    transition_init(&transition, &puzzle->rule);
    assert_ok(formula_encode(&formula, puzzle, &transition, *last, &job), &error);
    begin_file(NULL, question_file(*last, "cnf").text, &sink);
    assert_ok(cnf_write(&formula.cnf, sink, &error), &error);
    end_file(NULL, true);
    assert_forgery_fails(puzzle, manifest, "does not follow");

    formula_release(&formula);
    manifest_release(&manifest);
    moore_puzzle_free(puzzle);
    empty_folder();
}

TEST(a_lack_of_memory_leaves_a_true_and_smaller_claim) {
    moore_puzzle *puzzle = parse("shift: 1,0\nrrr\nrrr\nrrr");
    for (uint64_t memory = 16; memory < 4 << 20; memory *= 2) {
        moore_solution *solution = solve(puzzle, MOORE_METHOD_SAT, MOORE_UNBOUNDED, 40, memory);
        moore_audit *audit = check(puzzle);
        assert_int_equal(solution->outcome, MOORE_OUTCOME_UNDECIDED);
        assert_int_equal(solution->stop.status, MOORE_OUT_OF_MEMORY);
        assert_int_equal(audit->claim_count ? audit->claims[0].max_generations : 0,
                         solution->excluded);
        moore_audit_free(audit);
        moore_solution_free(solution);
        empty_folder();
    }
    moore_puzzle_free(puzzle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_answer_is_found_and_every_claim_is_true),
        cmocka_unit_test(an_exact_generation_and_a_symmetry_are_kept),
        cmocka_unit_test(large_boxes_and_far_cells_agree_with_enumeration),
        cmocka_unit_test(generations_may_be_settled_in_any_order),
        cmocka_unit_test(a_forged_manifest_proves_nothing),
        cmocka_unit_test(a_lack_of_memory_leaves_a_true_and_smaller_claim),
    };
    return solver_require(NULL) == MOORE_OK ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
