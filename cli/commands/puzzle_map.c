/* moore puzzle map */
#include "io/checkpoint.h"
#include "io/interrupt.h"
#include "io/load.h"
#include "io/path.h"
#include "report/solution.h"

#include <string.h>

/* With no bound, a map of a large red box would never end. */
static const double default_seconds = 60;

struct request {
    moore_solve_options search;
    bool has_picture;
    moore_render_options picture;
    struct numbers region;
};

static moore_status read_search(struct call *call, moore_solve_options *search) {
    TRY(option_count(call, OPTION_MAX_POPULATION, &search->max_population));
    TRY(option_count(call, OPTION_MAX_GENERATIONS, &search->max_generations));
    TRY(option_positive_count(call, OPTION_SAMPLES, &search->samples));
    search->method = search->samples ? MOORE_METHOD_SAMPLE : MOORE_METHOD_ENUMERATE;
    search->seed = call->options[OPTION_SEED];
    search->map = true;
    if (search->seed && !search->samples)
        return REFUSE(call, "--seed is for sampling; expected --samples N with it");
    if (!search->samples && !call->options[OPTION_MAX_POPULATION] && !call->options[OPTION_TIMEOUT])
        call->limits.timeout = default_seconds;
    return MOORE_OK;
}

static moore_status read_picture(struct call *call, struct request *request) {
    const char *const *names = option_table[OPTION_PICTURE_TO].choices;
    size_t index = 0;
    while (names[index] && !path_has_extension(call->options[OPTION_OUTPUT], names[index]))
        index++;
    request->has_picture = names[index] != NULL;
    request->picture.format = (moore_picture_format)index; /* the choices are in its order */
    request->picture.is_dark = call->options[OPTION_DARK] != NULL;
    if (!request->has_picture && (request->picture.is_dark || call->options[OPTION_REGION]))
        return REFUSE(call, "--dark and --region are for a picture; expected -o with a name that "
                            "ends in .png, .gif or .svg");
    TRY(option_region(call, &request->region));
    memcpy(request->picture.region, request->region.at, sizeof request->picture.region);
    return MOORE_OK;
}

static moore_status draw(struct call *call, const moore_render_options *options,
                         struct output *output) {
    moore_pattern *scene = NULL;
    TRY(moore_puzzle_cells(options->puzzle, MOORE_PART_ALIVE, &scene, &call->error));
    moore_status status = moore_pattern_render(scene, options, output_uninterrupted_sink(output),
                                               NULL, NULL, &call->error);
    moore_pattern_free(scene);
    return status;
}

/* A picture that cannot be made should fail before the search, not after it. */
static moore_status try_drawing(struct call *call, const moore_render_options *options) {
    struct output memory;
    output_open_memory(&memory);
    moore_status status = draw(call, options, &memory);
    output_discard(&memory);
    return status;
}

/* The report goes to standard output if the file of -o takes a picture, or holds an older result
 * that this one, being cut short, must not replace. */
static moore_status report(struct call *call, struct request *request, const moore_solution *map) {
    bool is_kept = call->output.has_old_file && (interrupt_came() || map->stop.status != MOORE_OK);
    request->picture.map = map;
    if (is_kept) {
        remark("the search did not finish, so %.200s is left as it was", call->output.name);
        output_discard(&call->output);
    } else if (request->has_picture) {
        moore_status drawn = draw(call, &request->picture, &call->output);
        if (output_close(&call->output, drawn, &call->error) != MOORE_OK)
            call_report_failure(call, MOORE_IO_FAILED);
    }
    if (is_kept || request->has_picture)
        TRY(output_open(&call->output, NULL, &call->error));
    solution_report(call, map);
    return MOORE_OK;
}

static moore_status search_and_report(struct call *call, const moore_puzzle *puzzle,
                                      struct request *request) {
    request->picture.puzzle = puzzle;
    if (request->has_picture)
        TRY(try_drawing(call, &request->picture));
    moore_solution *map = NULL;
    struct sharing sharing;
    moore_solve_options search = request->search;
    search.sharing = &sharing.options;
    moore_status status = sharing_open(call, &sharing);
    if (status == MOORE_OK)
        status = moore_puzzle_solve(puzzle, &search, &call->limits, &map, &call->error);
    status = sharing_close(call, &sharing, status);
    if (status == MOORE_OK && map)
        status = report(call, request, map);
    moore_solution_free(map);
    return status;
}

static moore_status run(struct call *call) {
    struct request request = {MOORE_SOLVE_OPTIONS_INIT, .picture = MOORE_RENDER_OPTIONS_INIT};
    moore_puzzle *puzzle = NULL;
    TRY(read_search(call, &request.search));
    TRY(read_picture(call, &request));
    TRY(puzzle_load(call, operand(call, 0), &puzzle));
    moore_status status = search_and_report(call, puzzle, &request);
    moore_puzzle_free(puzzle);
    return status;
}

const struct command puzzle_map_command = {
    .name = "puzzle map",
    .operands = "[PUZZLE]",
    .most_operands = 1,
    .summary = "solve a transport puzzle for every destination at once",
    .description =
        "Lists each shift to which the red box can be carried, with the best answer.\n"
        "It tries every candidate up to --max-population, or else as many as it can in a\n"
        "minute. --samples tries random ones of any size instead. If the name after -o\n"
        "ends in .png, .svg or .gif, the map is drawn there too.\n"
        "It exits with 0 if it finished, and 3 at a limit or if a run stayed open.\n",
    .examples = "  moore puzzle map tnb --max-population 7 -o map.png\n"
                "  moore puzzle map tnb --samples 1e6 --json\n",
    .options =
        (const enum option_id[]){OPTION_MAX_POPULATION, OPTION_MAX_GENERATIONS, OPTION_SAMPLES,
                                 OPTION_SEED, OPTION_REGION, OPTION_DARK, OPTION_CHECKPOINT,
                                 OPTION_SHARD, OPTION_THREADS, OPTION_TIMEOUT, OPTION_MAX_MEMORY,
                                 OPTION_ENCODING, OPTION_COUNT},
    .threads_help = "enumerate or sample on up to N cores (default: all)",
    .run = run,
    .undecided_json = {"status", "undecided", "stopped"},
};
