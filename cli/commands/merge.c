/* moore merge */
#include "io/checkpoint.h"
#include "report/census.h"
#include "report/solution.h"

#include <stdlib.h>

static moore_status merge_searches(struct call *call, const moore_checkpoint *checkpoints) {
    moore_solution *solution = NULL;
    TRY(solution_check_files(call));
    TRY(moore_puzzle_merge(checkpoints, call->operand_count, &solution, &call->error));
    if (solution->stop.status != MOORE_OK)
        remark("%s", solution->stop.message);
    solution_report(call, solution);
    moore_solution_free(solution);
    return MOORE_OK;
}

static moore_status merge_censuses(struct call *call, const moore_checkpoint *checkpoints) {
    if (call->options[OPTION_SCENE] || call->options[OPTION_LIST_OPEN])
        return REFUSE(
            call, "--scene and --list-open are for puzzles, and these checkpoints are of soups");
    moore_census *census = NULL;
    TRY(moore_soup_merge(checkpoints, call->operand_count, &census, &call->error));
    census_print(call, census);
    moore_census_free(census);
    return MOORE_OK;
}

static moore_status load_and_merge(struct call *call, moore_checkpoint *checkpoints) {
    moore_job_kind kind = MOORE_JOB_SOLVE;
    for (size_t i = 0; i < call->operand_count; i++) {
        checkpoints[i].name = operand(call, i);
        TRY(checkpoint_load(call, checkpoints[i].name, &checkpoints[i].text));
        call->error_file = checkpoints[i].name;
        TRY(moore_checkpoint_kind(checkpoints[i].text, &kind, &call->error));
        call->error_file = NULL;
    }
    return (kind == MOORE_JOB_SOUP ? merge_censuses : merge_searches)(call, checkpoints);
}

static moore_status run(struct call *call) {
    moore_checkpoint *checkpoints = calloc(call->operand_count, sizeof *checkpoints);
    if (!checkpoints)
        return FAIL(&call->error, MOORE_OUT_OF_MEMORY, "out of memory");
    moore_status status = load_and_merge(call, checkpoints);
    for (size_t i = 0; i < call->operand_count; i++)
        free((void *)checkpoints[i].text.bytes);
    free(checkpoints);
    return status;
}

const struct command merge_command = {
    .name = "merge",
    .operands = "CHECKPOINT...",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "put the shards of a search or a census together",
    .description = "Prints the result of a whole job from the checkpoints of its shards, just as\n"
                   "'puzzle solve' or 'soup' would have. A shard that is missing or unfinished is\n"
                   "named, and leaves the job undecided.\n",
    .examples = "  moore puzzle solve tnb --max-population 7 --shard 1/2 --checkpoint one\n"
                "  moore puzzle solve tnb --max-population 7 --shard 2/2 --checkpoint two\n"
                "  moore merge one two\n",
    .options = (const enum option_id[]){OPTION_SCENE, OPTION_LIST_OPEN, OPTION_COUNT},
    .run = run,
    .prints_report = true,
};
