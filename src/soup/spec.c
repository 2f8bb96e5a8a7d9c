#include "soup/spec.h"

#include "base/error.h"
#include "base/job.h"
#include "base/seed.h"
#include "rule/neighbours.h"
#include "soup/generate.h"
#include "soup/sha256.h"

#include <string.h>

static moore_status check_seed(const char *seed, moore_error *error) {
    size_t length = strlen(seed);
    if (length > SEED_LONGEST)
        return FAIL(error, MOORE_BAD_ARGUMENT, "the seed has %zu bytes; expected at most %d",
                    length, SEED_LONGEST);
    TRY(seed_check(seed, error));
    uint8_t digest[SHA256_SIZE];
    return sha256_of(seed, digest, error); /* so that a build without it says so at once */
}

static bool is_isotropic(const struct rule *rule) {
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        if (rule->next[block] != rule->next[block_flip(block)] ||
            rule->next[block] != rule->next[block_turn(block)])
            return false;
    return true;
}

static const char *why_unsupported(const struct rule *rule) {
    if (rule->states > 2)
        return "it has more than two states";
    if (!surface_is_infinite_plane(&rule->surface))
        return "its grid is bounded";
    if (rule_background(rule) != BACKGROUND_DEAD)
        return "empty space comes alive (B0)";
    if (!is_isotropic(rule))
        return "it is not isotropic, so apgcodes cannot name its objects";
    if (rule->next[BLOCK_NW] || rule->next[BLOCK_N])
        return "one neighbour causes a birth (B1), so every soup grows for ever";
    return NULL;
}

moore_status soup_spec_make(const moore_soup_options *options, struct soup_spec *spec,
                            moore_error *error) {
    moore_soup_options given;
    TRY(OPTIONS_READ(&given, options, error));
    const char *seed = given.seed ? given.seed : DEFAULT_SEED;
    const struct symmetry *symmetry = NULL;
    struct rule rule;
    TRY(check_seed(seed, error));
    TRY(symmetry_find(given.symmetry ? given.symmetry : "C1", &symmetry, error));
    TRY(rule_parse(given.rule ? given.rule : "B3/S23", &rule, error));
    struct rule_name name = rule_name(&rule);
    const char *reason = why_unsupported(&rule);
    if (reason)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "%.120s has no census: %s; expected a rule such as B3/S23 or B36/S23",
                    name.text, reason);
    memset(spec, 0, sizeof *spec);
    spec->count = given.count;
    snprintf(spec->seed, sizeof spec->seed, "%s", seed);
    snprintf(spec->symmetry, sizeof spec->symmetry, "%s", symmetry_name(symmetry));
    snprintf(spec->rule.text, sizeof spec->rule.text, "%s", name.text);
    return MOORE_OK;
}
