#include "options/contest.h"

#include <stdlib.h>
#include <string.h>

static moore_status read_task(struct call *call, moore_task *task) {
    const char *name = call->operands[0];
    if (strcmp(name, "life") != 0 && strcmp(name, "mines") != 0)
        return REFUSE(call, "the task is '%.60s'; expected life or mines", name);
    *task = strcmp(name, "life") == 0 ? MOORE_TASK_LIFE : MOORE_TASK_MINES;
    return MOORE_OK;
}

static moore_status read_density(struct call *call, struct contest *contest) {
    const char *text = call->options[OPTION_DENSITY];
    if (!text)
        return MOORE_OK;
    char *end = NULL;
    contest->density = strtod(text, &end);
    contest->options.density = &contest->density;
    if (end == text || *end || !(contest->density >= 0 && contest->density <= 1))
        return option_refuse(call, OPTION_DENSITY, "a number from 0 to 1, such as 0.3");
    return MOORE_OK;
}

moore_status contest_read(struct call *call, struct contest *contest) {
    moore_test_options *options = &contest->options;
    *contest = (struct contest){.options = MOORE_TEST_OPTIONS_INIT};
    TRY(read_task(call, &options->task));
    TRY(option_size(call, OPTION_TEST_SIZE, &options->width, &options->height));
    if (call->options[OPTION_TEST_SIZE] && (!options->width || !options->height))
        return option_refuse(call, OPTION_TEST_SIZE, "a width and a height of 1 or more");
    TRY(option_count(call, OPTION_STEPS, &contest->steps));
    options->steps = call->options[OPTION_STEPS] ? &contest->steps : NULL;
    options->seed = call->options[OPTION_SEED];
    return read_density(call, contest);
}

moore_status contest_count_tests(struct call *call, const struct contest *contest, uint64_t random,
                                 uint64_t *count) {
    uint64_t in_set = moore_test_set_size(contest->options.task);
    TRY(option_count(call, OPTION_TESTS, &random));
    *count = in_set + MIN(random, UINT64_MAX - in_set);
    return MOORE_OK;
}
