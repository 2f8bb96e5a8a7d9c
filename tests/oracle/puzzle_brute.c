#include "oracle/puzzle_brute.h"

#include "oracle/board.h"

#include <stdlib.h>
#include <string.h>

/* A board so large that nothing reaches its edge, and a rectangle that holds all its live cells. */
struct plane {
    struct board now, next;
    int origin; /* where the picture's 0,0 is, on both axes */
    int left, top, right, bottom;
    int population;
};

/* Asked about each cell in reading order. `bits` starts as the candidate, and is used up. */
static bool is_chosen(const struct brute_puzzle *puzzle, int x, int y, uint32_t *bits) {
    if (puzzle->picture[y][x] != 'r')
        return false;
    bool chosen = *bits & 1;
    *bits >>= 1;
    return chosen;
}

static struct plane plane_new(const struct brute_puzzle *puzzle, uint32_t candidate,
                              int generations) {
    int origin = generations + 2, side = BRUTE_SIDE + 2 * origin, last = origin + BRUTE_SIDE - 1;
    struct plane plane = {
        board_new(side, side), board_new(side, side), origin, origin, origin, last, last, 0};
    for (int y = 0; y < BRUTE_SIDE; y++)
        for (int x = 0; x < BRUTE_SIDE; x++)
            *board_at(plane.now, origin + x, origin + y) =
                is_chosen(puzzle, x, y, &candidate) || puzzle->picture[y][x] == 'X';
    return plane;
}

static void plane_free(struct plane plane) {
    board_free(plane.now);
    board_free(plane.next);
}

static void plane_include(struct plane *plane, int x, int y) {
    bool is_first = plane->population++ == 0;
    plane->left = is_first || x < plane->left ? x : plane->left;
    plane->right = is_first || x > plane->right ? x : plane->right;
    plane->top = is_first ? y : plane->top;
    plane->bottom = y;
}

static void plane_step(struct plane *plane, const bool next[512]) {
    struct plane old = *plane;
    plane->population = 0;
    for (int y = old.top - 1; y <= old.bottom + 1; y++)
        for (int x = old.left - 1; x <= old.right + 1; x++) {
            int block = 0;
            for (int i = -1; i <= 1; i++) {
                const uint8_t *row = board_at(old.now, x, y + i);
                block = block * 8 + row[-1] * 4 + row[0] * 2 + row[1];
            }
            *board_at(old.next, x, y) = next[block];
            if (next[block])
                plane_include(plane, x, y);
        }
    for (int y = old.top; y <= old.bottom; y++)
        memset(board_at(old.now, old.left, y), 0, (size_t)old.right - (size_t)old.left + 1);
    plane->now = old.next;
    plane->next = old.now;
}

static bool is_alive(const struct plane *plane, int x, int y) {
    x += plane->origin;
    y += plane->origin;
    return x >= 0 && y >= 0 && x < plane->now.width && y < plane->now.height &&
           *board_at(plane->now, x, y);
}

static bool meets_goal(const struct brute_puzzle *puzzle, uint32_t candidate,
                       const struct plane *plane) {
    if (puzzle->goal == BRUTE_VANISH)
        return plane->population == 0;
    bool is_transport = puzzle->goal == BRUTE_TRANSPORT;
    if (is_transport && (!candidate || plane->population != __builtin_popcount(candidate)))
        return false;
    int explained = 0;
    for (int i = 0; i < BRUTE_SIDE * BRUTE_SIDE; i++) {
        int x = i % BRUTE_SIDE, y = i / BRUTE_SIDE;
        if (is_transport) {
            explained += is_chosen(puzzle, x, y, &candidate) &&
                         is_alive(plane, x + puzzle->dx, y + puzzle->dy);
            continue;
        }
        if (puzzle->target[y][x] == 'X' && !is_alive(plane, x, y))
            return false;
        explained += puzzle->target[y][x] != '.' && is_alive(plane, x, y);
    }
    return explained == plane->population;
}

