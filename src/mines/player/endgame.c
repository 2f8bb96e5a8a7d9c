#include "mines/player/endgame.h"

#include "base/arithmetic.h"
#include "base/random.h"

#include <assert.h>
#include <string.h>

enum { TABLE_SIZE = 1 << 15, OUTCOMES = NEIGHBOURS + 2 };

typedef uint8_t lanes __attribute__((vector_size(ENDGAME_LANES)));

struct table_entry {
    uint64_t key, search_number;
    uint32_t wins;
    bool is_exact; /* or else an upper bound */
};

struct state {
    uint32_t *layouts;
    uint32_t count;
};

/* A cell that can show only one number is dead: opening it tells nothing, now or later. */
struct summary {
    uint64_t living;
    uint32_t mines[ENDGAME_CELLS];
    uint32_t safest; /* the layouts that the safest living cell survives */
};

/* A bit for each lane that is not 0. */
static unsigned nonzero_lanes(lanes values) {
    const lanes bits = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint64_t sum_of_bytes = 0x0101010101010101; /* as a factor, in the top byte */
    lanes set = (lanes)(values != 0) & bits;
    uint64_t halves[2];
    memcpy(halves, &set, sizeof halves);
    return (unsigned)(halves[0] * sum_of_bytes >> 56 | halves[1] * sum_of_bytes >> 56 << 8);
}

static void summarize(const struct endgame *endgame, struct state state, uint64_t living,
                      struct summary *summary) {
    uint64_t still_living = 0;
    uint32_t fewest_mines = state.count;
    for (unsigned first = 0; first < endgame->cells; first += ENDGAME_LANES) {
        unsigned asked = (unsigned)(living >> first) & 0xFFFF;
        if (!asked)
            continue;
        uint32_t *mines = summary->mines + first;
        lanes some = {0}, all = ~some; /* the bits of a cell's numbers */
        memset(mines, 0, ENDGAME_LANES * sizeof *mines);
        for (uint32_t done = 0; done < state.count;) {
            lanes batch = {0};
            for (uint32_t end = MIN(state.count, done + UINT8_MAX); done < end; done++) {
                lanes row;
                memcpy(&row, endgame->rows.at + state.layouts[done] * endgame->row_size + first,
                       sizeof row);
                lanes is_mine = (lanes)(row == ENDGAME_MINE);
                batch -= is_mine;
                some |= row & ~is_mine;
                all &= row;
            }
            for (unsigned i = 0; i < ENDGAME_LANES; i++)
                mines[i] += batch[i];
        }
        unsigned varying = asked & nonzero_lanes(some & ~all);
        still_living |= (uint64_t)varying << first;
        for (; varying; varying &= varying - 1)
            fewest_mines = MIN(fewest_mines, mines[__builtin_ctz(varying)]);
    }
    summary->living = still_living;
    summary->safest = state.count - fewest_mines;
    endgame->job->work += 40 + state.count * endgame->row_size / ENDGAME_LANES;
}

/* Takes the safest cell out of a set that is not empty. */
static unsigned take_safest(const struct summary *summary, uint64_t *cells) {
    unsigned safest = (unsigned)__builtin_ctzll(*cells);
    for (uint64_t rest = *cells; rest; rest &= rest - 1) {
        unsigned cell = (unsigned)__builtin_ctzll(rest);
        safest = summary->mines[cell] < summary->mines[safest] ? cell : safest;
    }
    *cells &= ~(UINT64_C(1) << safest);
    return safest;
}

/* Counting sort: orders the layouts by what the cell shows, and returns how many states that makes.
 */
static unsigned split(struct endgame *endgame, struct state state, unsigned cell,
                      struct state parts[OUTCOMES]) {
    const uint8_t *column = endgame->rows.at + cell;
    size_t row_size = endgame->row_size;
    uint32_t starts[OUTCOMES] = {0}, start = 0;
    unsigned count = 0;
    for (uint32_t i = 0; i < state.count; i++) {
        endgame->scratch.at[i] = state.layouts[i];
        starts[(uint8_t)(column[state.layouts[i] * row_size] + 1)]++;
    }
    for (unsigned outcome = 0; outcome < OUTCOMES; outcome++) {
        uint32_t size = starts[outcome];
        parts[count] = (struct state){state.layouts + start, size};
        count += size && outcome;
        starts[outcome] = start;
        start += size;
    }
    for (uint32_t i = 0; i < state.count; i++) {
        uint32_t layout = endgame->scratch.at[i];
        state.layouts[starts[(uint8_t)(column[layout * row_size] + 1)]++] = layout;
    }
    endgame->job->work += 20 + 4 * state.count;
    return count;
}

