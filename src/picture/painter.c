#include "picture/painter.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <math.h>
#include <string.h>

enum { WORK_FOR_A_TILE = 4 };

static size_t tile_count(const struct painter *painter) {
    return (size_t)painter->frame->viewport.width * painter->frame->viewport.height;
}

moore_status painter_mark_cells(struct painter *painter, const moore_pattern *cells,
                                uint8_t ground) {
    TRY(raster_draw(cells, &painter->frame->viewport, painter->shades, painter->canvas->job));
    for (size_t i = 0; i < tile_count(painter); i++)
        painter->ground[i] |= painter->shades[i] ? ground : 0;
    return MOORE_OK;
}

/* The first and the last tile that a grid's side covers, counted from the tile at `start`. */
struct reach {
    double first, last;
};

static struct reach reach_of(int64_t side, const struct big *start, unsigned zoom) {
    if (side == 0)
        return (struct reach){-INFINITY, INFINITY};
    int64_t first_cell = -(side / 2);
    double first = (double)first_cell - big_to_double(start);
    return (struct reach){floor(ldexp(first, -(int)zoom)),
                          floor(ldexp(first + (double)side - 1, -(int)zoom))};
}

moore_status painter_mark_outside(struct painter *painter, const struct surface *surface) {
    const struct viewport *viewport = &painter->frame->viewport;
    struct reach across = reach_of(surface->width, &viewport->x, viewport->zoom);
    struct reach down = reach_of(surface->height, &viewport->y, viewport->zoom);
    for (uint32_t y = 0; y < viewport->height && !surface_is_infinite_plane(surface); y++) {
        for (uint32_t x = 0; x < viewport->width; x++)
            if (x < across.first || x > across.last || y < down.first || y > down.last)
                painter->ground[(size_t)y * viewport->width + x] |= GROUND_OUTSIDE;
        TRY(job_spend(painter->canvas->job, viewport->width));
    }
    return MOORE_OK;
}

/* Fills what lies on the canvas of the pixels from left,top up to, but not with, right,bottom. */
static moore_status fill(struct painter *painter, int left, int top, int right, int bottom,
                         uint8_t paint) {
    struct canvas *canvas = painter->canvas;
    int x = MAX(left, 0), width = MIN(right, canvas->width) - x;
    int y = MAX(top, 0), height = MIN(bottom, canvas->height) - y;
    if (width <= 0 || height <= 0)
        return MOORE_OK;
    struct rectangle box = {(uint16_t)x, (uint16_t)y, (uint16_t)width, (uint16_t)height};
    if (!canvas->pixels)
        return painter->format->fill(canvas, box, paint);
    for (size_t row = box.y; row < (size_t)box.y + box.height; row++)
        memset(canvas->pixels + row * (size_t)canvas->width + x, paint, box.width);
    return job_spend(canvas->job, (uint64_t)box.height * (box.width / 8u + 8));
}

static uint8_t paint_of_tile(const struct painter *painter, size_t tile) {
    static const uint8_t boxes[] = {PAINT_DEAD, PAINT_RED_BOX, PAINT_BLUE_BOX, PAINT_BOTH_BOXES};
    static const uint8_t cells[] = {PAINT_ALIVE, PAINT_RED_CELL, PAINT_BLUE_CELL, PAINT_ALIVE};
    int shade = painter->shades[tile], ground = painter->ground[tile];
    int box = ground & (GROUND_RED | GROUND_BLUE);
    if (shade == UINT8_MAX)
        return cells[box];
    if (shade)
        return (uint8_t)(PAINT_FAINTEST +
                         (PAINT_ALIVE - PAINT_FAINTEST) * shade / painter->darkest);
    if (box || !ground)
        return boxes[box];
    return ground & GROUND_OUTSIDE ? PAINT_OUTSIDE : PAINT_EITHER;
}

static moore_status paint_tiles(struct painter *painter) {
    int scale = painter->frame->scale, columns = (int)painter->frame->viewport.width;
    for (int y = 0; y < (int)painter->frame->viewport.height; y++) {
        size_t row = (size_t)y * (size_t)columns;
        for (int x = 0, end = 0; x < columns; x = end) {
            uint8_t paint = paint_of_tile(painter, row + (size_t)x);
            for (end = x + 1; end < columns && paint_of_tile(painter, row + (size_t)end) == paint;)
                end++;
            if (paint != PAINT_DEAD)
                TRY(fill(painter, x * scale, y * scale, end * scale, (y + 1) * scale, paint));
        }
        TRY(job_spend(painter->canvas->job, WORK_FOR_A_TILE * (uint64_t)columns));
    }
    return MOORE_OK;
}

