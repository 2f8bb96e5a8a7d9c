/* Counterexample-guided abstraction refinement. The goal is first tested only near its own cells,
 * which makes a far smaller formula. If that has no model, there is no answer. A model is only a
 * guess until the judge has confirmed it, and one that the judge rejects widens the margin.
 *
 * A large red box is taken one foremost rank at a time. The solver then knows how far something
 * must travel, and refutes the cases together several times sooner than the whole. */
#include "puzzle/proof/prover.h"

#include "base/error.h"
#include "sat/solver.h"

#include <stdlib.h>

enum { FIRST_MARGIN = 6, FEW_CHOICES = 24 };

enum reply { REPLY_NONE, REPLY_ANSWER, REPLY_SPURIOUS };

struct prover {
    const moore_puzzle *puzzle;
    struct results *results;
    struct job *job;
    struct transition transition;
    struct certifier certifier;

    uint64_t fewest; /* cells in an answer at this generation so far, or UINT64_MAX */
    struct question question;
    struct formula formula;
    struct solver *solver;

    /* The last model, in two forms. */
    ARRAY(bool) is_chosen;
    ARRAY(struct point) cells;
};

moore_status prover_new(const moore_puzzle *puzzle, const moore_folder_sink *certificate,
                        struct results *results, struct job *job, struct prover **made) {
    *made = NULL;
    TRY(solver_require(job->error));
    struct prover *prover = *made = calloc(1, sizeof *prover);
    if (!prover)
        return FAIL_MEMORY(job->error);
    prover->puzzle = puzzle;
    prover->results = results;
    prover->job = job;
    transition_init(&prover->transition, &puzzle->rule);
    TRY(certifier_init(&prover->certifier, puzzle, certificate, job));
    TRY(ARRAY_RESERVE(job, prover->is_chosen, puzzle->red.count));
    return ARRAY_RESERVE(job, prover->cells, puzzle->red.count);
}

void prover_free(struct prover *prover) {
    if (!prover)
        return;
    manifest_release(&prover->certifier.manifest);
    ARRAY_RELEASE(prover->job, prover->is_chosen);
    ARRAY_RELEASE(prover->job, prover->cells);
    free(prover);
}

static moore_status judge_model(struct prover *prover, enum reply *reply) {
    struct points red = prover->puzzle->red;
    TRY(solver_read_model(prover->solver, prover->formula.red.at, red.count, prover->is_chosen.at));
    prover->cells.count = 0;
    for (size_t i = 0; i < red.count; i++)
        if (prover->is_chosen.at[i])
            prover->cells.at[prover->cells.count++] = red.at[i];
    struct points cells = {prover->cells.at, prover->cells.count};
    struct judgement judgement;
    TRY(puzzle_judge(prover->puzzle, cells, prover->question.generation, prover->job, &judgement));
    *reply = judgement.finding == FINDING_MEETS_GOAL ? REPLY_ANSWER : REPLY_SPURIOUS;
    if (*reply == REPLY_SPURIOUS)
        return MOORE_OK;
    return results_add_answer(prover->results, prover->puzzle,
                              (struct entry){cells, judgement.generation, 0}, prover->job);
}

static moore_status find_model(struct prover *prover, literal assumption, enum reply *reply) {
    bool has_model = false;
    *reply = REPLY_NONE;
    TRY(solver_solve(prover->solver, assumption, &has_model));
    return has_model ? judge_model(prover, reply) : MOORE_OK;
}

/* Finds an answer, or else certifies that there is none. */
static moore_status find_any(struct prover *prover, enum reply *reply) {
    const moore_sink *proof = NULL;
    TRY(certifier_begin(&prover->certifier, prover->question, &proof));
    moore_status status = solver_new(&prover->formula.cnf, proof, &prover->solver);
    if (status == MOORE_OK)
        status = find_model(prover, LITERAL_TRUE, reply);
    if (status == MOORE_OK && *reply == REPLY_NONE)
        return certifier_keep(&prover->certifier, prover->question, &prover->formula.cnf);
    certifier_abandon(&prover->certifier);
    return status;
}

/* Finds the answer that wins a tie: from the last red cell back, each is dead if it can be. */
static moore_status find_first(struct prover *prover, enum reply *reply) {
    TRY(solver_new(&prover->formula.cnf, NULL, &prover->solver));
    TRY(find_model(prover, LITERAL_TRUE, reply));
    for (size_t i = prover->puzzle->red.count; i-- > 0 && *reply == REPLY_ANSWER;) {
        literal cell = prover->formula.red.at[i];
        if (literal_is_constant(cell))
            continue;
        enum reply without = REPLY_ANSWER;
        if (prover->is_chosen.at[i])
            TRY(find_model(prover, -cell, &without));
        if (without == REPLY_SPURIOUS)
            *reply = without;
        TRY(solver_fix(prover->solver, prover->is_chosen.at[i] ? cell : -cell));
    }
    return MOORE_OK;
}

