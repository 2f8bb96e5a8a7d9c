/* A certificate's list of what it proves. docs/proofs.md has the format. */
#ifndef MOORE_PUZZLE_PROOF_MANIFEST_H
#define MOORE_PUZZLE_PROOF_MANIFEST_H

#include "puzzle/proof/encode.h"

#define MANIFEST_NAME "manifest.txt"

/* Checksums (64-bit FNV-1a) only catch accidents. No claim rests on them. */
#define CHECKSUM_START UINT64_C(0xCBF29CE484222325)
uint64_t checksum_add(uint64_t checksum, const void *bytes, size_t size);

/* The same for puzzles that differ only in comments and spelling. */
uint64_t puzzle_checksum(const moore_puzzle *puzzle);

/* A question whose formula has no model. */
struct refutation {
    struct question question;
    uint64_t proof_checksum;
};

/* Start from {job, puzzle}. */
struct manifest {
    struct job *job;
    uint64_t puzzle;                      /* its checksum */
    ARRAY(struct refutation) refutations; /* by rising generation, and then by falling rank */
};

void manifest_release(struct manifest *manifest);

moore_status manifest_write(const struct manifest *manifest, moore_sink sink);

/* A damaged one fails with MOORE_BAD_INPUT, and one of a later version with MOORE_BAD_ARGUMENT. */
moore_status manifest_read(struct manifest *manifest, moore_source source);

struct file_name {
    char text[80];
};

/* `extension` is "cnf" or "drat". */
struct file_name question_file(struct question question, const char *extension);

#endif
