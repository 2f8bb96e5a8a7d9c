#include "io/certificate.h"

#include "io/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void leave_file(struct folder *folder) {
    if (folder->is_reading)
        close(folder->input.descriptor);
    folder->is_reading = false;
    free(folder->file_path);
    folder->file_path = NULL;
}

static bool name_file(struct folder *folder, const char *name) {
    leave_file(folder);
    if (asprintf(&folder->file_path, "%s/%s", folder->path, name) >= 0)
        return true;
    folder->file_path = NULL;
    failure_describe(&folder->failure, MOORE_OUT_OF_MEMORY, "out of memory");
    return false;
}

/* Unlike output_sink, it leaves Ctrl-C to the search, which then says how far it got. */
static bool write_file(void *output, const void *bytes, size_t size) {
    return output_write(output, bytes, size);
}

static bool end_file(void *context, bool is_kept) {
    struct folder *folder = context;
    return output_close(&folder->output, is_kept ? MOORE_OK : MOORE_CANCELLED, &folder->failure) ==
           MOORE_OK;
}

static bool begin_file(void *context, const char *name, moore_sink *sink) {
    struct folder *folder = context;
    if (mkdir(folder->path, 0777) != 0 && errno != EEXIST) {
        failure_describe(&folder->failure, MOORE_IO_FAILED, "cannot make the folder '%.200s': %s",
                         folder->path, strerror(errno));
        return false;
    }
    if (!name_file(folder, name))
        return false;
    *sink = (moore_sink){write_file, &folder->output};
    if (output_open(&folder->output, folder->file_path, &folder->failure) == MOORE_OK)
        return true;
    end_file(folder, false);
    return false;
}

moore_folder_sink folder_sink(struct folder *folder) {
    return (moore_folder_sink){begin_file, end_file, folder};
}

static int open_file(void *context, const char *name, moore_source *source) {
    struct folder *folder = context;
    if (!name_file(folder, name))
        return -1;
    int descriptor = open(folder->file_path, O_RDONLY | O_CLOEXEC);
    folder->input = (struct input){folder->file_path, descriptor, descriptor < 0 ? errno : 0};
    folder->is_reading = descriptor >= 0;
    *source = input_source(&folder->input);
    if (folder->is_reading)
        return 1;
    return folder->input.cause == ENOENT ? 0 : -1;
}

moore_folder_source folder_source(struct folder *folder) {
    return (moore_folder_source){open_file, folder};
}

moore_status folder_close(struct folder *folder, moore_status status, moore_error *error) {
    if (status == MOORE_IO_FAILED && folder->failure.status != MOORE_OK)
        status = FAIL(error, folder->failure.status, "%s", folder->failure.message);
    else if (status == MOORE_IO_FAILED && interrupt_came())
        status = FAIL(error, MOORE_CANCELLED, "interrupted");
    else if (status == MOORE_IO_FAILED && folder->input.name)
        status = FAIL(error, status, "cannot read %.200s: %s", folder->input.name,
                      strerror(folder->input.cause));
    leave_file(folder);
    return status;
}
