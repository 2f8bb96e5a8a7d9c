#include "report/solution.h"

#include "io/interrupt.h"
#include "report/pattern.h"
#include "report/verdict.h"

#include <inttypes.h>

static void print_json(struct call *call, const moore_solution *solution) {
    struct json json = call_begin_json(call);
    moore_solution_describe(solution, json_values(&json));
    json_end(&json);
}

static void print_partial_result(struct output *output, const moore_solution *solution) {
    const char *kind = solution->answer ? "better answer" : "answer";
    if (solution->stop.status != MOORE_OK && solution->runs == 0)
        output_printf(output, "The search stopped: %s.\n", solution->stop.message);
    else if (solution->stop.status != MOORE_OK)
        output_printf(output, "The search stopped after %" PRIu64 " run%s: %s.\n", solution->runs,
                      plural(solution->runs), solution->stop.message);
    if (solution->open)
        output_printf(output,
                      "The fate of %" PRIu64 " candidate%s stayed open. --list-open shows which, "
                      "and --max-generations sets how far to look.\n",
                      solution->open, plural(solution->open));
    if (solution->decided > 1)
        print_claim(output, kind, solution->decided - 1, solution->max_generations);
    if (solution->excluded > 0)
        print_claim(output, kind, solution->max_population, solution->excluded);
}

static void print_words(struct output *output, const moore_solution *solution) {
    if (solution->outcome == MOORE_OUTCOME_NONE) {
        output_printf(output, "None. ");
        print_claim(output, "answer", solution->max_population, solution->max_generations);
        return;
    }
    if (!solution->answer) {
        output_printf(output, "Undecided: no answer was found, but there may be one.\n");
        print_partial_result(output, solution);
        return;
    }
    output_printf(output, "Found an answer: %" PRIu64 " cell%s, at generation %" PRIu64 ".\n%s",
                  solution->population, plural(solution->population), solution->generation,
                  solution->answer);
    if (!solution->is_optimal) {
        output_printf(output, "It is not known to be optimal.\n");
        print_partial_result(output, solution);
    } else if (solution->max_generations == MOORE_UNBOUNDED)
        output_printf(output, "It is optimal.\n");
    else
        output_printf(output,
                      "It is optimal among answers that take up to %" PRIu64 " generation%s.\n",
                      solution->max_generations, plural(solution->max_generations));
}

static moore_status write_scene(const moore_solution *solution, struct output *output,
                                moore_error *error) {
    struct pattern_format format;
    moore_pattern *scene = NULL;
    pattern_format_of_file(output->name, &format);
    TRY(moore_solution_scene(solution, &scene, error));
    moore_status status =
        moore_pattern_write(scene, format.format, output_uninterrupted_sink(output), NULL, error);
    if (moore_pattern_losses(scene, format.format))
        remark("this format loses the scene's rule or its position; rle and mc keep both");
    moore_pattern_free(scene);
    return status;
}

static moore_status write_open_list(const moore_solution *solution, struct output *output,
                                    moore_error *error) {
    return moore_solution_write_open(solution, output_uninterrupted_sink(output), error);
}

/* A search that a limit left undecided, or that a signal stopped, replaces no older file. */
static void write_file(struct call *call, const moore_solution *solution, struct output *output,
                       moore_status (*write)(const moore_solution *, struct output *,
                                             moore_error *)) {
    bool is_cut_short = interrupt_came() || (solution->outcome == MOORE_OUTCOME_UNDECIDED &&
                                             solution->stop.status != MOORE_OK);
    if (output->kind == OUTPUT_CLOSED)
        return;
    if (is_cut_short && output->has_old_file) {
        remark("the search did not finish, so %.200s is left as it was", output->name);
        return;
    }
    if (output_close(output, write(solution, output, &call->error), &call->error) != MOORE_OK)
        call_report_failure(call, MOORE_IO_FAILED);
}

void solution_report(struct call *call, const moore_solution *solution) {
    static const enum exit_code verdicts[] = {EXIT_DONE, EXIT_NO, EXIT_UNDECIDED};
    if (solution->answer)
        write_file(call, solution, &call->scene, write_scene);
    write_file(call, solution, &call->open_list, write_open_list);
    if (call->options[OPTION_JSON])
        print_json(call, solution);
    else
        print_words(&call->output, solution);
    call_add_verdict(call, verdicts[solution->outcome]);
}

moore_status solution_check_files(struct call *call) {
    struct pattern_format format;
    if (pattern_format_of_file(call->options[OPTION_OUTPUT], &format))
        remark("-o takes the report, which is no pattern; --scene FILE writes the answer as one");
    if (pattern_format_of_file(call->options[OPTION_SCENE], &format) && format.is_apgcode)
        return REFUSE(call,
                      "--scene: an apgcode cannot hold a scene; expected a name such as scene.rle");
    return pattern_check_path(call, call->options[OPTION_SCENE]);
}
