/* The checker and the counter, on formulas small enough to try every assignment. */
#include "sat/drat.h"
#include "sat/solver.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static struct job job;
static moore_error error;

static struct cnf empty_formula(void) {
    job_start(&job, NULL, &error);
    return (struct cnf){.job = &job};
}

static struct cnf parse(const char *text) {
    struct cnf cnf = empty_formula();
    literal clause[8];
    size_t size = 0;
    for (char *end = NULL; *text; text = end) {
        literal value = (literal)strtol(text, &end, 10);
        cnf.variable_count = MAX(cnf.variable_count, abs(value));
        clause[size++] = value;
        if (!value) {
            cnf_add(&cnf, clause, size - 1);
            size = 0;
        }
    }
    return cnf;
}

static moore_status check(const struct cnf *cnf, const char *proof) {
    moore_span span = {proof, strlen(proof)};
    return drat_check(cnf, moore_span_source(&span));
}

static bool has_model(const struct cnf *cnf) {
    for (uint32_t model = 0; model < 1U << cnf->variable_count; model++) {
        bool all_hold = true, holds = false;
        for (size_t i = 0; i < cnf->literals.count && all_hold; i++) {
            literal value = cnf->literals.at[i];
            all_hold = value || holds;
            holds = value && (holds || (model >> (abs(value) - 1) & 1) == (value > 0));
        }
        if (all_hold)
            return true;
    }
    return false;
}

static void add_random_clauses(uint64_t *seed, struct cnf *cnf, int count, int shortest) {
    for (int i = 0; i < count; i++) {
        literal clause[3];
        for (size_t j = 0; j < LENGTH(clause); j++)
            clause[j] =
                random_between(seed, 1, cnf->variable_count) * (random_bits(seed) % 2 ? 1 : -1);
        cnf_add(cnf, clause, (size_t)random_between(seed, shortest, 3));
    }
}

