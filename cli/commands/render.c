/* moore render */
#include "io/scene.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A GIF runs to the goal, or through a period, if that takes no more frames than MOST_FRAMES. */
enum { DEFAULT_FRAMES = 100, MOST_FRAMES = 1000, MOST_CELLS_IDENTIFIED = 3000 };

static uint32_t at_most_32_bits(uint64_t count) {
    return count > UINT32_MAX ? UINT32_MAX : (uint32_t)count;
}

static moore_status read_format(struct call *call, moore_render_options *options) {

    const char *const *names = option_table[OPTION_PICTURE_TO].choices;
    size_t index = 0;
    while (names[index] && !path_has_extension(call->options[OPTION_OUTPUT], names[index]))
        index++;
    TRY(option_choice(call, OPTION_PICTURE_TO, &index));
    if (!names[index])
        return REFUSE(
            call, "the picture's format is not known; expected -o with a name that ends in .png, "
                  ".gif or .svg, or --to");
    options->format = (moore_picture_format)index; /* the choices are in its order */
    if (call->output.file == stdout && call->options[OPTION_JSON])
        return REFUSE(call, "--json takes standard output; expected -o FILE for the picture");
    if (options->format != MOORE_PICTURE_SVG && output_is_terminal(&call->output))
        return REFUSE(call,
                      "a terminal cannot show this picture; expected -o FILE, or try 'moore view'");
    return MOORE_OK;
}

static moore_status read_size(struct call *call, moore_render_options *options) {
    size_t width = 0, height = 0;
    TRY(option_size(call, OPTION_PICTURE_SIZE, &width, &height));
    if (call->options[OPTION_PICTURE_SIZE] && (!width || !height))
        return option_refuse(call, OPTION_PICTURE_SIZE, "at least 1x1");
    options->width = at_most_32_bits(width);
    options->height = at_most_32_bits(height);
    return MOORE_OK;
}

static moore_status read_scale(struct call *call, moore_render_options *options) {
    const char *text = call->options[OPTION_SCALE];
    uint64_t count = 0;
    if (!text)
        return MOORE_OK;
    options->scale = 1;
    if (moore_parse_count(text, &count, NULL) == MOORE_OK && count > 0)
        options->scale = at_most_32_bits(count);
    else if (strncmp(text, "1/2^", 4) == 0 && moore_parse_count(text + 4, &count, NULL) == MOORE_OK)
        options->zoom = at_most_32_bits(count);
    else if (strncmp(text, "1/", 2) == 0 && moore_parse_count(text + 2, &count, NULL) == MOORE_OK &&
             __builtin_popcountll(count) == 1)
        options->zoom = (unsigned)__builtin_ctzll(count);
    else
        return option_refuse(call, OPTION_SCALE,
                             "a whole number from 1, or one over a power of two, such as 1/64");
    return MOORE_OK;
}

static moore_status read_animation(struct call *call, moore_render_options *options) {
    static const enum option_id ids[] = {OPTION_FRAMES, OPTION_STEP, OPTION_FPS};
    uint64_t frames = 0, step = 1;
    TRY(option_positive_count(call, OPTION_FRAMES, &frames));
    for (size_t i = frames == 1; i < LENGTH(ids); i++)
        if (call->options[ids[i]] && options->format != MOORE_PICTURE_GIF)
            return REFUSE(call, "--%s is for an animation; expected a GIF, such as -o out.gif",
                          option_table[ids[i]].name);
    options->frames = at_most_32_bits(frames);

    options->step = call->options[OPTION_STEP];
    TRY(option_check_large_count(call, OPTION_STEP));
    if (options->step && moore_parse_count(options->step, &step, NULL) == MOORE_OK && step == 0)
        return option_refuse(call, OPTION_STEP, "1 or more");

    char *end = "";
    options->rate = call->options[OPTION_FPS] ? strtod(call->options[OPTION_FPS], &end) : 10;
    if (*end || !(options->rate > 0))
        return option_refuse(call, OPTION_FPS, "a number above 0, up to 50");
    return MOORE_OK;
}

/* The period of a small pattern that stays where it is, or 0. */
static moore_status find_period(struct call *call, const moore_pattern *pattern, uint64_t *period) {
    moore_identity *identity = NULL;
    TRY(moore_identify(pattern, MOST_FRAMES, &call->limits, &identity, &call->error));
    bool stays = identity->kind == MOORE_KIND_OSCILLATOR || identity->kind == MOORE_KIND_STILL_LIFE;
    *period = stays ? identity->period : 0;
    moore_identity_free(identity);
    return MOORE_OK;
}

