/* Cells as characters: half blocks, Braille, or ASCII. */
#include "tui/view/viewer.h"

#include <stdlib.h>

enum { RED = 1 << BOX_RED, BLUE = 1 << BOX_BLUE, OUTSIDE = 1 << BOX_COUNT };

struct image {
    struct frame frame;
    uint8_t *intensities, *area; /* an area is a set of the flags above */
    int densest;                 /* the intensity that gets the brightest colour */
    bool has_own_colours;        /* the rule's, */
    uint32_t own_colours[256];   /* for each intensity */
};

struct dot {
    int intensity, area;
};

int cells_lines(const struct viewer *viewer) {
    return MAX(viewer->terminal.height - (viewer->scene->ruling ? 3 : 2), 0);
}

int cells_dots(const struct viewer *viewer, int axis) {
    return (1 + axis) * (viewer->is_braille ? 2 : 1);
}

static struct dot dot_at(const struct image *image, int x, int y) {
    int shift = image->frame.magnification;
    size_t pixel = (size_t)(y >> shift) * image->frame.viewport.width + (size_t)(x >> shift);
    return (struct dot){image->intensities[pixel], image->area[pixel]};
}

/* Of xterm's colours, the nearest in its cube or among its greys. */
static int nearest_among_256(uint32_t rgb) {
    enum { CUBE = 16, GREYS = 232 };
    int parts[] = {(int)(rgb >> 16), (int)(rgb >> 8 & 0xFF), (int)(rgb & 0xFF)};
    int grey = MIN(MAX((parts[0] + parts[1] + parts[2]) / 3 - 3, 0) / 10, 23);
    int in_cube = 0, cube_error = 0, grey_error = 0;
    for (int i = 0; i < 3; i++) {
        int step = parts[i] < 48 ? 0 : MAX((parts[i] - 35) / 40, 1);
        in_cube = 6 * in_cube + step;
        cube_error += abs(parts[i] - (step ? 55 + 40 * step : 0));
        grey_error += abs(parts[i] - (8 + 10 * grey));
    }
    return grey_error < cube_error ? GREYS + grey : CUBE + in_cube;
}

/* Among 256 colours the viewer brings its own dark background, since it cannot know the terminal's.
 */
static int colour_among_256(const struct image *image, struct dot dot) {
    static const uint8_t ramp[] = {24, 25, 26, 32, 33, 75, 117, 153, 195, 231};
    static const uint8_t cells[] = {231, 217, 153, 231}, boxes[] = {233, 52, 18, 53};
    int box = dot.area & (RED | BLUE);
    if (image->has_own_colours && (dot.intensity || !dot.area))
        return COLOUR(
            nearest_among_256(image->own_colours[UINT8_MAX * dot.intensity / image->densest]));
    if (image->has_own_colours)
        return COLOUR(241);
    if (dot.intensity == UINT8_MAX)
        return COLOUR(cells[box]);
    if (dot.intensity)
        return COLOUR(ramp[dot.intensity * (int)(sizeof ramp - 1) / image->densest]);
    if (box || !dot.area)
        return COLOUR(boxes[box]);
    return COLOUR(dot.area & OUTSIDE ? 237 : 58);
}

/* With fewer colours, or none, an empty character shows its area by a mark. */
static void draw_area_mark(int x, int y, int area) {
    static const struct {
        char mark;
        int foreground;
    } marks[] = {{'r', COLOUR_RED}, {'b', COLOUR_BLUE}, {'?', COLOUR_YELLOW}, {'/', 0}};
    if (area) {
        int first = __builtin_ctz((unsigned)area);
        terminal_print(x, y,
                       (struct style){.foreground = marks[first].foreground,
                                      .is_dim = !marks[first].foreground},
                       "%c", marks[first].mark);
    }
}

