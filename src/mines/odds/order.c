/* The variable order of the decision diagram, by a greedy heuristic for small pathwidth. In each
 * connected component of the frontier, finish the open clue that looks best, and again. One try
 * suits the thin frontiers of real games. Where its cost looks high, other weights and starting
 * points are tried, for as long as that is cheap beside the counting. */
#include "base/arithmetic.h"
#include "base/random.h"
#include "mines/odds/frontier.h"

enum { MOST_TRIES = 400 };

/* What counts against finishing a clue next. */
struct heuristic {
    int cells_left; /* each of its cells still to come */
    int opening;    /* each clue that it would open, less those that it would close */
    int age;        /* each open clue that is older */
    int x, y;       /* its coordinates */
    uint32_t start; /* a clue to start from */
};

struct component {
    struct frontier *frontier;
    const moore_position *position;
    size_t first; /* in the order */
    size_t widest;
};

static void place(struct frontier *frontier, uint32_t number) {
    struct group *group = &frontier->groups.at[number];
    group->is_placed = true;
    frontier->order.at[frontier->order.count++] = number;
    for (unsigned i = 0; i < group->clue_count; i++) {
        struct clue *clue = &frontier->clues.at[group->clues[i]];
        if (clue->cells_left == clue->size)
            frontier->open.at[frontier->open.count++] = group->clues[i];
        clue->cells_left -= group->size;
    }
}

static void undo_order(struct frontier *frontier, size_t first) {
    while (frontier->order.count > first) {
        struct group *group = &frontier->groups.at[frontier->order.at[--frontier->order.count]];
        group->is_placed = false;
        for (unsigned i = 0; i < group->clue_count; i++)
            frontier->clues.at[group->clues[i]].cells_left += group->size;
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
                net += other->cells_left == other->size;
            }
            placed[at] += group->size;
            net -= placed[at] == other->cells_left;
        }
    }
    return net;
}

static int64_t distance_along(const struct component *component, const struct heuristic *heuristic,
                              const struct clue *clue) {
    return (int64_t)heuristic->x * position_x(component->position, clue->cell) +
           (int64_t)heuristic->y * position_y(component->position, clue->cell);
}

/* Drops the clues that have closed, and picks one of the rest, or NULL. `states` receives a
 * bound on the states that counting has at this point. */
static const struct clue *pick_next(const struct component *component,
                                    const struct heuristic *heuristic, double *states) {
    struct frontier *frontier = component->frontier;
    const struct clue *best = NULL;
    int64_t lowest = INT64_MAX;
    size_t kept = 0;
    *states = 1;
    for (size_t i = 0; i < frontier->open.count; i++) {
        const struct clue *clue = &frontier->clues.at[frontier->open.at[i]];
        if (clue->cells_left == 0)
            continue;
        int64_t score =
            (int64_t)heuristic->cells_left * clue->cells_left + heuristic->age * (int64_t)kept;
        if (heuristic->opening)
            score += (int64_t)heuristic->opening * net_opening(frontier, clue) +
                     distance_along(component, heuristic, clue);
        if (score < lowest) {
            lowest = score;
            best = clue;
        }
        int most = MIN(clue->need, clue->cells_left),
            least = clue->need - (clue->size - clue->cells_left);
        *states *= most - MAX(least, 0) + 1;
        frontier->open.at[kept++] = frontier->open.at[i];
    }
    frontier->open.count = kept;
    return best;
}

/* Orders the component and estimates the cost of counting it. */
static moore_status try_order(struct component *component, const struct heuristic *heuristic,
                              double *cost) {
    struct frontier *frontier = component->frontier;
    undo_order(frontier, component->first);
    component->widest = 0;
    *cost = 0;
    for (const struct clue *clue = &frontier->clues.at[heuristic->start]; clue;) {
        for (unsigned i = 0; i < clue->group_count; i++)
            if (!frontier->groups.at[clue->groups[i]].is_placed)
                place(frontier, clue->groups[i]);
        component->widest = MAX(component->widest, frontier->open.count);
        TRY(job_spend(frontier->job, frontier->open.count * (heuristic->opening ? 40 : 5)));
        double states = 0;
        clue = pick_next(component, heuristic, &states);
        *cost += states;
    }
    return MOORE_OK;
}

/* Every other heuristic sweeps across the board, from the clue that is furthest back. */
static struct heuristic make_heuristic(const struct component *component, unsigned number) {
    static const int directions[][2] = {{1, 0},  {0, 1},  {1, 1},   {1, -1},
                                        {-1, 0}, {0, -1}, {-1, -1}, {-1, 1}};
    const struct frontier *frontier = component->frontier;
    uint64_t bits = random_mix(1, number);
    struct heuristic heuristic = {
        .cells_left = (int)(bits & 3), .opening = 16, .age = (int)(bits >> 2 & 3)};
    if (number % 2 == 0) {
        int sweep_weight = 64 >> number / 16 % 6;
        heuristic.x = sweep_weight * directions[number / 2 % 8][0];
        heuristic.y = sweep_weight * directions[number / 2 % 8][1];
    }
    size_t count = frontier->order.count - component->first,
           offset = (size_t)((bits >> 32) * count >> 32);
    int64_t lowest = INT64_MAX;
    for (size_t i = 0; i < count; i++) {
        uint32_t group = frontier->order.at[component->first + (offset + i) % count];
        uint32_t clue = frontier->groups.at[group].clues[0];
        int64_t distance = distance_along(component, &heuristic, &frontier->clues.at[clue]);
        if (distance < lowest) {
            lowest = distance;
            heuristic.start = clue;
        }
    }
    return heuristic;
}

static moore_status order_component(struct component *component, uint32_t start) {
    struct frontier *frontier = component->frontier;
    struct heuristic best = {.cells_left = 2, .age = 1, .start = start};
    double lowest = 0, cost = 0;
    TRY(try_order(component, &best, &lowest));
    size_t groups = frontier->order.count - component->first;
    double cost_of_try = 100 * (double)groups;
    size_t most = MIN(MOST_TRIES, 8 + 1000000 / (groups + 1));
    unsigned tries = 0;
    for (; tries < most && (tries + 1) * cost_of_try < lowest; tries++) {
        struct heuristic heuristic = make_heuristic(component, tries);
        TRY(try_order(component, &heuristic, &cost));
        if (cost < lowest) {
            lowest = cost;
            best = heuristic;
        }
    }
    return tries ? try_order(component, &best, &cost) : MOORE_OK;
}

moore_status frontier_order(struct frontier *frontier, const moore_position *position) {
    TRY(ARRAY_RESERVE(frontier->job, frontier->order, frontier->groups.count));
    TRY(ARRAY_RESERVE(frontier->job, frontier->open, frontier->clues.count));
    frontier->order.count = frontier->open.count = frontier->widest = 0;
    for (uint32_t i = 0; i < frontier->clues.count; i++) {
        if (frontier->clues.at[i].cells_left == 0)
            continue;
        struct component component = {frontier, position, frontier->order.count, 0};
        TRY(order_component(&component, i));
        frontier->widest = MAX(frontier->widest, component.widest);
    }
    for (size_t i = 0; i < frontier->clues.count; i++)
        frontier->clues.at[i].cells_left = frontier->clues.at[i].size;
    return MOORE_OK;
}
