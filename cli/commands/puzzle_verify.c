/* moore puzzle verify */
#include "io/load.h"
#include "report/difference.h"
#include "report/verdict.h"

#include <inttypes.h>

static void print_json(struct call *call, const moore_ruling *ruling) {
    struct json json = call_begin_json(call);
    moore_ruling_describe(ruling, json_values(&json));
    json_end(&json);
}

static void print_words(struct call *call, const moore_ruling *ruling) {
    struct output *output = &call->output;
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
    difference_print_words(output, ruling);
}

static moore_status write_scene(struct call *call, const moore_puzzle *puzzle,
                                const moore_pattern *answer, const moore_verify_options *options) {
    moore_pattern *scene = NULL;
    TRY(moore_puzzle_scene(puzzle, answer, options, &call->limits, &scene, &call->error));
    return output_close(&call->scene, scene_write_and_free(scene, &call->scene, &call->error),
                        &call->error);
}

static moore_status judge(struct call *call, const moore_puzzle *puzzle,
                          const moore_verify_options *options) {
    moore_pattern *answer = NULL;
    moore_ruling *ruling = NULL;
    TRY(answer_load(call, operand(call, 1), &answer));
    moore_status status =
        moore_puzzle_verify(puzzle, answer, options, &call->limits, &ruling, &call->error);
    if (status == MOORE_OK && call->options[OPTION_SCENE]) {
        moore_status written = write_scene(call, puzzle, answer, options);
        if (written != MOORE_OK) /* the verdict is still worth printing */
            call_report_failure(call, written);
    }
    moore_pattern_free(answer);
    TRY(status);

    if (ruling->warning)
        remark("%s", ruling->warning);
    (call->options[OPTION_JSON] ? print_json : print_words)(call, ruling);
    call_add_verdict(call, verdict_exit_code(ruling->verdict));
    moore_ruling_free(ruling);
    return MOORE_OK;
}

static moore_status run(struct call *call) {
    moore_verify_options options = {.size = sizeof options};
    moore_puzzle *puzzle = NULL;
    TRY(scene_check_name(call));
    TRY(option_place(call, &options));
    TRY(option_positive_count(call, OPTION_MAX_GENERATIONS, &options.max_generations));
    TRY(puzzle_load(call, operand(call, 0), &puzzle));
    moore_status status = judge(call, puzzle, &options);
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
        "or undecided (3). PUZZLE is a file, or one of tnb, tnb-left-0 to tnb-left-3,\n"
        "tnb-right-0 to tnb-right-3, tnb-easy, tnb-medium, tnb-hard and tnb-expert.\n"
        "ANSWER is a pattern whose 0,0 is the top-left corner of the red box, a whole\n"
        "scene that has the puzzle's live cells too, the puzzle's file with the answer\n"
        "drawn in, or what 'puzzle solve' printed. For a miss it draws the generation\n"
        "that comes nearest. It gives up after some seconds' work, unless\n"
        "--max-generations says how far to go.\n",
    .examples = "  moore puzzle verify tnb answer.rle\n"
                "  moore puzzle verify tnb glider --at 6,3 --scene scene.rle\n"
                "  moore puzzle verify my.puzzle scene.rle --json\n",
    .options =
        (const enum option_id[]){OPTION_AT, OPTION_SCENE, OPTION_MAX_GENERATIONS, OPTION_THREADS,
                                 OPTION_TIMEOUT, OPTION_MAX_MEMORY, OPTION_ENCODING, OPTION_COUNT},
    .run = run,
    .prints_report = true,
    .undecided_json = {"status", "undecided", "reason"},
};
