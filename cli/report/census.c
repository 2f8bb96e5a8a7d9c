#include "report/census.h"

#include <inttypes.h>
#include <string.h>

struct seed {
    char text[512];
};

static struct seed seed_of(const moore_census *census, uint64_t soup) {
    struct seed seed;
    snprintf(seed.text, sizeof seed.text, "%s%" PRIu64, census->seed, soup);
    return seed;
}

/* JSON */

static void print_finds_as_json(struct json *json, const moore_census *census) {
    json_object(json, "census");
    for (const moore_find *find = census->finds; find; find = find->next)
        json_count(json, find->apgcode, find->count);
    json_end(json);
    json_object(json, "names");
    for (const moore_find *find = census->finds; find; find = find->next)
        if (find->name)
            json_string(json, find->apgcode, find->name);
    json_end(json);
    json_object(json, "seeds");
    for (const moore_find *find = census->finds; find; find = find->next)
        json_string(json, find->apgcode, seed_of(census, find->soup).text);
    json_end(json);
}

static void print_json(struct call *call, const moore_census *census) {
    struct json json = call_begin_json(call);
    json_count(&json, "soups", census->soups);
    json_count(&json, "objects", census->objects);
    json_string(&json, "rule", census->rule);
    json_string(&json, "symmetry", census->symmetry);
    json_string(&json, "seed", census->seed);
    print_finds_as_json(&json, census);
    json_array(&json, "unsettled");
    for (const moore_stray *soup = census->strays; soup; soup = soup->next) {
        json_object(&json, NULL);
        json_string(&json, "seed", seed_of(census, soup->soup).text);
        json_string(&json, "type", soup->period ? "grows" : "unknown");
        if (soup->period) {
            json_count(&json, "growth", soup->growth);
            json_count(&json, "period", soup->period);
        }
        json_end(&json);
    }
    json_end(&json);
    json_end(&json);
}

/* Text */

/* Apgcodes can be very long, so they come last. */
static void print_table(struct output *output, const moore_census *census) {
    int count_width = (int)strlen("count"), name_width = (int)strlen("name");
    int seed_width = (int)strlen("first seed");
    for (const moore_find *find = census->finds; find; find = find->next) {
        count_width = MAX(count_width, snprintf(NULL, 0, "%" PRIu64, find->count));
        name_width = MAX(name_width, find->name ? (int)strlen(find->name) : 0);
        seed_width = MAX(seed_width, (int)strlen(seed_of(census, find->soup).text));
    }
    output_printf(output, "\n%*s  %8s  %-*s  %-*s  apgcode\n", count_width, "count", "share",
                  name_width, "name", seed_width, "first seed");
    for (const moore_find *find = census->finds; find; find = find->next)
        output_printf(output, "%*" PRIu64 "  %7.4f%%  %-*s  %-*s  %s\n", count_width, find->count,
                      100 * (double)find->count / (double)census->objects, name_width,
                      find->name ? find->name : "-", seed_width, seed_of(census, find->soup).text,
                      find->apgcode);
}

static void print_unsettled(struct output *output, const moore_census *census) {
    uint64_t count = 0;
    for (const moore_stray *soup = census->strays; soup; soup = soup->next)
        count++;
    output_printf(output, "\n%" PRIu64 " soup%s did not settle, and added no objects:\n", count,
                  plural(count));
    for (const moore_stray *soup = census->strays; soup; soup = soup->next) {
        output_printf(output, "  %s  ", seed_of(census, soup->soup).text);
        if (soup->period)
            output_printf(output,
                          "grows for ever, by %" PRIu64 " cell%s every %" PRIu64 " generation%s\n",
                          soup->growth, plural(soup->growth), soup->period, plural(soup->period));
        else
            output_printf(output, "unknown: still active when its share of work ran out\n");
    }
}

static void print_text(struct output *output, const moore_census *census) {
    output_printf(output, "%" PRIu64 " soup%s (%s, %s, seed '%s') left %" PRIu64 " object%s.\n",
                  census->soups, plural(census->soups), census->rule, census->symmetry,
                  census->seed, census->objects, plural(census->objects));
    if (census->finds)
        print_table(output, census);
    if (census->strays)
        print_unsettled(output, census);
}

void census_print(struct call *call, const moore_census *census) {
    if (census->warning)
        remark("%s", census->warning);
    if (call->options[OPTION_JSON])
        print_json(call, census);
    else
        print_text(&call->output, census);
}
