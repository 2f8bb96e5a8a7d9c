/* The one way in which the command writes. A regular file is written beside its target,
 * synced, and renamed over it, so it is replaced whole or not at all. Standard output, /dev/fd/N,
 * devices and pipes are written directly. A name that ends in .gz is compressed.
 *
 * The first failure is remembered, and output_close reports it. An open output must not move. */
#ifndef MOORE_CLI_IO_OUTPUT_H
#define MOORE_CLI_IO_OUTPUT_H

#include "io/path.h"
#include "report/failure.h"

enum output_kind { OUTPUT_CLOSED, OUTPUT_STREAM, OUTPUT_FILE, OUTPUT_MEMORY };

struct output {
    enum output_kind kind;
    const char *name; /* for messages */
    FILE *file;       /* made by the first write, so that a long job leaves none lying about */
    moore_gzip *gzip;
    int cause; /* the errno of the first failure */

    struct path target, temp; /* of a file; `temp` is empty while there is no such file */
    bool has_old_file;

    char *bytes; /* in memory */
    size_t size;
};

/* A `name` of NULL or "-" is standard output. It fails if the file could not be written now. The
 * output needs output_close even then, which gives the message. */
moore_status output_open(struct output *output, const char *name, moore_error *error);

/* Collects what is written in memory, for a result that must appear whole or not at all. */
void output_open_memory(struct output *output);

/* Writes what `memory` has collected so far. */
void output_append(struct output *output, struct output *memory);

/* Keeps what was written if `status` is MOORE_OK, and returns the status that holds afterwards. */
moore_status output_close(struct output *output, moore_status status, moore_error *error);

/* Closes it without keeping a temporary file, unless it is closed already. */
void output_discard(struct output *output);

bool output_is_terminal(const struct output *output);

bool output_write(struct output *output, const void *bytes, size_t size);
__attribute__((format(printf, 2, 3))) void output_printf(struct output *output, const char *format,
                                                         ...);
bool output_flush(struct output *output);

/* The library's writers may go on for long, so the first sink fails after Ctrl-C. The second is
 * for what a search writes once Ctrl-C has stopped it. */
moore_sink output_sink(struct output *output);
moore_sink output_uninterrupted_sink(struct output *output);

#endif