/* A gap is the first row and the first column of pixels of each tile. */
static moore_status paint_gaps(struct painter *painter) {
    const struct frame *frame = painter->frame;
    for (int at = 0; at < MAX(frame->width, frame->height) && frame_has_gaps(frame);
         at += frame->scale) {
        TRY(fill(painter, at, 0, at + 1, frame->height, PAINT_GAP));
        TRY(fill(painter, 0, at, frame->width, at + 1, PAINT_GAP));
    }
    return MOORE_OK;
}

/* A box may go on beyond the picture, so no edge is drawn there. */
static bool lacks(const struct painter *painter, int x, int y, uint8_t ground) {
    const struct viewport *viewport = &painter->frame->viewport;
    return x >= 0 && x < (int)viewport->width && y >= 0 && y < (int)viewport->height &&
           !(painter->ground[(size_t)y * viewport->width + (size_t)x] & ground);
}

/* The line runs in the gaps round the box, and outwards from them. The upright strokes fill the
 * corners. */
static moore_status outline_tile(struct painter *painter, int x, int y, uint8_t ground,
                                 uint8_t paint) {
    int scale = painter->frame->scale, pen = 1 + scale / 12, gap = frame_has_gaps(painter->frame);
    int left = x * scale, right = left + scale, top = y * scale, bottom = top + scale;
    bool is_top = lacks(painter, x, y - 1, ground), is_bottom = lacks(painter, x, y + 1, ground);
    int start = is_top ? top + gap - pen : top, end = bottom + (is_bottom ? pen : gap);
    if (lacks(painter, x - 1, y, ground))
        TRY(fill(painter, left + gap - pen, start, left + gap, end, paint));
    if (lacks(painter, x + 1, y, ground))
        TRY(fill(painter, right, start, right + pen, end, paint));
    if (is_top)
        TRY(fill(painter, left, start, right, top + gap, paint));
    return is_bottom ? fill(painter, left, bottom, right, end, paint) : MOORE_OK;
}

/* Round smaller tiles, a line would hide the cells next to it. */
static moore_status paint_outline(struct painter *painter, uint8_t ground, uint8_t paint) {
    const struct frame *frame = painter->frame;
    for (int y = 0; y < (int)frame->viewport.height && frame->scale >= 3; y++) {
        for (int x = 0; x < (int)frame->viewport.width; x++)
            if (!lacks(painter, x, y, ground))
                TRY(outline_tile(painter, x, y, ground, paint));
        TRY(job_spend(painter->canvas->job, frame->viewport.width));
    }
    return MOORE_OK;
}

static moore_status paint_red_outline(struct painter *painter) {
    return paint_outline(painter, GROUND_RED, PAINT_RED_EDGE);
}

static moore_status paint_blue_outline(struct painter *painter) {
    return paint_outline(painter, GROUND_BLUE, PAINT_BLUE_EDGE);
}

moore_status painter_paint(struct painter *painter, const moore_pattern *pattern) {
    static moore_status (*const layers[])(struct painter *) = {
        paint_tiles, paint_gaps, paint_blue_outline, paint_red_outline};
    struct canvas *canvas = painter->canvas;
    TRY(raster_draw(pattern, &painter->frame->viewport, painter->shades, canvas->job));
    if (painter->frame->viewport.zoom == 0)
        painter->darkest = UINT8_MAX;
    for (size_t i = 0; i < tile_count(painter) && painter->darkest < UINT8_MAX; i++)
        painter->darkest = MAX(painter->darkest, painter->shades[i]);
    if (canvas->pixels)
        memset(canvas->pixels, PAINT_DEAD, (size_t)canvas->width * (size_t)canvas->height);
    for (size_t i = 0; i < LENGTH(layers); i++) {
        TRY(layers[i](painter));
        if (painter->format->end_layer)
            TRY(painter->format->end_layer(canvas));
    }
    return MOORE_OK;
}
