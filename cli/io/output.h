/* Where a result goes: standard output, or a file that is replaced whole or not at all. A name that
 * ends in .gz is compressed. A failed write sticks, and output_close reports it. */
#ifndef MOORE_CLI_IO_OUTPUT_H
#define MOORE_CLI_IO_OUTPUT_H

#include "report/failure.h"

struct output {
    const char *name; /* for messages */
    FILE *file;  /* NULL until the first write, so that a long job leaves nothing lying about */
    char *path;  /* of the file to replace; NULL when writing in place */
    char *draft; /* the file that will replace it */
    moore_gzip *gzip;
    int cause; /* the errno of the first failure */
};

/* A `path` of NULL or "-" is standard output. The output needs output_close even if this fails. */
moore_status output_open(struct output *output, const char *path, moore_error *error);

/* Keeps what was written if `status` is MOORE_OK, and returns the status that holds afterwards. */
moore_status output_close(struct output *output, moore_status status, moore_error *error);

bool output_is_compressed(const char *path);
bool output_is_terminal(const struct output *output);

moore_sink output_sink(struct output *output);
bool output_write(struct output *output, const void *bytes, size_t size);
__attribute__((format(printf, 2, 3))) void output_printf(struct output *output, const char *format,
                                                         ...);

#endif
