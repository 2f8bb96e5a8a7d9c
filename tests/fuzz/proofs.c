/* Certificates: no manifest and no proof may get a false claim past the checker. */
#include "fuzz/fuzz.h"
#include "puzzle/proof/manifest.h"
#include "sat/drat.h"

#include <inttypes.h>

/* The stored certificate, with another manifest. */
struct folder {
    moore_span manifest;
    FILE *file;
};

static int open_file(void *context, const char *name, moore_source *source) {
    struct folder *folder = context;
    if (strcmp(name, MANIFEST_NAME) == 0) {
        *source = moore_span_source(&folder->manifest);
        return 1;
    }
    char path[sizeof TEST_DATA + 128];
    snprintf(path, sizeof path, TEST_DATA "/release-0.1.0/certificate/%s", name);
    if (folder->file)
        fclose(folder->file);
    folder->file = fopen(path, "rb");
    *source = moore_file_source(folder->file);
    return folder->file != NULL;
}

/* The puzzle's best answer has 3 cells, and meets the goal at generation 2. */
static void check_manifest(moore_span manifest) {
    struct folder folder = {manifest, NULL};
    moore_source source;
    moore_puzzle *puzzle = NULL;
    EXPECT(open_file(&folder, "blinker.puzzle", &source));
    EXPECT(moore_puzzle_read(source, &puzzle, NULL) == MOORE_OK);
    moore_audit *audit = NULL;
    moore_error error;
    moore_status status = moore_puzzle_check(puzzle, (moore_folder_source){open_file, &folder},
                                             &fuzz_limits, &audit, &error);
    if (succeeded(status, &error)) {
        EXPECT(succeeded(audit->reason.status, &audit->reason) ==
               (audit->verdict == MOORE_VERDICT_VALID));
        for (size_t i = 0; i < audit->claim_count; i++)
            EXPECT(audit->claims[i].max_generations < 2 || audit->claims[i].max_population < 3);
    }
    moore_audit_free(audit);
    moore_puzzle_free(puzzle);
    if (folder.file)
        fclose(folder.file);
}

/* Whatever follows the word "checksum" is replaced by the right sum. */
void fuzz_manifest(moore_span input) {
    const char *last = memmem(input.bytes, input.size, "checksum ", strlen("checksum "));
    if (!last) {
        check_manifest(input);
        return;
    }
    struct buffer mended = {0};
    buffer_add(&mended, input.bytes, (size_t)(last - (const char *)input.bytes));
    buffer_printf(&mended, "checksum %" PRIu64 "\n",
                  checksum_add(CHECKSUM_START, mended.bytes, mended.size));
    check_manifest(buffer_span(&mended));
    buffer_release(&mended);
}

enum { HOLES = 3 };

/* Each pigeon is in some hole, and no two share one. */
static void add_pigeons(struct cnf *cnf, int pigeons) {
    cnf->variable_count = pigeons * HOLES;
    for (int first = 1; first < pigeons * HOLES; first += HOLES)
        CNF_ADD(cnf, first, first + 1, first + 2);
    for (int a = 1; a <= pigeons * HOLES; a++)
        for (int b = a + HOLES; b <= pigeons * HOLES; b += HOLES)
            CNF_ADD(cnf, -a, -b);
}

static bool refutes(moore_span proof, int pigeons) {
    struct job job;
    moore_error error;
    job_start(&job, &fuzz_limits, &error);
    struct cnf cnf = {.job = &job};
    add_pigeons(&cnf, pigeons);
    bool is_refuted = succeeded(drat_check(&cnf, moore_span_source(&proof)), &error);
    cnf_release(&cnf);
    EXPECT(job.budget.used == 0);
    return is_refuted;
}

void fuzz_drat(moore_span input) {
    EXPECT(!refutes(input, HOLES));
    refutes(input, HOLES + 1);
}
