#include "sat/cnf.h"

#include "base/error.h"
#include "base/writer.h"

#include <assert.h>
#include <stdlib.h>

void cnf_release(struct cnf *cnf) {
    ARRAY_RELEASE(cnf->job, cnf->literals);
    *cnf = (struct cnf){.job = cnf->job};
}

literal cnf_variable(struct cnf *cnf) {
    if (cnf->variable_count < VARIABLES_MAX)
        return ++cnf->variable_count;
    cnf->status = FAIL(cnf->job->error, MOORE_OUT_OF_MEMORY,
                       "the formula has too many variables; the limit is 2^28");
    return VARIABLES_MAX;
}

void cnf_add(struct cnf *cnf, const literal *literals, size_t count) {
    if (cnf->status == MOORE_OK)
        cnf->status = ARRAY_RESERVE(cnf->job, cnf->literals, cnf->literals.count + count + 1);
    if (cnf->status != MOORE_OK)
        return;
    size_t end = cnf->literals.count;
    for (size_t i = 0; i < count; i++) {
        assert(literals[i] != 0);
        if (literals[i] == LITERAL_TRUE)
            return;
        if (literals[i] != LITERAL_FALSE)
            cnf->literals.at[end++] = literals[i];
    }
    cnf->literals.at[end] = 0;
    cnf->literals.count = end + 1;
    cnf->clause_count++;
    cnf->status = job_spend(cnf->job, 64);
}

/* Sinz's sequential counter: `reached[n]` is forced once n of the inputs so far are true. */
void cnf_add_at_most(struct cnf *cnf, const literal *inputs, size_t count, size_t most) {
    ARRAY(literal) counter = {0};
    if (cnf->status == MOORE_OK)
        cnf->status = ARRAY_RESERVE(cnf->job, counter, most + 1);
    literal *reached = counter.at;
    if (!reached)
        return;
    for (size_t n = 0; n <= most; n++)
        reached[n] = n ? LITERAL_FALSE : LITERAL_TRUE;
    for (size_t i = 0; i < count && cnf->status == MOORE_OK; i++) {
        CNF_ADD(cnf, -reached[most], -inputs[i]);
        for (size_t n = most; n > 0 && inputs[i] != LITERAL_FALSE; n--) {
            if (reached[n - 1] == LITERAL_FALSE)
                continue;
            literal now = cnf_variable(cnf);
            CNF_ADD(cnf, -reached[n], now);
            CNF_ADD(cnf, -reached[n - 1], -inputs[i], now);
            reached[n] = now;
        }
    }
    ARRAY_RELEASE(cnf->job, counter);
}

moore_status cnf_write(const struct cnf *cnf, moore_sink sink, moore_error *error) {
    struct writer writer;
    TRY(writer_open(&writer, sink, error));
    writer_string(&writer, "p cnf ");
    writer_number(&writer, (uint64_t)cnf->variable_count);
    writer_byte(&writer, ' ');
    writer_number(&writer, cnf->clause_count);
    writer_byte(&writer, '\n');
    for (size_t i = 0; i < cnf->literals.count && !writer.failed; i++) {
        if (cnf->literals.at[i] < 0)
            writer_byte(&writer, '-');
        writer_number(&writer, (uint64_t)abs(cnf->literals.at[i]));
        writer_byte(&writer, cnf->literals.at[i] ? ' ' : '\n');
    }
    return writer_close(&writer, error);
}
