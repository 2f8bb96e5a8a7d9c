/* Writing base64, in the alphabet for URLs and without padding. */
#ifndef MOORE_CLI_IO_BASE64_H
#define MOORE_CLI_IO_BASE64_H

#include "io/output.h"

struct base64 {
    struct output *output;
    unsigned bits, bit_count; /* those that are not yet written */
};

moore_sink base64_open(struct base64 *base64, struct output *output);
void base64_close(struct base64 *base64);

#endif
