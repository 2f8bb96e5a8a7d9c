#include "soup/spec.h"

#include "base/error.h"
#include "base/job.h"
#include "base/seed.h"
#include "rule/neighbours.h"
#include "share/checkpoint.h"
#include "soup/sha256.h"

#include <inttypes.h>
#include <string.h>

/* A description of C2_2 soups that lacks this line means the untransposed layout. */
static const char transposed_line[] = "layout transposed\n";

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
    TRY(check_seed(seed, error));
    TRY(symmetry_find(given.symmetry ? given.symmetry : "C1", seed, &spec->symmetry, error));
    TRY(rule_parse(given.rule ? given.rule : "B3/S23", &spec->rule, error));
    const char *reason = why_unsupported(&spec->rule);
    if (reason)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "%.120s has no census: %s; expected a rule such as B3/S23 or B36/S23",
                    rule_name(&spec->rule).text, reason);
    spec->count = given.count;
    snprintf(spec->seed, sizeof spec->seed, "%s", seed);
    return MOORE_OK;
}

void soup_spec_describe(const struct soup_spec *spec, struct buffer *description) {
    buffer_printf(description, "soups %" PRIu64 "\nrule %s\nsymmetry %s\nseed %s\n%s", spec->count,
                  rule_name(&spec->rule).text, symmetry_name(spec->symmetry), spec->seed,
                  spec->symmetry == c2_2_transposed ? transposed_line : "");
}

moore_status soup_spec_read(moore_span description, struct soup_spec *spec, moore_error *error) {
    char seed[sizeof spec->seed], symmetry[16];
    struct rule_name rule;
    moore_soup_options options = {sizeof options, 0, seed, symmetry, rule.text, NULL};
    moore_span *text = &description;
    if (!span_take_number(text, "soups ", &options.count) || !span_take(text, "\n") ||
        !span_take_line(text, "rule ", rule.text, sizeof rule.text) ||
        !span_take_line(text, "symmetry ", symmetry, sizeof symmetry) ||
        !span_take_line(text, "seed ", seed, sizeof seed))
        return checkpoint_fail_malformed(error);
    TRY(soup_spec_make(&options, spec, error));
    if (spec->symmetry == c2_2_transposed && !span_take(text, transposed_line))
        spec->symmetry = c2_2_untransposed;
    return text->size == 0 ? MOORE_OK : checkpoint_fail_malformed(error);
}