/* Draws the lit dots in the colour of the densest, on that of their areas. */
static void draw_dots(const struct viewer *viewer, const struct image *image, int x, int y) {
    /* Unicode numbers a Braille cell's dots down its first three rows, and then along the last. */
    static const uint8_t braille_bits[4][2] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    static const char *const halves[2][4] = {{" ", "\"", "o", "#"}, {" ", "▀", "▄", "█"}};
    int across = cells_dots(viewer, 0), down = cells_dots(viewer, 1), lit = 0;
    struct dot all = {0, 0};
    for (int i = 0; i < across * down; i++) {
        struct dot dot = dot_at(image, x * across + i % across, y * down + i / across);
        lit |= dot.intensity ? braille_bits[i / across][i % across] : 0;
        all = (struct dot){MAX(dot.intensity, all.intensity), all.area | dot.area};
    }
    struct style style = {.is_dim = viewer->camera.zoom <= 0 && all.intensity < UINT8_MAX};
    if (viewer->terminal.colours == 256)
        style = (struct style){.foreground = colour_among_256(image, all),
                               .background = colour_among_256(image, (struct dot){0, all.area})};
    if (!lit && viewer->terminal.colours < 256)
        draw_area_mark(x, y + 1, all.area);
    else if (lit && viewer->is_braille) /* U+2800 and on */
        terminal_print(x, y + 1, style, "\xE2%c%c", 0xA0 | lit >> 6, 0x80 | (lit & 0x3F));
    else
        terminal_print(x, y + 1, style, "%s", halves[viewer->terminal.has_unicode][lit]);
}

/* A half block has a colour for each of its two dots. Returns false if one colour will do. */
static bool draw_two_colours(const struct image *image, int x, int y) {
    struct dot upper = dot_at(image, x, 2 * y), lower = dot_at(image, x, 2 * y + 1);
    bool is_lower = lower.intensity > upper.intensity;
    struct style style = {.foreground = colour_among_256(image, is_lower ? lower : upper),
                          .background = colour_among_256(image, is_lower ? upper : lower)};
    if (style.foreground != style.background)
        terminal_print(x, y + 1, style, "%s", is_lower ? "▄" : "▀");
    return style.foreground != style.background;
}

static void mark_outside(const struct viewer *viewer, struct image *image) {
    int width = (int)image->frame.viewport.width, height = (int)image->frame.viewport.height;
    for (int axis = 0; axis < 2; axis++) {
        long start = (long)(axis ? viewer->grid.y : viewer->grid.x);
        long side = (long)(axis ? viewer->grid.height : viewer->grid.width);
        int first = camera_locate(&viewer->camera, axis, start);
        int last = camera_locate(&viewer->camera, axis, start + side - 1);
        for (int i = 0; i < width * height && side > 0; i++) {
            int place = axis ? i / width : i % width;
            image->area[i] |= place < first || place > last ? OUTSIDE : 0;
        }
    }
}

static moore_status rasterize(const struct viewer *viewer, struct image *image, size_t pixels,
                              moore_error *error) {
    const moore_viewport *viewport = &image->frame.viewport;
    for (int box = 0; box < BOX_COUNT && viewer->boxes[box]; box++) {
        TRY(moore_pattern_rasterize(viewer->boxes[box], viewport, image->intensities, NULL, error));
        for (size_t i = 0; i < pixels; i++)
            image->area[i] |= (uint8_t)(image->intensities[i] ? 1u << box : 0);
    }
    mark_outside(viewer, image);
    TRY(moore_pattern_rasterize(viewer->pattern, viewport, image->intensities, NULL, error));
    image->has_own_colours =
        moore_pattern_colours(viewer->pattern, viewport->zoom, image->own_colours);
    image->densest = viewport->zoom ? 1 : UINT8_MAX;
    for (size_t i = 0; i < pixels; i++)
        image->densest = MAX(image->densest, image->intensities[i]);
    return MOORE_OK;
}

moore_status cells_draw(const struct viewer *viewer, moore_error *error) {
    struct image image;
    camera_frame(&viewer->camera, &image.frame);
    size_t pixels = (size_t)image.frame.viewport.width * image.frame.viewport.height;
    image.intensities = calloc(2, pixels);
    if (!image.intensities)
        return FAIL(error, MOORE_OUT_OF_MEMORY, "out of memory");
    image.area = image.intensities + pixels;
    moore_status status = rasterize(viewer, &image, pixels, error);
    bool has_two_colours =
        viewer->terminal.colours == 256 && viewer->terminal.has_unicode && !viewer->is_braille;
    for (int y = 0; y < cells_lines(viewer) && status == MOORE_OK; y++)
        for (int x = 0; x < viewer->terminal.width; x++)
            if (!has_two_colours || !draw_two_colours(&image, x, y))
                draw_dots(viewer, &image, x, y);
    free(image.intensities);
    return status;
}
