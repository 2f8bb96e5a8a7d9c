/* Checkpoints, merged and resumed. Their sizes and checksum are mended first, so that the parsers
 * behind those are reached. */
#include "base/gzip.h"
#include "fuzz/fuzz.h"

#include <inttypes.h>

/* Passes the text up to and including the last line end before `word`, or all of it. */
static moore_span take_lines_before(moore_span *text, const char *word) {
    const char *start = text->bytes, *found = memmem(start, text->size, word, strlen(word));
    moore_span taken;
    span_take_bytes(text, found ? (size_t)(found + 1 - start) : text->size, &taken);
    return taken;
}

static void mend_section(moore_span *text, const char *name, const char *next,
                         struct buffer *mended) {
    moore_span before = take_lines_before(text, name);
    buffer_add(mended, before.bytes, before.size);
    take_lines_before(text, "\n");
    moore_span section = take_lines_before(text, next);
    buffer_printf(mended, "%s%zu\n", name + 1, section.size);
    buffer_add(mended, section.bytes, section.size);
}

static struct buffer mend(moore_span text) {
    struct buffer mended = {0};
    mend_section(&text, "\njob ", "\nshard ", &mended);
    mend_section(&text, "\ntally ", "\ncrc32 ", &mended);
    buffer_printf(&mended, "crc32 %08" PRIx32 "\n", gzip_checksum(buffer_span(&mended)));
    return mended;
}

static void check_census(moore_status status, moore_census *census, const moore_error *error) {
    if (!succeeded(status, error))
        return;
    uint64_t objects = 0;
    for (const moore_find *find = census->finds; find; find = find->next) {
        EXPECT(is_printable(find->apgcode));
        objects += find->count;
    }
    EXPECT(objects == census->objects);
    EXPECT(is_printable(census->seed));
    moore_census_free(census);
}

static void check_solution(moore_status status, moore_solution *solution,
                           const moore_error *error) {
    EXPECT(status != MOORE_BAD_ARGUMENT);
    if (!succeeded(status, error))
        return;
    struct buffer open = {0};
    EXPECT((solution->outcome == MOORE_OUTCOME_FOUND) == (solution->answer != NULL));
    EXPECT(solution->outcome != MOORE_OUTCOME_NONE || solution->open == 0);
    EXPECT(moore_solution_write_open(solution, buffer_sink(&open), NULL) == MOORE_OK);
    buffer_release(&open);
    moore_solution_free(solution);
}

static void merge(moore_span text, moore_job_kind kind) {
    moore_checkpoint checkpoint = {"name", text};
    moore_census *census = NULL;
    moore_solution *solution = NULL;
    moore_error error;
    if (kind == MOORE_JOB_SOUP) {
        moore_status status = moore_soup_merge(&checkpoint, 1, &census, &error);
        check_census(status, census, &error);
    } else {
        moore_status status = moore_puzzle_merge(&checkpoint, 1, &solution, &error);
        check_solution(status, solution, &error);
    }
}

/* The job of one of the seeds, which takes well under a millisecond. */
static void resume(moore_span text) {
    moore_span file = BYTES("shift: 0,0\nrrr\n");
    moore_puzzle *puzzle = NULL;
    EXPECT(moore_puzzle_read(moore_span_source(&file), &puzzle, NULL) == MOORE_OK);
    moore_sharing sharing = {sizeof sharing, .checkpoint = text};
    moore_solve_options search = MOORE_SOLVE_OPTIONS_INIT;
    search.method = MOORE_METHOD_ENUMERATE;
    search.sharing = &sharing;
    moore_solution *solution = NULL;
    moore_error error;
    moore_status status = moore_puzzle_solve(puzzle, &search, &fuzz_limits, &solution, &error);
    check_solution(status, solution, &error);
    moore_puzzle_free(puzzle);
}

/* An answer is confirmed by running it for as many generations as it claims. */
static bool has_late_answer(moore_span text) {
    for (uint64_t generation = 0; text.size; take_lines_before(&text, "\n"))
        if (span_take_number(&text, "answer ", &generation) && generation > 300)
            return true;
    return false;
}

void fuzz_checkpoint(moore_span input) {
    if (has_late_answer(input))
        return;
    moore_job_kind kind = MOORE_JOB_SOLVE;
    moore_error error;
    succeeded(moore_checkpoint_kind(input, &kind, &error), &error);
    struct buffer mended = mend(input);
    if (succeeded(moore_checkpoint_kind(buffer_span(&mended), &kind, &error), &error)) {
        merge(buffer_span(&mended), kind);
        resume(buffer_span(&mended));
    }
    buffer_release(&mended);
}
