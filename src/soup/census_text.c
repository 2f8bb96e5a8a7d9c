/* A census as text. The first line gives the numbers of soups, objects and unsettled soups, so that
 * a text that lacks a line is noticed.
 *
 *     soups 1000 21 2
 *     object xs4_33 21 0     the apgcode, the count and the first soup
 *     stray 17 0 0           an unsettled soup, its growth and its period
 *     stray 512 32 288
 */
#include "soup/census.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void soup_census_write(const struct soup_census *census, struct buffer *text) {
    moore_find *finds = NULL;
    size_t count = 0;
    text->failed |= soup_census_rank(census, &finds, &count, NULL) != MOORE_OK;
    buffer_printf(text, "soups %" PRIu64 " %" PRIu64 " %zu\n", census->soups, census->objects,
                  census->unsettled.count);
    for (size_t i = 0; i < count; i++)
        buffer_printf(text, "object %s %" PRIu64 " %" PRIu64 "\n", finds[i].apgcode, finds[i].count,
                      finds[i].soup);
    for (size_t i = 0; i < census->unsettled.count; i++) {
        struct unsettled_soup soup = census->unsettled.at[i];
        buffer_printf(text, "stray %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", soup.soup, soup.growth,
                      soup.period);
    }
    free(finds);
}

static moore_status refuse(moore_error *error, const char *expected) {
    return FAIL(error, MOORE_BAD_INPUT, "the census is damaged; expected %s", expected);
}

/* Takes the rest of a line. */
static bool take_numbers(moore_span *text, uint64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!span_take_number(text, " ", &numbers[i]))
            return false;
    return span_take(text, "\n");
}

/* A NUL must follow the text. */
static bool take_apgcode(moore_span *text, moore_span *apgcode) {
    *apgcode = *text;
    uint64_t number = 0;
    bool has_body = span_take(text, "x");
    if (!(has_body || span_take(text, "ov_")) ||
        !(span_take(text, "s") || span_take(text, "p") || span_take(text, "q")) ||
        !span_take_number(text, "", &number) || (has_body && !span_take(text, "_")))
        return false;
    moore_span body;
    span_take_bytes(text, strspn(text->bytes, "0123456789abcdefghijklmnopqrstuvwxyz"), &body);
    apgcode->size -= text->size;
    return has_body == (body.size > 0);
}

static moore_status take_object(moore_span *text, struct soup_census *census, uint64_t objects,
                                moore_error *error) {
    moore_span apgcode;
    uint64_t numbers[2] = {0};
    size_t index = 0;
    if (!span_take(text, "object ") || !take_apgcode(text, &apgcode) ||
        !take_numbers(text, numbers, 2))
        return refuse(error, "'object', an apgcode and two numbers");
    TRY(soup_census_find(census, apgcode, &index, error));
    if (soup_census_entry(census, index)->count)
        return refuse(error, "each object only once");
    if (numbers[0] == 0 || numbers[0] > objects - census->objects)
        return refuse(error, "counts that add up to the total");
    soup_census_count(census, index, numbers[0], numbers[1]);
    return MOORE_OK;
}

static moore_status take_unsettled(moore_span *text, struct soup_census *census,
                                   moore_error *error) {
    uint64_t numbers[3] = {0};
    if (!span_take(text, "stray") || !take_numbers(text, numbers, 3))
        return refuse(error, "'stray' and three numbers");
    struct unsettled_soup soup = {numbers[0], numbers[1], numbers[2]};
    size_t count = census->unsettled.count;
    if ((soup.growth == 0) != (soup.period == 0))
        return refuse(error, "both a growth and a period, or neither");
    if (count && census->unsettled.at[count - 1].soup >= soup.soup)
        return refuse(error, "soups in rising order");
    return soup_census_add_unsettled(census, soup, error);
}

static moore_status take_census(moore_span text, struct soup_census *census, moore_error *error) {
    uint64_t totals[3] = {0};
    if (!span_take(&text, "soups") || !take_numbers(&text, totals, 3))
        return refuse(error, "'soups' and three numbers");
    uint64_t soups = totals[0], objects = totals[1], unsettled = totals[2];
    if (unsettled > soups || (objects && unsettled == soups))
        return refuse(error, "enough soups for what is listed");
    census->soups = soups;
    while (census->objects < objects)
        TRY(take_object(&text, census, objects, error));
    while (census->unsettled.count < unsettled)
        TRY(take_unsettled(&text, census, error));
    return text.size == 0 ? MOORE_OK : refuse(error, "nothing more");
}

moore_status soup_census_add_text(struct soup_census *census, moore_span text, moore_error *error) {
    char *copy = calloc(text.size + 1, 1);
    if (!copy)
        return FAIL_MEMORY(error);
    if (text.size)
        memcpy(copy, text.bytes, text.size);
    struct soup_census more;
    soup_census_init(&more, census->entries.budget);
    moore_status status = take_census((moore_span){copy, text.size}, &more, error);
    if (status == MOORE_OK)
        status = soup_census_merge(census, &more, error);
    soup_census_release(&more);
    free(copy);
    return status;
}
