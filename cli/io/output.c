#include "io/output.h"

#include "io/interrupt.h"
#include "report/progress.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool note_failure(struct output *output) {
    if (!output->cause)
        output->cause = errno ? errno : EIO;
    return false;
}

static bool open_descriptor(struct output *output, int descriptor) {
    output->file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!output->file)
        note_failure(output);
    if (!output->file && descriptor >= 0)
        close(descriptor);
    return output->file != NULL;
}

/* Temporary files */

/* A failure is ignored: some file systems have no modes, and only root may give a file away. */
static void copy_permissions(int temp, const char *target) {
    mode_t mask = umask(0);
    umask(mask);
    struct stat old = {.st_mode = 0666 & ~mask};
    if (stat(target, &old) == 0 && fchown(temp, old.st_uid, old.st_gid) != 0)
        (void)!fchown(temp, (uid_t)-1, old.st_gid);
    fchmod(temp, old.st_mode & 0777);
}

/* The temporary file lies beside its target, since a rename cannot leave the file system. */
static bool start_temp(struct output *output) {
    assert(output->kind == OUTPUT_FILE && !output->file);
    bool is_named = path_join(&output->temp, path_folder(&output->target).text, ".moore-XXXXXX");
    int descriptor = is_named ? mkstemp(output->temp.text) : -1;
    if (descriptor < 0)
        output->temp.text[0] = '\0';
    else
        copy_permissions(descriptor, output->target.text);
    return open_descriptor(output, descriptor);
}

static bool close_file(struct output *output) {
    FILE *file = output->file;
    output->file = NULL;
    return !file || file == stdout || fclose(file) == 0;
}

static void remove_temp(struct output *output) {
    close_file(output);
    if (output->temp.text[0])
        unlink(output->temp.text);
    output->temp.text[0] = '\0';
}

static bool put_temp_in_place(struct output *output) {
    if ((fsync(fileno(output->file)) != 0 && errno != EINVAL) || !close_file(output) ||
        rename(output->temp.text, output->target.text) != 0)
        return false;
    output->temp.text[0] = '\0';
    return folder_sync(path_folder(&output->target).text);
}

/* Writing */

static bool write_uncompressed(void *context, const void *bytes, size_t size) {
    struct output *output = context;
    assert(output->kind != OUTPUT_CLOSED);
    progress_erase();
    if (output->cause || (!output->file && !start_temp(output)))
        return false;
    /* fwrite costs more than a few bytes do one by one, and JSON comes in such pieces. */
    if (size > 16)
        return fwrite(bytes, 1, size, output->file) == size || note_failure(output);
    for (size_t i = 0; i < size; i++)
        if (putc_unlocked(((const char *)bytes)[i], output->file) == EOF)
            return note_failure(output);
    return true;
}

bool output_write(struct output *output, const void *bytes, size_t size) {
    if (!output->gzip)
        return write_uncompressed(output, bytes, size);
    moore_sink sink = moore_gzip_sink(output->gzip);
    return sink.write(sink.context, bytes, size);
}

void output_printf(struct output *output, const char *format, ...) {
    char line[256];
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(line, sizeof line, format, arguments);
    char *text = size < sizeof line ? line : malloc(size + 1);
    if (text && text != line)
        vsnprintf(text, size + 1, format, again);
    va_end(again);
    va_end(arguments);
    if (!text || !output_write(output, text, size))
        note_failure(output);
    if (text != line)
        free(text);
}

bool output_flush(struct output *output) {
    return !output->cause && (!output->file || fflush(output->file) == 0 || note_failure(output));
}

void output_append(struct output *output, struct output *memory) {
    assert(memory->kind == OUTPUT_MEMORY);
    if (output_flush(memory))
        output_write(output, memory->bytes, memory->size);
    else if (!output->cause)
        output->cause = ENOMEM;
}

static bool write_always(void *output, const void *bytes, size_t size) {
    return output_write(output, bytes, size);
}

static bool write_until_interrupted(void *output, const void *bytes, size_t size) {
    return !interrupt_came() && output_write(output, bytes, size);
}

moore_sink output_sink(struct output *output) {
    return (moore_sink){write_until_interrupted, output};
}

moore_sink output_uninterrupted_sink(struct output *output) {
    return (moore_sink){write_always, output};
}

bool output_is_terminal(const struct output *output) {
    return output->file == stdout && isatty(STDOUT_FILENO);
}

/* Opening and closing */

/* If the command was started with standard error closed, a file would get its descriptor, and so
 * its messages. Each replacement is open in the wrong direction, so that using it still fails. */
static void reserve_standard_descriptors(void) {
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static bool open_named(struct output *output) {
    struct stat old, standard;
    reserve_standard_descriptors();
    bool exists = stat(output->name, &old) == 0;
    if (exists && fstat(STDOUT_FILENO, &standard) == 0 && is_same_file(&old, &standard))
        return true;
    output->file = NULL;
    if ((!exists && errno != ENOENT) || !path_resolve(&output->target, output->name))
        return note_failure(output);
    int descriptor = path_descriptor(&output->target);
    if (descriptor >= 0 || (exists && !S_ISREG(old.st_mode)))
        return open_descriptor(output, descriptor >= 0 ? dup(descriptor)
                                                       : open(output->name, O_WRONLY | O_CLOEXEC));
    output->kind = OUTPUT_FILE;
    output->has_old_file = exists;
    if (exists && access(output->name, W_OK) != 0)
        return note_failure(output);
    bool is_writable = start_temp(output); /* better known before a long job than after */
    remove_temp(output);
    return is_writable;
}

moore_status output_open(struct output *output, const char *name, moore_error *error) {
    *output = (struct output){.kind = OUTPUT_STREAM, .name = "<stdout>", .file = stdout};
    if (path_is_standard(name))
        return MOORE_OK;
    if (!*name)
        return FAIL(error, MOORE_BAD_ARGUMENT, "the name of the output file is empty");
    output->name = name;
    if (!open_named(output))
        return MOORE_IO_FAILED;
    if (path_is_compressed(name))
        return moore_gzip_new((moore_sink){write_uncompressed, output}, &output->gzip, error);
    return MOORE_OK;
}

void output_open_memory(struct output *output) {
    *output = (struct output){.kind = OUTPUT_MEMORY};
    output->file = open_memstream(&output->bytes, &output->size);
    if (!output->file)
        note_failure(output);
}

static bool finish(struct output *output) {
    if (output->gzip && moore_gzip_finish(output->gzip, NULL) != MOORE_OK)
        return false;
    if (!write_uncompressed(output, "", 0) || !output_flush(output))
        return false;
    return output->kind == OUTPUT_FILE ? put_temp_in_place(output) : close_file(output);
}

void output_discard(struct output *output) {
    remove_temp(output);
    moore_gzip_free(output->gzip);
    free(output->bytes);
    output->gzip = NULL;
    output->bytes = NULL;
    output->kind = OUTPUT_CLOSED;
}

moore_status output_close(struct output *output, moore_status status, moore_error *error) {
    bool is_memory = output->kind == OUTPUT_MEMORY;
    if (status == MOORE_OK && !finish(output))
        note_failure(output);
    output_discard(output);
    if (output->cause && is_memory)
        return FAIL(error, MOORE_OUT_OF_MEMORY, "out of memory");
    if (output->cause && output->cause != EINTR)
        return FAIL(error, MOORE_IO_FAILED, "cannot write to %.200s: %s", output->name,
                    strerror(output->cause));
    if (output->cause || (status == MOORE_IO_FAILED && interrupt_came()))
        return FAIL(error, MOORE_CANCELLED, "interrupted");
    return status;
}
