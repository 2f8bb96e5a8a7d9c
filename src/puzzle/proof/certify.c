#include "puzzle/proof/certify.h"

#include "base/error.h"

static moore_status fail_to_write(const struct certifier *certifier) {
    return FAIL(certifier->manifest.job->error, MOORE_IO_FAILED, "cannot write the certificate");
}

static moore_status begin_file(struct certifier *certifier, const char *name) {
    const moore_folder_sink *folder = certifier->folder;
    return folder->begin(folder->context, name, &certifier->file) ? MOORE_OK
                                                                  : fail_to_write(certifier);
}

/* Keeps the file if `status` is MOORE_OK, and returns the status that holds afterwards. */
static moore_status end_file(struct certifier *certifier, moore_status status) {
    bool has_ended = certifier->folder->end(certifier->folder->context, status == MOORE_OK);
    return status == MOORE_OK && !has_ended ? fail_to_write(certifier) : status;
}

static moore_status write_manifest(struct certifier *certifier) {
    TRY(begin_file(certifier, MANIFEST_NAME));
    return end_file(certifier, manifest_write(&certifier->manifest, certifier->file));
}

static bool write_proof(void *context, const void *bytes, size_t size) {
    struct certifier *certifier = context;
    certifier->checksum = checksum_add(certifier->checksum, bytes, size);
    return certifier->file.write(certifier->file.context, bytes, size);
}

moore_status certifier_init(struct certifier *certifier, const moore_puzzle *puzzle,
                            const moore_folder_sink *folder, struct job *job) {
    *certifier = (struct certifier){.folder = folder,
                                    .manifest = {.job = job, .puzzle = puzzle_checksum(puzzle)},
                                    .proof = {write_proof, certifier}};
    return folder ? write_manifest(certifier) : MOORE_OK;
}

moore_status certifier_begin(struct certifier *certifier, struct question question,
                             const moore_sink **proof) {
    *proof = certifier->folder ? &certifier->proof : NULL;
    certifier->checksum = CHECKSUM_START;
    return *proof ? begin_file(certifier, question_file(question, "drat").text) : MOORE_OK;
}

void certifier_abandon(struct certifier *certifier) {
    if (certifier->folder)
        end_file(certifier, MOORE_CANCELLED);
}

moore_status certifier_keep(struct certifier *certifier, struct question question,
                            const struct cnf *cnf) {
    if (!certifier->folder)
        return MOORE_OK;
    TRY(end_file(certifier, MOORE_OK));
    TRY(begin_file(certifier, question_file(question, "cnf").text));
    TRY(end_file(certifier, cnf_write(cnf, certifier->file, cnf->job->error)));
    TRY(ARRAY_APPEND(cnf->job, certifier->manifest.refutations,
                     (struct refutation){question, certifier->checksum}));
    return question.first_rank == 1 ? write_manifest(certifier) : MOORE_OK;
}
