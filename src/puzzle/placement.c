#include "puzzle/placement.h"

#include "base/error.h"
#include "reference/load.h"

#include <math.h>

enum { WORK_OF_A_LOOKUP = 64 };

struct placer {
    struct stepper *stepper;
    const moore_puzzle *puzzle;
    struct points cells; /* of the pattern, with the corner of their box at 0,0 */
    struct point origin; /* see find_origin */
    uint64_t lookups;    /* of cells, that have yet to be counted as work */
};

/* One way to lay the pattern on the picture. */
struct fit {
    struct point corner;
    bool is_scene;
    size_t misplaced; /* cells that are neither red nor, in a scene, the puzzle's own */
};

static bool covers_the_puzzle(struct placer *placer, struct point corner) {
    struct points alive = placer->puzzle->alive;
    placer->lookups++;
    for (size_t i = 0; i < alive.count; i++, placer->lookups++)
        if (!points_hold(placer->cells, point_difference(alive.at[i], corner)))
            return false;
    return alive.count > 0;
}

static struct fit try_corner(struct placer *placer, struct point corner) {
    struct fit fit = {corner, covers_the_puzzle(placer, corner), 0};
    for (size_t i = 0; i < placer->cells.count; i++)
        fit.misplaced += !points_hold(placer->puzzle->red, point_sum(placer->cells.at[i], corner));
    fit.misplaced -= fit.is_scene ? placer->puzzle->alive.count : 0;
    placer->lookups += placer->cells.count;
    return fit;
}

/* Finds the scene with the fewest misplaced cells, and how many have so few. */
static moore_status find_scene(struct placer *placer, struct fit *best, size_t *equals) {
    const moore_puzzle *puzzle = placer->puzzle;
    for (size_t i = 0; i < placer->cells.count && puzzle->alive.count; i++) {
        struct point corner = point_difference(puzzle->alive.at[0], placer->cells.at[i]);
        TRY(job_spend(placer->stepper->job, WORK_OF_A_LOOKUP * placer->lookups));
        placer->lookups = 0;
        if (!covers_the_puzzle(placer, corner))
            continue;
        struct fit fit = try_corner(placer, corner);
        if (*equals == 0 || fit.misplaced < best->misplaced) {
            *best = fit;
            *equals = 0;
        }
        *equals += fit.misplaced == best->misplaced;
    }
    return MOORE_OK;
}

/* Returns false if the place is nowhere near the picture. */
static bool to_point(double x, double y, struct point *point) {
    if (fmax(fabs(x), fabs(y)) > (double)CELL_SET_REACH)
        return false;
    *point = (struct point){(int32_t)x, (int32_t)y};
    return true;
}

/* The place in the picture of the pattern's 0,0, if the user names none. A copy of the picture may
 * have been cut down to the red box, or to its red and live cells. */
static struct point find_origin(const moore_puzzle *puzzle, const moore_pattern *pattern) {
    struct bounds red = points_bounds(puzzle->red), frame = pattern->frame;
    struct bounds cuts[] = {
        red, puzzle->alive.count ? bounds_around(red, points_bounds(puzzle->alive)) : red};
    if (!pattern->is_drawn_in_puzzle)
        return (struct point){red.left, red.top};
    for (size_t i = 0; i < LENGTH(cuts); i++)
        if (frame.right - frame.left == cuts[i].right - cuts[i].left &&
            frame.bottom - frame.top == cuts[i].bottom - cuts[i].top)
            return (struct point){cuts[i].left - frame.left, cuts[i].top - frame.top};
    bool is_part = frame.right <= red.right - red.left && frame.bottom <= red.bottom - red.top;
    return is_part ? (struct point){red.left, red.top} : (struct point){0, 0};
}

/* Where the file and the options put the corner of the pattern's box. Dead rows and columns before
 * the cells count, but an editor's own coordinates give way to a place that the user names. */
static bool find_corner(const struct placer *placer, const struct big_box *box,
                        const moore_verify_options *options, struct point *corner,
                        bool *is_offset) {
    struct bounds red = points_bounds(placer->puzzle->red);
    double x = big_to_double(&box->x), y = big_to_double(&box->y);
    if (!options->is_placed)
        return to_point(placer->origin.x + x, placer->origin.y + y, corner);
    if (x < 0 || y < 0 || x > red.right - red.left || y > red.bottom - red.top)
        x = y = 0;
    *is_offset = x > 0 || y > 0;
    return to_point(red.left + x + (double)options->x, red.top + y + (double)options->y, corner);
}

static moore_status choose_fit(struct placer *placer, const struct big_box *box,
                               const moore_verify_options *options, struct fit *fit,
                               struct placement *placement) {
    struct point corner;
    *fit = (struct fit){.misplaced = SIZE_MAX};
    if (find_corner(placer, box, options, &corner, &placement->is_offset))
        *fit = try_corner(placer, corner);
    if (options->is_placed || (fit->is_scene && fit->misplaced == 0))
        return MOORE_OK;
    /* A scene may have kept the picture's own coordinates. */
    if (fit->misplaced && to_point(big_to_double(&box->x), big_to_double(&box->y), &corner)) {
        struct fit kept = try_corner(placer, corner);
        if (kept.is_scene && kept.misplaced == 0) {
            *fit = kept;
            return MOORE_OK;
        }
    }
    struct fit scene = {0};
    size_t equals = 0;
    TRY(find_scene(placer, &scene, &equals));
    placement->may_be_scene = equals && scene.misplaced == 0 && fit->misplaced == 0;
    if (equals == 0 || scene.misplaced >= fit->misplaced)
        return MOORE_OK;
    if (equals > 1 && scene.misplaced == 0)
        return FAIL(placer->stepper->job->error, MOORE_BAD_ARGUMENT,
                    "the answer holds the puzzle's live cells in %zu places, so it could lie in as "
                    "many; expected its place to be given",
                    equals);
    *fit = scene;
    return MOORE_OK;
}

static moore_status list_cells(struct stepper *stepper, const moore_pattern *pattern,
                               const struct big_box *box, struct cell_list *list) {
    struct cell_set set = {0};
    moore_status status = cell_set_load(stepper, &set, pattern, box);
    if (status == MOORE_OK)
        status = cell_set_list(stepper, &set, list);
    cell_set_release(stepper, &set);
    return status;
}

moore_status puzzle_place(struct stepper *stepper, const moore_puzzle *puzzle,
                          const moore_pattern *pattern, const moore_verify_options *options,
                          struct placement *placement) {
    struct big_box box;
    TRY(pattern_box(pattern, &box, stepper->job));
    placement->is_far_off = !box_is_in_reach(&box);
    if (placement->is_far_off || big_sign(&box.width) == 0)
        return MOORE_OK;
    TRY(list_cells(stepper, pattern, &box, &placement->answer));
    struct placer placer = {stepper, puzzle, cell_list_points(&placement->answer),
                            find_origin(puzzle, pattern), 0};
    struct fit fit;
    TRY(choose_fit(&placer, &box, options, &fit, placement));
    placement->is_scene = fit.is_scene;
    placement->is_far_off = fit.misplaced == SIZE_MAX;
    struct cell_list *answer = &placement->answer;
    answer->count = 0;
    for (size_t i = 0; i < placer.cells.count && !placement->is_far_off; i++) {
        struct point cell = point_sum(placer.cells.at[i], fit.corner);
        if (!fit.is_scene || !points_hold(puzzle->alive, cell))
            answer->at[answer->count++] = cell;
    }
    return MOORE_OK;
}
