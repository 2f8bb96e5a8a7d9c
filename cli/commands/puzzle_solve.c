/* moore puzzle solve */
#include "io/certificate.h"
#include "io/checkpoint.h"
#include "io/load.h"
#include "report/solution.h"

/* Without --samples, sampling has no end of its own. */
static const double default_sampling_seconds = 60;

static moore_status read_options(struct call *call, moore_solve_options *search) {
    size_t method = MOORE_METHOD_AUTO;

    TRY(option_choice(call, OPTION_METHOD, &method));
    TRY(option_count(call, OPTION_MAX_POPULATION, &search->max_population));
    TRY(option_count(call, OPTION_MAX_GENERATIONS, &search->max_generations));
    TRY(option_positive_count(call, OPTION_BEST, &search->best));
    TRY(option_positive_count(call, OPTION_SAMPLES, &search->samples));
    search->all = call->options[OPTION_ALL] != NULL;
    search->first = call->options[OPTION_FIRST_ANSWER] != NULL;
    search->method = (moore_method)method;
    search->seed = call->options[OPTION_SEED];

    if (call->options[OPTION_SHARD] && search->max_population == MOORE_UNBOUNDED &&
        method != MOORE_METHOD_SAT && method != MOORE_METHOD_SAMPLE && !search->samples &&
        !is_worker_rank(call))
        remark("a shard does not hear of the others' answers, so without --max-population it may "
               "go on long after one is found");
    return solution_check_files(call);
}

static moore_status search_and_report(struct call *call, const moore_puzzle *puzzle,
                                      moore_solve_options search) {
    struct certificate_writer certificate;
    TRY(certificate_writer_open(call, call->options[OPTION_CERTIFICATE], &certificate));
    search.certificate = certificate.folder ? &certificate.sink : NULL;
    moore_solution *solution = NULL;
    struct sharing sharing;
    search.sharing = &sharing.options;
    if (search.method == MOORE_METHOD_SAMPLE && !search.samples && !call->options[OPTION_TIMEOUT])
        call->limits.timeout = default_sampling_seconds;
    moore_status status = sharing_open(call, &sharing);
    if (status == MOORE_OK)
        status = moore_puzzle_solve(puzzle, &search, &call->limits, &solution, &call->error);
    bool is_finished = status == MOORE_OK && solution->stop.status == MOORE_OK;
    status = certificate_writer_close(call, &certificate, status, is_finished);
    status = sharing_close(call, &sharing, status);
    if (status == MOORE_OK)
        solution_report(call, solution);
    moore_solution_free(solution);
    return status;
}

static moore_status run(struct call *call) {
    moore_solve_options search = MOORE_SOLVE_OPTIONS_INIT;
    moore_puzzle *puzzle = NULL;
    TRY(read_options(call, &search));
    TRY(puzzle_load(call, operand(call, 0), &puzzle));
    moore_status status = search_and_report(call, puzzle, search);
    moore_puzzle_free(puzzle);
    return status;
}

const struct command puzzle_solve_command = {
    .name = "puzzle solve",
    .operands = "[PUZZLE]",
    .most_operands = 1,
    .summary = "search for a puzzle's best answer",
    .description =
        "Finds the answer with the fewest cells, and then the fewest generations, or\n"
        "proves that there is none within the bounds. Without --max-generations, that\n"
        "covers all generations. A limit or Ctrl-C stops it with what is proved so far.\n"
        "--method sample tries random candidates instead, by default for a minute,\n"
        "and estimates how many answers are left.\n"
        "--method sat takes one generation at a time, for answers of any size at once.\n"
        "It exits with 0 if it found an answer, 1 if there is none, and 3 if undecided.\n",
    .examples = "  moore puzzle solve tnb --max-population 6\n"
                "  moore puzzle solve my.puzzle --max-generations 100 --scene best.rle\n"
                "  moore puzzle solve tnb --method sat --max-generations 30 --certificate proof\n"
                "  moore puzzle solve tnb-right-0 --method sample --samples 1e6\n",
    .options =
        (const enum option_id[]){OPTION_METHOD, OPTION_MAX_POPULATION, OPTION_MAX_GENERATIONS,
                                 OPTION_ALL, OPTION_FIRST_ANSWER, OPTION_BEST, OPTION_SAMPLES,
                                 OPTION_SEED, OPTION_SCENE, OPTION_LIST_OPEN, OPTION_CERTIFICATE,
                                 OPTION_CHECKPOINT, OPTION_SHARD, OPTION_THREADS, OPTION_TIMEOUT,
                                 OPTION_MAX_MEMORY, OPTION_ENCODING, OPTION_COUNT},
    .threads_help = "enumerate or sample on up to N cores (default: all)",
    .run = run,
    .prints_report = true,
    .undecided_json = {"status", "undecided", "stopped"},
};
