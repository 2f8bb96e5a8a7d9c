/* The public form of a census. */
#include "soup/census.h"

#include "base/error.h"
#include "identify/object.h"

#include <stdlib.h>
#include <string.h>

/* The census comes first, so that one pointer stands for both. */
struct result {
    moore_census census;
    struct soup_spec spec;
    struct rule_name rule;
    moore_find *finds;
    moore_stray *strays;
    char apgcodes[];
};

static moore_status list_finds(struct result *result, const struct soup_census *census,
                               moore_error *error) {
    size_t count = 0;
    TRY(soup_census_rank(census, &result->finds, &count, error));
    if (count)
        memcpy(result->apgcodes, census->apgcodes.at, census->apgcodes.count);
    while (count--) {
        moore_find *find = &result->finds[count];
        find->apgcode = result->apgcodes + (find->apgcode - census->apgcodes.at);
        find->name = common_name(&result->spec.rule, find->apgcode);
        find->next = result->census.finds;
        result->census.finds = find;
    }
    return MOORE_OK;
}

static moore_status list_unsettled(struct result *result, const struct soup_census *census,
                                   moore_error *error) {
    result->strays = calloc(census->unsettled.count + 1, sizeof *result->strays);
    if (!result->strays)
        return FAIL_MEMORY(error);
    for (size_t i = census->unsettled.count; i--;) {
        struct unsettled_soup stray = census->unsettled.at[i];
        result->strays[i] =
            (moore_stray){stray.soup, stray.growth, stray.period, result->census.strays};
        result->census.strays = &result->strays[i];
    }
    return MOORE_OK;
}

moore_status soup_census_result(const struct soup_census *census, const struct soup_spec *spec,
                                moore_census **made, moore_error *error) {
    *made = NULL;
    struct result *result = calloc(1, sizeof *result + census->apgcodes.count);
    if (!result)
        return FAIL_MEMORY(error);
    result->spec = *spec;
    result->rule = rule_name(&spec->rule);
    result->census = (moore_census){.seed = result->spec.seed,
                                    .symmetry = symmetry_name(spec->symmetry),
                                    .rule = result->rule.text,
                                    .soups = census->soups,
                                    .objects = census->objects};
    if (!symmetry_is_catagolues(spec->symmetry, spec->seed))
        result->census.warning = "these are the C2_2 soups of moore 0.1, and not Catagolue's; to "
                                 "get one of them back, give the symmetry as " C2_2_UNTRANSPOSED;
    moore_status status = list_finds(result, census, error);
    if (status == MOORE_OK)
        status = list_unsettled(result, census, error);
    if (status == MOORE_OK)
        *made = &result->census;
    else
        moore_census_free(&result->census);
    return status;
}

void moore_census_free(moore_census *census) {
    struct result *result = (struct result *)census;
    if (!result)
        return;
    free(result->finds);
    free(result->strays);
    free(result);
}
