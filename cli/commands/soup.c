/* moore soup */
#include "json.h"
#include "pattern_io.h"
#include "progress.h"

#include <inttypes.h>
#include <string.h>

enum { SEED_SIZE = 512 };

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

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

static void print_census(struct call *call, const moore_census *census) {
    progress_erase();
    (call->options[OPTION_JSON] ? print_json : print_text)(&call->output, census);
}

/* The command */

static moore_status print_soup(struct call *call, const moore_soup_options *options,
                               const moore_limits *limits) {
    if (call->options[OPTION_SOUPS] || call->options[OPTION_JSON] || !options->seed)
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "--to prints one soup; expected its whole seed and neither --count nor --json, "
                    "as in 'moore soup --seed moore42 --to rle'");
    struct target target;
    moore_pattern *pattern = NULL;
    TRY(pattern_choose_target(call, &target));
    TRY(moore_soup_pattern(options, &pattern, &call->error));
    moore_status status = pattern_print(call, pattern, target, limits);
    moore_pattern_free(pattern);
    return status;
}

static moore_status run(struct call *call) {
    moore_limits limits;
    moore_soup_options options = MOORE_SOUP_OPTIONS_INIT;
    options.seed = call->options[OPTION_SEED];
    options.symmetry = call->options[OPTION_SYMMETRY];
    options.rule = call->options[OPTION_RULE];
    TRY(option_limits(call, &limits));
    if (call->options[OPTION_TO])
        return print_soup(call, &options, &limits);
    if (!call->options[OPTION_SOUPS])
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "the number of soups is missing; expected it as in 'moore soup -n 10000'");
    TRY(option_count(call, OPTION_SOUPS, &options.count));
    moore_census *census = NULL;
    TRY(moore_soup(&options, &limits, &census, &call->error));
    print_census(call, census);
    moore_census_free(census);
    return MOORE_OK;
}

const struct command soup_command = {
    .name = "soup",
    .operands = "-n COUNT",
    .summary = "take the census of random soups",
    .description =
        "Runs random 16x16 soups until each is proved to have settled, and counts the\n"
        "objects that are left, as Catagolue does. Soup i, from 0, is made from the text\n"
        "of --seed (default: moore) followed by i. Soups that do not settle are listed.\n"
        "With --to, it prints the one soup whose whole seed is given.\n\n"
        "The symmetries are:\n"
        "  C1 C2_1 C2_2 C2_4 C4_1 C4_4 D2_+1 D2_+2 D2_x D4_+1 D4_+2 D4_+4 D4_x1 D4_x4\n"
        "  D8_1 D8_4 8x32 4x64 2x128 1x256\n",
    .examples = "  moore soup -n 10000\n"
                "  moore soup -n 1e4 --symmetry D8_1 --seed mine --json\n"
                "  moore soup --seed moore42 --to rle | moore identify\n",
    .options =
        (const enum option_id[]){OPTION_SOUPS, OPTION_SEED, OPTION_SYMMETRY, OPTION_RULE, OPTION_TO,
                                 OPTION_THREADS, OPTION_TIMEOUT, OPTION_MAX_MEMORY, OPTION_COUNT},
    .run = run,
};
