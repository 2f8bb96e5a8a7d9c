/* A certificate's folder, for the library to write or read. */
#ifndef MOORE_CLI_IO_CERTIFICATE_H
#define MOORE_CLI_IO_CERTIFICATE_H

#include "io/input.h"

/* Start from {path}. */
struct folder {
    const char *path;
    char *file_path; /* of the file at hand */
    struct output output;
    struct input input;
    bool is_reading;
    moore_error failure; /* says more than the library can */
};

/* The folder is made, if need be, with its first file. */
moore_folder_sink folder_sink(struct folder *folder);
moore_folder_source folder_source(struct folder *folder);

/* Takes the library's status, and returns the one that holds, with its message in `error`. */
moore_status folder_close(struct folder *folder, moore_status status, moore_error *error);

#endif
