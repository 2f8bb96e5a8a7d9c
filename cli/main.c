#include "cluster/cluster.h"
#include "io/interrupt.h"
#include "options/arguments.h"
#include "options/help.h"
#include "report/json.h"
#include "report/progress.h"

#include <errno.h>
#include <string.h>
#include <sys/resource.h>

static moore_status print_version(struct call *call) {
    const char *kernel = NULL;
    TRY(moore_kernel_name(&kernel, &call->error));
    output_printf(&call->output,
                  call->options[OPTION_JSON] ? "{\"version\":\"%s\",\"kernel\":\"%s\"}\n"
                                             : "moore %s (kernel: %s)\n",
                  moore_version(), kernel);
    return MOORE_OK;
}

static bool is_follower(const struct call *call) {
    return call->cluster && call->cluster->rank != 0;
}

/* Ranks other than 0 only help with a job that can be shared, and write nothing. */
static moore_status follow(struct call *call) {
    static const enum option_id files[] = {OPTION_CHECKPOINT, OPTION_SCENE, OPTION_LIST_OPEN,
                                           OPTION_CERTIFICATE};
    if (!call->command || !command_takes(call->command, OPTION_SHARD) ||
        call->options[OPTION_HELP] || call->options[OPTION_VERSION])
        return MOORE_OK;
    for (size_t i = 0; i < LENGTH(files); i++)
        call->options[files[i]] = NULL;
    TRY(output_open(&call->output, "/dev/null", &call->error));
    return call->command->run(call);
}

static enum exit_code exit_code_for(moore_status status) {
    bool is_limit = status == MOORE_OUT_OF_MEMORY || status == MOORE_TIMED_OUT ||
                    status == MOORE_CANCELLED || status == MOORE_INCOMPLETE;
    if (status == MOORE_IMPOSSIBLE)
        return EXIT_NO;
    return is_limit ? EXIT_UNDECIDED : EXIT_TROUBLE;
}

static moore_status run_to_verdict(struct call *call) {
    moore_status status = call->command->run(call);
    if (exit_code_for(status) != EXIT_UNDECIDED || !call->options[OPTION_JSON] ||
        !call->command->undecided_json)
        return status;
    progress_erase();
    output_printf(&call->output, "%s", call->command->undecided_json);
    json_string(&call->output, call->error.message);
    output_printf(&call->output, "}\n");
    call->verdict = EXIT_UNDECIDED;
    return MOORE_OK;
}

static moore_status run(int argc, char **argv, struct call *call) {
    TRY(arguments_read(argc, argv, call));
    if (is_follower(call))
        return follow(call);
    if (call->options[OPTION_VERSION])
        return print_version(call);
    if (call->options[OPTION_HELP]) {
        help_print(call->command, &call->output);
        return MOORE_OK;
    }
    if (!call->command) {
        help_print(NULL, &(struct output){.file = stderr});
        return FAIL(&call->error, MOORE_BAD_ARGUMENT, "no command was given");
    }
    TRY(output_open(&call->output, call->options[OPTION_OUTPUT], &call->error));
    return run_to_verdict(call);
}

/* Memory that runs out before --max-memory is reached has most likely met this limit. */
static void name_memory_cap(moore_error *error) {
    struct rlimit cap;
    if (!strstr(error->message, "limit") && getrlimit(RLIMIT_AS, &cap) == 0 &&
        cap.rlim_cur != RLIM_INFINITY)
        failure_describe(error, error->status, "%s; the limit of ulimit -v is %.0fM",
                         error->message, (double)cap.rlim_cur / 0x1p20);
}

int main(int argc, char **argv) {
    static char error_buffer[BUFSIZ];
    setvbuf(stderr, error_buffer, _IOLBF, sizeof error_buffer);
    struct call call = {.verdict = EXIT_DONE, .cluster = cluster_join(&argc, &argv)};
    interrupt_catch();

    output_open(&call.output, NULL, NULL);
    moore_status status = run(argc, argv, &call);
    status = output_close(&call.output, status, &call.error);
    enum exit_code code = status == MOORE_OK ? call.verdict : exit_code_for(status);
    progress_erase();
    cluster_leave(code == EXIT_TROUBLE);
    if (is_follower(&call) && code != EXIT_TROUBLE)
        return EXIT_DONE;
    if (status == MOORE_OUT_OF_MEMORY)
        name_memory_cap(&call.error);
    /* A closed pipe means that the reader has seen enough. */
    if (status != MOORE_OK && call.output.cause != EPIPE)
        failure_print(&call.error, call.culprit);
    interrupt_obey();
    return (int)code;
}
