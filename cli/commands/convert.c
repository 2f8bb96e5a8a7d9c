/* moore convert */
#include "io/pattern.h"

#include <stdlib.h>
#include <string.h>

static moore_status read_turns(struct call *call, int *quarter_turns) {
    const char *text = call->options[OPTION_ROTATE];
    if (!text)
        return MOORE_OK;
    char *end = NULL;
    long degrees = strtol(text, &end, 10); /* neither limit of a long is a multiple of 90 */
    if (end == text || *end || degrees % 90 != 0)
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "--rotate is '%.60s'; expected a multiple of 90, such as 270 or -90", text);
    *quarter_turns = (int)(degrees / 90 % 4);
    return MOORE_OK;
}

struct motion {
    moore_transform transform;
    char dx[MOORE_NUMBER_SIZE];
};

static const char *without_plus(const char *number) {
    number += strspn(number, " ");
    return number + (*number == '+');
}

static moore_status read_move(struct call *call, struct motion *motion) {
    const char *text = call->options[OPTION_MOVE];
    if (!text)
        return MOORE_OK;
    size_t size = strcspn(text, ",");
    if (!text[size] || size >= sizeof motion->dx || strchr(text + size + 1, ','))
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "--move is '%.60s'; expected two whole numbers, such as 10,-5", text);
    memcpy(motion->dx, text, size);
    motion->transform.dx = without_plus(motion->dx);
    motion->transform.dy = without_plus(text + size + 1);
    return MOORE_OK;
}

static moore_status read_motion(struct call *call, struct motion *motion) {
    *motion = (struct motion){.transform.size = sizeof motion->transform};
    size_t axis = SIZE_MAX;
    TRY(option_choice(call, OPTION_FLIP, &axis));
    motion->transform.flip_x = axis == 0;
    motion->transform.flip_y = axis == 1;
    TRY(read_turns(call, &motion->transform.quarter_turns));
    return read_move(call, motion);
}

static moore_status move(struct call *call, moore_pattern *pattern, const struct motion *motion,
                         const moore_limits *limits) {
    const char *old_warning = moore_pattern_note(pattern, MOORE_NOTE_WARNING);
    moore_status status =
        moore_pattern_transform(pattern, &motion->transform, limits, &call->error);
    if (status == MOORE_BAD_ARGUMENT)
        return option_blame(call, call->options[OPTION_MOVE] ? OPTION_MOVE : OPTION_ROTATE);
    const char *warning = moore_pattern_note(pattern, MOORE_NOTE_WARNING);
    if (warning != old_warning)
        remark("%s", warning);
    return status;
}

static moore_status print(struct call *call, moore_pattern *pattern, struct target target,
                          const moore_limits *limits) {
    if (call->options[OPTION_JSON]) {
        TRY(pattern_print_keys(call, pattern, limits));
        output_printf(&call->output, "}\n");
        return MOORE_OK;
    }
    TRY(pattern_print(call, pattern, target, limits));
    unsigned losses = target.is_apgcode ? 0 : moore_pattern_losses(pattern, target.format);
    if (losses & MOORE_LOSES_POSITION && call->options[OPTION_MOVE])
        remark("this format keeps no position, so --move does not show; rle and mc keep it");
    if (losses & MOORE_LOSES_GENERATION)
        remark("this format keeps no generation number; rle and mc keep it");
    return MOORE_OK;
}

static moore_status run(struct call *call) {
    moore_limits limits;
    struct target target;
    struct motion motion;
    moore_pattern *pattern = NULL;
    TRY(option_limits(call, &limits));
    TRY(pattern_choose_target(call, &target));
    TRY(read_motion(call, &motion));
    TRY(pattern_load(call, operand(call, 0), &limits, &pattern));
    moore_status status = move(call, pattern, &motion, &limits);
    if (status == MOORE_OK)
        status = print(call, pattern, target, &limits);
    moore_pattern_free(pattern);
    return status;
}

const struct command convert_command = {
    .name = "convert",
    .operands = "[PATTERN]",
    .most_operands = 1,
    .summary = "rewrite a pattern in another format, or turn or move it",
    .description =
        "Rewrites a pattern. It is first rotated, then flipped (both about the cell 0,0,\n"
        "or the middle of a bounded grid), and then moved.\n\n"
        "PATTERN is a file in any format, an apgcode, or one of these built-in names:\n"
        "  acorn b-heptomino beacon beehive blinker block boat bunnies copperhead\n"
        "  diehard eater figure-eight glider gosper-gun herschel hwss infinite-growth\n"
        "  lidka loaf loafer lwss mwss pentadecathlon pi-heptomino pulsar\n"
        "  queen-bee-shuttle r-pentomino rabbits replicator simkin-gun switch-engine\n"
        "  thunderbird tnb toad\n",
    .examples = "  moore convert gosper-gun --to cells\n"
                "  moore convert gun.rle --rotate 90 --move 100,-50 -o gun.mc.gz\n"
                "  moore convert xq4_153 --json\n",
    .options =
        (const enum option_id[]){OPTION_TO, OPTION_RULE, OPTION_ROTATE, OPTION_FLIP, OPTION_MOVE,
                                 OPTION_TIMEOUT, OPTION_MAX_MEMORY, OPTION_COUNT},
    .run = run,
};
