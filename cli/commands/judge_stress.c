/* moore judge stress */
#include "options/contest.h"
#include "report/progress.h"
#include "report/stress.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_RANDOM_TESTS = 200,
    /* Shrinking ends after so long, or after so many runs that each took the whole time limit. */
    SHRINKING_SECONDS = 30,
    SHRINKING_SLOW_RUNS = 4
};

struct stress {
    struct call *call;
    struct contest contest;
    char **program;
    double time_limit; /* 0 if it was not given */
    double started, shrinking_started;
    unsigned slow_runs;
    struct stress_result result;
};

/* Judges' limits differ, so the default is only meant to catch a hang: plain Python meets it. */
static double time_limit_for(const struct stress *stress, const moore_test *test) {
    moore_test_size size = moore_test_measure(test);
    double updates = (double)size.width * (double)size.height * fmax((double)size.steps, 1);
    return stress->time_limit > 0 ? stress->time_limit : fmin(3 + updates * 7e-6, 60);
}

/* A NUL would end the text early. This other byte is shown as unprintable too. */
static void replace_nuls(char *bytes, size_t size) {
    for (char *nul = NULL; (nul = memchr(bytes, '\0', size)); bytes = nul) {
        *nul = '\xFF';
        size -= (size_t)(nul - bytes);
    }
}

/* The caller frees the run's output in any case. */
static moore_status make_attempt(struct stress *stress, const moore_test *test,
                                 struct attempt *attempt) {
    struct call *call = stress->call;
    struct program_run *run = &attempt->run;
    *attempt = (struct attempt){.time_limit = time_limit_for(stress, test),
                                .comparison = MOORE_COMPARISON_INIT};
    struct program_limits limits = {attempt->time_limit, moore_test_output_limit(test)};
    if (call->limits.timeout > 0)
        limits.seconds = fmin(limits.seconds, limits_since(call, stress->started).timeout);
    TRY(program_run(stress->program, moore_test_input(test), limits, run, &call->error));

    if (run->end == PROGRAM_TOO_SLOW && limits.seconds < attempt->time_limit)
        return limits_restate(call, MOORE_TIMED_OUT);
    if (run->end == PROGRAM_TOO_SLOW)
        attempt->kind = ATTEMPT_TIME_LIMIT;
    else if (run->end != PROGRAM_TOO_MUCH_OUTPUT && run->code != 0)
        attempt->kind = ATTEMPT_RUNTIME_ERROR;
    else
        TRY(moore_test_compare(test,
                               moore_span_source(&(moore_span){run->output, run->output_size}),
                               NULL, &attempt->comparison, &call->error));
    replace_nuls(run->output, run->output_size);
    replace_nuls(run->errors, run->errors_size);
    return MOORE_OK;
}

static bool has_passed(const struct attempt *attempt) {
    return attempt->kind == ATTEMPT_COMPARED && attempt->comparison.grade == MOORE_ACCEPTED;
}

/* Only a failure of the same kind counts, so that shrinking does not stray to another fault. */
static moore_status try_smaller(void *context, const moore_test *test, bool *fails) {
    struct stress *stress = context;
    struct attempt attempt, *best = &stress->result.attempt;
    if (stress->slow_runs >= SHRINKING_SLOW_RUNS ||
        progress_clock() - stress->shrinking_started >= SHRINKING_SECONDS)
        return MOORE_TIMED_OUT;
    moore_status status = make_attempt(stress, test, &attempt);
    stress->slow_runs += attempt.kind == ATTEMPT_TIME_LIMIT;
    *fails = status == MOORE_OK && attempt.kind == best->kind &&
             attempt.comparison.grade == best->comparison.grade;
    free(*fails ? best->run.output : attempt.run.output);
    if (*fails)
        *best = attempt;
    return status;
}

/* On a few cells, several slips give the same output by chance. So one is named only if it gives
 * the solution's output on a larger field too. */
static moore_status confirm_slips(struct stress *stress, unsigned *slips) {
    moore_test *test = NULL;
    struct attempt attempt;
    unsigned suspected = *slips;
    *slips = 0;
    TRY(moore_test_for_slips(&stress->contest.options, &test, &stress->call->error));
    moore_status status = make_attempt(stress, test, &attempt);
    *slips = suspected & attempt.comparison.slips;
    free(attempt.run.output);
    moore_test_free(test);
    return status;
}

