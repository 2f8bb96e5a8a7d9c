#include "picture/draw.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "picture/destinations.h"

#include <math.h>
#include <string.h>

enum { WORK_FOR_A_DOT = 4 };

static size_t dot_count(const struct drawing *drawing) {
    return (size_t)drawing->frame->viewport.width * drawing->frame->viewport.height;
}

moore_status drawing_mark_cells(struct drawing *drawing, const moore_pattern *cells, uint8_t area) {
    TRY(raster_draw(cells, &drawing->frame->viewport, drawing->intensities, drawing->canvas->job));
    for (size_t i = 0; i < dot_count(drawing); i++)
        drawing->areas[i] |= drawing->intensities[i] ? area : 0;
    return MOORE_OK;
}

/* The first and the last dot that a grid's side covers, counted from the dot at `start`. */
struct dot_range {
    double first, last;
};

static struct dot_range dots_of_side(int64_t side, const struct big *start, unsigned zoom) {
    if (side == 0)
        return (struct dot_range){-INFINITY, INFINITY};
    int64_t first_cell = -(side / 2);
    double first = (double)first_cell - big_to_double(start);
    return (struct dot_range){floor(ldexp(first, -(int)zoom)),
                              floor(ldexp(first + (double)side - 1, -(int)zoom))};
}

moore_status drawing_mark_outside(struct drawing *drawing, const struct surface *surface) {
    const struct viewport *viewport = &drawing->frame->viewport;
    struct dot_range across = dots_of_side(surface->width, &viewport->x, viewport->zoom);
    struct dot_range down = dots_of_side(surface->height, &viewport->y, viewport->zoom);
    for (uint32_t y = 0; y < viewport->height && !surface_is_infinite_plane(surface); y++) {
        for (uint32_t x = 0; x < viewport->width; x++)
            if (x < across.first || x > across.last || y < down.first || y > down.last)
                drawing->areas[(size_t)y * viewport->width + x] |= AREA_OUTSIDE;
        TRY(job_spend(drawing->canvas->job, viewport->width));
    }
    return MOORE_OK;
}

moore_status drawing_fill(struct drawing *drawing, int left, int top, int right, int bottom,
                          uint8_t colour) {
    struct canvas *canvas = drawing->canvas;
    int x = MAX(left, 0), width = MIN(right, canvas->width) - x;
    int y = MAX(top, 0), height = MIN(bottom, canvas->height) - y;
    if (width <= 0 || height <= 0)
        return MOORE_OK;
    struct rectangle box = {(uint16_t)x, (uint16_t)y, (uint16_t)width, (uint16_t)height};
    if (!canvas->pixels)
        return drawing->format->fill(canvas, box, colour);
    for (size_t row = box.y; row < (size_t)box.y + box.height; row++)
        memset(canvas->pixels + row * (size_t)canvas->width + x, colour, box.width);
    return job_spend(canvas->job, (uint64_t)box.height * (box.width / 8u + 8));
}

static uint8_t colour_of_dot(const struct drawing *drawing, size_t dot) {
    static const uint8_t boxes[] = {COLOUR_DEAD, COLOUR_RED_BOX, COLOUR_BLUE_BOX,
                                    COLOUR_BOTH_BOXES};
    static const uint8_t cells[] = {COLOUR_ALIVE, COLOUR_RED_CELL, COLOUR_BLUE_CELL, COLOUR_ALIVE};
    int intensity = drawing->intensities[dot], area = drawing->areas[dot];
    int box = area & (AREA_RED | AREA_BLUE);
    const struct palette *palette = &drawing->canvas->palette;
    if (intensity && palette->is_own)
        return palette->of_intensity[UINT8_MAX * intensity / drawing->highest];
    if (intensity == UINT8_MAX)
        return cells[box];
    if (intensity)
        return (uint8_t)(COLOUR_FAINTEST +
                         (COLOUR_ALIVE - COLOUR_FAINTEST) * intensity / drawing->highest);
    if (box || !area)
        return boxes[box];
    return area & AREA_OUTSIDE ? COLOUR_OUTSIDE : COLOUR_EITHER;
}

static moore_status draw_dots(struct drawing *drawing) {
    int scale = drawing->frame->scale, columns = (int)drawing->frame->viewport.width;
    for (int y = 0; y < (int)drawing->frame->viewport.height; y++) {
        size_t row = (size_t)y * (size_t)columns;
        for (int x = 0, end = 0; x < columns; x = end) {
            uint8_t colour = colour_of_dot(drawing, row + (size_t)x);
            for (end = x + 1; end < columns && colour_of_dot(drawing, row + (size_t)end) == colour;)
                end++;
            if (colour != COLOUR_DEAD)
                TRY(drawing_fill(drawing, x * scale, y * scale, end * scale, (y + 1) * scale,
                                 colour));
        }
        TRY(job_spend(drawing->canvas->job, WORK_FOR_A_DOT * (uint64_t)columns));
    }
    return MOORE_OK;
}

