/* A file, or standard input, as a source for the library. */
#ifndef MOORE_CLI_IO_INPUT_H
#define MOORE_CLI_IO_INPUT_H

#include "command.h"

struct input {
    const char *name; /* for messages */
    int descriptor;
    int cause;              /* the errno of a failed read */
    moore_decoder *decoder; /* or NULL */
};

/* A `path` of NULL or "-" is standard input. Until input_close, --timeout also ends a wait for the
 * input. Only one input is open at a time, and it must not move. */
moore_status input_open(struct call *call, const char *path, struct input *input);

/* The same, for a user's text, which is in the encoding that --encoding names. */
moore_status input_open_text(struct call *call, const char *path, struct input *input);

moore_source input_source(struct input *input);

/* Takes the reader's status, and returns the one that holds. If the failure is this input's, the
 * call's error then names it. */
moore_status input_close(struct call *call, struct input *input, moore_status status);

#endif
