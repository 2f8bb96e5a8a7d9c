/* moore convert */
#include "io/load.h"
#include "report/pattern.h"

#include <stdlib.h>

static moore_status read_turns(struct call *call, int *quarter_turns) {
    const char *text = call->options[OPTION_ROTATE];
    if (!text)
        return MOORE_OK;
    char *end = NULL;
    long degrees = strtol(text, &end, 10); /* neither limit of a long is a multiple of 90 */
    if (end == text || *end || degrees % 90 != 0)
        return REFUSE(call, "--rotate is '%.60s'; expected a multiple of 90, such as 270 or -90",
                      text);
    *quarter_turns = (int)(degrees / 90 % 4);
    return MOORE_OK;
}

/* The transform then points into `move`. */
static moore_status read_transform(struct call *call, moore_transform *transform,
                                   struct numbers *move) {
    size_t axis = SIZE_MAX;
    TRY(option_choice(call, OPTION_FLIP, &axis));
    transform->flip_x = axis == 0;
    transform->flip_y = axis == 1;
    TRY(read_turns(call, &transform->quarter_turns));
    if (!call->options[OPTION_MOVE])
        return MOORE_OK;
    if (!numbers_split(call->options[OPTION_MOVE], ",", move))
        return option_refuse(call, OPTION_MOVE, "two whole numbers, such as 10,-5");
    transform->dx = move->at[0];
    transform->dy = move->at[1];
    return MOORE_OK;
}

static moore_status transform_and_print(struct call *call, moore_pattern *pattern,
                                        const moore_transform *transform) {
    const char *old_warning = moore_pattern_note(pattern, MOORE_NOTE_WARNING);
    moore_status status = moore_pattern_transform(pattern, transform, &call->limits, &call->error);
    if (status == MOORE_BAD_ARGUMENT)
        return option_prefix_error(call, call->options[OPTION_MOVE] ? OPTION_MOVE : OPTION_ROTATE);
    TRY(status);
    if (moore_pattern_note(pattern, MOORE_NOTE_WARNING) != old_warning)
        pattern_warn(call, pattern);
    unsigned losses = 0;
    TRY(pattern_print(call, pattern, &losses));
    if (losses & MOORE_LOSES_POSITION && call->options[OPTION_MOVE])
        remark("this format keeps no position, so --move does not show; rle and mc keep it");
    if (losses & MOORE_LOSES_GENERATION)
        remark("this format keeps no generation number; rle and mc keep it");
    return MOORE_OK;
}

static moore_status run(struct call *call) {
    moore_transform transform = MOORE_TRANSFORM_INIT;
    struct numbers move;
    moore_pattern *pattern = NULL;
    TRY(pattern_check_output(call));
    TRY(read_transform(call, &transform, &move));
    TRY(pattern_load(call, operand(call, 0), &pattern));
    moore_status status = transform_and_print(call, pattern, &transform);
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
        (const enum option_id[]){OPTION_TO, OPTION_RULE, OPTION_RULE_FOLDER, OPTION_KEEP_MARKS,
                                 OPTION_ROTATE, OPTION_FLIP, OPTION_MOVE, OPTION_TIMEOUT,
                                 OPTION_MAX_MEMORY, OPTION_REGION, OPTION_ENCODING, OPTION_COUNT},
    .run = run,
    .rewrites_input = true,
};
