/* A certificate's folder, for the library to write or read. */
#ifndef MOORE_CLI_IO_CERTIFICATE_H
#define MOORE_CLI_IO_CERTIFICATE_H

#include "io/input.h"

/* Whether a certificate may have a file of this name. */
bool certificate_uses_name(const char *name);

/* Writing. If the folder holds a certificate already, the new one is written in a folder inside it,
 * and the old one stays whole until certificate_writer_close. */
struct certificate_writer {
    const char *folder;
    struct path temp_folder; /* empty while there is none */
    bool has_old;
    struct path file_path;
    struct output output;
    moore_error failure; /* says more than the library can */
    moore_folder_sink sink;
};

/* A `folder` of NULL asks for no certificate. It refuses a folder whose manifest is no
 * certificate's. The folder is made, if need be, with its first file. */
moore_status certificate_writer_open(struct call *call, const char *folder,
                                     struct certificate_writer *writer);

/* Takes the search's status, and returns the one that holds. Unless the search `is_finished`, the
 * new certificate replaces an old one only if it proves all that the old one does. */
moore_status certificate_writer_close(struct call *call, struct certificate_writer *writer,
                                      moore_status status, bool is_finished);

/* Reading. Start from {folder}. */
struct certificate_reader {
    const char *folder;
    struct path file_path;
    struct input input;
    bool is_open;
};

moore_folder_source certificate_source(struct certificate_reader *reader);

/* Takes the library's status, and returns the one that holds. */
moore_status certificate_reader_close(struct call *call, struct certificate_reader *reader,
                                      moore_status status);

#endif
