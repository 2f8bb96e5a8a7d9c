/* A whole picture. An animation is run twice: once to see how far it spreads, and once to draw. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "base/error.h"
#include "moore/edit.h"
#include "pattern/copy.h"
#include "picture/destinations.h"
#include "universe/universe.h"

/* A bounded grid is shown whole if it is no larger than this. */
enum { SMALL_GRID_SIDE = 1000 };

static const struct {
    moore_puzzle_part part;
    uint8_t area;
} boxes[] = {
    {MOORE_PART_RED, AREA_RED}, {MOORE_PART_GOAL, AREA_BLUE}, {MOORE_PART_EITHER, AREA_EITHER}};

struct render {
    const moore_pattern *pattern;
    moore_render_options options;
    struct job job;
    moore_pattern *boxes[LENGTH(boxes)]; /* all NULL without a puzzle */
    struct big step;
    struct big_box region;
    struct frame frame;
    struct canvas canvas;
    struct drawing drawing;
};

static moore_status check_options(const moore_render_options *options, moore_error *error) {
    if ((options->width == 0) != (options->height == 0))
        return FAIL(error, MOORE_BAD_ARGUMENT, "the size needs both a width and a height");
    if ((options->scale > 1 && options->zoom) || options->scale > MOORE_PICTURE_MAX_SIDE ||
        options->zoom > MOORE_MAX_ZOOM)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the scale is out of range; expected from %d pixels a cell down to 1/2^%d",
                    MOORE_PICTURE_MAX_SIDE, MOORE_MAX_ZOOM);
    if (options->map && !options->puzzle)
        return FAIL(error, MOORE_BAD_ARGUMENT, "a map can be drawn only with its puzzle");
    if (options->frames > 1 && options->format != MOORE_PICTURE_GIF)
        return FAIL(error, MOORE_BAD_ARGUMENT, "only a GIF can have more than one frame");
    if (options->frames > MOORE_PICTURE_MAX_FRAMES)
        return FAIL(error, MOORE_BAD_ARGUMENT, "there are too many frames; the limit is %d",
                    MOORE_PICTURE_MAX_FRAMES);
    if (!(options->rate >= 0.01 && options->rate <= 50))
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "a GIF cannot play at %g frames a second; expected 0.01 to 50", options->rate);
    return MOORE_OK;
}

static moore_status read_options(struct render *render, const moore_render_options *given) {
    static const struct picture_format *const formats[] = {[MOORE_PICTURE_PNG] = &png_format,
                                                           [MOORE_PICTURE_GIF] = &gif_format,
                                                           [MOORE_PICTURE_SVG] = &svg_format};
    moore_render_options *options = &render->options;
    moore_error *error = render->job.error;
    TRY(GROWN_OPTIONS_READ(options, map, given, error));
    options->frames = MAX(options->frames, 1);
    options->rate = options->rate == 0 ? 10 : options->rate;
    if ((size_t)options->format >= LENGTH(formats))
        return FAIL(error, MOORE_BAD_ARGUMENT, "there is no picture format number %u",
                    (unsigned)options->format);
    render->drawing.format = formats[options->format];
    if (render->drawing.format->missing)
        return FAIL(error, MOORE_BAD_ARGUMENT, "%s", render->drawing.format->missing);
    TRY(check_options(options, error));
    for (size_t i = 0; i < LENGTH(boxes) && options->puzzle; i++)
        TRY(moore_puzzle_cells(options->puzzle, boxes[i].part, &render->boxes[i], error));
    return big_parse_count(options->step ? options->step : "1", &render->step, error);
}

typedef moore_status frame_visitor(struct render *render, const moore_pattern *pattern,
                                   uint32_t index);

static moore_status visit_later_frames(struct render *render, moore_universe *universe,
                                       const char *unit, frame_visitor *visit) {
    for (uint32_t i = 1; i < render->options.frames; i++) {
        const moore_pattern *pattern = NULL;
        TRY(universe_advance(universe, &render->step, &render->job));
        TRY(universe_pattern(universe, &render->job, &pattern));
        render->job.progress = (moore_progress){unit, i, render->options.frames};
        TRY(job_check(&render->job));
        TRY(visit(render, pattern, i));
    }
    return MOORE_OK;
}

static moore_status visit_frames(struct render *render, const char *unit, frame_visitor *visit) {
    TRY(visit(render, render->pattern, 0));
    if (render->options.frames == 1)
        return MOORE_OK;
    moore_universe *universe = NULL;
    TRY(moore_universe_new(render->pattern, NULL, &universe, render->job.error));
    moore_status status = visit_later_frames(render, universe, unit, visit);
    moore_universe_free(universe);
    return status;
}

