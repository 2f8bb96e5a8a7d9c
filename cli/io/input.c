#include "io/input.h"

#include "io/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

moore_status input_open(struct call *call, const char *path, struct input *input) {
    if (!path || strcmp(path, "-") == 0) {
        *input = (struct input){.name = "<stdin>", .descriptor = STDIN_FILENO};
        if (isatty(STDIN_FILENO))
            remark("reading the keyboard; press Ctrl-D on a new line to finish");
        return MOORE_OK;
    }
    *input = (struct input){.name = path, .descriptor = open(path, O_RDONLY | O_CLOEXEC)};
    if (input->descriptor >= 0)
        return MOORE_OK;
    call->culprit = path;
    return FAIL(&call->error, MOORE_IO_FAILED, "cannot open: %s", strerror(errno));
}

static ptrdiff_t read_input(void *context, void *bytes, size_t capacity) {
    struct input *input = context;
    while (!interrupt_came()) {
        ssize_t size = read(input->descriptor, bytes, capacity);
        input->cause = errno;
        if (size >= 0 || errno != EINTR)
            return size;
    }
    return -1;
}

moore_source input_source(struct input *input) {
    return (moore_source){read_input, input};
}

moore_status input_close(struct call *call, struct input *input, moore_status status) {
    if (input->descriptor != STDIN_FILENO)
        close(input->descriptor);
    if (status == MOORE_IO_FAILED && interrupt_came())
        return FAIL(&call->error, MOORE_CANCELLED, "interrupted");
    if (status == MOORE_IO_FAILED || status == MOORE_BAD_INPUT)
        call->culprit = input->name;
    if (status == MOORE_IO_FAILED)
        return FAIL(&call->error, MOORE_IO_FAILED, "cannot read: %s", strerror(input->cause));
    return status;
}
