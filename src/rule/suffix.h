/* The part of a rule string after its colon, which names a bounded grid: T30,20. */
#ifndef MOORE_RULE_SUFFIX_H
#define MOORE_RULE_SUFFIX_H

#include "rule/surface.h"

/* Returns NULL, or else what is wrong. */
const char *suffix_parse(const char *text, struct surface *surface);

/* With the colon; empty for the infinite plane. */
struct suffix {
    char text[64];
};
struct suffix suffix_name(const struct surface *surface);

#endif
