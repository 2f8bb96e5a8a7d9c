#include "arguments.h"
#include "help.h"
#include "interrupt.h"
#include "progress.h"

#include <errno.h>

static moore_status print_version(struct call *call) {
    const char *kernel = NULL;
    TRY(moore_kernel_name(&kernel, &call->error));
    output_printf(&call->output,
                  call->options[OPTION_JSON] ? "{\"version\":\"%s\",\"kernel\":\"%s\"}\n"
                                             : "moore %s (kernel: %s)\n",
                  moore_version(), kernel);
    return MOORE_OK;
}

static moore_status run(int argc, char **argv, struct call *call) {
    TRY(arguments_read(argc, argv, call));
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
    return call->command->run(call);
}

static enum exit_code exit_code_for(moore_status status) {
    bool is_limit =
        status == MOORE_OUT_OF_MEMORY || status == MOORE_TIMED_OUT || status == MOORE_CANCELLED;
    return is_limit ? EXIT_UNDECIDED : EXIT_TROUBLE;
}

int main(int argc, char **argv) {
    static char error_buffer[BUFSIZ];
    setvbuf(stderr, error_buffer, _IOLBF, sizeof error_buffer);
    interrupt_catch();

    struct call call = {.verdict = EXIT_DONE};
    output_open(&call.output, NULL, NULL);
    moore_status status = run(argc, argv, &call);
    status = output_close(&call.output, status, &call.error);
    progress_erase();
    /* A closed pipe means that the reader has seen enough. */
    if (status != MOORE_OK && call.output.cause != EPIPE)
        failure_print(&call.error, call.culprit);
    interrupt_obey();
    return (int)(status == MOORE_OK ? call.verdict : exit_code_for(status));
}
