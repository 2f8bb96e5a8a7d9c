/* moore judge generate */
#include "options/contest.h"
#include "options/deal.h"
#include "report/progress.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static moore_status print_random(struct call *call, moore_test_options options) {
    struct new_seed seed = new_seed();
    moore_test *test = NULL;
    if (call->options[OPTION_TESTS])
        return REFUSE(call, "--count is for a test set; expected -o DIR with it");
    options.seed = options.seed ? options.seed : seed.text;
    TRY(moore_test_random(&options, &call->limits, &test, &call->error));
    if (call->options[OPTION_JSON]) {
        struct json json = call_begin_json(call);
        json_string(&json, "seed", options.seed);
        json_string(&json, "input", moore_test_input(test));
        json_string(&json, "expected", moore_test_answer(test));
        json_end(&json);
    } else {
        if (!call->options[OPTION_SEED])
            remark("seed %s", seed.text);
        output_write(&call->output, moore_test_input(test), strlen(moore_test_input(test)));
    }
    moore_test_free(test);
    return MOORE_OK;
}

static moore_status write_file(struct call *call, const char *stem, const char *extension,
                               const char *text) {
    const char *folder = call->options[OPTION_OUTPUT];
    char name[128];
    struct path path;
    struct output file;
    snprintf(name, sizeof name, "%s.%s", stem, extension);
    if (!path_join(&path, folder, name) || (mkdir(folder, 0777) != 0 && errno != EEXIST))
        return FAIL(&call->error, MOORE_IO_FAILED, "cannot make the folder '%.200s': %s", folder,
                    strerror(errno));
    moore_status status = output_open(&file, path.text, &call->error);
    if (status == MOORE_OK)
        output_write(&file, text, strlen(text));
    return output_close(&file, status, &call->error);
}

/* All the numbers have as many digits as the last, so that the names sort in order. */
static moore_status write_test(struct call *call, const moore_test *test, uint64_t number,
                               uint64_t count) {
    char stem[96];
    snprintf(stem, sizeof stem, "%0*" PRIu64 "-%s", snprintf(NULL, 0, "%02" PRIu64, count),
             number + 1, moore_test_name(test));
    TRY(write_file(call, stem, "in", moore_test_input(test)));
    return write_file(call, stem, "ans", moore_test_answer(test));
}

static moore_status write_set(struct call *call, const struct contest *contest) {
    double started = progress_clock();
    uint64_t count = 0;
    TRY(contest_count_tests(call, contest, 0, &count));
    for (uint64_t number = 0; number < count; number++) {
        moore_test *test = NULL;
        moore_limits limits = limits_since(call, started);
        if (!progress_show(NULL, &(moore_progress){"tests", (double)number, (double)count}))
            return FAIL(&call->error, MOORE_CANCELLED, "interrupted");
        if (limits_are_spent(call, started))
            return MOORE_TIMED_OUT;
        TRY(moore_test_numbered(&contest->options, number, &limits, &test, &call->error));
        moore_status status = write_test(call, test, number, count);
        moore_test_free(test);
        TRY(status);
    }
    if (call->options[OPTION_JSON]) {
        struct json json = call_begin_json(call);
        json_count(&json, "tests", count);
        json_end(&json);
    } else {
        remark("wrote %" PRIu64 " tests in the folder %.200s", count, call->options[OPTION_OUTPUT]);
    }
    return MOORE_OK;
}

static moore_status run(struct call *call) {
    struct contest contest;
    TRY(contest_read(call, &contest));
    if (path_is_standard(call->options[OPTION_OUTPUT]))
        return print_random(call, contest.options);
    return limits_restate(call, write_set(call, &contest));
}

const struct command judge_generate_command = {
    .name = "judge generate",
    .operands = "TASK",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "make a random input, or a test set with answers",
    .description =
        "Prints a random input of TASK, which is life or mines. It has just the --size\n"
        "and --steps that are given. A seed gives the same input on every machine, and a\n"
        "new one is named on standard error.\n"
        "\n"
        "With -o, it writes the cases that solutions get wrong, as NN-name.in and\n"
        "NN-name.ans. --size and --steps then replace the judge's limits.\n",
    .examples = "  moore judge generate life --size 8x5 --steps 3 --seed 1\n"
                "  moore judge generate mines -o tests --count 10\n",
    .options = (const enum option_id[]){OPTION_TEST_SIZE, OPTION_STEPS, OPTION_DENSITY,
                                        OPTION_TESTS, OPTION_SEED, OPTION_TIMEOUT, OPTION_COUNT},
    .run = run,
    .writes_folder = true,
};
