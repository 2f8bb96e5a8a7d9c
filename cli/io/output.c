#include "io/output.h"

#include "io/interrupt.h"
#include "report/progress.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static bool note_failure(struct output *output) {
    if (!output->cause)
        output->cause = errno ? errno : EIO;
    return false;
}

static mode_t mode_for(const char *path) {
    struct stat old;
    if (stat(path, &old) == 0)
        return old.st_mode & 0777;
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* The draft lies beside its file, since a rename cannot leave the file system. */
static bool start_draft(struct output *output) {
    const char *slash = strrchr(output->path, '/');
    int folder_size = slash ? (int)(slash + 1 - output->path) : 0;
    char *draft = NULL;
    if (asprintf(&draft, "%.*s.moore-XXXXXX", folder_size, output->path) < 0)
        return note_failure(output);
    int descriptor = mkstemp(draft);
    if (descriptor < 0) {
        note_failure(output);
        free(draft);
        return false;
    }
    output->draft = draft;
    fchmod(descriptor, mode_for(output->path)); /* some file systems have no modes */
    output->file = fdopen(descriptor, "wb");
    if (!output->file) {
        note_failure(output);
        close(descriptor);
    }
    return output->file != NULL;
}

static void drop_draft(struct output *output) {
    if (output->file && output->path) {
        fclose(output->file);
        output->file = NULL;
    }
    if (output->draft)
        unlink(output->draft);
    free(output->draft);
    output->draft = NULL;
}

static bool write_file(void *context, const void *bytes, size_t size) {
    struct output *output = context;
    progress_erase();
    if (output->cause || (!output->file && !start_draft(output)))
        return false;
    return fwrite(bytes, 1, size, output->file) == size || note_failure(output);
}

bool output_write(struct output *output, const void *bytes, size_t size) {
    moore_sink sink =
        output->gzip ? moore_gzip_sink(output->gzip) : (moore_sink){write_file, output};
    return sink.write(sink.context, bytes, size);
}

/* The library's writers may go on for long, so Ctrl-C stops them. */
static bool write_for_library(void *output, const void *bytes, size_t size) {
    return !interrupt_came() && output_write(output, bytes, size);
}

moore_sink output_sink(struct output *output) {
    return (moore_sink){write_for_library, output};
}

void output_printf(struct output *output, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (size < 0) {
        note_failure(output);
        return;
    }
    output_write(output, text, (size_t)size);
    free(text);
}

static bool is_standard_output(const struct stat *file) {
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == file->st_dev &&
           standard.st_ino == file->st_ino;
}

static bool open_path(struct output *output, const char *path) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && is_standard_output(&old)) /* as /dev/stdout is */
        return true;
    output->file = NULL;
    if (exists && !S_ISREG(old.st_mode)) { /* a device or a pipe cannot be replaced */
        output->file = fopen(path, "wb");
        return output->file || note_failure(output);
    }
    output->path = exists ? realpath(path, NULL) : strdup(path); /* a link stays a link */
    if (!output->path || (exists && access(path, W_OK) != 0))
        return note_failure(output);
    bool is_writable = start_draft(output); /* better known before a long job than after */
    drop_draft(output);
    return is_writable;
}

bool output_is_compressed(const char *path) {
    size_t size = strlen(path);
    return size > 3 && strcasecmp(path + size - 3, ".gz") == 0;
}

bool output_is_terminal(const struct output *output) {
    return output->file == stdout && isatty(STDOUT_FILENO);
}

moore_status output_open(struct output *output, const char *path, moore_error *error) {
    *output = (struct output){.name = "<stdout>", .file = stdout};
    if (!path || strcmp(path, "-") == 0)
        return MOORE_OK;
    if (!*path)
        return FAIL(error, MOORE_BAD_ARGUMENT, "the name of the output file is empty");
    output->name = path;
    if (!open_path(output, path))
        return MOORE_IO_FAILED;
    if (output_is_compressed(path))
        return moore_gzip_new((moore_sink){write_file, output}, &output->gzip, error);
    return MOORE_OK;
}

static bool finish(struct output *output) {
    if (output->gzip && moore_gzip_finish(output->gzip, NULL) != MOORE_OK)
        return note_failure(output);
    if (!write_file(output, "", 0) || fflush(output->file) != 0)
        return note_failure(output);
    if (!output->draft)
        return true;
    if ((fsync(fileno(output->file)) != 0 && errno != EINVAL) ||
        rename(output->draft, output->path) != 0)
        return note_failure(output);
    free(output->draft);
    output->draft = NULL;
    return true;
}

moore_status output_close(struct output *output, moore_status status, moore_error *error) {
    if (status == MOORE_OK && !finish(output))
        status = MOORE_IO_FAILED;
    drop_draft(output);
    if (output->file && output->file != stdout)
        fclose(output->file);
    moore_gzip_free(output->gzip);
    free(output->path);
    if (status == MOORE_IO_FAILED && interrupt_came())
        return FAIL(error, MOORE_CANCELLED, "interrupted");
    if (output->cause)
        return FAIL(error, MOORE_IO_FAILED, "cannot write to %.200s: %s", output->name,
                    strerror(output->cause));
    return status;
}