/* The searches return the layouts won, if those are more than `floor`. Otherwise they return an
 * upper bound that is at most `floor`. Their results mean nothing once the job is out of work. */
static uint32_t search(struct endgame *endgame, struct state state, const struct summary *summary,
                       int64_t floor);

static uint32_t open_cell(struct endgame *endgame, struct state state,
                          const struct summary *summary, unsigned cell, int64_t floor) {
    struct state parts[OUTCOMES];
    struct summary summaries[OUTCOMES - 1];
    unsigned count = split(endgame, state, cell, parts);
    uint32_t wins = state.count - summary->mines[cell];
    for (unsigned i = 0; i < count && wins > floor; i++) {
        summaries[i].living = summaries[i].safest = 0;
        if (parts[i].count > 1)
            summarize(endgame, parts[i], summary->living, &summaries[i]);
        wins -= parts[i].count - MAX(summaries[i].safest, 1);
    }
    for (unsigned i = 0; i < count && wins > floor; i++) {
        if (summaries[i].safest <= 2)
            continue; /* a living cell tells two layouts apart */
        wins -= summaries[i].safest;
        wins += search(endgame, parts[i], &summaries[i], floor - wins);
    }
    return wins;
}

static uint32_t guess(struct endgame *endgame, struct state state, const struct summary *summary,
                      int64_t floor, unsigned *best) {
    uint32_t most = 1;
    for (uint64_t cells = summary->living; cells && !job_is_out_of_work(endgame->job);) {
        unsigned cell = take_safest(summary, &cells);
        uint32_t wins = state.count - summary->mines[cell];
        if (wins <= MAX(floor, most))
            return MAX(most, wins);
        wins = open_cell(endgame, state, summary, cell, MAX(floor, most));
        if (wins > most) {
            most = wins;
            *best = cell;
        }
    }
    return most;
}

static uint32_t search(struct endgame *endgame, struct state state, const struct summary *summary,
                       int64_t floor) {
    uint64_t cells = summary->living, key = 0;
    if (summary->safest == state.count)
        return open_cell(endgame, state, summary, take_safest(summary, &cells), floor);
    /* Collisions in the table cost work, which can decide a move, so the mixer must not change. */
    for (uint32_t i = 0; i < state.count; i++)
        key += random_mix(1, state.layouts[i]);
    struct table_entry *entry = &endgame->table.at[key % TABLE_SIZE];
    if (entry->key == key && entry->search_number == endgame->search_number &&
        (entry->is_exact || entry->wins <= floor))
        return entry->wins;
    unsigned best = 0;
    uint32_t wins = guess(endgame, state, summary, floor, &best);
    *entry = (struct table_entry){key, endgame->search_number, wins, wins > floor};
    return wins;
}

moore_status endgame_search(struct endgame *endgame, unsigned *best) {
    assert(endgame->layouts.count > 0 && endgame->cells > 0 && endgame->cells <= ENDGAME_CELLS);
    TRY(ARRAY_RESERVE(endgame->job, endgame->scratch, endgame->layouts.count));
    TRY(ARRAY_RESERVE(endgame->job, endgame->table, TABLE_SIZE));
    endgame->search_number++;
    struct state state = {endgame->layouts.at, (uint32_t)endgame->layouts.count};
    struct summary summary;
    uint64_t cells = UINT64_MAX >> (ENDGAME_CELLS - endgame->cells);
    summarize(endgame, state, cells, &summary);
    *best = take_safest(&summary, &cells); /* if all are dead, any that can be safe wins once */
    guess(endgame, state, &summary, 0, best);
    return job_spend(endgame->job, 0);
}

void endgame_release(struct endgame *endgame) {
    ARRAY_RELEASE(endgame->job, endgame->rows);
    ARRAY_RELEASE(endgame->job, endgame->layouts);
    ARRAY_RELEASE(endgame->job, endgame->scratch);
    ARRAY_RELEASE(endgame->job, endgame->table);
}