/* The failure stands whatever stops this. */
static void shrink(struct stress *stress) {
    struct stress_result *result = &stress->result;
    stress->shrinking_started = progress_clock();
    result->is_shrinking_cut_short =
        moore_test_shrink(&result->failed, try_smaller, stress, NULL) != MOORE_OK;
    if (result->attempt.comparison.slips)
        confirm_slips(stress, &result->attempt.comparison.slips);
}

static moore_status run_next_test(struct stress *stress) {
    struct stress_result *result = &stress->result;
    moore_test *test = NULL;
    moore_limits limits = limits_since(stress->call, stress->started);
    TRY(moore_test_numbered(&stress->contest.options, result->tests, &limits, &test,
                            &stress->call->error));
    free(result->attempt.run.output);
    moore_status status = make_attempt(stress, test, &result->attempt);
    result->tests += status == MOORE_OK;
    if (result->attempt.run.seconds >= result->slowest.seconds) {
        result->slowest.number = result->tests;
        result->slowest.name = moore_test_name(test);
        result->slowest.seconds = result->attempt.run.seconds;
    }
    if (status == MOORE_OK && !has_passed(&result->attempt)) {
        result->failed = test;
        result->failed_name = moore_test_name(test);
    } else {
        moore_test_free(test);
    }
    return status;
}

static moore_status find_failure(struct stress *stress) {
    struct call *call = stress->call;
    struct stress_result *result = &stress->result;
    uint64_t count = 0;
    TRY(contest_count_tests(call, &stress->contest, DEFAULT_RANDOM_TESTS, &count));
    while (result->tests < count && !result->failed) {
        progress_show(NULL, &(moore_progress){"tests", (double)result->tests, (double)count});
        moore_status status = limits_restate(call, run_next_test(stress));
        if (status == MOORE_TIMED_OUT || status == MOORE_CANCELLED)
            return FAIL(&call->error, status,
                        "%s after %" PRIu64 " of %" PRIu64 " tests had passed", call->error.message,
                        result->tests, count);
        TRY(status);
    }
    return MOORE_OK;
}

static void save_input(struct call *call, const moore_test *test) {
    output_write(&call->saved, moore_test_input(test), strlen(moore_test_input(test)));
    moore_status status = output_close(&call->saved, MOORE_OK, &call->error);
    if (status != MOORE_OK)
        call_report_failure(call, status);
}

static moore_status run(struct call *call) {
    struct stress stress = {.call = call, .started = progress_clock()};
    struct stress_result *result = &stress.result;
    TRY(contest_read(call, &stress.contest));
    TRY(option_seconds(call, OPTION_TIME_LIMIT, &stress.time_limit));
    result->task = stress.contest.options.task;
    /* The operands lie at the front of argv, so there is room after them. */
    call->operands[call->operand_count] = NULL;
    stress.program = call->operands + 1;

    moore_status status = find_failure(&stress);
    if (result->failed) {
        shrink(&stress);
        call_add_verdict(call, EXIT_NO);
    }
    if (status == MOORE_OK)
        stress_print(call, result);
    if (result->failed && call->options[OPTION_SAVE])
        save_input(call, result->failed);
    free(result->attempt.run.output);
    moore_test_free(result->failed);
    return status;
}

const struct command judge_stress_command = {
    .name = "judge stress",
    .operands = "TASK -- PROGRAM [ARGUMENT...]",
    .fewest_operands = 2,
    .most_operands = SIZE_MAX,
    .summary = "find a small input on which a solution fails",
    .description =
        "Runs a solution of TASK, which is life or mines, on the test set and then on 200\n"
        "random inputs. It shrinks the first failure, prints it with both outputs, names\n"
        "a known slip that explains it, and exits with 1. Without --time-limit, a run may\n"
        "take 3 to 60 seconds, by its size. This is no sandbox: run only what you trust.\n",
    .examples = "  moore judge stress life -- ./solution\n"
                "  moore judge stress mines --time-limit 1 --save failed.in -- python3 mines.py\n",
    .options =
        (const enum option_id[]){OPTION_TEST_SIZE, OPTION_STEPS, OPTION_TESTS, OPTION_SEED,
                                 OPTION_TIME_LIMIT, OPTION_SAVE, OPTION_TIMEOUT, OPTION_COUNT},
    .run = run,
    .prints_report = true,
    .undecided_json = {"status", "undecided", "reason"},
};
