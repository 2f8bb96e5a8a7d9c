/* The sceptic's side of a certificate. It takes only the questions from the manifest. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "moore/certificate.h"
#include "puzzle/proof/manifest.h"
#include "sat/drat.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1 << 14 };

struct audit {
    moore_audit shown; /* first, so that a pointer to it is a pointer to the whole */
    moore_claim *claims;
    struct file_name file; /* the one at hand */

    const moore_puzzle *puzzle;
    moore_folder_source folder;
    struct transition transition;
    struct job job;

    moore_source source;
    uint64_t checksum; /* of what has been read from it */
    bool is_unreadable;
    moore_status stop; /* the limit that ended a comparison */
};

void moore_audit_free(moore_audit *shown) {
    struct audit *audit = (struct audit *)shown;
    if (audit)
        free(audit->claims);
    free(audit);
}

static moore_status open_file(struct audit *audit, struct file_name name) {
    audit->file = name;
    audit->checksum = CHECKSUM_START;
    int result = audit->folder.open(audit->folder.context, name.text, &audit->source);
    audit->is_unreadable = result < 0;
    return result > 0 ? MOORE_OK : FAIL(audit->job.error, MOORE_BAD_INPUT, "the file is missing");
}

static ptrdiff_t read_file(void *context, void *bytes, size_t capacity) {
    struct audit *audit = context;
    ptrdiff_t size = audit->source.read(audit->source.context, bytes, capacity);
    if (size < 0)
        audit->is_unreadable = true;
    else
        audit->checksum = checksum_add(audit->checksum, bytes, (size_t)size);
    return size;
}

/* A sink that takes only what the file holds. */
static bool expect_bytes(void *context, const void *bytes, size_t size) {
    struct audit *audit = context;
    char stored[CHUNK];
    for (size_t done = 0; done < size;) {
        ptrdiff_t part = read_file(audit, stored, MIN(size - done, sizeof stored));
        if (part <= 0 || memcmp(stored, (const char *)bytes + done, (size_t)part) != 0)
            return false;
        done += (size_t)part;
    }
    audit->stop = job_check(&audit->job);
    return audit->stop == MOORE_OK;
}

/* The claim does not need the stored formula, but other checkers will be given it. */
static moore_status check_formula(struct audit *audit, const struct cnf *cnf,
                                  struct question question) {
    TRY(open_file(audit, question_file(question, "cnf")));
    moore_status status = cnf_write(cnf, (moore_sink){expect_bytes, audit}, NULL);
    TRY(audit->stop);
    if (status == MOORE_OUT_OF_MEMORY)
        return FAIL_MEMORY(audit->job.error);
    if (status != MOORE_OK || read_file(audit, &(char){0}, 1) != 0)
        return FAIL(audit->job.error, MOORE_BAD_INPUT, "it is not the formula for this puzzle");
    return MOORE_OK;
}

static moore_status check_proof(struct audit *audit, const struct cnf *cnf,
                                struct refutation refutation) {
    TRY(open_file(audit, question_file(refutation.question, "drat")));
    TRY(drat_check(cnf, (moore_source){read_file, audit}));
    for (char rest[CHUNK]; read_file(audit, rest, sizeof rest) > 0;)
        TRY(job_check(&audit->job));
    if (audit->is_unreadable || audit->checksum != refutation.proof_checksum)
        return FAIL(audit->job.error, MOORE_BAD_INPUT,
                    "it has been altered: its checksum is not the manifest's");
    return MOORE_OK;
}

static moore_status check_refutation(struct audit *audit, struct refutation refutation) {
    struct formula formula;
    moore_status status = formula_encode(&formula, audit->puzzle, &audit->transition,
                                         refutation.question, &audit->job);
    if (status == MOORE_OK)
        status = check_formula(audit, &formula.cnf, refutation.question);
    if (status == MOORE_OK)
        status = check_proof(audit, &formula.cnf, refutation);
    formula_release(&formula);
    return status;
}

