/* The checking of a certificate. It takes only the questions from the manifest. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "moore/certificate.h"
#include "puzzle/proof/manifest.h"
#include "sat/drat.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1 << 14 };

struct checker {
    moore_audit result; /* first, so that a pointer to it is a pointer to the whole */
    moore_claim *claims;
    struct file_name file; /* the current one */

    const moore_puzzle *puzzle;
    moore_folder_source folder;
    struct transition transition;
    struct job job;

    moore_source source;
    uint64_t checksum; /* of what has been read from it */
    bool is_unreadable;
    moore_status stop; /* the limit that ended a comparison */
};

void moore_audit_free(moore_audit *result) {
    struct checker *checker = (struct checker *)result;
    if (checker)
        free(checker->claims);
    free(checker);
}

static moore_status open_file(struct checker *checker, struct file_name name) {
    checker->file = name;
    checker->checksum = CHECKSUM_START;
    int result = checker->folder.open(checker->folder.context, name.text, &checker->source);
    checker->is_unreadable = result < 0;
    return result > 0 ? MOORE_OK : FAIL(checker->job.error, MOORE_BAD_INPUT, "the file is missing");
}

static ptrdiff_t read_file(void *context, void *bytes, size_t capacity) {
    struct checker *checker = context;
    ptrdiff_t size = checker->source.read(checker->source.context, bytes, capacity);
    if (size < 0)
        checker->is_unreadable = true;
    else
        checker->checksum = checksum_add(checker->checksum, bytes, (size_t)size);
    return size;
}

/* A sink that takes only what the file holds. */
static bool expect_bytes(void *context, const void *bytes, size_t size) {
    struct checker *checker = context;
    char stored[CHUNK];
    for (size_t done = 0; done < size;) {
        ptrdiff_t part = read_file(checker, stored, MIN(size - done, sizeof stored));
        if (part <= 0 || memcmp(stored, (const char *)bytes + done, (size_t)part) != 0)
            return false;
        done += (size_t)part;
    }
    checker->stop = job_check(&checker->job);
    return checker->stop == MOORE_OK;
}

/* The claim does not need the stored formula, but other checkers will be given it. */
static moore_status check_formula(struct checker *checker, const struct cnf *cnf,
                                  struct question question) {
    TRY(open_file(checker, question_file(question, "cnf")));
    moore_status status = cnf_write(cnf, (moore_sink){expect_bytes, checker}, NULL);
    TRY(checker->stop);
    if (status == MOORE_OUT_OF_MEMORY)
        return FAIL_MEMORY(checker->job.error);
    if (status != MOORE_OK || read_file(checker, &(char){0}, 1) != 0)
        return FAIL(checker->job.error, MOORE_BAD_INPUT, "it is not the formula for this puzzle");
    return MOORE_OK;
}

static moore_status check_proof(struct checker *checker, const struct cnf *cnf,
                                struct refutation refutation) {
    TRY(open_file(checker, question_file(refutation.question, "drat")));
    TRY(drat_check(cnf, (moore_source){read_file, checker}));
    for (char rest[CHUNK]; read_file(checker, rest, sizeof rest) > 0;)
        TRY(job_check(&checker->job));
    if (checker->is_unreadable || checker->checksum != refutation.proof_checksum)
        return FAIL(checker->job.error, MOORE_BAD_INPUT,
                    "it has been altered: its checksum is not the manifest's");
    return MOORE_OK;
}

static moore_status check_refutation(struct checker *checker, struct refutation refutation) {
    struct formula formula;
    moore_status status = formula_encode(&formula, checker->puzzle, &checker->transition,
                                         refutation.question, &checker->job);
    if (status == MOORE_OK)
        status = check_formula(checker, &formula.cnf, refutation.question);
    if (status == MOORE_OK)
        status = check_proof(checker, &formula.cnf, refutation);
    formula_release(&formula);
    return status;
}

