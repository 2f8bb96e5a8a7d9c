/* What a certificate's claim rests on: that every answer is a model. No solver takes part. */
#include "puzzle/proof/manifest.h"
#include "puzzle/proof/totalizer.h"
#include "support/boards.h"
#include "support/puzzle_pairs.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static struct job job;
static moore_error error;
static struct transition transition;

static int value_of(const int8_t *values, literal value) {
    if (literal_is_constant(value))
        return value > 0 ? 1 : -1;
    return value > 0 ? values[value] : -values[-value];
}

/* Each variable is defined by those before it, so one pass of unit propagation gives them all their
 * values, apart from the counter's, which may stay false. Returns whether they make a model. */
static bool completes(const struct cnf *cnf, int8_t *values) {
    for (int pass = 0; pass < 2; pass++)
        for (const literal *next = cnf->literals.at; next < cnf->literals.at + cnf->literals.count;
             next++) {
            int open = 0;
            bool holds = false;
            literal last = 0;
            for (; *next; next++) {
                int value = value_of(values, *next);
                holds = holds || value > 0 || (pass && !value && *next < 0);
                open += !value;
                last = value ? last : *next;
            }
            if (!holds && (pass || !open))
                return false;
            if (!holds && open == 1)
                values[abs(last)] = last > 0 ? 1 : -1;
        }
    return true;
}

/* The cells in `fixed` are constants, and the others variables. */
static void assert_steps(const struct rule *rule, struct point cell, unsigned block,
                         unsigned fixed) {
    struct cnf cnf = {.job = &job};
    struct map sums;
    totalizer_init(&sums, &job.budget);
    literal cells[BLOCK_CELLS];
    int8_t values[128] = {0};
    for (unsigned i = 0; i < BLOCK_CELLS; i++) {
        int8_t sign = block >> i & 1 ? 1 : -1;
        cells[i] = fixed >> i & 1 ? sign * LITERAL_TRUE : cnf_variable(&cnf);
        if (!literal_is_constant(cells[i]))
            values[cells[i]] = sign;
    }
    literal by_cover = transition_encode(&transition, cells, &cnf);
    literal by_sums = transition.is_totalistic
                          ? totalizer_encode(&sums, &transition, cell, cells, &cnf)
                          : by_cover;
    assert_true(completes(&cnf, values));
    assert_int_equal(values[by_cover], rule->next[block] ? 1 : -1);
    assert_int_equal(values[by_sums], values[by_cover]);
    assert_int_not_equal(transition_next_state(&transition, cells), !rule->next[block]);
    map_release(&sums);
    cnf_release(&cnf);
}

TEST(the_clauses_of_a_step_give_the_next_state) {
    uint64_t seed = 1;
    job_start(&job, NULL, &error);
    for (int i = 0; i < 40; i++) {
        struct rule rule = {.states = 2};
        memcpy(rule.next, random_rule(&seed, i ? 1 + (i % 8 == 0) : 0).next, sizeof rule.next);
        rule.next[0] = false;
        transition_init(&transition, &rule);
        assert_int_equal(transition.is_totalistic, i == 0 || i % 8 != 0);
        for (unsigned block = 0; block < BLOCK_COUNT; block++) {
            struct point cell = {random_between(&seed, -2, 1), random_between(&seed, -2, 1)};
            assert_steps(&rule, cell, block, 0);
            assert_steps(&rule, cell, block, (unsigned)random_bits(&seed));
        }
    }
}

static bool is_model(const struct puzzle_pair *pair, struct question question, uint32_t candidate) {
    struct formula formula;
    assert_ok(formula_encode(&formula, &pair->puzzle, &transition, question, &job), &error);
    int8_t *values = calloc((size_t)formula.cnf.variable_count + 1, 1);
    assert_non_null(values);
    bool fits = true;
    for (size_t i = 0; i < pair->puzzle.red.count; i++) {
        int8_t sign = candidate >> i & 1 ? 1 : -1;
        if (literal_is_constant(formula.red.at[i]))
            fits = fits && formula.red.at[i] == sign * LITERAL_TRUE;
        else
            values[formula.red.at[i]] = sign;
    }
    fits = fits && completes(&formula.cnf, values);
    free(values);
    formula_release(&formula);
    return fits;
}

TEST(an_answer_is_a_model_for_one_rank_and_any_margin) {
    uint64_t seed = 2;
    int found[3] = {0};
    job_start(&job, NULL, &error);
    for (int i = 0; i < 150; i++) {
        struct puzzle_pair pair;
        random_puzzle_pair(&seed, i % 2, 9, &pair);
        struct brute_answer best = brute_solve(&pair.brute, 9, 10);
        if (!best.generation)
            continue;
        found[pair.brute.goal]++;
        transition_init(&transition, &pair.puzzle.rule);
        uint64_t ranks = rank_count(&pair.puzzle), models = 0;
        struct question question = {(uint64_t)best.generation, 1, ranks, (uint64_t)best.population,
                                    99};
        assert_true(is_model(&pair, question, best.candidate));
        struct question other = question;
        other.max_population--;
        assert_false(best.population > 0 && is_model(&pair, other, best.candidate));
        other = question;
        other.generation--;
        assert_false(other.generation > 0 && is_model(&pair, other, best.candidate));
        for (uint64_t rank = 1; rank <= ranks; rank++) {
            question.first_rank = question.last_rank = rank;
            question.margin = random_bits(&seed) % 4;
            models += is_model(&pair, question, best.candidate);
        }
        assert_int_equal(models, 1);
    }
    assert_true(found[0] >= 10 && found[1] >= 10 && found[2] >= 10);
    assert_int_equal(job.budget.used, 0);
}

static bool add_to_checksum(void *checksum, const void *bytes, size_t size) {
    *(uint64_t *)checksum = checksum_add(*(uint64_t *)checksum, bytes, size);
    return true;
}

/* If this fails, certificates that people hold have become invalid. */
TEST(encoding_1_never_changes) {
    static const struct {
        const char *puzzle;
        struct question question;
        uint64_t checksum;
    } cases[] = {
        {"shift: -1,2\nrrr.X\nrrrXX\nrrr..", {7, 2, 3, 5, 2}, 0x1113bb644d820ba8},
        {"goal: vanish\nrule: B2-a/S12\nrr.X\nrrXX", {4, 1, 1, UINT64_MAX, 1}, 0x71a21e418ed8c8ae},
        {"goal: match\nrule: B36/S125\nrrr\nrrr\ntarget:\n?X.\n.XX",
         {3, 1, 1, 4, 6},
         0x912f931805d10d8e},
    };
    job_start(&job, NULL, &error);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        moore_span text = {cases[i].puzzle, strlen(cases[i].puzzle)};
        moore_puzzle *puzzle = NULL;
        assert_ok(moore_puzzle_read(moore_span_source(&text), &puzzle, &error), &error);
        transition_init(&transition, &puzzle->rule);
        struct formula formula;
        uint64_t checksum = puzzle_checksum(puzzle);
        assert_ok(formula_encode(&formula, puzzle, &transition, cases[i].question, &job), &error);
        assert_ok(cnf_write(&formula.cnf, (moore_sink){add_to_checksum, &checksum}, &error),
                  &error);
        assert_true(formula.cnf.clause_count > 1000);
        assert_int_equal(checksum, cases[i].checksum);
        formula_release(&formula);
        moore_puzzle_free(puzzle);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_clauses_of_a_step_give_the_next_state),
        cmocka_unit_test(an_answer_is_a_model_for_one_rank_and_any_margin),
        cmocka_unit_test(encoding_1_never_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
