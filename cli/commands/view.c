/* moore view */
#include "tui/view/viewer.h"

#include <stdlib.h>
#include <string.h>

/* A fit shows the whole of a bounded grid that is no larger than this. */
enum { SMALL_GRID_SIDE = 1000 };

static void add_fixture(struct viewer *viewer, const moore_summary *summary) {
    struct area before = viewer->fixtures;
    area_init(&viewer->fixtures);
    area_set(&viewer->fixtures, summary, &before);
    area_release(&before);
}

static moore_status find_boxes(struct call *call, struct viewer *viewer) {
    static const moore_puzzle_part parts[BOX_COUNT] = {MOORE_PART_RED, MOORE_PART_GOAL,
                                                       MOORE_PART_EITHER};
    for (int box = 0; box < BOX_COUNT; box++) {
        moore_summary summary = {.size = sizeof summary};
        TRY(moore_puzzle_cells(viewer->scene->puzzle, parts[box], &viewer->boxes[box],
                               &call->error));
        TRY(moore_pattern_summarize(viewer->boxes[box], NULL, &summary, &call->error));
        add_fixture(viewer, &summary);
    }
    return MOORE_OK;
}

/* A canonical rule ends as in ":T30+5,20" or ":S30". */
static moore_status find_grid(struct call *call, struct viewer *viewer) {
    moore_summary summary = {.size = sizeof summary};
    TRY(moore_pattern_summarize(viewer->scene->pattern, &viewer->limits, &summary, &call->error));
    const char *suffix = strchr(summary.rule, ':');
    if (!suffix)
        return MOORE_OK;
    const char *comma = strchr(suffix, ',');
    long width = viewer->grid[0] = strtol(suffix + 2, NULL, 10);
    long height = viewer->grid[1] = comma ? strtol(comma + 1, NULL, 10) : width;
    if (width > 0 && width <= SMALL_GRID_SIDE && height > 0 && height <= SMALL_GRID_SIDE)
        for (int axis = 0; axis < 2; axis++) {
            long side = viewer->grid[axis];
            mpz_set_si(viewer->fixtures.start[axis], -(side / 2));
            mpz_set_si(viewer->fixtures.end[axis], side - side / 2);
        }
    return MOORE_OK;
}

static const char *name_of(const struct call *call, const moore_pattern *pattern) {
    const char *name = moore_pattern_note(pattern, MOORE_NOTE_NAME), *path = operand(call, 0);
    if (name || path_is_standard(path))
        return name ? name : "";
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static moore_status view(struct call *call, struct scene *scene, struct viewer *viewer) {
    viewer->limits = call->limits;
    TRY(scene_load(call, true, scene));
    TRY(scene->puzzle ? find_boxes(call, viewer) : find_grid(call, viewer));
    viewer->name = name_of(call, scene->pattern);
    TRY(terminal_open(&viewer->terminal, &call->error));
    moore_status status = viewer_run(viewer, &call->error);
    terminal_close();
    return status;
}

static moore_status run(struct call *call) {
    if (call->options[OPTION_OUTPUT] || call->options[OPTION_JSON])
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "view only draws on the terminal, so --%s has no use; 'moore render' writes "
                    "pictures",
                    call->options[OPTION_JSON] ? "json" : "output");
    TRY(terminal_check(&call->error));
    struct scene scene = {0};
    struct viewer viewer = {.scene = &scene, .is_braille = call->options[OPTION_BRAILLE]};
    area_init(&viewer.fixtures);
    moore_status status = view(call, &scene, &viewer);
    area_release(&viewer.fixtures);
    for (int box = 0; box < BOX_COUNT; box++)
        moore_pattern_free(viewer.boxes[box]);
    scene_free(&scene);
    return status;
}

const struct command view_command = {
    .name = "view",
    .operands = "[PATTERN|PUZZLE]",
    .most_operands = 1,
    .summary = "watch a pattern or a puzzle in the terminal",
    .description =
        "Shows a pattern, or a puzzle with its boxes, on the whole terminal. Space plays and\n"
        "pauses, n steps, [ and ] set the speed, the arrows pan, + and - zoom, and q quits.\n"
        "? lists every key.\n",
    .examples = "  moore view gosper-gun\n"
                "  moore view acorn -g 1000 --braille\n"
                "  moore view tnb --answer glider --at 6,3\n"
                "  moore run r-pentomino -g 500 | moore view\n",
    .options =
        (const enum option_id[]){OPTION_GENERATIONS, OPTION_RULE, OPTION_ANSWER, OPTION_AT,
                                 OPTION_BRAILLE, OPTION_THREADS, OPTION_MAX_MEMORY, OPTION_COUNT},
    .run = run,
};