static moore_status choose_frames(struct call *call, const struct scene *scene,
                                  moore_render_options *options) {
    moore_summary now = {.size = sizeof now};
    TRY(moore_pattern_summarize(scene->pattern, &call->limits, &now, &call->error));
    uint64_t goal = scene_goal(scene), start = strtoull(now.generation, NULL, 10);
    uint64_t step = 1, frames = 0;
    if (options->step && moore_parse_count(options->step, &step, NULL) != MOORE_OK)
        step = UINT64_MAX;
    if (goal > start && (goal - start) % step == 0)
        frames = (goal - start) / step + 1;
    else if (!scene->puzzle && strtod(now.population, NULL) <= (double)MOST_CELLS_IDENTIFIED &&
             step == 1)
        TRY(find_period(call, scene->pattern, &frames));
    options->frames = frames > 0 && frames <= MOST_FRAMES ? (uint32_t)frames : DEFAULT_FRAMES;
    return MOORE_OK;
}

/* The picture is put in its place first, and the call's output is then standard output. */
static moore_status print_json(struct call *call, const moore_framing *framing, uint32_t frames) {
    TRY(output_close(&call->output, MOORE_OK, &call->error));
    TRY(output_open(&call->output, NULL, &call->error));
    struct json json = call_begin_json(call);
    json_count(&json, "width", framing->width);
    json_count(&json, "height", framing->height);
    json_decimal(&json, "x", framing->x);
    json_decimal(&json, "y", framing->y);
    json_count(&json, "scale", framing->scale);
    json_count(&json, "zoom", framing->zoom);
    json_count(&json, "frames", frames ? frames : 1);
    json_end(&json);
    return MOORE_OK;
}

static moore_status render(struct call *call, moore_render_options *options, struct scene *scene) {
    bool needs_frames = options->format == MOORE_PICTURE_GIF && !options->frames;
    TRY(scene_load(call, needs_frames, scene));
    if (needs_frames)
        TRY(choose_frames(call, scene, options));
    options->puzzle = scene->puzzle;
    options->lingers = scene->puzzle != NULL;
    moore_framing framing = {.size = sizeof framing};
    TRY(moore_pattern_render(scene->pattern, options, output_sink(&call->output), &call->limits,
                             &framing, &call->error));
    return call->options[OPTION_JSON] ? print_json(call, &framing, options->frames) : MOORE_OK;
}

static moore_status run(struct call *call) {
    moore_render_options options = {.size = sizeof options, .is_dark = call->options[OPTION_DARK]};
    TRY(read_format(call, &options));
    TRY(read_size(call, &options));
    TRY(read_scale(call, &options));
    TRY(read_animation(call, &options));
    struct numbers region;
    TRY(option_region(call, &region));
    memcpy(options.region, region.at, sizeof options.region);
    struct scene scene = {0};
    moore_status status = render(call, &options, &scene);
    scene_free(&scene);
    return status;
}

const struct command render_command = {
    .name = "render",
    .operands = "[PATTERN|PUZZLE] -o FILE",
    .most_operands = 1,
    .summary = "draw a pattern or a puzzle as PNG, SVG or animated GIF",
    .description = "Draws a pattern, or a puzzle with its boxes. The name after -o ends in .png,\n"
                   ".svg or .gif. By default all the cells fit in 1024 by 1024 pixels, shaded by\n"
                   "density if there are more cells than that. A GIF shows one period of an\n"
                   "oscillator, a valid answer up to its goal, or else 100 frames. A picture may\n"
                   "have 16384 pixels a side, and 2^26 in all.\n",
    .examples = "  moore render pulsar -o pulsar.gif\n"
                "  moore render acorn -g 5206 --size 800x600 --dark -o acorn.png\n"
                "  moore render gosper-gun -g 60 --frames 30 --region -2,-2,44x28 -o gun.gif\n"
                "  moore render tnb --answer glider --at 6,3 -o entry.svg\n",
    .options =
        (const enum option_id[]){OPTION_GENERATIONS, OPTION_RULE, OPTION_RULE_FOLDER,
                                 OPTION_KEEP_MARKS, OPTION_ANSWER, OPTION_AT, OPTION_PICTURE_TO,
                                 OPTION_PICTURE_SIZE, OPTION_SCALE, OPTION_REGION, OPTION_DARK,
                                 OPTION_FRAMES, OPTION_STEP, OPTION_FPS, OPTION_THREADS,
                                 OPTION_TIMEOUT, OPTION_MAX_MEMORY, OPTION_ENCODING, OPTION_COUNT},
    .threads_help = "the most cores for the dense engine (default: all)",
    .run = run,
};
