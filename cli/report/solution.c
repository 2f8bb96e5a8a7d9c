#include "report/solution.h"

#include "io/interrupt.h"
#include "report/map.h"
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

static void print_sampling(struct output *output, const moore_solution *solution) {
    bool is_resolved = solution->answers_expected > 0; /* it goes in steps of 1 / samples */
    if (solution->samples && solution->answers_expected < 0)
        output_printf(output, "It tried %" PRIu64 " random start%s.\n", solution->samples,
                      plural(solution->samples));
    else if (solution->samples)
        output_printf(output,
                      "In %" PRIu64 " random start%s it met %" PRIu64 " distinct arrival%s. "
                      "Answers still to be found: %s%.2g, as an estimate and no proof.\n",
                      solution->samples, plural(solution->samples), solution->arrivals,
                      plural(solution->arrivals), is_resolved ? "" : "under ",
                      is_resolved ? solution->answers_expected : 1 / (double)solution->samples);
}

static void print_list_title(struct call *call, const moore_solution *solution) {
    struct output *output = &call->output;
    size_t count = solution->entry_count;
    bool is_whole = solution->stop.status == MOORE_OK && solution->open == 0;
    if (!call->options[OPTION_ALL] || !solution->answer)
        output_printf(output, "The best %zu that the search met:\n", count);
    else if (is_whole)
        output_printf(output, "There %s %zu answer%s within the bounds:\n",
                      count == 1 ? "is" : "are", count, plural(count));
    else
        output_printf(output, "%zu answer%s so far, and there may be more:\n", count,
                      plural(count));
}

static void print_entry(struct output *output, const moore_entry *entry) {
    output_printf(output, "%" PRIu64 " cell%s, ", entry->population, plural(entry->population));
    if (entry->distance)
        output_printf(output, "at distance %" PRIu64 " from the goal ", entry->distance);
    output_printf(output, "at generation %" PRIu64 ".\n%s", entry->generation, entry->answer);
}

static void print_entries(struct call *call, const moore_solution *solution) {
    struct output *output = &call->output;
    if (solution->entry_count == 0)
        return;
    if (solution->entry_count == 1 && !call->options[OPTION_ALL] && solution->answer)
        return;
    if (solution->entry_count == 1 && !solution->answer) {
        output_printf(output, "The nearest miss that the search met has ");
        print_entry(output, solution->entries);
        return;
    }
    print_list_title(call, solution);
    for (size_t i = 0; i < solution->entry_count; i++) {
        output_printf(output, "\nNumber %zu has ", i + 1);
        print_entry(output, &solution->entries[i]);
    }
}

static moore_status write_scene(const moore_solution *solution, struct output *output,
                                moore_error *error) {
    moore_pattern *scene = NULL;
    TRY(moore_solution_scene(solution, &scene, error));
    return scene_write_and_free(scene, output, error);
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
    if (call->options[OPTION_JSON]) {
        print_json(call, solution);
    } else {
        if (solution->destinations)
            map_print(&call->output, solution);
        print_words(&call->output, solution);
        print_sampling(&call->output, solution);
        print_entries(call, solution);
    }
    bool is_whole = solution->stop.status == MOORE_OK && solution->open == 0;
    if (solution->destinations)
        call_add_verdict(call, is_whole ? EXIT_DONE : EXIT_UNDECIDED);
    else
        call_add_verdict(call, verdicts[solution->outcome]);
}

moore_status solution_check_files(struct call *call) {
    struct pattern_format format;
    if (pattern_format_of_file(call->options[OPTION_OUTPUT], &format))
        remark("-o takes the report, which is no pattern; --scene FILE writes the answer as one");
    return scene_check_name(call);
}
