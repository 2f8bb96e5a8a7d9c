/* The public form of a census. */
#include "soup/census.h"

#include "base/error.h"
#include "identify/census.h"

#include <stdlib.h>
#include <string.h>

/* The census comes first, so that one pointer stands for both. */
struct publication {
    moore_census census;
    struct soup_plan plan;
    moore_find *finds;
    moore_stray *strays;
    char apgcodes[];
};

static moore_status list_finds(struct publication *publication, const struct soup_census *census,
                               moore_error *error) {
    struct rule rule;
    size_t count = 0;
    TRY(rule_parse(publication->plan.rule.text, &rule, error));
    TRY(soup_census_rank(census, &publication->finds, &count, error));
    if (count)
        memcpy(publication->apgcodes, census->apgcodes, census->apgcodes_size);
    while (count--) {
        moore_find *find = &publication->finds[count];
        find->apgcode = publication->apgcodes + (find->apgcode - census->apgcodes);
        find->name = common_name(&rule, find->apgcode);
        find->next = publication->census.finds;
        publication->census.finds = find;
    }
    return MOORE_OK;
}

static moore_status list_strays(struct publication *publication, const struct soup_census *census,
                                moore_error *error) {
    publication->strays = calloc(census->stray_count + 1, sizeof *publication->strays);
    if (!publication->strays)
        return FAIL_MEMORY(error);
    for (size_t i = census->stray_count; i--;) {
        struct stray stray = census->strays[i];
        publication->strays[i] =
            (moore_stray){stray.soup, stray.growth, stray.period, publication->census.strays};
        publication->census.strays = &publication->strays[i];
    }
    return MOORE_OK;
}

moore_status soup_census_publish(const struct soup_census *census, const struct soup_plan *plan,
                                 moore_census **result, moore_error *error) {
    *result = NULL;
    struct publication *publication = calloc(1, sizeof *publication + census->apgcodes_size);
    if (!publication)
        return FAIL_MEMORY(error);
    publication->plan = *plan;
    publication->census = (moore_census){.seed = publication->plan.seed,
                                         .symmetry = publication->plan.symmetry,
                                         .rule = publication->plan.rule.text,
                                         .soups = census->soups,
                                         .objects = census->objects};
    moore_status status = list_finds(publication, census, error);
    if (status == MOORE_OK)
        status = list_strays(publication, census, error);
    if (status == MOORE_OK)
        *result = &publication->census;
    else
        moore_census_free(&publication->census);
    return status;
}

void moore_census_free(moore_census *census) {
    struct publication *publication = (struct publication *)census;
    if (!publication)
        return;
    free(publication->finds);
    free(publication->strays);
    free(publication);
}