static int first_generation(const struct brute_puzzle *puzzle, uint32_t candidate, int last) {
    struct plane plane = plane_new(puzzle, candidate, last);
    int found = 0;
    for (int generation = 1; generation <= last && !found; generation++) {
        plane_step(&plane, puzzle->next);
        found = meets_goal(puzzle, candidate, &plane) ? generation : 0;
        if (plane.population == 0)
            break;
    }
    plane_free(plane);
    return found;
}

static bool is_named(const struct brute_puzzle *puzzle, const char *start) {
    return strncmp(puzzle->symmetry, start, strlen(start)) == 0;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

static bool is_symmetric(const struct brute_puzzle *puzzle, uint32_t candidate) {
    bool cells[BRUTE_SIDE][BRUTE_SIDE];
    int left = BRUTE_SIDE, top = BRUTE_SIDE, right = 0, bottom = 0;
    for (int i = 0; i < BRUTE_SIDE * BRUTE_SIDE; i++) {
        int x = i % BRUTE_SIDE, y = i / BRUTE_SIDE;
        cells[y][x] = is_chosen(puzzle, x, y, &candidate);
        if (puzzle->picture[y][x] != 'r')
            continue;
        left = least(left, x);
        right = -least(-right, -x);
        top = least(top, y);
        bottom = y;
    }
    bool plus = is_named(puzzle, "D4_+") || is_named(puzzle, "D8");
    bool cross = is_named(puzzle, "D4_x") || is_named(puzzle, "D8");
    for (int y = 0; y <= bottom - top; y++)
        for (int x = 0; x <= right - left; x++) {
            bool cell = cells[top + y][left + x];
            if ((is_named(puzzle, "C2") && cell != cells[bottom - y][right - x]) ||
                (is_named(puzzle, "C4") && cell != cells[top + x][right - y]) ||
                ((plus || is_named(puzzle, "D2_+")) && cell != cells[bottom - y][left + x]) ||
                ((plus || is_named(puzzle, "D2_|")) && cell != cells[top + y][right - x]) ||
                ((cross || is_named(puzzle, "D2_x")) && cell != cells[top + x][left + y]) ||
                ((cross || is_named(puzzle, "D2_/")) && cell != cells[bottom - x][right - y]))
                return false;
        }
    return true;
}

int brute_judge(const struct brute_puzzle *puzzle, uint32_t candidate, int last) {
    if (puzzle->symmetry && !is_symmetric(puzzle, candidate))
        return 0;
    int generation = first_generation(puzzle, candidate, last);
    return !puzzle->generation || generation == puzzle->generation ? generation : 0;
}

struct brute_answer brute_solve(const struct brute_puzzle *puzzle, int max_population,
                                int max_generations) {
    int red = 0;
    for (int i = 0; i < BRUTE_SIDE * BRUTE_SIDE; i++)
        red += puzzle->picture[i / BRUTE_SIDE][i % BRUTE_SIDE] == 'r';
    struct brute_answer best = {0};
    for (int population = 0; population <= max_population && !best.generation; population++)
        for (uint32_t candidate = 0; candidate < UINT32_C(1) << red; candidate++) {
            if (__builtin_popcount(candidate) != population)
                continue;
            int generation = brute_judge(puzzle, candidate, max_generations);
            if (generation && (!best.generation || generation < best.generation))
                best = (struct brute_answer){candidate, population, generation};
        }
    return best;
}

static int distance_of(const struct brute_puzzle *puzzle, uint32_t candidate,
                       const struct plane *plane) {
    int distance = plane->population;
    for (int i = 0; i < BRUTE_SIDE * BRUTE_SIDE; i++) {
        int x = i % BRUTE_SIDE, y = i / BRUTE_SIDE;
        if (puzzle->goal == BRUTE_TRANSPORT && is_chosen(puzzle, x, y, &candidate))
            distance += is_alive(plane, x + puzzle->dx, y + puzzle->dy) ? -1 : 1;
        else if (puzzle->goal == BRUTE_MATCH && puzzle->target[y][x] != '.')
            distance += is_alive(plane, x, y) ? -1 : puzzle->target[y][x] == 'X';
    }
    return distance;
}

struct brute_miss brute_distance(const struct brute_puzzle *puzzle, uint32_t candidate, int last) {
    struct plane plane = plane_new(puzzle, candidate, last);
    struct brute_miss nearest = {0};
    for (int generation = 1; generation <= last; generation++) {
        plane_step(&plane, puzzle->next);
        int distance = distance_of(puzzle, candidate, &plane);
        if (generation == 1 || distance < nearest.distance)
            nearest = (struct brute_miss){distance, generation};
    }
    plane_free(plane);
    return nearest;
}

/* Only the shift that puts the candidate's first cell on the plane's can be met. */
static void aim_at(const struct plane *plane, uint32_t candidate, struct brute_puzzle *puzzle) {
    int i = 0, x = plane->left;
    while (!is_chosen(puzzle, i % BRUTE_SIDE, i / BRUTE_SIDE, &candidate))
        i++;
    while (!*board_at(plane->now, x, plane->top))
        x++;
    puzzle->dx = x - plane->origin - i % BRUTE_SIDE;
    puzzle->dy = plane->top - plane->origin - i / BRUTE_SIDE;
}

static void map_candidate(struct brute_puzzle puzzle, uint32_t candidate, int last,
                          struct brute_map *map) {
    struct plane plane = plane_new(&puzzle, candidate, last);
    int population = __builtin_popcount(candidate);
    for (int generation = 1; generation <= last; generation++) {
        plane_step(&plane, puzzle.next);
        if (plane.population == 0)
            break;
        aim_at(&plane, candidate, &puzzle);
        if (abs(puzzle.dx) > BRUTE_REACH || abs(puzzle.dy) > BRUTE_REACH ||
            !meets_goal(&puzzle, candidate, &plane))
            continue;
        struct brute_answer *best = &map->at[BRUTE_REACH + puzzle.dy][BRUTE_REACH + puzzle.dx];
        if ((!best->generation || population < best->population ||
             (population == best->population && generation < best->generation)) &&
            brute_judge(&puzzle, candidate, generation) == generation)
            *best = (struct brute_answer){candidate, population, generation};
    }
    plane_free(plane);
}

void brute_make_map(const struct brute_puzzle *puzzle, int max_population, int max_generations,
                    struct brute_map *map) {
    int red = 0;
    for (int i = 0; i < BRUTE_SIDE * BRUTE_SIDE; i++)
        red += puzzle->picture[i / BRUTE_SIDE][i % BRUTE_SIDE] == 'r';
    memset(map, 0, sizeof *map);
    for (uint32_t candidate = 1; candidate < UINT32_C(1) << red; candidate++)
        if (__builtin_popcount(candidate) <= max_population &&
            (!puzzle->symmetry || is_symmetric(puzzle, candidate)))
            map_candidate(*puzzle, candidate, max_generations, map);
}

bool brute_run(const struct brute_puzzle *puzzle, uint32_t candidate, int generations,
               char picture[BRUTE_SIDE][BRUTE_SIDE]) {
    struct plane plane = plane_new(puzzle, candidate, generations);
    for (int i = 0; i < generations; i++)
        plane_step(&plane, puzzle->next);
    int shown = 0;
    for (int y = 0; y < BRUTE_SIDE; y++)
        for (int x = 0; x < BRUTE_SIDE; x++) {
            picture[y][x] = is_alive(&plane, x, y) ? 'X' : '.';
            shown += is_alive(&plane, x, y);
        }
    plane_free(plane);
    return shown == plane.population;
}
