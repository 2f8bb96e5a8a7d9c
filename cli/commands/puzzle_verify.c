/* moore puzzle verify */
#include "io/pattern.h"
#include "io/puzzle.h"
#include "report/json.h"
#include "report/progress.h"

#include <inttypes.h>
#include <string.h>

static const struct {
    const char *status;
    enum exit_code code;
} verdicts[] = {[MOORE_VERDICT_VALID] = {"valid", EXIT_DONE},
                [MOORE_VERDICT_INVALID] = {"invalid", EXIT_NO},
                [MOORE_VERDICT_UNDECIDED] = {"undecided", EXIT_UNDECIDED}};

static void print_json(struct output *output, const moore_ruling *ruling) {
    output_printf(output, "{\"status\":\"%s\",\"population\":%" PRIu64,
                  verdicts[ruling->verdict].status, ruling->population);
    output_printf(output,
                  ruling->verdict == MOORE_VERDICT_VALID
                      ? ",\"generation\":%" PRIu64
                      : ",\"generation\":null,\"generations_checked\":%" PRIu64,
                  ruling->generation);
    output_printf(output, ",\"reason\":");
    json_string(output, ruling->reason);
    output_printf(output, ",\"scene\":%s,\"answer\":", ruling->is_scene ? "true" : "false");
    json_rows(output, ruling->answer);
    output_printf(output, "}\n");
}

static void print_words(struct output *output, const moore_ruling *ruling) {
    if (ruling->verdict == MOORE_VERDICT_VALID)
        output_printf(output, "The answer is valid: with %" PRIu64 " cell%s, %s.\n",
                      ruling->population, plural(ruling->population), ruling->reason);
    else if (ruling->verdict == MOORE_VERDICT_INVALID)
        output_printf(output, "The answer is invalid: %s.\n", ruling->reason);
    else
        output_printf(output,
                      "The answer is undecided: %s. It has not met the goal by generation %" PRIu64
                      ", but may later.\n",
                      ruling->reason, ruling->generation);
    output_printf(output, "The red box as it was judged%s:\n%s",
                  ruling->is_scene ? ", with the scene aligned by the puzzle's live cells" : "",
                  ruling->answer);
}

static moore_status read_options(struct call *call, moore_verify_options *options) {
    TRY(puzzle_read_place(call, options));
    TRY(option_count(call, OPTION_MAX_GENERATIONS, &options->max_generations));
    if (call->options[OPTION_MAX_GENERATIONS] && options->max_generations == 0)
        return FAIL(&call->error, MOORE_BAD_ARGUMENT, "--max-generations: expected 1 or more");
    const char *answer = operand(call, 1);
    if (strcmp(operand(call, 0), "-") == 0 && (!answer || strcmp(answer, "-") == 0))
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "the puzzle and the answer cannot both come from standard input");
    return MOORE_OK;
}

static moore_status judge(struct call *call, const moore_puzzle *puzzle,
                          const moore_verify_options *options, const moore_limits *limits) {
    moore_pattern *answer = NULL;
    moore_ruling *ruling = NULL;
    TRY(answer_load(call, operand(call, 1), limits, &answer));
    moore_status status =
        moore_puzzle_verify(puzzle, answer, options, limits, &ruling, &call->error);
    moore_pattern_free(answer);
    TRY(status);
    progress_erase();
    if (ruling->warning)
        remark("%s", ruling->warning);
    (call->options[OPTION_JSON] ? print_json : print_words)(&call->output, ruling);
    call->verdict = verdicts[ruling->verdict].code;
    moore_ruling_free(ruling);
    return MOORE_OK;
}

static moore_status run(struct call *call) {
    moore_limits limits;
    moore_verify_options options = {.size = sizeof options};
    moore_puzzle *puzzle = NULL;
    TRY(option_limits(call, &limits));
    TRY(read_options(call, &options));
    TRY(puzzle_load(call, operand(call, 0), &puzzle));
    moore_status status = judge(call, puzzle, &options, &limits);
    moore_puzzle_free(puzzle);
    return status;
}

const struct command puzzle_verify_command = {
    .name = "puzzle verify",
    .operands = "PUZZLE [ANSWER]",
    .fewest_operands = 1,
    .most_operands = 2,
    .summary = "judge an answer to a puzzle",
    .description =
        "Judges an answer: valid (exit code 0), proved invalid at every generation (1),\n"
        "or undecided (3). PUZZLE is a file, or one of tnb, tnb-left-0 to tnb-left-3 and\n"
        "tnb-right-0 to tnb-right-3. ANSWER is a pattern whose 0,0 is the top-left corner\n"
        "of the red box, or a whole scene that has the puzzle's live cells too. It gives\n"
        "up after some seconds' work, unless --max-generations says how far to go.\n",
    .examples = "  moore puzzle verify tnb answer.rle\n"
                "  moore puzzle verify tnb glider --at 6,3\n"
                "  moore puzzle verify my.puzzle scene.rle --json\n",
    .options = (const enum option_id[]){OPTION_AT, OPTION_MAX_GENERATIONS, OPTION_THREADS,
                                        OPTION_TIMEOUT, OPTION_MAX_MEMORY, OPTION_COUNT},
    .run = run,
    .undecided_json = "{\"status\":\"undecided\",\"reason\":",
};
