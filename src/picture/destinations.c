#include "picture/destinations.h"

#include "base/error.h"
#include "puzzle/puzzle.h"

#include <inttypes.h>
#include <math.h>

enum { DIGIT_WIDTH = 3, DIGIT_HEIGHT = 5 };

/* An octal digit for each row, from the top. */
static const unsigned digits[10] = {075557, 026227, 071747, 071717, 055711,
                                    074717, 074757, 071111, 075757, 075717};

static struct point middle_of(const moore_puzzle *puzzle) {
    struct bounds red = points_bounds(puzzle->red);
    return (struct point){(red.right - red.left) / 2, (red.bottom - red.top) / 2};
}

void destinations_include(const moore_render_options *options, struct big_box *region) {
    struct point middle = options->map ? middle_of(options->puzzle) : (struct point){0, 0};
    for (size_t i = 0; options->map && i < options->map->destination_count; i++) {
        struct big_box box;
        big_set(&box.x, middle.x + options->map->destinations[i].dx);
        big_set(&box.y, middle.y + options->map->destinations[i].dy);
        big_set(&box.width, 1);
        big_set(&box.height, 1);
        region_include(region, &box);
    }
}

/* `pixel` is the top-left one of the mark. */
typedef moore_status mark_painter(struct drawing *drawing, struct point pixel, uint64_t population,
                                  uint8_t colour);

static moore_status paint_marks(struct drawing *drawing, mark_painter *paint) {
    const moore_solution *map = drawing->canvas->options->map;
    if (!map)
        return MOORE_OK;
    const struct viewport *viewport = &drawing->frame->viewport;
    struct point middle = middle_of(drawing->canvas->options->puzzle);
    uint64_t fewest = UINT64_MAX, most = 0;
    for (size_t i = 0; i < map->destination_count; i++) {
        fewest = MIN(fewest, map->destinations[i].population);
        most = MAX(most, map->destinations[i].population);
    }
    for (size_t i = 0; i < map->destination_count; i++) {
        const moore_destination *to = &map->destinations[i];
        int zoom = -(int)viewport->zoom, scale = drawing->frame->scale;
        double x = ldexp((double)(middle.x + to->dx) - big_to_double(&viewport->x), zoom);
        double y = ldexp((double)(middle.y + to->dy) - big_to_double(&viewport->y), zoom);
        uint64_t shade = (to->population - fewest) * (MARK_SHADES - 1) / MAX(most - fewest, 1);
        if (x >= 0 && y >= 0 && x < viewport->width && y < viewport->height)
            TRY(paint(drawing, (struct point){(int)x * scale, (int)y * scale}, to->population,
                      (uint8_t)(COLOUR_FIRST_MARK + shade)));
    }
    return MOORE_OK;
}

static moore_status paint_square(struct drawing *drawing, struct point pixel, uint64_t population,
                                 uint8_t colour) {
    int scale = drawing->frame->scale, gap = frame_has_gaps(drawing->frame);
    (void)population;
    return drawing_fill(drawing, pixel.x + gap, pixel.y + gap, pixel.x + scale, pixel.y + scale,
                        colour);
}

static moore_status paint_number(struct drawing *drawing, struct point pixel, uint64_t population,
                                 uint8_t colour) {
    char text[24];
    int length = snprintf(text, sizeof text, "%" PRIu64, population), room = drawing->frame->scale;
    int dot = (room - 3) / (MAX(length, 2) * (DIGIT_WIDTH + 1) - 1);
    int left = pixel.x + (room + 1 - dot * (length * (DIGIT_WIDTH + 1) - 1)) / 2;
    int top = pixel.y + (room + 1 - dot * DIGIT_HEIGHT) / 2;
    (void)colour;
    for (int i = 0; i < length && dot > 0; i++, left += dot * (DIGIT_WIDTH + 1))
        for (int bit = 0; bit < DIGIT_WIDTH * DIGIT_HEIGHT; bit++) {
            int x = left + dot * (bit % DIGIT_WIDTH), y = top + dot * (bit / DIGIT_WIDTH);
            if (digits[text[i] - '0'] >> (DIGIT_WIDTH * DIGIT_HEIGHT - 1 - bit) & 1)
                TRY(drawing_fill(drawing, x, y, x + dot, y + dot, COLOUR_MARK_TEXT));
        }
    return MOORE_OK;
}

moore_status draw_destination_marks(struct drawing *drawing) {
    return paint_marks(drawing, paint_square);
}

moore_status draw_destination_numbers(struct drawing *drawing) {
    return paint_marks(drawing, paint_number);
}
