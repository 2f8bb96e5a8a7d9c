/* moore soup */
#include "io/checkpoint.h"
#include "report/census.h"
#include "report/pattern.h"

static moore_status print_soup(struct call *call, const moore_soup_options *options) {
    if (call->options[OPTION_SOUPS] || call->options[OPTION_JSON] || !options->seed)
        return REFUSE(
            call,
            "--to, or -o with a pattern's extension, writes one soup; expected its whole "
            "seed and neither --count nor --json, as in 'moore soup --seed moore42 --to rle'");
    if (call->options[OPTION_CHECKPOINT] || call->options[OPTION_SHARD])
        return REFUSE(call, "--checkpoint and --shard are for a census, and this writes one soup");

    moore_pattern *pattern = NULL;
    TRY(pattern_check_output(call));
    TRY(moore_soup_pattern(options, &pattern, &call->error));
    moore_status status = pattern_print(call, pattern, NULL);
    moore_pattern_free(pattern);
    return status;
}

static bool asks_for_one_soup(const struct call *call) {
    struct pattern_format format;
    return call->options[OPTION_TO] ||
           pattern_format_of_file(call->options[OPTION_OUTPUT], &format);
}

static moore_status run(struct call *call) {
    moore_soup_options options = MOORE_SOUP_OPTIONS_INIT;
    options.seed = call->options[OPTION_SEED];
    options.symmetry = call->options[OPTION_SYMMETRY];
    options.rule = call->options[OPTION_RULE];
    if (asks_for_one_soup(call))
        return print_soup(call, &options);
    if (!call->options[OPTION_SOUPS])
        return REFUSE(call,
                      "the number of soups is missing; expected it as in 'moore soup -n 10000'");
    TRY(option_count(call, OPTION_SOUPS, &options.count));
    moore_census *census = NULL;
    struct sharing sharing;
    options.sharing = &sharing.options;
    moore_status status = sharing_open(call, &sharing);
    if (status == MOORE_OK)
        status = moore_soup(&options, &call->limits, &census, &call->error);
    TRY(sharing_close(call, &sharing, status));
    census_print(call, census);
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
    .options = (const enum option_id[]){OPTION_SOUPS, OPTION_SEED, OPTION_SYMMETRY, OPTION_RULE,
                                        OPTION_TO, OPTION_CHECKPOINT, OPTION_SHARD, OPTION_THREADS,
                                        OPTION_TIMEOUT, OPTION_MAX_MEMORY, OPTION_COUNT},
    .threads_help = "run soups on up to N cores (default: all)",
    .run = run,
    .prints_report = true,
};
