#include "sat/solver.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "sat/cadical.h"

#include <errno.h>
#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { LITERALS_BETWEEN_CHECKS = 1 << 16, PROOF_CHUNK = 1 << 16 };
static const double heap_check_interval = 0.02;

struct solver {
    struct job *job;
    struct cadical *cadical;
    moore_status status; /* why it was told to stop */

    /* CaDiCaL writes a proof only to a FILE. This one is in memory, and is drained to the sink. */
    FILE *proof;
    char *proof_text;
    size_t proof_size;
    moore_sink sink;

    uint64_t heap_before, charged;
    double next_heap_check;
};

bool solver_is_present(void) {
    return cadical_is_present();
}

moore_status solver_require(moore_error *error) {
    if (!cadical_is_present())
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "this moore was built without a SAT solver; install CaDiCaL and a C++ compiler "
                    "(in Debian, libcadical-dev and g++), and build it again");
    /* CaDiCaL acts on these before any option can be set: it prints, and writes a file or aborts.
     */
    static const char *const tracing[] = {"CADICAL_API_TRACE", "CADICALAPITRACE",
                                          "CADICAL_LIDRUP_TRACE", "CADICALLIDRUPTRACE"};
    for (size_t i = 0; i < LENGTH(tracing); i++)
        if (getenv(tracing[i]))
            return FAIL(error, MOORE_BAD_ARGUMENT,
                        "%s is set, which makes the SAT solver write a trace; unset it",
                        tracing[i]);
    return MOORE_OK;
}

/* CaDiCaL has no allocator of its own to watch, so it is charged for all that the heap grows. */
static uint64_t heap_size(void) {
#if defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 233
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return 0;
#endif
}

static moore_status charge(struct solver *solver, uint64_t size) {
    if (size <= solver->charged)
        return MOORE_OK;
    TRY(budget_take(&solver->job->budget, size - solver->charged, solver->job->error));
    solver->charged = size;
    return MOORE_OK;
}

static moore_status charge_heap(struct solver *solver) {
    double now = clock_seconds();
    if (now < solver->next_heap_check)
        return MOORE_OK;
    uint64_t size = heap_size();
    /* Measuring a fragmented heap takes a while, and is to stay a small part of the work. */
    solver->next_heap_check = now + heap_check_interval + 50 * (clock_seconds() - now);
    return charge(solver, size - MIN(size, solver->heap_before));
}

/* Moves the proof so far to the sink, if it has `least` bytes or more. A memory stream that cannot
 * grow need not set its error flag, so errno is tested too. */
static moore_status drain_proof(struct solver *solver, long least) {
    FILE *proof = solver->proof;
    if (!proof)
        return MOORE_OK;
    bool is_due = errno != ENOMEM && ftell(proof) >= least;
    if ((is_due && fflush(proof) != 0) || ferror(proof) || errno == ENOMEM)
        return FAIL_MEMORY(solver->job->error);
    if (!is_due)
        return MOORE_OK;
    if (!solver->sink.write(solver->sink.context, solver->proof_text, solver->proof_size))
        return FAIL(solver->job->error, MOORE_IO_FAILED, "writing failed");
    rewind(proof);
    return MOORE_OK;
}

/* Comes just before CaDiCaL starts or resumes its work. */
static moore_status check_limits(struct solver *solver) {
    TRY(job_check(solver->job));
    TRY(charge_heap(solver));
    errno = 0;
    return MOORE_OK;
}

static bool must_stop(void *context) {
    struct solver *solver = context;
    if (solver->status == MOORE_OK)
        solver->status = drain_proof(solver, PROOF_CHUNK);
    if (solver->status == MOORE_OK)
        solver->status = check_limits(solver);
    return solver->status != MOORE_OK;
}

static moore_status status_after(struct solver *solver, enum cadical_result result) {
    if (result == CADICAL_OUT_OF_MEMORY)
        solver->status = FAIL_MEMORY(solver->job->error);
    return solver->status;
}

static moore_status load(struct solver *solver, const struct cnf *cnf) {
    /* Roughly what CaDiCaL takes at once, which is better refused beforehand. */
    TRY(charge(solver, 4 * (uint64_t)cnf->literals.count + 64 * (uint64_t)cnf->clause_count +
                           128 * (uint64_t)cnf->variable_count));
    for (size_t done = 0; done < cnf->literals.count; done += LITERALS_BETWEEN_CHECKS) {
        size_t count = MIN(cnf->literals.count - done, (size_t)LITERALS_BETWEEN_CHECKS);
        TRY(check_limits(solver));
        TRY(status_after(solver, cadical_add(solver->cadical, cnf->literals.at + done, count)));
        TRY(drain_proof(solver, PROOF_CHUNK));
    }
    return MOORE_OK;
}

moore_status solver_new(const struct cnf *cnf, const moore_sink *proof, struct solver **made) {
    struct solver *solver = *made = malloc(sizeof *solver);
    if (!solver)
        return FAIL_MEMORY(cnf->job->error);
    *solver = (struct solver){.job = cnf->job, .heap_before = heap_size()};
    if (proof) {
        solver->sink = *proof;
        solver->proof = open_memstream(&solver->proof_text, &solver->proof_size);
    }
    if (!proof || solver->proof)
        solver->cadical = cadical_new(solver->proof, must_stop, solver);
    return solver->cadical ? load(solver, cnf) : FAIL_MEMORY(cnf->job->error);
}

void solver_free(struct solver *solver) {
    if (!solver)
        return;
    cadical_free(solver->cadical);
    if (solver->proof)
        fclose(solver->proof);
    free(solver->proof_text);
    budget_return(&solver->job->budget, solver->charged);
    free(solver);
}

moore_status solver_fix(struct solver *solver, literal truth) {
    return status_after(solver, cadical_add(solver->cadical, (literal[]){truth, 0}, 2));
}

moore_status solver_block(struct solver *solver, const literal *literals, size_t count,
                          const bool *values) {
    for (size_t i = 0; i < count; i++) {
        literal other = values[i] ? -literals[i] : literals[i];
        if (!literal_is_constant(other))
            TRY(status_after(solver, cadical_add(solver->cadical, &other, 1)));
    }
    return status_after(solver, cadical_add(solver->cadical, &(literal){0}, 1));
}

moore_status solver_solve(struct solver *solver, literal assumption, bool *is_satisfiable) {
    TRY(solver->status);
    TRY(check_limits(solver));
    enum cadical_result result =
        cadical_solve(solver->cadical, &assumption, assumption != LITERAL_TRUE);
    TRY(status_after(solver, result));
    if (result == CADICAL_OPEN)
        return FAIL(solver->job->error, MOORE_CANCELLED, "the SAT solver gave up");
    *is_satisfiable = result == CADICAL_SATISFIABLE;
    /* CaDiCaL leaves this out when the formula has an empty clause of its own. */
    if (solver->proof && !*is_satisfiable)
        fputs("0\n", solver->proof);
    return drain_proof(solver, 1);
}

moore_status solver_read_model(struct solver *solver, const literal *literals, size_t count,
                               bool *values) {
    for (size_t i = 0; i < count; i++) {
        values[i] = literals[i] == LITERAL_TRUE;
        if (!literal_is_constant(literals[i]))
            TRY(status_after(solver, cadical_value(solver->cadical, literals[i], &values[i])));
    }
    return MOORE_OK;
}
