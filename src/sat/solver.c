#include "sat/solver.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "sat/cadical.h"

#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { LITERALS_BETWEEN_CHECKS = 1 << 16 };
static const double weighing_interval = 0.02;

struct solver {
    struct job *job;
    struct cadical *cadical;
    moore_status status; /* why it was told to stop */

    moore_sink sink;
    FILE *proof;

    uint64_t heap_before, charged;
    double last_weighing;
};

moore_status solver_require(moore_error *error) {
    if (cadical_is_present())
        return MOORE_OK;
    return FAIL(error, MOORE_BAD_ARGUMENT,
                "this moore was built without a SAT solver; install CaDiCaL and a C++ compiler "
                "(in Debian, libcadical-dev and g++), and build it again");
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

static moore_status check_limits(struct solver *solver) {
    TRY(solver->status);
    TRY(job_check(solver->job));
    double now = clock_seconds();
    if (now < solver->last_weighing + weighing_interval)
        return MOORE_OK;
    uint64_t size = heap_size();
    /* Weighing a fragmented heap takes a while, and is to stay a small part of the work. */
    solver->last_weighing = now + 50 * (clock_seconds() - now);
    return charge(solver, size - MIN(size, solver->heap_before));
}

static bool must_stop(void *context) {
    struct solver *solver = context;
    solver->status = check_limits(solver);
    return solver->status != MOORE_OK;
}

static ssize_t write_proof(void *context, const char *bytes, size_t size) {
    struct solver *solver = context;
    if (solver->status == MOORE_OK && !solver->sink.write(solver->sink.context, bytes, size))
        solver->status = FAIL(solver->job->error, MOORE_IO_FAILED, "writing failed");
    return (ssize_t)size;
}

static moore_status status_after(struct solver *solver, enum cadical_result result) {
    if (result == CADICAL_OUT_OF_MEMORY)
        solver->status = FAIL_MEMORY(solver->job->error);
    return solver->status;
}

static moore_status load(struct solver *solver, const struct cnf *cnf) {
    /* Roughly what CaDiCaL takes at once, which is better refused beforehand. */
    TRY(charge(solver, 4 * (uint64_t)cnf->size + 64 * (uint64_t)cnf->clause_count +
                           128 * (uint64_t)cnf->variable_count));
    for (size_t done = 0; done < cnf->size; done += LITERALS_BETWEEN_CHECKS) {
        size_t count = MIN(cnf->size - done, (size_t)LITERALS_BETWEEN_CHECKS);
        TRY(check_limits(solver));
        TRY(status_after(solver, cadical_add(solver->cadical, cnf->literals + done, count)));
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
        solver->proof = fopencookie(solver, "w", (cookie_io_functions_t){.write = write_proof});
    }
    if (!proof || solver->proof)
        solver->cadical = cadical_new(solver->proof, must_stop, solver);
    return solver->cadical ? load(solver, cnf) : FAIL_MEMORY(cnf->job->error);
}

void solver_free(struct solver *solver) {
    if (!solver)
        return;
    solver->status = MOORE_CANCELLED; /* what CaDiCaL deletes on leaving is no part of the proof */
    cadical_free(solver->cadical);
    if (solver->proof)
        fclose(solver->proof);
    budget_return(&solver->job->budget, solver->charged);
    free(solver);
}

moore_status solver_fix(struct solver *solver, literal truth) {
    return status_after(solver, cadical_add(solver->cadical, (literal[]){truth, 0}, 2));
}

moore_status solver_solve(struct solver *solver, literal assumption, bool *is_satisfiable) {
    TRY(check_limits(solver));
    enum cadical_result result =
        cadical_solve(solver->cadical, &assumption, assumption != LITERAL_TRUE);
    TRY(status_after(solver, result));
    if (result == CADICAL_OPEN)
        return FAIL(solver->job->error, MOORE_CANCELLED, "the SAT solver gave up");
    *is_satisfiable = result == CADICAL_SATISFIABLE;
    if (solver->proof) {
        /* CaDiCaL leaves this out when the formula has an empty clause of its own. */
        fputs(*is_satisfiable ? "" : "0\n", solver->proof);
        fflush(solver->proof);
    }
    return solver->status;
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
