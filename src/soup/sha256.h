/* SHA-256. sha256.c is the only user of libmd, which a build may lack. */
#ifndef MOORE_SOUP_SHA256_H
#define MOORE_SOUP_SHA256_H

#include "moore/base.h"

enum { SHA256_SIZE = 32 };

/* Fails only in a build without libmd, with a message that names the package. */
moore_status sha256_of(const char *text, uint8_t digest[SHA256_SIZE], moore_error *error);

#endif
