/* Each connected part of the frontier is ordered greedily: finish the open clue that looks best,
 * and again. One try suits the thin frontiers of real games. Where its cost looks high, other
 * tastes and starting points are tried, for as long as that is cheap beside the counting. */
#include "base/arithmetic.h"
#include "base/map.h"
#include "mines/odds/frontier.h"

enum { MOST_TRIES = 400 };

/* What counts against finishing a clue next. */
struct taste {
    int room;      /* each of its cells still to come */
    int opening;   /* each clue that it would open, less those that it would close */
    int youth;     /* each open clue that is older */
    int x, y;      /* its coordinates */
    uint32_t seed; /* a clue to start from */
};

struct part {
    struct frontier *frontier;
    const moore_position *shape;
    size_t first; /* in the order */
    size_t widest;
};

static void place(struct frontier *frontier, uint32_t number) {
    struct group *group = &frontier->groups.at[number];
    group->is_placed = true;
    frontier->order.at[frontier->order.count++] = number;
    for (unsigned i = 0; i < group->clue_count; i++) {
        struct clue *clue = &frontier->clues.at[group->clues[i]];
        if (clue->room == clue->size)
            frontier->open.at[frontier->open.count++] = group->clues[i];
        clue->room -= group->size;
    }
}

static void take_back(struct frontier *frontier, size_t first) {
    while (frontier->order.count > first) {
        struct group *group = &frontier->groups.at[frontier->order.at[--frontier->order.count]];
        group->is_placed = false;
        for (unsigned i = 0; i < group->clue_count; i++)
            frontier->clues.at[group->clues[i]].room += group->size;
    }
}

static int net_opening(const struct frontier *frontier, const struct clue *clue) {
    uint32_t touched[5 * 5];
    int placed[5 * 5], net = 0;
    size_t count = 0;
    for (unsigned i = 0; i < clue->group_count; i++) {
        const struct group *group = &frontier->groups.at[clue->groups[i]];
        for (unsigned j = 0; !group->is_placed && j < group->clue_count; j++) {
            size_t at = 0;
            while (at < count && touched[at] != group->clues[j])
                at++;
            const struct clue *other = &frontier->clues.at[group->clues[j]];
            if (at == count) {
                touched[count] = group->clues[j];
                placed[count++] = 0;
                net += other->room == other->size;
            }
            placed[at] += group->size;
            net -= placed[at] == other->room;
        }
    }
    return net;
}

static int64_t distance_along(const struct part *part, const struct taste *taste,
                              const struct clue *clue) {
    return (int64_t)taste->x * position_x(part->shape, clue->cell) +
           (int64_t)taste->y * position_y(part->shape, clue->cell);
}

/* Drops the clues that have closed, and picks one of the rest, or NULL. `states` receives a bound
 * on the states that counting has at this point. */
static const struct clue *pick(const struct part *part, const struct taste *taste, double *states) {
    struct frontier *frontier = part->frontier;
    const struct clue *best = NULL;
    int64_t lowest = INT64_MAX;
    size_t kept = 0;
    *states = 1;
    for (size_t i = 0; i < frontier->open.count; i++) {
        const struct clue *clue = &frontier->clues.at[frontier->open.at[i]];
        if (clue->room == 0)
            continue;
        int64_t score = (int64_t)taste->room * clue->room + taste->youth * (int64_t)kept;
        if (taste->opening)
            score += (int64_t)taste->opening * net_opening(frontier, clue) +
                     distance_along(part, taste, clue);
        if (score < lowest) {
            lowest = score;
            best = clue;
        }
        int most = MIN(clue->need, clue->room), least = clue->need - (clue->size - clue->room);
        *states *= most - MAX(least, 0) + 1;
        frontier->open.at[kept++] = frontier->open.at[i];
    }
    frontier->open.count = kept;
    return best;
}

/* Orders the part and estimates the cost of counting it. */
static moore_status try_order(struct part *part, const struct taste *taste, double *cost) {
    struct frontier *frontier = part->frontier;
    take_back(frontier, part->first);
    part->widest = 0;
    *cost = 0;
    for (const struct clue *clue = &frontier->clues.at[taste->seed]; clue;) {
        for (unsigned i = 0; i < clue->group_count; i++)
            if (!frontier->groups.at[clue->groups[i]].is_placed)
                place(frontier, clue->groups[i]);
        part->widest = MAX(part->widest, frontier->open.count);
        TRY(effort_spend(frontier->effort, frontier->open.count * (taste->opening ? 40 : 5)));
        double states = 0;
        clue = pick(part, taste, &states);
        *cost += states;
    }
    return MOORE_OK;
}

/* Every other taste sweeps across the board, from the clue that is furthest back. */
static struct taste make_taste(const struct part *part, unsigned number) {
    static const int ways[][2] = {{1, 0},  {0, 1},  {1, 1},   {1, -1},
                                  {-1, 0}, {0, -1}, {-1, -1}, {-1, 1}};
    const struct frontier *frontier = part->frontier;
    uint64_t dice = hash_pair(1, number);
    struct taste taste = {.room = (int)(dice & 3), .opening = 16, .youth = (int)(dice >> 2 & 3)};
    if (number % 2 == 0) {
        int pull = 64 >> number / 16 % 6;
        taste.x = pull * ways[number / 2 % 8][0];
        taste.y = pull * ways[number / 2 % 8][1];
    }
    size_t count = frontier->order.count - part->first,
           start = (size_t)((dice >> 32) * count >> 32);
    int64_t lowest = INT64_MAX;
    for (size_t i = 0; i < count; i++) {
        uint32_t group = frontier->order.at[part->first + (start + i) % count];
        uint32_t clue = frontier->groups.at[group].clues[0];
        int64_t distance = distance_along(part, &taste, &frontier->clues.at[clue]);
        if (distance < lowest) {
            lowest = distance;
            taste.seed = clue;
        }
    }
    return taste;
}

static moore_status order_part(struct part *part, uint32_t seed) {
    struct frontier *frontier = part->frontier;
    struct taste best = {.room = 2, .youth = 1, .seed = seed};
    double lowest = 0, cost = 0;
    TRY(try_order(part, &best, &lowest));
    size_t groups = frontier->order.count - part->first;
    double cost_of_try = 100 * (double)groups;
    size_t most = MIN(MOST_TRIES, 8 + 1000000 / (groups + 1));
    unsigned tries = 0;
    for (; tries < most && (tries + 1) * cost_of_try < lowest; tries++) {
        struct taste taste = make_taste(part, tries);
        TRY(try_order(part, &taste, &cost));
        if (cost < lowest) {
            lowest = cost;
            best = taste;
        }
    }
    return tries ? try_order(part, &best, &cost) : MOORE_OK;
}

moore_status frontier_order(struct frontier *frontier, const moore_position *shape) {
    TRY(RESERVE(frontier->effort, frontier->order, frontier->groups.count));
    TRY(RESERVE(frontier->effort, frontier->open, frontier->clues.count));
    frontier->order.count = frontier->open.count = frontier->widest = 0;
    for (uint32_t i = 0; i < frontier->clues.count; i++) {
        if (frontier->clues.at[i].room == 0)
            continue;
        struct part part = {frontier, shape, frontier->order.count, 0};
        TRY(order_part(&part, i));
        frontier->widest = MAX(frontier->widest, part.widest);
    }
    for (size_t i = 0; i < frontier->clues.count; i++)
        frontier->clues.at[i].room = frontier->clues.at[i].size;
    return MOORE_OK;
}