/* The questions must leave out no rank, and no generation at which an answer could arrive. */
static moore_status check_coverage(const struct checker *checker, const struct manifest *manifest) {
    uint64_t ranks = rank_count(checker->puzzle), rank = ranks;
    uint64_t generation = MAX(checker->puzzle->generation, UINT64_C(1));
    size_t done = 0;
    for (; done < manifest->refutations.count; done++) {
        struct question question = manifest->refutations.at[done].question;
        if (question.generation != generation || question.last_rank != rank ||
            question.first_rank < 1 || question.first_rank > rank)
            break;
        generation += question.first_rank == 1;
        rank = question.first_rank == 1 ? ranks : question.first_rank - 1;
    }
    if (done < manifest->refutations.count || rank != ranks)
        return FAIL(checker->job.error, MOORE_BAD_INPUT, "it does not cover generation %" PRIu64,
                    generation);
    return MOORE_OK;
}

static void extend_claims(struct checker *checker, moore_claim claim) {
    size_t *count = &checker->result.claim_count;
    if (*count == 0 || claim.max_population < checker->claims[*count - 1].max_population)
        ++*count;
    checker->claims[*count - 1] = claim;
}

static moore_status check_certificate(struct checker *checker, struct manifest *manifest) {
    moore_error *error = checker->job.error;
    TRY(open_file(checker, (struct file_name){MANIFEST_NAME}));
    TRY(manifest_read(manifest, (moore_source){read_file, checker}));
    if (manifest->puzzle != puzzle_checksum(checker->puzzle))
        return FAIL(error, MOORE_BAD_INPUT, "it is for another puzzle");
    TRY(check_coverage(checker, manifest));
    checker->result.claims = checker->claims =
        calloc(manifest->refutations.count + 1, sizeof *checker->claims);
    if (!checker->claims)
        return FAIL_MEMORY(error);
    uint64_t population = UINT64_MAX; /* a claim rests on all the proofs before it */
    for (size_t i = 0; i < manifest->refutations.count; i++) {
        struct question question = manifest->refutations.at[i].question;
        checker->job.progress =
            (moore_progress){"proofs", (double)i, (double)manifest->refutations.count};
        TRY(check_refutation(checker, manifest->refutations.at[i]));
        population = MIN(population, question.max_population);
        if (question.first_rank == 1)
            extend_claims(checker, (moore_claim){population, question.generation});
    }
    return MOORE_OK;
}

static moore_status conclude(struct checker *checker, moore_status status, moore_error *error) {
    moore_audit *result = &checker->result;
    if (checker->is_unreadable)
        return FAIL(error, MOORE_IO_FAILED, "cannot read %s", checker->file.text);
    if (status == MOORE_BAD_INPUT) {
        result->verdict = MOORE_VERDICT_INVALID;
        result->claim_count = 0;
        result->file = checker->file.text;
    } else if (status_is_limit(status)) {
        result->verdict = MOORE_VERDICT_UNDECIDED;
    } else if (status != MOORE_OK) {
        return FAIL(error, status, "%s", result->reason.message);
    }
    return MOORE_OK;
}

moore_status moore_puzzle_check(const moore_puzzle *puzzle, moore_folder_source certificate,
                                const moore_limits *limits, moore_audit **result,
                                moore_error *error) {
    *result = NULL;
    TRY(OPTIONS_CHECK(limits, error));
    struct checker *checker = calloc(1, sizeof *checker);
    if (!checker)
        return FAIL_MEMORY(error);
    checker->result.verdict = MOORE_VERDICT_VALID;
    checker->puzzle = puzzle;
    checker->folder = certificate;
    transition_init(&checker->transition, &puzzle->rule);
    job_start(&checker->job, limits, &checker->result.reason);

    struct manifest manifest = {.job = &checker->job};
    moore_status status = conclude(checker, check_certificate(checker, &manifest), error);
    manifest_release(&manifest);
    if (status == MOORE_OK)
        *result = &checker->result;
    else
        moore_audit_free(&checker->result);
    return status;
}
