/* moore view */
#include "tui/view/viewer.h"

#include <stdlib.h>
#include <string.h>

/* A fit shows the whole of a bounded grid that is no larger than this. */
enum { SMALL_GRID_SIDE = 1000 };

/* GMP cannot report that memory ran out, and its own functions would abort. */
static void *reallocate_or_exit(void *block, size_t old_size, size_t size) {
    (void)old_size;
    void *moved = realloc(block, size);
    if (!moved) {
        terminal_close();
        remark("out of memory");
        exit(EXIT_UNDECIDED);
    }
    return moved;
}

static void *allocate_or_exit(size_t size) {
    return reallocate_or_exit(NULL, 0, size);
}

static void show_always(struct viewer *viewer, const moore_summary *summary) {
    struct area before = viewer->always_shown;
    area_init(&viewer->always_shown);
    area_set(&viewer->always_shown, summary, &before);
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
        show_always(viewer, &summary);
    }
    return MOORE_OK;
}

static void find_grid(struct viewer *viewer) {
    moore_window grid;
    if (!moore_pattern_grid(viewer->scene->pattern, &grid))
        return;
    viewer->grid = grid;
    if (!grid.width || grid.width > SMALL_GRID_SIDE || !grid.height ||
        grid.height > SMALL_GRID_SIDE)
        return;
    for (int axis = 0; axis < 2; axis++) {
        mpz_set_si(viewer->always_shown.start[axis], (long)(axis ? grid.y : grid.x));
        mpz_add_ui(viewer->always_shown.end[axis], viewer->always_shown.start[axis],
                   axis ? grid.height : grid.width);
    }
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
    if (scene->puzzle)
        TRY(find_boxes(call, viewer));
    else
        find_grid(viewer);
    viewer->name = name_of(call, scene->pattern);
    TRY(terminal_open(&viewer->terminal, &call->error));
    moore_status status = viewer_run(viewer, &call->error);
    terminal_close();
    return status;
}

static moore_status run(struct call *call) {
    if (call->options[OPTION_OUTPUT] || call->options[OPTION_JSON])
        return REFUSE(call,
                      "view only draws on the terminal, so --%s has no use; 'moore render' writes "
                      "pictures",
                      call->options[OPTION_JSON] ? "json" : "output");
    TRY(terminal_check(&call->error));
    mp_set_memory_functions(allocate_or_exit, reallocate_or_exit, NULL);
    struct scene scene = {0};
    struct viewer viewer = {.scene = &scene, .is_braille = call->options[OPTION_BRAILLE]};
    area_init(&viewer.always_shown);
    moore_status status = view(call, &scene, &viewer);
    area_release(&viewer.always_shown);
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
        "Shows a pattern, or a puzzle with its boxes, on the whole terminal. Space plays\n"
        "and pauses, n steps, [ and ] set the speed, the arrows pan, + and - zoom, and q\n"
        "quits.\n"
        "? lists every key.\n",
    .examples = "  moore view gosper-gun\n"
                "  moore view acorn -g 1000 --braille\n"
                "  moore view tnb --answer glider --at 6,3\n"
                "  moore run r-pentomino -g 500 | moore view\n",
    .options =
        (const enum option_id[]){OPTION_GENERATIONS, OPTION_RULE, OPTION_RULE_FOLDER,
                                 OPTION_KEEP_MARKS, OPTION_ANSWER, OPTION_AT, OPTION_BRAILLE,
                                 OPTION_THREADS, OPTION_MAX_MEMORY, OPTION_ENCODING, OPTION_COUNT},
    .threads_help = "the most cores for the dense engine (default: all)",
    .run = run,
    .prints_nothing = true,
};
