/* Shrinking a failure, after Zeller and Hildebrandt's delta debugging: take away steps, rows,
 * columns or live cells, in runs that halve in length, and keep each change that still fails.
 *
 * In Life nearly any change spoils what follows, so that often sticks at a middling size. Small
 * random fields are therefore tried as well. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "base/map.h"
#include "contest/test.h"

#include <assert.h>

enum {
    TRIALS_MAX = 3000,
    SMALL = 16,       /* cells; few enough to work through by hand */
    PLACES = 8,       /* at which a run of lines is taken from a long side */
    CELL_RUNS = 32,   /* into which the live cells are cut, at the finest */
    FIRST_DRAWS = 60, /* of small fields, before taking anything away */
    LATER_DRAWS = 400
};

struct shrinker {
    moore_test *best;
    moore_test_size most; /* those of the first failure */
    moore_test_trial *trial;
    void *context;
    struct random random;
    unsigned trials, successes;
    uint64_t tried[TRIALS_MAX]; /* a hash of each input, since many come up again */
    moore_status status;
    moore_error *error;
};

static bool goes_on(const struct shrinker *shrinker) {
    return shrinker->status == MOORE_OK && shrinker->trials < TRIALS_MAX;
}

/* Counts a trial, and tells whether its input is new. */
static bool note_trial(struct shrinker *shrinker, const moore_test *test) {
    uint64_t hash = 0;
    for (size_t i = 0; i < test->input.size; i++)
        hash = hash_pair(hash, (uint8_t)test->input.bytes[i]);
    bool is_new = true;
    for (unsigned i = 0; i < shrinker->trials; i++)
        is_new &= shrinker->tried[i] != hash;
    assert(shrinker->trials < TRIALS_MAX);
    shrinker->tried[shrinker->trials++] = hash;
    return is_new;
}

/* Takes over a field that was made with the shrinker's status. If it fails, it is the best. */
static bool try_field(struct shrinker *shrinker, moore_field *field, uint64_t steps) {
    moore_test *test = NULL;
    bool fails = false;
    if (shrinker->status == MOORE_OK)
        shrinker->status =
            test_new(shrinker->best->task, "shrunk", field, steps, NULL, &test, shrinker->error);
    if (shrinker->status == MOORE_OK && note_trial(shrinker, test))
        shrinker->status = shrinker->trial(shrinker->context, test, &fails);
    shrinker->successes += fails;
    moore_test_free(fails ? shrinker->best : test);
    if (fails)
        shrinker->best = test;
    return fails;
}

/* Takes away `steps`. The `first` ones are taken beforehand, and the others from the end. */
static bool try_without_steps(struct shrinker *shrinker, uint64_t steps, uint64_t first) {
    moore_field *field = NULL;
    if (!goes_on(shrinker) || steps > shrinker->best->steps)
        return false;
    shrinker->status = field_after(shrinker->best->field, first, NULL, &field, shrinker->error);
    return try_field(shrinker, field, shrinker->best->steps - steps);
}

static void shrink_steps(struct shrinker *shrinker) {
    for (uint64_t run = shrinker->best->steps; run > 0; run /= 2)
        while (try_without_steps(shrinker, run, 0) || try_without_steps(shrinker, run, run))
            continue;
}

/* The lines from `first` on, of which there are `count`. */
struct run {
    size_t first, count;
};

static size_t past(struct run run, size_t line) {
    return line < run.first ? line : line + run.count;
}

static bool try_without_lines(struct shrinker *shrinker, struct run columns, struct run rows) {
    moore_test_size size = moore_test_measure(shrinker->best);
    size_t width = size.width - columns.count, height = size.height - rows.count;
    moore_field *field = NULL;
    shrinker->status = moore_field_new(width, height, &field, shrinker->error);
    for (size_t y = 0; field && y < height; y++)
        for (size_t x = 0; x < width; x++)
            moore_field_set(
                field, x, y,
                moore_field_get(shrinker->best->field, past(columns, x), past(rows, y)));
    return try_field(shrinker, field, size.steps);
}

enum { COLUMNS = 1, ROWS = 2 };

/* The length of the side, or of the shorter one. */
static size_t side_of(const struct shrinker *shrinker, unsigned axes) {
    moore_test_size size = moore_test_measure(shrinker->best);
    return MIN(axes & COLUMNS ? size.width : SIZE_MAX, axes & ROWS ? size.height : SIZE_MAX);
}

