/* The parameters of a census, checked and in their canonical spellings. */
#ifndef MOORE_SOUP_SPEC_H
#define MOORE_SOUP_SPEC_H

#include "moore/soup.h"
#include "rule/rule.h"

enum { SEED_LONGEST = 255, SEED_SIZE = SEED_LONGEST + sizeof "18446744073709551615" };

/* It holds no pointers, and unused bytes are zero: two jobs are the same if their specs' bytes are.
 * No text has a control character, and only the seed may be empty or have a space. */
struct soup_spec {
    uint64_t count;
    char seed[SEED_LONGEST + 1];
    char symmetry[8];
    struct rule_name rule;
};

/* Fills in the defaults, and refuses what can have no census. */
moore_status soup_spec_make(const moore_soup_options *options, struct soup_spec *spec,
                            moore_error *error);

#endif
