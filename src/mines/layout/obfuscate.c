#include "mines/layout/obfuscate.h"

#include "base/arithmetic.h"
#include "base/error.h"

#ifdef MOORE_HAS_LIBMD

#include <sha1.h>

struct half {
    uint8_t *bytes;
    size_t size;
};

/* The mask is the SHA-1 digests of the key followed by "0", by "1" and so on. */
static void mask(struct half target, struct half key) {
    SHA1_CTX keyed;
    SHA1Init(&keyed);
    SHA1Update(&keyed, key.bytes, key.size);
    for (size_t at = 0; at < target.size; at += SHA1_DIGEST_LENGTH) {
        char counter[24];
        uint8_t digest[SHA1_DIGEST_LENGTH];
        SHA1_CTX context = keyed;
        int size = snprintf(counter, sizeof counter, "%zu", at / sizeof digest);
        SHA1Update(&context, (const uint8_t *)counter, (size_t)size);
        SHA1Final(digest, &context);
        for (size_t i = 0; i < MIN(sizeof digest, target.size - at); i++)
            target.bytes[at + i] ^= digest[i];
    }
}

moore_status obfuscate(uint8_t *bitmap, size_t bits, bool undo, moore_error *error) {
    (void)error;
    size_t size = divide_up(bits, 8);
    struct half halves[] = {{bitmap, size / 2}, {bitmap + size / 2, size - size / 2}};
    for (int step = 0; step < 2; step++) {
        mask(halves[step != undo], halves[step == undo]);
        if (bits % 8)
            bitmap[size - 1] &= (uint8_t)(0xFF00 >> bits % 8);
    }
    return MOORE_OK;
}

#else

moore_status obfuscate(uint8_t *bitmap, size_t bits, bool undo, moore_error *error) {
    (void)bitmap, (void)bits, (void)undo;
    return FAIL(error, MOORE_BAD_ARGUMENT,
                "obfuscated game ids need libmd, which this build lacks; install it (Debian has it "
                "in the package libmd-dev) and build again");
}

#endif
