#include "io/certificate.h"

#include "io/interrupt.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* docs/proofs.md describes these files. */
static const char manifest_name[] = "manifest.txt", manifest_start[] = "moore certificate";

bool certificate_uses_name(const char *name) {
    return strcmp(name, manifest_name) == 0 || fnmatch("generation-*-rank-*.cnf", name, 0) == 0 ||
           fnmatch("generation-*-rank-*.drat", name, 0) == 0;
}

/* Manifests */

enum { LINE_SIZE = 256 };

static FILE *open_manifest(const char *folder) {
    struct path path;
    return path_join(&path, folder, manifest_name) ? fopen(path.text, "r") : NULL;
}

static bool is_manifest(FILE *file) {
    char line[LINE_SIZE];
    return fgets(line, sizeof line, file) && strstr(line, manifest_start);
}

/* Whether the certificate in `folder` starts with all the claims of the one in `other`. A manifest
 * lists its puzzle and then its refutations in order, and ends with a checksum. */
static bool proves_as_much(const char *folder, const char *other) {
    FILE *longer = open_manifest(folder), *shorter = open_manifest(other);
    char line[LINE_SIZE], wanted[LINE_SIZE];
    bool agrees = longer && shorter, has_claims = false;
    while (shorter && fgets(wanted, sizeof wanted, shorter) && !strstr(wanted, "checksum")) {
        agrees = agrees && fgets(line, sizeof line, longer) && strcmp(line, wanted) == 0;
        has_claims |= strstr(wanted, "generation") != NULL;
    }
    if (longer)
        fclose(longer);
    if (shorter)
        fclose(shorter);
    return agrees || (shorter && !has_claims);
}

/* Writing */

static bool end_file(void *context, bool is_kept) {
    struct certificate_writer *writer = context;
    moore_status status = is_kept ? MOORE_OK : MOORE_CANCELLED;
    return output_close(&writer->output, status, &writer->failure) == MOORE_OK;
}

static bool make_folder(struct certificate_writer *writer) {
    struct path *temp = &writer->temp_folder;
    if (!writer->has_old && mkdir(writer->folder, 0777) == 0)
        return path_join(&writer->file_path, writer->folder, "..") &&
               folder_sync(writer->file_path.text);
    if (!writer->has_old)
        return errno == EEXIST;
    if (temp->text[0] ||
        (path_join(temp, writer->folder, "unfinished-XXXXXX") && mkdtemp(temp->text)))
        return true;
    temp->text[0] = '\0';
    return false;
}

static bool begin_file(void *context, const char *name, moore_sink *sink) {
    struct certificate_writer *writer = context;
    const char *folder = writer->has_old ? writer->temp_folder.text : writer->folder;
    if (!make_folder(writer) || !path_join(&writer->file_path, folder, name)) {
        failure_describe(&writer->failure, MOORE_IO_FAILED, "cannot make %s folder '%.200s': %s",
                         writer->has_old ? "a folder in the" : "the", writer->folder,
                         strerror(errno));
        return false;
    }
    *sink = output_uninterrupted_sink(&writer->output);
    if (output_open(&writer->output, writer->file_path.text, &writer->failure) == MOORE_OK)
        return true;
    end_file(writer, false);
    return false;
}

moore_status certificate_writer_open(struct call *call, const char *folder,
                                     struct certificate_writer *writer) {
    *writer = (struct certificate_writer){.folder = folder, .sink = {begin_file, end_file, writer}};
    if (folder && !*folder)
        return REFUSE(call, "the name of the folder is empty");
    FILE *manifest = folder ? open_manifest(folder) : NULL;
    if (folder && !manifest && errno == EACCES)
        return FAIL(&call->error, MOORE_IO_FAILED, "cannot read %.200s/%s: %s", folder,
                    manifest_name, strerror(errno));
    if (!manifest)
        return MOORE_OK;
    writer->has_old = is_manifest(manifest);
    fclose(manifest);
    if (writer->has_old)
        return MOORE_OK;
    return REFUSE(call,
                  "--certificate would overwrite %.200s/%s, which is not a certificate's; expected "
                  "another folder",
                  folder, manifest_name);
}

