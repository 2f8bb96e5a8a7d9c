#include "picture/palette.h"

#include <stdlib.h>

/* Light, and dark. */
static const uint32_t themes[][2] = {
    [COLOUR_DEAD] = {0xF0F2F5, 0x191F28},      [COLOUR_GAP] = {0xFFFFFF, 0x0D1117},
    [COLOUR_OUTSIDE] = {0xCFD4DC, 0x343C48},   [COLOUR_RED_BOX] = {0xFCDCDA, 0x43202A},
    [COLOUR_BLUE_BOX] = {0xD6E6FD, 0x173155},  [COLOUR_BOTH_BOXES] = {0xE8DAF7, 0x382A57},
    [COLOUR_EITHER] = {0xF7EDC9, 0x38331D},    [COLOUR_RED_EDGE] = {0xE5484D, 0xF0605F},
    [COLOUR_BLUE_EDGE] = {0x2F74E8, 0x4F9BFF}, [COLOUR_RED_CELL] = {0xB3202C, 0xFF9C96},
    [COLOUR_BLUE_CELL] = {0x1349AE, 0x9CCBFF}, [COLOUR_UNUSED] = {0xFF00FF, 0xFF00FF},
    [COLOUR_FAINTEST] = {0xB7CBEA, 0x27436B}};
static const uint32_t middle[2] = {0x3F68B0, 0x5FA0E6}, alive[2] = {0x141B2D, 0xF2F6FC};

uint32_t colour_blend(uint32_t from, uint32_t to, uint32_t step, uint32_t steps) {
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8)
        colour |= ((from >> shift & 0xFF) * (steps - step) + (to >> shift & 0xFF) * step) / steps
                  << shift;
    return colour;
}

uint32_t colour_opposite(uint32_t colour) {
    uint32_t brightness = 3 * (colour >> 16) + 6 * (colour >> 8 & 0xFF) + (colour & 0xFF);
    return brightness < 10 * 128 ? 0xFFFFFF : 0;
}

static void blend(uint8_t rgb[3], uint32_t from, uint32_t to, uint32_t step, uint32_t steps) {
    uint32_t colour = colour_blend(from, to, step, steps);
    for (int i = 0; i < 3; i++)
        rgb[i] = (uint8_t)(colour >> (16 - 8 * i));
}

void palette_make(struct palette *palette, bool is_dark, bool has_gaps) {
    enum {
        HALF = (COLOUR_ALIVE - COLOUR_FAINTEST) / 2,
        REST = COLOUR_ALIVE - COLOUR_FAINTEST - HALF
    };
    for (int colour = 0; colour < COLOUR_FAINTEST; colour++) {
        /* Dead cells are tinted only so that the gaps show. */
        uint32_t rgb = themes[colour == COLOUR_DEAD && !has_gaps ? COLOUR_GAP : colour][is_dark];
        blend(palette->colours[colour], rgb, rgb, 0, 1);
    }
    for (uint32_t step = 0; step < HALF; step++)
        blend(palette->colours[COLOUR_FAINTEST + step], themes[COLOUR_FAINTEST][is_dark],
              middle[is_dark], step, HALF);
    for (uint32_t step = 0; step <= REST; step++)
        blend(palette->colours[COLOUR_FAINTEST + HALF + step], middle[is_dark], alive[is_dark],
              step, REST);
}

void palette_add_marks(struct palette *palette) {
    static const uint32_t stops[] = {0x4CC98A, 0xF5D547, 0xF58A4B}; /* from few cells to many */
    enum { HALF = MARK_SHADES / 2 };
    blend(palette->colours[COLOUR_MARK_TEXT], alive[0], alive[0], 0, 1);
    for (uint32_t shade = 0; shade < MARK_SHADES; shade++) {
        uint32_t stop = shade > HALF;
        blend(palette->colours[COLOUR_FIRST_MARK + shade], stops[stop], stops[stop + 1],
              shade - stop * HALF, HALF);
    }
}

static int distance(const uint8_t rgb[3], uint32_t colour) {
    int sum = 0;
    for (int i = 0; i < 3; i++)
        sum += abs(rgb[i] - (uint8_t)(colour >> (16 - 8 * i)));
    return sum;
}

void palette_take_own(struct palette *palette, const uint32_t colours[COLOUR_COUNT]) {
    uint32_t dead = colours[0];
    palette->is_own = true;
    blend(palette->colours[COLOUR_DEAD], dead, dead, 0, 1);
    blend(palette->colours[COLOUR_GAP], dead, colour_opposite(dead), 1, 12);
    blend(palette->colours[COLOUR_OUTSIDE], dead, colour_opposite(dead), 1, 3);
    for (int intensity = UINT8_MAX, used = COLOUR_OUTSIDE + 1; intensity > 0; intensity--) {
        uint32_t colour = colours[intensity];
        int nearest = COLOUR_DEAD;
        for (int i = 0; i < used; i++)
            if (i != COLOUR_UNUSED &&
                distance(palette->colours[i], colour) < distance(palette->colours[nearest], colour))
                nearest = i;
        if (distance(palette->colours[nearest], colour) > 0 && used < COLOUR_COUNT) {
            nearest = used + (used == COLOUR_UNUSED);
            used = nearest + 1;
            blend(palette->colours[nearest], colour, colour, 0, 1);
        }
        palette->of_intensity[intensity] = (uint8_t)nearest;
    }
}
