/* One generation of a cell set. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "reference/strip.h"

#include <assert.h>

/* In strips, as for stepper_spend. */
enum { WORK_OF_A_CALL = 4 };

/* A strip's cells, and the cells to the west and east of each, bit for bit. */
struct triple {
    int64_t place;
    uint64_t west, centre, east;
};

void stepper_init(struct stepper *stepper, const struct rule *rule, struct job *job) {
    *stepper = (struct stepper){.rule = rule, .is_life = rule_is_life(rule), .job = job};
}

void stepper_release(struct stepper *stepper) {
    ARRAY_RELEASE(stepper->job, stepper->triples);
}

uint64_t stepper_limit_run(struct stepper *stepper, uint64_t max_generations) {
    stepper->reports_progress = true;
    stepper->job->progress = (moore_progress){"generations", 0, (double)max_generations};
    if (max_generations)
        return max_generations;
    job_limit_work(stepper->job, STEPPER_DEFAULT_WORK, "the default limit on effort was reached");
    return UINT64_MAX;
}

/* Lists every place that has a live cell in it or right beside it, and returns how many. */
static size_t list_triples(const struct cell_set *set, struct triple *triples) {
    size_t count = 0;
    for (size_t i = 0; i < set->count; i++) {
        int64_t place = set->at[i].place;
        uint64_t bits = set->at[i].bits, first = bits << 63, last = bits >> 63;
        uint64_t carried = count && triples[count - 1].place == place ? triples[--count].west : 0;
        if (first && count && triples[count - 1].place == place - 1)
            triples[count - 1].east |= first;
        else if (first)
            triples[count++] = (struct triple){place - 1, 0, 0, first};
        triples[count++] = (struct triple){place, bits << 1 | carried, bits, bits >> 1};
        if (last)
            triples[count++] = (struct triple){place + 1, last, 0, 0};
    }
    return count;
}

/* A bit-sliced full adder: the sum of three bits, 64 at a time. */
struct sum {
    uint64_t ones, twos;
};

static struct sum add(uint64_t a, uint64_t b, uint64_t c) {
    return (struct sum){a ^ b ^ c, (a & b) | (c & (a ^ b))};
}

static uint64_t next_in_life(const struct triple *north, const struct triple *row,
                             const struct triple *south) {
    struct sum above = add(north->west, north->centre, north->east);
    struct sum beside = add(row->west, 0, row->east);
    struct sum below = add(south->west, south->centre, south->east);
    struct sum ones = add(above.ones, beside.ones, below.ones);
    struct sum twos = add(above.twos, beside.twos, below.twos);
    uint64_t two_or_three = (ones.twos ^ twos.ones) & ~twos.twos;
    return two_or_three & (ones.ones | row->centre);
}

static unsigned three_cells(const struct triple *triple, int bit) {
    return (unsigned)((triple->west >> bit & 1) << 2 | (triple->centre >> bit & 1) << 1 |
                      (triple->east >> bit & 1));
}

static uint64_t any_cell(const struct triple *triple) {
    return triple->west | triple->centre | triple->east;
}

static uint64_t next_by_table(const struct rule *rule, const struct triple *north,
                              const struct triple *row, const struct triple *south) {
    uint64_t next = 0;
    for (uint64_t near = any_cell(north) | any_cell(row) | any_cell(south); near;
         near &= near - 1) {
        int bit = __builtin_ctzll(near);
        unsigned block =
            three_cells(north, bit) << 6 | three_cells(row, bit) << 3 | three_cells(south, bit);
        next |= (uint64_t)rule->next[block] << bit;
    }
    return next;
}

/* Passes the triple under a cursor if it is at `place`. Elsewhere all cells are dead. */
static const struct triple *take(const struct triple **cursor, int64_t place) {
    static const struct triple dead;
    return (*cursor)->place == place ? (*cursor)++ : &dead;
}

moore_status cell_set_step(struct stepper *stepper, struct cell_set *set) {
    assert(rule_background(stepper->rule) == BACKGROUND_DEAD);
    /* The table costs about as much for a cell as the adders do for a strip. */
    TRY(stepper_spend(stepper, WORK_OF_A_CALL + set->count +
                                   (stepper->is_life ? 0 : cell_set_population(set))));
    TRY(ARRAY_RESERVE(stepper->job, stepper->triples, 3 * set->count + 1));
    size_t count = list_triples(set, stepper->triples.at);
    TRY(ARRAY_RESERVE(stepper->job, *set, 3 * count));
    struct triple *end = stepper->triples.at + count;
    end->place = INT64_MAX - STRIP_ROW;

    /* Each triple serves three places: as the row below, the row itself, and the row above. */
    const struct triple *above = stepper->triples.at, *level = above, *below = above;
    size_t made = 0;
    while (above < end) {
        int64_t place = MIN(MIN(above->place + STRIP_ROW, level->place), below->place - STRIP_ROW);
        const struct triple *north = take(&above, place - STRIP_ROW), *row = take(&level, place),
                            *south = take(&below, place + STRIP_ROW);
        uint64_t bits = stepper->is_life ? next_in_life(north, row, south)
                                         : next_by_table(stepper->rule, north, row, south);
        set->at[made] = (struct strip){place, bits};
        made += bits != 0;
    }
    set->count = made;
    return MOORE_OK;
}
