/* The writing of a certificate. Its manifest is replaced last, so at any moment it lists only
 * proofs that are whole. Without a folder, these functions do nothing. */
#ifndef MOORE_PUZZLE_PROOF_CERTIFY_H
#define MOORE_PUZZLE_PROOF_CERTIFY_H

#include "moore/certificate.h"
#include "puzzle/proof/manifest.h"

struct certifier {
    const moore_folder_sink *folder; /* or NULL */
    struct manifest manifest;

    moore_sink proof; /* for the solver */
    moore_sink file;
    uint64_t checksum;
};

/* Writes a manifest that claims nothing, so that an older certificate is not taken for this one.
 * The certifier must not move, and its manifest needs manifest_release even if this fails. */
moore_status certifier_init(struct certifier *certifier, const moore_puzzle *puzzle,
                            const moore_folder_sink *folder, struct job *job);

/* Gives the sink for a proof, or NULL. One of the next two must follow if this succeeds. */
moore_status certifier_begin(struct certifier *certifier, struct question question,
                             const moore_sink **proof);
void certifier_abandon(struct certifier *certifier);

/* The questions must come in the manifest's order. It is written when a generation is whole. */
moore_status certifier_keep(struct certifier *certifier, struct question question,
                            const struct cnf *cnf);

#endif
