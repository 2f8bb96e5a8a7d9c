#include "report/census.h"

#include "report/json.h"
#include "report/progress.h"

#include <inttypes.h>
#include <string.h>

enum { SEED_SIZE = 512 };

struct seed {
    char text[SEED_SIZE];
};

static struct seed seed_of(const moore_census *census, uint64_t soup) {
    struct seed seed;
    snprintf(seed.text, sizeof seed.text, "%s%" PRIu64, census->seed, soup);
    return seed;
}

/* JSON */

static void print_key(struct output *output, const char **separator, const char *key) {
    output_printf(output, "%s", *separator);
    json_string(output, key);
    output_printf(output, ":");
    *separator = ",";
}

static void print_finds_as_json(struct output *output, const moore_census *census) {
    const char *separator = "";
    output_printf(output, ",\"census\":{");
    for (const moore_find *find = census->finds; find; find = find->next) {
        print_key(output, &separator, find->apgcode);
        output_printf(output, "%" PRIu64, find->count);
    }
    separator = "";
    output_printf(output, "},\"names\":{");
    for (const moore_find *find = census->finds; find; find = find->next)
        if (find->name) {
            print_key(output, &separator, find->apgcode);
            json_string(output, find->name);
        }
    separator = "";
    output_printf(output, "},\"seeds\":{");
    for (const moore_find *find = census->finds; find; find = find->next) {
        print_key(output, &separator, find->apgcode);
        json_string(output, seed_of(census, find->soup).text);
    }
    output_printf(output, "}");
}

static void print_json(struct output *output, const moore_census *census) {
    output_printf(output,
                  "{\"soups\":%" PRIu64 ",\"objects\":%" PRIu64
                  ",\"rule\":\"%s\",\"symmetry\":\"%s\",\"seed\":",
                  census->soups, census->objects, census->rule, census->symmetry);
    json_string(output, census->seed);
    print_finds_as_json(output, census);
    output_printf(output, ",\"unsettled\":[");
    for (const moore_stray *stray = census->strays; stray; stray = stray->next) {
        output_printf(output, "{\"seed\":");
        json_string(output, seed_of(census, stray->soup).text);
        if (stray->period)
            output_printf(output, ",\"type\":\"grows\",\"growth\":%" PRIu64 ",\"period\":%" PRIu64,
                          stray->growth, stray->period);
        else
            output_printf(output, ",\"type\":\"unknown\"");
        output_printf(output, stray->next ? "}," : "}");
    }
    output_printf(output, "]}\n");
}

/* Text */

static int wider(int width, size_t size) {
    return size > (size_t)width ? (int)size : width;
}

/* Apgcodes can be very long, so they come last. */
static void print_table(struct output *output, const moore_census *census) {
    int count_width = (int)strlen("count"), name_width = (int)strlen("name");
    int seed_width = (int)strlen("first seed");
    for (const moore_find *find = census->finds; find; find = find->next) {
        count_width = wider(count_width, (size_t)snprintf(NULL, 0, "%" PRIu64, find->count));
        name_width = wider(name_width, find->name ? strlen(find->name) : 0);
        seed_width = wider(seed_width, strlen(seed_of(census, find->soup).text));
    }
    output_printf(output, "\n%*s  %8s  %-*s  %-*s  apgcode\n", count_width, "count", "share",
                  name_width, "name", seed_width, "first seed");
    for (const moore_find *find = census->finds; find; find = find->next)
        output_printf(output, "%*" PRIu64 "  %7.4f%%  %-*s  %-*s  %s\n", count_width, find->count,
                      100 * (double)find->count / (double)census->objects, name_width,
                      find->name ? find->name : "-", seed_width, seed_of(census, find->soup).text,
                      find->apgcode);
}

static void print_strays(struct output *output, const moore_census *census) {
    uint64_t count = 0;
    for (const moore_stray *stray = census->strays; stray; stray = stray->next)
        count++;
    output_printf(output, "\n%" PRIu64 " soup%s did not settle, and added no objects:\n", count,
                  plural(count));
    for (const moore_stray *stray = census->strays; stray; stray = stray->next) {
        output_printf(output, "  %s  ", seed_of(census, stray->soup).text);
        if (stray->period)
            output_printf(
                output, "grows for ever, by %" PRIu64 " cell%s every %" PRIu64 " generation%s\n",
                stray->growth, plural(stray->growth), stray->period, plural(stray->period));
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
        print_strays(output, census);
}

void census_print(struct call *call, const moore_census *census) {
    progress_erase();
    if (census->warning)
        remark("%s", census->warning);
    (call->options[OPTION_JSON] ? print_json : print_text)(&call->output, census);
}