/* Moves a file of the temporary folder up, or removes it. */
static bool move_file(const struct certificate_writer *writer, const char *name, bool is_kept) {
    struct path from, to;
    return path_join(&from, writer->temp_folder.text, name) &&
           path_join(&to, writer->folder, name) &&
           (is_kept ? rename(from.text, to.text) : unlink(from.text)) == 0;
}

static int is_proof_file(const struct dirent *entry) {
    return certificate_uses_name(entry->d_name) && strcmp(entry->d_name, manifest_name) != 0;
}

/* The manifest goes last, so that it never lists a file that is not there yet. */
static bool empty_temp_folder(const struct certificate_writer *writer, bool is_kept) {
    struct dirent **entries = NULL;
    int count = scandir(writer->temp_folder.text, &entries, is_proof_file, NULL);
    bool is_done = count >= 0;
    for (int i = 0; i < count; i++) {
        is_done = is_done && move_file(writer, entries[i]->d_name, is_kept);
        free(entries[i]);
    }
    free(entries);
    return is_done && folder_sync(writer->folder) &&
           (move_file(writer, manifest_name, is_kept) || !is_kept) &&
           rmdir(writer->temp_folder.text) == 0 && folder_sync(writer->folder);
}

static void settle_temp_folder(struct call *call, const struct certificate_writer *writer,
                               bool is_finished) {
    const char *temp = writer->temp_folder.text;
    struct path manifest;
    bool has_manifest = path_join(&manifest, temp, manifest_name) && !access(manifest.text, F_OK);
    bool is_kept = has_manifest && (is_finished || proves_as_much(temp, writer->folder));
    bool is_different = has_manifest && !is_kept && !proves_as_much(writer->folder, temp);
    if (!is_kept)
        remark("the search did not finish, so the certificate in %.100s is left as it was%s%.130s",
               writer->folder, is_different ? "; what this run proved is in " : "",
               is_different ? temp : "");
    if (is_different || empty_temp_folder(writer, is_kept))
        return;
    failure_describe(&call->error, MOORE_IO_FAILED, "cannot move the files out of %.200s: %s", temp,
                     strerror(errno));
    call_report_failure(call, MOORE_IO_FAILED);
}

moore_status certificate_writer_close(struct call *call, struct certificate_writer *writer,
                                      moore_status status, bool is_finished) {
    moore_error error = call->error;
    if (writer->temp_folder.text[0])
        settle_temp_folder(call, writer, is_finished);
    call->error = status == MOORE_IO_FAILED && writer->failure.status ? writer->failure : error;
    return status;
}

/* Reading */

static void close_input(struct certificate_reader *reader) {
    if (reader->is_open)
        close(reader->input.descriptor);
    reader->is_open = false;
}

static int open_file(void *context, const char *name, moore_source *source) {
    struct certificate_reader *reader = context;
    close_input(reader);
    bool is_named = path_join(&reader->file_path, reader->folder, name);
    int descriptor = is_named ? open(reader->file_path.text, O_RDONLY | O_CLOEXEC) : -1;
    reader->input = (struct input){.name = reader->file_path.text,
                                   .descriptor = descriptor,
                                   .cause = descriptor < 0 ? errno : 0};
    reader->is_open = descriptor >= 0;
    *source = input_source(&reader->input);
    if (reader->is_open)
        return 1;
    return reader->input.cause == ENOENT ? 0 : -1;
}

moore_folder_source certificate_source(struct certificate_reader *reader) {
    return (moore_folder_source){open_file, reader};
}

moore_status certificate_reader_close(struct call *call, struct certificate_reader *reader,
                                      moore_status status) {
    close_input(reader);
    if (status == MOORE_IO_FAILED && interrupt_came())
        return FAIL(&call->error, MOORE_CANCELLED, "interrupted");
    if (status == MOORE_IO_FAILED && reader->input.name)
        return FAIL(&call->error, status, "cannot read %.200s: %s", reader->input.name,
                    strerror(reader->input.cause));
    return status;
}