/* A gap is the first row and the first column of pixels of each dot. */
static moore_status draw_gaps(struct drawing *drawing) {
    const struct frame *frame = drawing->frame;
    for (int at = 0; at < MAX(frame->width, frame->height) && frame_has_gaps(frame);
         at += frame->scale) {
        TRY(drawing_fill(drawing, at, 0, at + 1, frame->height, COLOUR_GAP));
        TRY(drawing_fill(drawing, 0, at, frame->width, at + 1, COLOUR_GAP));
    }
    return MOORE_OK;
}

/* A box may go on beyond the picture, so no edge is drawn there. */
static bool is_outside(const struct drawing *drawing, int x, int y, uint8_t area) {
    const struct viewport *viewport = &drawing->frame->viewport;
    return x >= 0 && x < (int)viewport->width && y >= 0 && y < (int)viewport->height &&
           !(drawing->areas[(size_t)y * viewport->width + (size_t)x] & area);
}

/* The line runs in the gaps round the box, and outwards from them. The upright strokes fill the
 * corners. */
static moore_status outline_dot(struct drawing *drawing, int x, int y, uint8_t area,
                                uint8_t colour) {
    int scale = drawing->frame->scale, thickness = 1 + scale / 12,
        gap = frame_has_gaps(drawing->frame);
    int left = x * scale, right = left + scale, top = y * scale, bottom = top + scale;
    bool is_top = is_outside(drawing, x, y - 1, area),
         is_bottom = is_outside(drawing, x, y + 1, area);
    int start = is_top ? top + gap - thickness : top, end = bottom + (is_bottom ? thickness : gap);
    if (is_outside(drawing, x - 1, y, area))
        TRY(drawing_fill(drawing, left + gap - thickness, start, left + gap, end, colour));
    if (is_outside(drawing, x + 1, y, area))
        TRY(drawing_fill(drawing, right, start, right + thickness, end, colour));
    if (is_top)
        TRY(drawing_fill(drawing, left, start, right, top + gap, colour));
    return is_bottom ? drawing_fill(drawing, left, bottom, right, end, colour) : MOORE_OK;
}

/* Round smaller dots, a line would hide the cells next to it. */
static moore_status draw_outline(struct drawing *drawing, uint8_t area, uint8_t colour) {
    const struct frame *frame = drawing->frame;
    for (int y = 0; y < (int)frame->viewport.height && frame->scale >= 3; y++) {
        for (int x = 0; x < (int)frame->viewport.width; x++)
            if (!is_outside(drawing, x, y, area))
                TRY(outline_dot(drawing, x, y, area, colour));
        TRY(job_spend(drawing->canvas->job, frame->viewport.width));
    }
    return MOORE_OK;
}

static moore_status draw_red_outline(struct drawing *drawing) {
    return draw_outline(drawing, AREA_RED, COLOUR_RED_EDGE);
}

static moore_status draw_blue_outline(struct drawing *drawing) {
    return draw_outline(drawing, AREA_BLUE, COLOUR_BLUE_EDGE);
}

moore_status draw_pattern(struct drawing *drawing, const moore_pattern *pattern) {
    static moore_status (*const layers[])(struct drawing *) = {draw_dots,
                                                               draw_gaps,
                                                               draw_blue_outline,
                                                               draw_red_outline,
                                                               draw_destination_marks,
                                                               draw_destination_numbers};
    struct canvas *canvas = drawing->canvas;
    TRY(raster_draw(pattern, &drawing->frame->viewport, drawing->intensities, canvas->job));
    if (drawing->frame->viewport.zoom == 0)
        drawing->highest = UINT8_MAX;
    for (size_t i = 0; i < dot_count(drawing) && drawing->highest < UINT8_MAX; i++)
        drawing->highest = MAX(drawing->highest, drawing->intensities[i]);
    if (canvas->pixels)
        memset(canvas->pixels, COLOUR_DEAD, (size_t)canvas->width * (size_t)canvas->height);
    for (size_t i = 0; i < LENGTH(layers); i++) {
        TRY(layers[i](drawing));
        if (drawing->format->end_layer)
            TRY(drawing->format->end_layer(canvas));
    }
    return MOORE_OK;
}
