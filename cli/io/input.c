#include "io/input.h"

#include "io/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

/* Input that is there at once is read however short the time limit, so that the job itself can say
 * how far it got. */
static const double shortest_wait = 0.1;

static bool is_stopped(void) {
    return interrupt_came() || interrupt_timer_expired();
}

moore_status input_open(struct call *call, const char *path, struct input *input) {
    *input = (struct input){.name = "<stdin>", .descriptor = STDIN_FILENO};
    if (call->limits.timeout > 0)
        interrupt_start_timer(fmax(call->limits.timeout, shortest_wait));
    if (path_is_standard(path)) {
        if (isatty(STDIN_FILENO))
            remark("reading the keyboard; press Ctrl-D on a new line to finish");
        return MOORE_OK;
    }
    /* Opening a named pipe waits for a writer. */
    *input = (struct input){.name = path, .descriptor = open(path, O_RDONLY | O_CLOEXEC)};
    input->cause = input->descriptor < 0 ? errno : 0;
    return input->cause ? input_close(call, input, MOORE_IO_FAILED) : MOORE_OK;
}

static ptrdiff_t read_input(void *context, void *bytes, size_t capacity) {
    struct input *input = context;
    while (!is_stopped()) {
        ssize_t size = read(input->descriptor, bytes, capacity);
        input->cause = size < 0 ? errno : 0;
        if (input->cause != EINTR)
            return size;
    }
    return -1;
}

moore_source input_source(struct input *input) {
    return input->decoder ? moore_decoder_source(input->decoder)
                          : (moore_source){read_input, input};
}

moore_status input_open_text(struct call *call, const char *path, struct input *input) {
    TRY(input_open(call, path, input));
    if (!call->options[OPTION_ENCODING])
        return MOORE_OK;
    moore_status status = moore_decoder_new(input_source(input), call->options[OPTION_ENCODING],
                                            &input->decoder, &call->error);
    return status == MOORE_OK ? status : input_close(call, input, status);
}

moore_status input_close(struct call *call, struct input *input, moore_status status) {
    bool is_late = interrupt_stop_timer();
    moore_decoder_free(input->decoder);
    if (input->descriptor > STDIN_FILENO)
        close(input->descriptor);
    if (status == MOORE_IO_FAILED && interrupt_came())
        return FAIL(&call->error, MOORE_CANCELLED, "interrupted");
    if (status == MOORE_IO_FAILED && is_late)
        return FAIL(&call->error, MOORE_TIMED_OUT,
                    "the time limit of %g s was reached while reading %.200s", call->limits.timeout,
                    input->name);
    if (status == MOORE_IO_FAILED || status == MOORE_BAD_INPUT)
        call->error_file = input->name;
    if (status == MOORE_IO_FAILED)
        return FAIL(&call->error, status, "cannot %s: %s", input->descriptor < 0 ? "open" : "read",
                    strerror(input->cause));
    return status;
}
