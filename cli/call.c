/* What happens around every command: its outputs, several operands, and its verdict. */
#include "command.h"

#include "io/collisions.h"
#include "io/interrupt.h"
#include "report/progress.h"

#include <assert.h>
#include <string.h>
#include <sys/resource.h>

enum exit_code exit_code_for(moore_status status) {
    assert(status != MOORE_OK);
    bool is_limit = status == MOORE_OUT_OF_MEMORY || status == MOORE_TIMED_OUT ||
                    status == MOORE_CANCELLED || status == MOORE_INCOMPLETE;
    if (status == MOORE_IMPOSSIBLE)
        return EXIT_NO;
    return is_limit ? EXIT_UNDECIDED : EXIT_TROUBLE;
}

void call_add_verdict(struct call *call, enum exit_code verdict) {
    static const int severity[] = {[EXIT_NO] = 1, [EXIT_UNDECIDED] = 2, [EXIT_TROUBLE] = 3};
    if (severity[verdict] > severity[call->verdict])
        call->verdict = verdict;
}

/* Memory that runs out before --max-memory is reached has most likely met this limit. */
static void name_memory_cap(moore_error *error) {
    struct rlimit cap;
    if (!strstr(error->message, "limit") && getrlimit(RLIMIT_AS, &cap) == 0 &&
        cap.rlim_cur != RLIM_INFINITY)
        failure_describe(error, error->status, "%s; the limit of ulimit -v is %.0fM",
                         error->message, (double)cap.rlim_cur / 0x1p20);
}

void call_report_failure(struct call *call, moore_status status) {
    if (status == MOORE_OUT_OF_MEMORY)
        name_memory_cap(&call->error);
    failure_print(&call->error, call->error_file ? call->error_file : call->label);
    call->error_file = NULL;
    call_add_verdict(call, exit_code_for(status));
}

struct json call_begin_json(struct call *call) {
    struct json json = {.output = &call->output};
    json_object(&json, NULL);
    if (call->label)
        json_string(&json, "file", call->label);
    return json;
}

static moore_status run_to_verdict(struct call *call) {
    const struct undecided_json *undecided = &call->command->undecided_json;
    moore_status status = call->command->run(call);
    if (status == MOORE_OK || exit_code_for(status) != EXIT_UNDECIDED ||
        !call->options[OPTION_JSON] || !undecided->key)
        return status;
    struct json json = call_begin_json(call);
    json_string(&json, undecided->key, undecided->value);
    json_string(&json, undecided->reason_key, call->error.message);
    json_end(&json);
    call_add_verdict(call, EXIT_UNDECIDED);
    return MOORE_OK;
}

static void report_operand_failure(struct call *call, moore_status status) {
    if (call->options[OPTION_JSON]) {
        struct json json = call_begin_json(call);
        json_string(&json, "error", failure_with_place(&call->error, NULL).text);
        json_end(&json);
    }
    call_report_failure(call, status);
}

static bool is_batch(const struct call *call) {
    return call->command->check_batch && call->operand_count > 1;
}

/* An operand that fails does not stop the others. */
static moore_status run_for_operands(struct call *call) {
    if (call->command->check_batch)
        TRY(call->command->check_batch(call));
    if (!is_batch(call))
        return run_to_verdict(call);
    char **end = call->operands + call->operand_count;
    call->operand_count = 1;
    for (; call->operands < end && output_flush(&call->output) && !interrupt_came();
         call->operands++) {
        call->label = call->operands[0];
        moore_status status = run_to_verdict(call);
        if (status != MOORE_OK)
            report_operand_failure(call, status);
    }
    call->label = NULL;
    return MOORE_OK;
}

/* Collects the report in memory, and then sends it to `file` or else to standard output. */
static moore_status run_for_report(struct call *call, struct output *file) {
    output_open_memory(&call->output);
    moore_status status = run_for_operands(call);
    bool is_decided = call->verdict <= EXIT_NO && !interrupt_came();
    if (status == MOORE_OK && (is_decided || !file->has_old_file)) {
        output_append(file, &call->output);
        status = output_close(file, MOORE_OK, &call->error);
        if (status == MOORE_OK)
            return status;
    } else if (status == MOORE_OK) {
        remark("the result is incomplete, so %.200s is left as it was, and the result goes to "
               "standard output",
               file->name);
    }
    output_discard(file);
    output_open(file, NULL, NULL);
    output_append(file, &call->output);
    return output_close(file, MOORE_OK, &call->error) == MOORE_OK ? status : MOORE_IO_FAILED;
}

static moore_status open_output(struct call *call, enum option_id id, struct output *output) {
    if (!call->options[id] && id != OPTION_OUTPUT)
        return MOORE_OK;
    const char *name = call->command->writes_folder ? NULL : call->options[id];
    moore_status status = output_open(output, name, &call->error);
    return status == MOORE_OK ? status : output_close(output, status, &call->error);
}

static moore_status open_and_run(struct call *call, struct output *report) {
    TRY(option_limits(call));
    TRY(option_check_encoding(call));
    TRY(collisions_check(call));
    TRY(open_output(call, OPTION_SCENE, &call->scene));
    TRY(open_output(call, OPTION_LIST_OPEN, &call->open_list));
    TRY(open_output(call, OPTION_SAVE, &call->saved));
    if (call->command->prints_report || is_batch(call)) {
        TRY(open_output(call, OPTION_OUTPUT, report));
        if (report->file != stdout)
            return run_for_report(call, report);
    }
    TRY(open_output(call, OPTION_OUTPUT, &call->output));
    return output_close(&call->output, run_for_operands(call), &call->error);
}

moore_status call_run(struct call *call) {
    struct output report = {.kind = OUTPUT_CLOSED};
    moore_status status = open_and_run(call, &report);
    output_discard(&report);
    output_discard(&call->output);
    output_discard(&call->scene);
    output_discard(&call->open_list);
    output_discard(&call->saved);
    return status;
}
