/* The parameters of a census, checked, and the text by which a checkpoint describes them. */
#ifndef MOORE_SOUP_SPEC_H
#define MOORE_SOUP_SPEC_H

#include "base/buffer.h"
#include "moore/soup.h"
#include "rule/rule.h"
#include "soup/generate.h"

enum { SEED_LONGEST = 255, SEED_SIZE = SEED_LONGEST + sizeof "18446744073709551615" };

struct soup_spec {
    uint64_t count;
    char seed[SEED_LONGEST + 1]; /* with no control character */
    const struct symmetry *symmetry;
    struct rule rule;
};

/* Fills in the defaults, and refuses what can have no census. */
moore_status soup_spec_make(const moore_soup_options *options, struct soup_spec *spec,
                            moore_error *error);

/* Two jobs are the same exactly if their descriptions are. */
void soup_spec_describe(const struct soup_spec *spec, struct buffer *description);
moore_status soup_spec_read(moore_span description, struct soup_spec *spec, moore_error *error);

#endif