/* AllSAT by blocking clauses. After a spurious model it is asked again, and repeats itself. */
static moore_status find_each(struct prover *prover, enum reply *reply) {
    TRY(solver_new(&prover->formula.cnf, NULL, &prover->solver));
    for (;;) {
        TRY(find_model(prover, LITERAL_TRUE, reply));
        if (*reply != REPLY_ANSWER)
            return MOORE_OK;
        TRY(solver_block(prover->solver, prover->formula.red.at, prover->puzzle->red.count,
                         prover->is_chosen.at));
    }
}

typedef moore_status solve_step(struct prover *prover, enum reply *reply);

static moore_status ask(struct prover *prover, solve_step *way, enum reply *reply) {
    for (;; prover->question.margin = 2 * prover->question.margin + 2) {
        moore_status status = formula_encode(&prover->formula, prover->puzzle, &prover->transition,
                                             prover->question, prover->job);
        if (status == MOORE_OK)
            status = way(prover, reply);
        solver_free(prover->solver);
        prover->solver = NULL;
        formula_release(&prover->formula);
        if (status != MOORE_OK || *reply != REPLY_SPURIOUS)
            return status;
    }
}

/* Lowers the population until there is no answer. */
static moore_status find_fewest(struct prover *prover) {
    for (;;) {
        enum reply reply = REPLY_NONE;
        TRY(ask(prover, find_any, &reply));
        if (reply == REPLY_NONE)
            return MOORE_OK;
        prover->fewest = prover->cells.count;
        if (prover->fewest == 0)
            return MOORE_OK;
        prover->question.max_population = prover->fewest - 1;
    }
}

static moore_status break_tie(struct prover *prover) {
    enum reply reply = REPLY_NONE;
    return ask(prover, find_first, &reply);
}

static moore_status find_one(struct prover *prover) {
    enum reply reply = REPLY_NONE;
    if (prover->fewest == UINT64_MAX)
        TRY(ask(prover, find_any, &reply));
    if (reply == REPLY_ANSWER)
        prover->fewest = prover->cells.count;
    return MOORE_OK;
}

static moore_status find_all(struct prover *prover) {
    enum reply reply = REPLY_NONE;
    return ask(prover, find_each, &reply);
}

static moore_status for_each_case(struct prover *prover, moore_status (*work)(struct prover *)) {
    struct question *question = &prover->question;
    for (uint64_t rank = rank_count(prover->puzzle); rank > 0; rank = question->first_rank - 1) {
        size_t choices = 0;
        question->first_rank = 1;
        question->last_rank = rank;
        TRY(formula_count_choices(prover->puzzle, &prover->transition, *question, prover->job,
                                  &choices));
        if (choices > FEW_CHOICES)
            question->first_rank = rank;
        TRY(work(prover));
    }
    return MOORE_OK;
}

static void begin_generation(struct prover *prover, uint64_t generation, uint64_t max_population) {
    prover->question = (struct question){
        .generation = generation,
        .max_population = max_population < prover->puzzle->red.count ? max_population : UINT64_MAX,
        .margin = FIRST_MARGIN};
    prover->fewest = UINT64_MAX;
}

moore_status prover_find_any(struct prover *prover, uint64_t generation, uint64_t max_population) {
    begin_generation(prover, generation, max_population);
    return for_each_case(prover, find_one);
}

moore_status prover_find_all(struct prover *prover, uint64_t generation, uint64_t max_population) {
    const moore_puzzle *puzzle = prover->puzzle;
    moore_puzzle exact = *puzzle; /* or else a still life would come up at every generation */
    exact.generation = generation;
    prover->puzzle = &exact;
    begin_generation(prover, generation, max_population);
    moore_status status = for_each_case(prover, find_all);
    prover->puzzle = puzzle;
    return status;
}

moore_status prover_solve_generation(struct prover *prover, uint64_t generation,
                                     uint64_t max_population) {
    begin_generation(prover, generation, max_population);
    TRY(for_each_case(prover, find_fewest));
    if (prover->fewest == UINT64_MAX || prover->fewest == 0)
        return MOORE_OK;
    prover->question.max_population = prover->fewest;
    return for_each_case(prover, break_tie);
}
