#include "cluster/cluster.h"
#include "io/interrupt.h"
#include "options/arguments.h"
#include "options/help.h"
#include "report/progress.h"

#include <errno.h>

static moore_status print_version(struct call *call) {
    const char *kernel = NULL;
    TRY(moore_kernel_name(&kernel, &call->error));
    if (!call->options[OPTION_JSON]) {
        output_printf(&call->output, "moore %s (kernel: %s)\n", moore_version(), kernel);
        return MOORE_OK;
    }
    struct json json = call_begin_json(call);
    json_string(&json, "version", moore_version());
    json_string(&json, "kernel", kernel);
    json_end(&json);
    return MOORE_OK;
}

static moore_status print_information(struct call *call) {
    moore_status status = output_open(&call->output, NULL, &call->error);
    if (call->options[OPTION_VERSION])
        status = print_version(call);
    else
        help_print(call->command, &call->output);
    return output_close(&call->output, status, &call->error);
}

/* Ranks other than 0 only help with a job that can be shared, and write nothing. */
static moore_status run_as_worker(struct call *call) {
    static const enum option_id files[] = {OPTION_CHECKPOINT, OPTION_SCENE, OPTION_LIST_OPEN,
                                           OPTION_CERTIFICATE};
    if (!call->command || !command_offers(call->command, OPTION_SHARD))
        return MOORE_OK;
    for (size_t i = 0; i < LENGTH(files); i++)
        call->options[files[i]] = NULL;
    call->options[OPTION_OUTPUT] = "/dev/null";
    return call_run(call);
}

static moore_status run(int argc, char **argv, struct call *call) {
    TRY(arguments_read(argc, argv, call));
    if (call->options[OPTION_VERSION] || call->options[OPTION_HELP])
        return is_worker_rank(call) ? MOORE_OK : print_information(call);
    if (is_worker_rank(call))
        return run_as_worker(call);
    if (call->command)
        return call_run(call);
    help_print(NULL, &(struct output){.kind = OUTPUT_STREAM, .file = stderr});
    return REFUSE(call, "no command was given");
}

int main(int argc, char **argv) {
    static char error_buffer[BUFSIZ];
    static struct call call;
    setvbuf(stderr, error_buffer, _IOLBF, sizeof error_buffer);
    call.cluster = cluster_join(&argc, &argv);
    interrupt_catch();

    moore_status status = run(argc, argv, &call);
    progress_erase();
    if (status != MOORE_OK)
        call_add_verdict(&call, exit_code_for(status));
    bool is_reporting = cluster_choose_reporter(call.verdict == EXIT_TROUBLE);
    /* A closed pipe means that the reader has seen enough. */
    if (status != MOORE_OK && is_reporting && call.output.cause != EPIPE)
        call_report_failure(&call, status);
    cluster_leave();
    if (!is_reporting)
        return EXIT_DONE;
    interrupt_raise_again();
    return (int)call.verdict;
}