/* Tries from the far edge to the near one. Lines from the middle leave both edges as they were. */
static bool try_without_run(struct shrinker *shrinker, unsigned axes, size_t count) {
    size_t side = side_of(shrinker, axes), stride = MAX(count, side / PLACES);
    if (count >= side)
        return false;
    for (struct run run = {side - count, count}, none = {0, 0}; goes_on(shrinker);) {
        if (try_without_lines(shrinker, axes & COLUMNS ? run : none, axes & ROWS ? run : none))
            return true;
        if (run.first == 0)
            break;
        run.first -= MIN(run.first, stride);
    }
    return false;
}

static void shrink_side(struct shrinker *shrinker, unsigned axes) {
    for (size_t count = side_of(shrinker, axes) - 1; count > 0; count /= 2)
        while (try_without_run(shrinker, axes, count))
            continue;
}

/* Takes away `count` of the live cells, from the `first` on in reading order. */
static bool try_without_cells(struct shrinker *shrinker, uint64_t first, uint64_t count) {
    moore_test_size size = moore_test_measure(shrinker->best);
    moore_field *field = NULL;
    shrinker->status = field_after(shrinker->best->field, 0, NULL, &field, shrinker->error);
    uint64_t passed = 0;
    for (size_t y = 0; field && y < size.height; y++)
        for (size_t x = 0; x < size.width && passed < first + count; x++)
            if (moore_field_get(field, x, y) && passed++ >= first)
                moore_field_set(field, x, y, false);
    return try_field(shrinker, field, size.steps);
}

static uint64_t population(const struct shrinker *shrinker) {
    return moore_field_population(shrinker->best->field);
}

static void shrink_cells(struct shrinker *shrinker) {
    for (uint64_t count = population(shrinker); count > population(shrinker) / CELL_RUNS;
         count /= 2)
        for (uint64_t first = 0; first < population(shrinker) && goes_on(shrinker);)
            first += try_without_cells(shrinker, first, count) ? 0 : count;
}

static void take_away(struct shrinker *shrinker) {
    for (unsigned before = UINT32_MAX; before != shrinker->successes && goes_on(shrinker);) {
        before = shrinker->successes;
        shrink_steps(shrinker);
        shrink_side(shrinker, ROWS);
        shrink_side(shrinker, COLUMNS);
        shrink_side(shrinker, ROWS | COLUMNS);
        shrink_cells(shrinker);
    }
}

/* A size of up to SMALL cells, most often near a square, where there is most room for Life. A fault
 * may need the steps that it has now, or only a few. */
static moore_test_size draw_small_size(struct shrinker *shrinker) {
    static const uint8_t widths[] = {4, 4, 4, 4, 3, 3, 5, 5, 2, 8, 1, 16};
    struct random *random = &shrinker->random;
    size_t width = widths[random_below(random, LENGTH(widths))];
    uint64_t steps = shrinker->best->steps, few = 1 + random_below(random, 12);
    return (moore_test_size){MIN(width, shrinker->most.width),
                             MIN(SMALL / width, shrinker->most.height),
                             random_below(random, 2) ? steps : MIN(few, shrinker->most.steps)};
}

static bool is_small(const moore_test *test) {
    moore_test_size size = moore_test_measure(test);
    return size.width * size.height <= SMALL;
}

static bool try_small_fields(struct shrinker *shrinker, unsigned draws) {
    for (; draws > 0 && !is_small(shrinker->best) && goes_on(shrinker); draws--) {
        moore_test_size size = draw_small_size(shrinker);
        double density = (3 + random_below(&shrinker->random, 5)) / 10.0;
        moore_field *field = NULL;
        shrinker->status = random_field(size, density, &shrinker->random, &field, shrinker->error);
        if (try_field(shrinker, field, size.steps))
            return true;
    }
    return false;
}

moore_status moore_test_shrink(moore_test **test, moore_test_trial *trial, void *context,
                               moore_error *error) {
    struct shrinker shrinker = {.best = *test,
                                .most = moore_test_measure(*test),
                                .trial = trial,
                                .context = context,
                                .random = random_stream("shrink", 0),
                                .error = error};
    try_small_fields(&shrinker, FIRST_DRAWS);
    take_away(&shrinker);
    if (try_small_fields(&shrinker, LATER_DRAWS))
        take_away(&shrinker);
    *test = shrinker.best;
    return shrinker.status;
}
