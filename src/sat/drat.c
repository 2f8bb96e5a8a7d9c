#include "sat/drat.h"

#include "base/decimal.h"
#include "base/text.h"
#include "sat/clauses.h"

#include <stdlib.h>

enum { CLAUSE_WORK = 4096 };

struct checker {
    struct job *job;
    struct text text;
    struct clauses clauses;
    ARRAY(code) codes; /* the current clause */
};

static moore_status add_literal(struct checker *checker, literal value) {
    if (code_of(value) >= checker->clauses.values.count)
        TRY(clauses_reserve_variables(&checker->clauses, abs(value)));
    return ARRAY_APPEND(checker->job, checker->codes, code_of(value));
}

static int compare_codes(const void *a, const void *b) {
    code first = *(const code *)a, second = *(const code *)b;
    return (first > second) - (first < second);
}

/* Takes the current clause, without its repeated literals. It lasts until the next is begun.
 */
static moore_status take_clause(struct checker *checker, struct clause *clause) {
    code *codes = checker->codes.at;
    size_t size = 0;
    if (checker->codes.count > 1)
        qsort(codes, checker->codes.count, sizeof(code), compare_codes);
    for (size_t i = 0; i < checker->codes.count; i++)
        if (size == 0 || codes[i] != codes[size - 1])
            codes[size++] = codes[i];
    *clause = (struct clause){codes, size};
    checker->codes.count = 0;
    return job_spend(checker->job, CLAUSE_WORK);
}

static moore_status load(struct checker *checker, const struct cnf *cnf) {
    for (size_t i = 0; i < cnf->literals.count && !checker->clauses.is_refuted; i++) {
        struct clause clause;
        if (cnf->literals.at[i]) {
            TRY(add_literal(checker, cnf->literals.at[i]));
            continue;
        }
        TRY(take_clause(checker, &clause));
        TRY(clauses_add(&checker->clauses, clause));
    }
    return MOORE_OK;
}

static moore_status read_literal(struct checker *checker, literal *value) {
    struct text *text = &checker->text;
    int32_t next = text_skip_blank_lines(text);
    struct place place = text->place;
    if (next == TEXT_END)
        return FAIL_AT(checker->job->error, place,
                       "the proof ends early; expected an empty clause");
    bool is_negative = next == '-', has_digits = false;
    if (is_negative)
        text_take(text);
    uint64_t number = 0;
    for (; (next = text_peek(text)) >= '0' && next <= '9' && number <= VARIABLES_MAX;
         has_digits = true)
        decimal_append(&number, text_take(text));
    if (!has_digits || number > VARIABLES_MAX ||
        !(next == ' ' || next == '\t' || text_ends_line(next)))
        return FAIL_AT(checker->job->error, place,
                       "this is not a literal; expected a number up to %d", VARIABLES_MAX);
    *value = is_negative ? -(literal)number : (literal)number;
    return MOORE_OK;
}

static moore_status check_step(struct checker *checker, bool *is_last) {
    struct text *text = &checker->text;
    while (text_skip_blank_lines(text) == 'c')
        text_skip_line(text);
    struct place place = text->place;
    bool is_deletion = text_peek(text) == 'd';
    if (is_deletion)
        text_take(text);
    for (literal value = 1; value;) {
        TRY(read_literal(checker, &value));
        if (value)
            TRY(add_literal(checker, value));
    }
    text_note_content(text);
    code pivot = checker->codes.count ? checker->codes.at[0] : 0;
    struct clause clause;
    TRY(take_clause(checker, &clause));
    if (is_deletion) {
        clauses_remove(&checker->clauses, clause);
        return MOORE_OK;
    }
    bool is_redundant = false;
    TRY(clauses_is_redundant(&checker->clauses, clause, pivot, &is_redundant));
    if (!is_redundant)
        return FAIL_AT(checker->job->error, place, "this clause does not follow from those before");
    *is_last = clause.size == 0;
    return checker->clauses.is_refuted ? MOORE_OK : clauses_add(&checker->clauses, clause);
}

moore_status drat_check(const struct cnf *cnf, moore_source proof) {
    struct job *job = cnf->job;
    struct checker checker = {.job = job, .clauses.job = job};
    TRY(text_open(&checker.text, proof, job->error));
    moore_status status = load(&checker, cnf);
    for (bool is_last = false; status == MOORE_OK && !is_last;)
        status = check_step(&checker, &is_last);
    clauses_release(&checker.clauses);
    ARRAY_RELEASE(job, checker.codes);
    return text_close(&checker.text, status, job->error);
}