/* The questions must leave out no generation and no rank. */
static moore_status check_coverage(const struct audit *audit, const struct manifest *manifest) {
    uint64_t ranks = rank_count(audit->puzzle), generation = 1, rank = ranks;
    size_t done = 0;
    for (; done < manifest->count; done++) {
        struct question question = manifest->refutations[done].question;
        if (question.generation != generation || question.last_rank != rank ||
            question.first_rank < 1 || question.first_rank > rank)
            break;
        generation += question.first_rank == 1;
        rank = question.first_rank == 1 ? ranks : question.first_rank - 1;
    }
    if (done < manifest->count || rank != ranks)
        return FAIL(audit->job.error, MOORE_BAD_INPUT, "it does not cover generation %" PRIu64,
                    generation);
    return MOORE_OK;
}

static void extend_claims(struct audit *audit, moore_claim claim) {
    size_t *count = &audit->shown.claim_count;
    if (*count == 0 || claim.max_population < audit->claims[*count - 1].max_population)
        ++*count;
    audit->claims[*count - 1] = claim;
}

static moore_status check_certificate(struct audit *audit, struct manifest *manifest) {
    moore_error *error = audit->job.error;
    TRY(open_file(audit, (struct file_name){MANIFEST_NAME}));
    TRY(manifest_read(manifest, (moore_source){read_file, audit}));
    if (manifest->puzzle != puzzle_checksum(audit->puzzle))
        return FAIL(error, MOORE_BAD_INPUT, "it is for another puzzle");
    TRY(check_coverage(audit, manifest));
    audit->shown.claims = audit->claims = calloc(manifest->count + 1, sizeof *audit->claims);
    if (!audit->claims)
        return FAIL_MEMORY(error);
    uint64_t population = UINT64_MAX; /* a claim rests on all the proofs before it */
    for (size_t i = 0; i < manifest->count; i++) {
        struct question question = manifest->refutations[i].question;
        audit->job.progress = (moore_progress){"proofs", (double)i, (double)manifest->count};
        TRY(check_refutation(audit, manifest->refutations[i]));
        population = MIN(population, question.max_population);
        if (question.first_rank == 1)
            extend_claims(audit, (moore_claim){population, question.generation});
    }
    return MOORE_OK;
}

static moore_status conclude(struct audit *audit, moore_status status, moore_error *error) {
    moore_audit *shown = &audit->shown;
    if (audit->is_unreadable)
        return FAIL(error, MOORE_IO_FAILED, "cannot read %s", audit->file.text);
    if (status == MOORE_BAD_INPUT) {
        shown->verdict = MOORE_VERDICT_INVALID;
        shown->claim_count = 0;
        shown->file = audit->file.text;
    } else if (status_is_limit(status)) {
        shown->verdict = MOORE_VERDICT_UNDECIDED;
    } else if (status != MOORE_OK) {
        return FAIL(error, status, "%s", shown->reason.message);
    }
    return MOORE_OK;
}

moore_status moore_puzzle_check(const moore_puzzle *puzzle, moore_folder_source certificate,
                                const moore_limits *limits, moore_audit **shown,
                                moore_error *error) {
    *shown = NULL;
    TRY(OPTIONS_CHECK(limits, error));
    struct audit *audit = calloc(1, sizeof *audit);
    if (!audit)
        return FAIL_MEMORY(error);
    audit->shown.verdict = MOORE_VERDICT_VALID;
    audit->puzzle = puzzle;
    audit->folder = certificate;
    transition_init(&audit->transition, &puzzle->rule);
    job_start(&audit->job, limits, &audit->shown.reason);

    struct manifest manifest = {.job = &audit->job};
    moore_status status = conclude(audit, check_certificate(audit, &manifest), error);
    manifest_release(&manifest);
    if (status == MOORE_OK)
        *shown = &audit->shown;
    else
        moore_audit_free(&audit->shown);
    return status;
}
