#include "report/solution.h"

#include "io/pattern.h"
#include "io/puzzle.h"
#include "report/json.h"
#include "report/progress.h"

#include <inttypes.h>
#include <string.h>

static bool is_conclusive(const moore_solution *solution) {
    return solution->outcome == MOORE_OUTCOME_NONE || solution->is_optimal;
}

static void print_json_count(struct output *output, const char *key, bool exists, uint64_t count) {
    if (exists)
        output_printf(output, ",\"%s\":%" PRIu64, key, count);
    else
        output_printf(output, ",\"%s\":null", key);
}

static void print_json_answer(struct output *output, const moore_solution *solution) {
    output_printf(output, ",\"population\":%" PRIu64 ",\"generation\":%" PRIu64 ",\"answer\":",
                  solution->population, solution->generation);
    json_rows(output, solution->answer);
}

/* The bounds that were covered, where null is no bound. A search that stopped has covered only one
 * of them in full. */
static void print_json_bounds(struct output *output, const moore_solution *solution) {
    bool is_by_generations = !is_conclusive(solution) &&
                             (solution->excluded > 0 || solution->method == MOORE_METHOD_SAT);
    uint64_t generations = is_by_generations ? solution->excluded : solution->max_generations;
    if (is_conclusive(solution) || is_by_generations)
        print_json_count(output, "max_population", solution->max_population != MOORE_UNBOUNDED,
                         solution->max_population);
    else
        output_printf(output, ",\"max_population\":%" PRId64, (int64_t)solution->decided - 1);
    print_json_count(output, "max_generations", generations != MOORE_UNBOUNDED, generations);
    print_json_count(output, "excluded_generations", true, solution->excluded);
}

static void print_json(struct output *output, const moore_solution *solution) {
    static const char *const outcomes[] = {"found", "none", "undecided"};
    output_printf(output, "{\"status\":\"%s\"", outcomes[solution->outcome]);
    if (solution->answer)
        print_json_answer(output, solution);
    else
        output_printf(output, ",\"population\":null,\"generation\":null,\"answer\":null");
    output_printf(output, ",\"optimal\":%s", solution->is_optimal ? "true" : "false");
    print_json_bounds(output, solution);
    output_printf(output, ",\"runs\":%" PRIu64 ",\"open\":%" PRIu64 ",\"stopped\":", solution->runs,
                  solution->open);
    if (solution->stop.status == MOORE_OK)
        output_printf(output, "null");
    else
        json_string(output, solution->stop.message);
    output_printf(output, "}\n");
}

static void print_doubts(struct output *output, const moore_solution *solution) {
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
        print_doubts(output, solution);
        return;
    }
    output_printf(output, "Found an answer: %" PRIu64 " cell%s, at generation %" PRIu64 ".\n%s",
                  solution->population, plural(solution->population), solution->generation,
                  solution->answer);
    if (!solution->is_optimal) {
        output_printf(output, "It is not known to be optimal.\n");
        print_doubts(output, solution);
    } else if (solution->max_generations == MOORE_UNBOUNDED)
        output_printf(output, "It is optimal.\n");
    else
        output_printf(output,
                      "It is optimal among answers that take up to %" PRIu64 " generation%s.\n",
                      solution->max_generations, plural(solution->max_generations));
}

/* Unlike output_sink, it still writes after Ctrl-C, which is how many searches end. */
static bool write_anyway(void *output, const void *bytes, size_t size) {
    return output_write(output, bytes, size);
}

static moore_status choose_scene_format(struct call *call, moore_format *format) {
    struct target target;
    pattern_target_of_file(call->options[OPTION_SCENE], &target);
    *format = target.format;
    TRY(pattern_check_path(call, call->options[OPTION_SCENE]));
    if (target.is_apgcode)
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "--scene: an apgcode cannot hold a scene; expected a name such as scene.rle");
    return MOORE_OK;
}

static moore_status write_scene(struct call *call, const moore_solution *solution,
                                moore_sink sink) {
    moore_format format = MOORE_FORMAT_RLE;
    moore_pattern *scene = NULL;
    TRY(choose_scene_format(call, &format));
    TRY(moore_solution_scene(solution, &scene, &call->error));
    moore_status status = moore_pattern_write(scene, format, sink, NULL, &call->error);
    if (moore_pattern_losses(scene, format))
        remark("this format loses the scene's rule or its position; rle and mc keep both");
    moore_pattern_free(scene);
    return status;
}

/* Writes the file that an option names, if it was given. With no `solution`, this only checks that
 * the file can be written, which is better known before a long search than after. */
static moore_status write_file(struct call *call, enum option_id id,
                               const moore_solution *solution) {
    if (!call->options[id])
        return MOORE_OK;
    struct output output;
    moore_sink sink = {write_anyway, &output};
    moore_status status = output_open(&output, call->options[id], &call->error);
    if (status == MOORE_OK && (!solution || (id == OPTION_SCENE && !solution->answer))) {
        output_close(&output, MOORE_CANCELLED, &call->error);
        return MOORE_OK;
    }
    if (status == MOORE_OK)
        status = id == OPTION_SCENE ? write_scene(call, solution, sink)
                                    : moore_solution_write_open(solution, sink, &call->error);
    return output_close(&output, status, &call->error);
}

moore_status solution_report(struct call *call, const moore_solution *solution) {
    static const enum exit_code verdicts[] = {EXIT_DONE, EXIT_NO, EXIT_UNDECIDED};
    progress_erase();
    TRY(write_file(call, OPTION_SCENE, solution));
    TRY(write_file(call, OPTION_LIST_OPEN, solution));
    if (call->options[OPTION_JSON])
        print_json(&call->output, solution);
    else
        print_words(&call->output, solution);
    call->verdict = verdicts[solution->outcome];
    return MOORE_OK;
}

moore_status solution_check_files(struct call *call) {
    const char *path = call->options[OPTION_OUTPUT];
    if (path && pattern_target_of_file(path, &(struct target){0}))
        remark("-o takes the report, which is no pattern; --scene FILE writes the answer as one");
    if (call->options[OPTION_SCENE])
        TRY(choose_scene_format(call, &(moore_format){MOORE_FORMAT_RLE}));
    TRY(write_file(call, OPTION_SCENE, NULL));
    return write_file(call, OPTION_LIST_OPEN, NULL);
}
