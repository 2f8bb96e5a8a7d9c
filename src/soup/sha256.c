#include "soup/sha256.h"

#include "base/error.h"

#include <string.h>

#ifdef MOORE_HAS_LIBMD

#include <sha2.h>

moore_status sha256_of(const char *text, uint8_t digest[SHA256_SIZE], moore_error *error) {
    (void)error;
    SHA2_CTX context;
    SHA256Init(&context);
    SHA256Update(&context, (const uint8_t *)text, strlen(text));
    SHA256Final(digest, &context);
    return MOORE_OK;
}

#else

moore_status sha256_of(const char *text, uint8_t digest[SHA256_SIZE], moore_error *error) {
    (void)text;
    memset(digest, 0, SHA256_SIZE);
    return FAIL(error, MOORE_BAD_ARGUMENT,
                "soups need libmd, which this build lacks; install it (Debian has it in the "
                "package libmd-dev) and build again");
}

#endif