TEST(each_kind_of_step_is_checked) {
    static const char square[] = "1 2 0 1 -2 0 -1 2 0 -1 -2 0";
    static const struct {
        const char *formula, *proof, *place, *words;
    } cases[] = {
        {square, "1 0\n0\n", NULL, NULL},
        {square, "c a comment\r\n1 1\n 0\td 2 1 0\nd 7 0\n0", NULL, NULL},
        {square, "3 -1 0\n-3 1 0\n3 0\n0\n", NULL, NULL}, /* 3 is defined, by RAT */
        {"0", "0\n", NULL, NULL},
        {"1 0 -1 2 0 -2 0", "0\n", NULL, NULL},
        {square, "0\n", "1:1", "does not follow"},
        {square, "d 2 1 0\n1 0\n0\n", "2:1", "does not follow"},
        {square, "3 0\n-3 0\n0\n", "2:1", "does not follow"},
        {"1 0", "d 1 0\n-1 0\n0\n", "2:1", "does not follow"},
        {"1 0 -1 2 0", "d -1 2 0\n-2 0\n0\n", "2:1", "does not follow"},
        {"-1 2 0 -2 3 0 -2 -3 0", "1 4 0\n", "1:1", "does not follow"},
        {"-1 2 0 -2 3 0 -2 -3 0", "4 1 0\n", "2:1", "ends early"}, /* the pivot is the first */
        {square, "", "1:1", "ends early"},
        {square, "1 0\n", "2:1", "ends early"},
        {square, "1 0\n2", "2:2", "ends early"},
        {square, "1x 0\n", "1:1", "not a literal"},
        {square, "- 0\n", "1:1", "not a literal"},
        {square, "1 99999999999999999999999 0\n", "1:3", "not a literal"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        struct cnf cnf = parse(cases[i].formula);
        assert_int_equal(check(&cnf, cases[i].proof), cases[i].place ? MOORE_BAD_INPUT : MOORE_OK);
        if (cases[i].place)
            assert_error(&error, cases[i].place, cases[i].words);
        cnf_release(&cnf);
        assert_int_equal(job.budget.used, 0);
    }
}

/* Grows a proof from random steps, keeping each that the checker lets pass. */
static bool stumbles_on_a_proof(uint64_t *seed, const struct cnf *cnf) {
    char proof[2048] = "";
    for (int step = 0; step < 60; step++) {
        size_t kept = strlen(proof);
        char *end = proof + kept + sprintf(proof + kept, "%s", random_bits(seed) % 3 ? "" : "d ");
        for (int size = random_between(seed, 1, 3); size > 0; size--)
            end += sprintf(end, "%s%d ", random_bits(seed) % 2 ? "-" : "",
                           random_between(seed, 1, cnf->variable_count + 1));
        sprintf(end, "0\n0\n");
        if (check(cnf, proof) == MOORE_OK)
            return true;
        uint64_t lines = 0;
        for (size_t i = 0; i < kept; i++)
            lines += proof[i] == '\n';
        *(error.line == lines + 1 ? proof + kept : end + 2) = '\0';
    }
    return false;
}

TEST(no_formula_with_a_model_is_refuted) {
    uint64_t seed = 1;
    int refuted = 0, satisfiable = 0;
    for (int i = 0; i < 300; i++) {
        struct cnf cnf = empty_formula();
        cnf.variable_count = 4;
        add_random_clauses(&seed, &cnf, random_between(&seed, 4, 20), 2);
        bool is_refuted = stumbles_on_a_proof(&seed, &cnf), is_satisfiable = has_model(&cnf);
        assert_false(is_refuted && is_satisfiable);
        refuted += is_refuted;
        satisfiable += is_satisfiable;
        cnf_release(&cnf);
    }
    assert_true(refuted > 50 && satisfiable > 50);
}

TEST(the_solver_is_right_and_its_proofs_pass) {
    if (solver_require(NULL) != MOORE_OK)
        skip();
    uint64_t seed = 2;
    int refuted = 0;
    for (int i = 0; i < 100; i++) {
        struct cnf cnf = empty_formula();
        cnf.variable_count = i % 10 ? 10 : 140;
        add_random_clauses(&seed, &cnf, cnf.variable_count * 9 / 2, 3);
        struct capture proof = {0};
        moore_sink sink = capture_sink(&proof);
        struct solver *solver = NULL;
        bool is_satisfiable = false;
        assert_ok(solver_new(&cnf, &sink, &solver), &error);
        assert_ok(solver_solve(solver, LITERAL_TRUE, &is_satisfiable), &error);
        solver_free(solver);
        if (i % 10)
            assert_int_equal(is_satisfiable, has_model(&cnf));
        assert_int_equal(check(&cnf, proof.text ? proof.text : ""),
                         is_satisfiable ? MOORE_BAD_INPUT : MOORE_OK);
        refuted += !is_satisfiable;
        free(proof.text);
        cnf_release(&cnf);
        assert_int_equal(job.budget.used, 0);
    }
    assert_in_range(refuted, 20, 80);
}

TEST(at_most_allows_just_the_right_choices) {
    for (unsigned choice = 0; choice < 1 << 4; choice++)
        for (size_t most = 0; most <= 3; most++) {
            struct cnf cnf = empty_formula();
            literal inputs[4];
            for (unsigned i = 0; i < LENGTH(inputs); i++) {
                inputs[i] = i == choice % 5 ? LITERAL_TRUE : cnf_variable(&cnf);
                CNF_ADD(&cnf, inputs[i]);
                inputs[i] *= choice >> i & 1 ? 1 : -1;
            }
            cnf_add_at_most(&cnf, inputs, LENGTH(inputs), most);
            assert_int_equal(has_model(&cnf), (size_t)__builtin_popcount(choice) <= most);
            cnf_release(&cnf);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_step_is_checked),
        cmocka_unit_test(no_formula_with_a_model_is_refuted),
        cmocka_unit_test(the_solver_is_right_and_its_proofs_pass),
        cmocka_unit_test(at_most_allows_just_the_right_choices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
