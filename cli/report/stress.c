#include "report/stress.h"

#include "report/comparison.h"
#include "report/text.h"

#include <inttypes.h>
#include <string.h>

enum { LINES_SHOWN = 24, LINE_BYTES_SHOWN = 96 };

static const char *status_name(const struct attempt *attempt) {
    if (attempt->kind == ATTEMPT_COMPARED)
        return grade_name(attempt->comparison.grade);
    return attempt->kind == ATTEMPT_TIME_LIMIT ? "time limit" : "runtime error";
}

struct reason {
    char text[sizeof((moore_comparison){0}.reason)];
};

static struct reason reason_of(const struct attempt *attempt) {
    struct reason reason;
    int code = attempt->run.code;
    if (attempt->kind == ATTEMPT_COMPARED)
        snprintf(reason.text, sizeof reason.text, "%s", attempt->comparison.reason);
    else if (attempt->kind == ATTEMPT_TIME_LIMIT)
        snprintf(reason.text, sizeof reason.text, "it was still running after %.3g s",
                 attempt->time_limit);
    else if (attempt->run.end == PROGRAM_SIGNALLED)
        snprintf(reason.text, sizeof reason.text, "it died of signal %d (%s)", code,
                 strsignal(code));
    else
        snprintf(reason.text, sizeof reason.text, "it exited with code %d; expected 0", code);
    return reason;
}

static void print_json(struct call *call, const struct stress_result *result) {
    const struct attempt *attempt = &result->attempt;
    struct json json = call_begin_json(call);
    json_string(&json, "status", status_name(attempt));
    json_count(&json, "tests", result->tests);
    json_real(&json, "slowest_seconds", result->slowest.seconds, 3);
    if (result->failed) {
        json_string(&json, "name", result->failed_name);
        json_string(&json, "reason", reason_of(attempt).text);
        comparison_print_json_details(&attempt->comparison, &json);
        json_string(&json, "input", moore_test_input(result->failed));
        json_string(&json, "expected", moore_test_answer(result->failed));
        json_string(&json, "got", attempt->run.output);
        json_string(&json, "stderr", attempt->run.errors);
    }
    json_end(&json);
}

/* Shows the start of a text, and returns whether that was all of it. */
static bool print_text(struct output *output, const char *title, const char *text) {
    bool is_whole = true;
    output_printf(output, "\n%s:%s\n", title, *text ? "" : " nothing");
    for (size_t lines = 0; *text && lines < LINES_SHOWN; lines++) {
        char line[LINE_BYTES_SHOWN + 1];
        size_t size = strcspn(text, "\n");
        snprintf(line, sizeof line, "%.*s", (int)MIN(size, LINE_BYTES_SHOWN), text);
        text_write_safely(line, output_uninterrupted_sink(output));
        output_printf(output, size > LINE_BYTES_SHOWN ? " (cut)\n" : "\n");
        is_whole &= size <= LINE_BYTES_SHOWN;
        text += size + (text[size] != '\0');
    }
    if (*text)
        output_printf(output, "(cut)\n");
    return is_whole && !*text;
}

/* A traceback has its cause last. */
static const char *last_lines(const char *text) {
    const char *start = text + strlen(text);
    for (size_t line_ends = 0; start > text; start--)
        if (start[-1] == '\n' && ++line_ends == LINES_SHOWN)
            break;
    return start;
}

static void print_failure(struct call *call, const struct stress_result *result) {
    const struct attempt *attempt = &result->attempt;
    struct output *output = &call->output;
    bool is_shrunk = strcmp(moore_test_name(result->failed), result->failed_name) != 0;
    print_capitalised(output, status_name(attempt));
    output_printf(output, " on test %" PRIu64 " (%s)%s%s.\n", result->tests, result->failed_name,
                  is_shrunk ? ", shrunk to this input" : "",
                  result->is_shrinking_cut_short ? "; a smaller one may fail too" : "");
    bool is_whole = print_text(output, "Input", moore_test_input(result->failed));
    print_text(output, "Expected", moore_test_answer(result->failed));
    print_text(output, "Got", attempt->run.output);
    if (attempt->run.errors_size)
        print_text(output, "Standard error", last_lines(attempt->run.errors));
    output_printf(output, "\n");
    print_capitalised(output, reason_of(attempt).text);
    output_printf(output, ".\n");
    comparison_print_details(&attempt->comparison, result->task, output);
    if (!is_whole && !call->options[OPTION_SAVE])
        output_printf(output, "--save FILE writes the whole input.\n");
}

void stress_print(struct call *call, const struct stress_result *result) {
    if (call->options[OPTION_JSON])
        print_json(call, result);
    else if (result->failed)
        print_failure(call, result);
    else
        output_printf(&call->output,
                      "Accepted on all %" PRIu64 " tests.\nThe slowest was test %" PRIu64
                      " (%s), with %.2f s.\n",
                      result->tests, result->slowest.number, result->slowest.name,
                      result->slowest.seconds);
}
