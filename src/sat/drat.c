#include "sat/drat.h"

#include "base/text.h"
#include "sat/clauses.h"

#include <stdlib.h>

enum { STEPS_BETWEEN_CHECKS = 256 };

struct checker {
    struct job *job;
    struct text text;
    struct clauses clauses;
    uint64_t steps;

    code *codes; /* the clause at hand */
    size_t size, capacity;
};

static moore_status add_literal(struct checker *checker, literal value) {
    struct job *job = checker->job;
    if (code_of(value) >= checker->clauses.code_count)
        TRY(clauses_allow(&checker->clauses, abs(value)));
    if (checker->size == checker->capacity)
        TRY(array_reserve(&checker->codes, &checker->capacity, checker->size + 1, sizeof(code),
                          &job->budget, job->error));
    checker->codes[checker->size++] = code_of(value);
    return MOORE_OK;
}

static int compare_codes(const void *a, const void *b) {
    code first = *(const code *)a, second = *(const code *)b;
    return (first > second) - (first < second);
}

/* Hands over the clause at hand, without its repeated literals. It lasts until the next is begun.
 */
static moore_status take_clause(struct checker *checker, struct clause *clause) {
    size_t size = 0;
    if (checker->size > 1)
        qsort(checker->codes, checker->size, sizeof(code), compare_codes);
    for (size_t i = 0; i < checker->size; i++)
        if (size == 0 || checker->codes[i] != checker->codes[size - 1])
            checker->codes[size++] = checker->codes[i];
    *clause = (struct clause){checker->codes, size};
    checker->size = 0;
    return ++checker->steps % STEPS_BETWEEN_CHECKS ? MOORE_OK : job_check(checker->job);
}

static moore_status load(struct checker *checker, const struct cnf *cnf) {
    for (size_t i = 0; i < cnf->size && !checker->clauses.is_refuted; i++) {
        struct clause clause;
        if (cnf->literals[i]) {
            TRY(add_literal(checker, cnf->literals[i]));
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
    int64_t number = 0;
    for (; (next = text_peek(text)) >= '0' && next <= '9' && number <= VARIABLES_MAX;
         has_digits = true)
        number = 10 * number + text_take(text) - '0';
    if (!has_digits || number > VARIABLES_MAX ||
        !(next == ' ' || next == '\t' || text_ends_line(next)))
        return FAIL_AT(checker->job->error, place,
                       "this is not a literal; expected a number up to %d", VARIABLES_MAX);
    *value = (literal)(is_negative ? -number : number);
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
    code pivot = checker->size ? checker->codes[0] : 0;
    struct clause clause;
    TRY(take_clause(checker, &clause));
    if (is_deletion) {
        clauses_remove(&checker->clauses, clause);
        return MOORE_OK;
    }
    bool is_permitted = false;
    TRY(clauses_permit(&checker->clauses, clause, pivot, &is_permitted));
    if (!is_permitted)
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
    array_free(checker.codes, checker.capacity, sizeof(code), &job->budget);
    return text_close(&checker.text, status, job->error);
}