static moore_status include_cells(struct render *render, const moore_pattern *pattern,
                                  uint32_t index) {
    (void)index;
    struct big_box box;
    TRY(pattern_shown_box(pattern, &box, &render->job));
    region_include(&render->region, &box);
    return MOORE_OK;
}

static void include_side(int64_t side, struct big *start, struct big *size) {
    if (side > 0 && side <= SMALL_GRID_SIDE) {
        big_set(start, -(side / 2));
        big_set(size, side);
    }
}

static moore_status find_region(struct render *render) {
    struct big_box *region = &render->region;
    if (render->options.region[2])
        return big_box_parse(render->options.region, region, render->job.error);
    for (size_t i = 0; i < LENGTH(boxes) && render->boxes[i]; i++)
        TRY(include_cells(render, render->boxes[i], 0));
    TRY(visit_frames(render, "frames measured", include_cells));
    destinations_include(&render->options, region);
    include_side(render->pattern->rule.surface.width, &region->x, &region->width);
    include_side(render->pattern->rule.surface.height, &region->y, &region->height);
    return MOORE_OK;
}

static moore_status draw_frame(struct render *render, const moore_pattern *pattern,
                               uint32_t index) {
    TRY(draw_pattern(&render->drawing, pattern));
    return render->drawing.format->end_frame(&render->canvas, index);
}

static moore_status draw_frames(struct render *render) {
    const struct picture_format *format = render->drawing.format;
    for (size_t i = 0; i < LENGTH(boxes) && render->boxes[i]; i++)
        TRY(drawing_mark_cells(&render->drawing, render->boxes[i], boxes[i].area));
    TRY(drawing_mark_outside(&render->drawing, &render->pattern->rule.surface));
    moore_status status = format->open ? format->open(&render->canvas) : MOORE_OK;
    if (status == MOORE_OK)
        status = visit_frames(render, "frames", draw_frame);
    return format->close ? format->close(&render->canvas, status) : status;
}

static moore_status draw(struct render *render, moore_sink sink) {
    const struct frame *frame = &render->frame;
    struct drawing *drawing = &render->drawing;
    size_t dots = (size_t)frame->viewport.width * frame->viewport.height;
    size_t pixels = drawing->format->fill ? 0 : (size_t)frame->width * (size_t)frame->height;
    ARRAY(uint8_t) bytes = {0};
    TRY(ARRAY_RESERVE(&render->job, bytes, 2 * dots + pixels));
    drawing->intensities = bytes.at;
    drawing->areas = drawing->intensities + dots;
    drawing->frame = frame;
    drawing->canvas = &render->canvas;
    render->canvas = (struct canvas){.width = frame->width,
                                     .height = frame->height,
                                     .pattern = render->pattern,
                                     .options = &render->options,
                                     .sink = sink,
                                     .job = &render->job,
                                     .pixels = pixels ? drawing->areas + dots : NULL};
    palette_make(&render->canvas.palette, render->options.is_dark, frame_has_gaps(frame));
    uint32_t own[COLOUR_COUNT];
    if (!render->options.puzzle &&
        moore_pattern_colours(render->pattern, frame->viewport.zoom, own))
        palette_take_own(&render->canvas.palette, own);
    if (render->options.map)
        palette_add_marks(&render->canvas.palette);
    moore_status status = draw_frames(render);
    ARRAY_RELEASE(&render->job, bytes);
    return status;
}

static moore_status plan(struct render *render, const moore_render_options *options) {
    TRY(read_options(render, options));
    TRY(find_region(render));
    return frame_choose(&render->region, &render->options, &render->frame, render->job.error);
}

static moore_status describe(const struct frame *frame, moore_framing *framing,
                             moore_error *error) {
    moore_framing results = {.width = (uint32_t)frame->width,
                             .height = (uint32_t)frame->height,
                             .scale = (unsigned)frame->scale,
                             .zoom = frame->viewport.zoom};
    big_text(&frame->viewport.x, results.x);
    big_text(&frame->viewport.y, results.y);
    return framing ? RESULTS_WRITE(framing, &results, error) : MOORE_OK;
}

moore_status moore_pattern_render(const moore_pattern *pattern, const moore_render_options *options,
                                  moore_sink sink, const moore_limits *limits,
                                  moore_framing *framing, moore_error *error) {
    struct render render = {.pattern = pattern};
    TRY(job_start(&render.job, limits, error));
    moore_status status = plan(&render, options);
    if (status == MOORE_OK)
        status = describe(&render.frame, framing, error);
    if (status == MOORE_OK)
        status = draw(&render, sink);
    for (size_t i = 0; i < LENGTH(boxes); i++)
        moore_pattern_free(render.boxes[i]);
    return status;
}
