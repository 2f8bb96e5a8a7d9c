#include "mines/player/endgame.h"

#include "base/arithmetic.h"
#include "base/map.h"

#include <string.h>

enum { MEMOS = 1 << 15, OUTCOMES = NEIGHBOURS + 2 };

typedef uint8_t lanes __attribute__((vector_size(ENDGAME_LANES)));

struct memo {
    uint64_t key, search_number;
    uint32_t wins;
    bool is_exact; /* or else an upper bound */
};

struct state {
    uint32_t *layouts;
    uint32_t count;
};

/* A cell that can show only one number is dead: opening it tells nothing, now or later. */
struct survey {
    uint64_t living;
    uint32_t mines[ENDGAME_CELLS];
    uint32_t safest; /* the layouts that the safest living cell survives */
};

static void take_survey(const struct endgame *endgame, struct state state, uint64_t living,
                        struct survey *survey) {
    survey->living = survey->safest = 0;
    for (unsigned first = 0; first < endgame->cells; first += ENDGAME_LANES) {
        unsigned asked = (unsigned)(living >> first) & 0xFFFF;
        if (!asked)
            continue;
        uint32_t *mines = survey->mines + first;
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
        lanes varies = some & ~all;
        for (; asked; asked &= asked - 1) {
            unsigned i = (unsigned)__builtin_ctz(asked);
            survey->living |= (uint64_t)(varies[i] != 0) << (first + i);
            survey->safest = MAX(survey->safest, varies[i] ? state.count - mines[i] : 0);
        }
    }
    endgame->effort->spent += 40 + state.count * endgame->row_size / ENDGAME_LANES;
}

/* Takes the safest cell out of a set that is not empty. */
static unsigned take_safest(const struct survey *survey, uint64_t *cells) {
    unsigned safest = (unsigned)__builtin_ctzll(*cells);
    for (uint64_t rest = *cells; rest; rest &= rest - 1) {
        unsigned cell = (unsigned)__builtin_ctzll(rest);
        safest = survey->mines[cell] < survey->mines[safest] ? cell : safest;
    }
    *cells &= ~(UINT64_C(1) << safest);
    return safest;
}

/* Sorts the layouts by what the cell shows, and returns how many states that makes. */
static unsigned split(struct endgame *endgame, struct state state, unsigned cell,
                      struct state parts[OUTCOMES]) {
    const uint8_t *column = endgame->rows.at + cell;
    uint32_t starts[OUTCOMES] = {0}, start = 0;
    unsigned count = 0;
    for (uint32_t i = 0; i < state.count; i++) {
        endgame->spare.at[i] = state.layouts[i];
        starts[(uint8_t)(column[state.layouts[i] * endgame->row_size] + 1)]++;
    }
    for (unsigned outcome = 0; outcome < OUTCOMES; outcome++) {
        uint32_t size = starts[outcome];
        parts[count] = (struct state){state.layouts + start, size};
        count += size && outcome;
        starts[outcome] = start;
        start += size;
    }
    for (uint32_t i = 0; i < state.count; i++) {
        uint32_t layout = endgame->spare.at[i];
        state.layouts[starts[(uint8_t)(column[layout * endgame->row_size] + 1)]++] = layout;
    }
    endgame->effort->spent += 20 + 4 * state.count;
    return count;
}

/* The searches return the layouts won, if those are more than `floor`. Otherwise they return an
 * upper bound that is at most `floor`. Their results mean nothing once the effort is spent. */
static uint32_t search(struct endgame *endgame, struct state state, const struct survey *survey,
                       int64_t floor);

static bool is_spent(const struct endgame *endgame) {
    return endgame->effort->spent > endgame->effort->bound;
}

static uint32_t open_cell(struct endgame *endgame, struct state state, const struct survey *survey,
                          unsigned cell, int64_t floor) {
    struct state parts[OUTCOMES];
    struct survey surveys[OUTCOMES - 1];
    unsigned count = split(endgame, state, cell, parts);
    uint32_t wins = state.count - survey->mines[cell];
    for (unsigned i = 0; i < count && wins > floor; i++) {
        surveys[i].living = surveys[i].safest = 0;
        if (parts[i].count > 1)
            take_survey(endgame, parts[i], survey->living, &surveys[i]);
        wins -= parts[i].count - MAX(surveys[i].safest, 1);
    }
    for (unsigned i = 0; i < count && wins > floor; i++) {
        if (surveys[i].safest <= 2)
            continue; /* a living cell tells two layouts apart */
        wins -= surveys[i].safest;
        wins += search(endgame, parts[i], &surveys[i], floor - wins);
    }
    return wins;
}

static uint32_t guess(struct endgame *endgame, struct state state, const struct survey *survey,
                      int64_t floor, unsigned *best) {
    uint32_t most = 1;
    for (uint64_t cells = survey->living; cells && !is_spent(endgame);) {
        unsigned cell = take_safest(survey, &cells);
        uint32_t wins = state.count - survey->mines[cell];
        if (wins <= MAX(floor, most))
            return MAX(most, wins);
        wins = open_cell(endgame, state, survey, cell, MAX(floor, most));
        if (wins > most) {
            most = wins;
            *best = cell;
        }
    }
    return most;
}

static uint32_t search(struct endgame *endgame, struct state state, const struct survey *survey,
                       int64_t floor) {
    uint64_t cells = survey->living, key = 0;
    if (survey->safest == state.count)
        return open_cell(endgame, state, survey, take_safest(survey, &cells), floor);
    for (uint32_t i = 0; i < state.count; i++)
        key += hash_pair(1, state.layouts[i]);
    struct memo *memo = &endgame->memos.at[key % MEMOS];
    if (memo->key == key && memo->search_number == endgame->search_number &&
        (memo->is_exact || memo->wins <= floor))
        return memo->wins;
    unsigned best = 0;
    uint32_t wins = guess(endgame, state, survey, floor, &best);
    *memo = (struct memo){key, endgame->search_number, wins, wins > floor};
    return wins;
}

moore_status endgame_search(struct endgame *endgame, unsigned *best) {
    TRY(RESERVE(endgame->effort, endgame->spare, endgame->layouts.count));
    TRY(RESERVE(endgame->effort, endgame->memos, MEMOS));
    endgame->search_number++;
    struct state state = {endgame->layouts.at, (uint32_t)endgame->layouts.count};
    struct survey survey;
    uint64_t cells = UINT64_MAX >> (ENDGAME_CELLS - endgame->cells);
    take_survey(endgame, state, cells, &survey);
    *best = take_safest(&survey, &cells); /* if all are dead, any that can be safe wins once */
    guess(endgame, state, &survey, 0, best);
    return effort_spend(endgame->effort, 0);
}

void endgame_release(struct endgame *endgame) {
    RELEASE(endgame->effort, endgame->rows);
    RELEASE(endgame->effort, endgame->layouts);
    RELEASE(endgame->effort, endgame->spare);
    RELEASE(endgame->effort, endgame->memos);
}
