/* Cells as characters: half blocks, Braille, or ASCII. */
#include "tui/view/viewer.h"

#include <stdlib.h>

enum {
    RED = 1 << BOX_RED,
    BLUE = 1 << BOX_BLUE,
    EITHER = 1 << BOX_EITHER,
    OUTSIDE = 1 << BOX_COUNT
};

struct image {
    struct shot shot;
    uint8_t *shades, *ground; /* the ground is a set of the flags above */
    int darkest;              /* the shade that gets the full ink */
};

struct dot {
    int shade, ground;
};

int cells_lines(const struct viewer *viewer) {
    int lines = viewer->terminal.height - (viewer->scene->ruling ? 3 : 2);
    return lines > 0 ? lines : 0;
}

int cells_dots(const struct viewer *viewer, int axis) {
    return (1 + axis) * (viewer->is_braille ? 2 : 1);
}

static struct dot dot_at(const struct image *image, int x, int y) {
    int shift = image->shot.magnification;
    size_t pixel = (size_t)(y >> shift) * image->shot.viewport.width + (size_t)(x >> shift);
    return (struct dot){image->shades[pixel], image->ground[pixel]};
}

/* Among 256 colours the viewer brings its own dark ground, since it cannot know the terminal's. */
static int rich_colour(const struct image *image, struct dot dot) {
    static const uint8_t ramp[] = {24, 25, 26, 32, 33, 75, 117, 153, 195, 231};
    static const uint8_t cells[] = {231, 217, 153, 231}, boxes[] = {233, 52, 18, 53};
    int box = dot.ground & (RED | BLUE);
    if (dot.shade == UINT8_MAX)
        return COLOUR(cells[box]);
    if (dot.shade)
        return COLOUR(ramp[dot.shade * (int)(sizeof ramp - 1) / image->darkest]);
    if (box || !dot.ground)
        return COLOUR(boxes[box]);
    return COLOUR(dot.ground & OUTSIDE ? 237 : 58);
}

/* With fewer colours, or none, an empty character shows its ground by a mark. */
static void draw_ground(int x, int y, int ground) {
    static const struct {
        char mark;
        int ink;
    } grounds[] = {{'r', COLOUR_RED}, {'b', COLOUR_BLUE}, {'?', COLOUR_YELLOW}, {'/', 0}};
    if (ground) {
        int first = __builtin_ctz((unsigned)ground);
        terminal_print(x, y,
                       (struct style){.ink = grounds[first].ink, .is_dim = !grounds[first].ink},
                       "%c", grounds[first].mark);
    }
}

/* Draws the lit dots in the ink of the darkest, on the ground of them all. */
static void draw_dots(const struct viewer *viewer, const struct image *image, int x, int y) {
    /* Unicode numbers a Braille cell's dots down its first three rows, and then along the last. */
    static const uint8_t braille_bits[4][2] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    static const char *const halves[2][4] = {{" ", "\"", "o", "#"}, {" ", "▀", "▄", "█"}};
    int across = cells_dots(viewer, 0), down = cells_dots(viewer, 1), lit = 0;
    struct dot all = {0, 0};
    for (int i = 0; i < across * down; i++) {
        struct dot dot = dot_at(image, x * across + i % across, y * down + i / across);
        lit |= dot.shade ? braille_bits[i / across][i % across] : 0;
        all = (struct dot){dot.shade > all.shade ? dot.shade : all.shade, all.ground | dot.ground};
    }
    struct style style = {.is_dim = viewer->camera.zoom <= 0 && all.shade < UINT8_MAX};
    if (viewer->terminal.colours == 256)
        style = (struct style){.ink = rich_colour(image, all),
                               .paper = rich_colour(image, (struct dot){0, all.ground})};
    if (!lit && viewer->terminal.colours < 256)
        draw_ground(x, y + 1, all.ground);
    else if (lit && viewer->is_braille) /* U+2800 and on */
        terminal_print(x, y + 1, style, "\xE2%c%c", 0xA0 | lit >> 6, 0x80 | (lit & 0x3F));
    else
        terminal_print(x, y + 1, style, "%s", halves[viewer->terminal.has_unicode][lit]);
}

/* A half block has a colour for each of its two dots. Returns false if one colour will do. */
static bool draw_two_colours(const struct image *image, int x, int y) {
    struct dot upper = dot_at(image, x, 2 * y), lower = dot_at(image, x, 2 * y + 1);
    bool is_lower = lower.shade > upper.shade;
    struct style style = {.ink = rich_colour(image, is_lower ? lower : upper),
                          .paper = rich_colour(image, is_lower ? upper : lower)};
    if (style.ink != style.paper)
        terminal_print(x, y + 1, style, "%s", is_lower ? "▄" : "▀");
    return style.ink != style.paper;
}

static void mark_outside(const struct viewer *viewer, struct image *image) {
    int width = (int)image->shot.viewport.width, height = (int)image->shot.viewport.height;
    for (int axis = 0; axis < 2; axis++) {
        long side = viewer->grid[axis];
        int first = camera_locate(&viewer->camera, axis, -(side / 2));
        int last = camera_locate(&viewer->camera, axis, side - 1 - side / 2);
        for (int i = 0; i < width * height && side > 0; i++) {
            int place = axis ? i / width : i % width;
            image->ground[i] |= place < first || place > last ? OUTSIDE : 0;
        }
    }
}

static moore_status develop(const struct viewer *viewer, struct image *image, size_t pixels,
                            moore_error *error) {
    const moore_viewport *viewport = &image->shot.viewport;
    for (int box = 0; box < BOX_COUNT && viewer->boxes[box]; box++) {
        TRY(moore_pattern_rasterize(viewer->boxes[box], viewport, image->shades, NULL, error));
        for (size_t i = 0; i < pixels; i++)
            image->ground[i] |= (uint8_t)(image->shades[i] ? 1u << box : 0);
    }
    mark_outside(viewer, image);
    TRY(moore_pattern_rasterize(viewer->pattern, viewport, image->shades, NULL, error));
    image->darkest = viewport->zoom ? 1 : UINT8_MAX;
    for (size_t i = 0; i < pixels; i++)
        image->darkest = image->shades[i] > image->darkest ? image->shades[i] : image->darkest;
    return MOORE_OK;
}

moore_status cells_draw(const struct viewer *viewer, moore_error *error) {
    struct image image;
    camera_shoot(&viewer->camera, &image.shot);
    size_t pixels = (size_t)image.shot.viewport.width * image.shot.viewport.height;
    image.shades = calloc(2, pixels);
    if (!image.shades)
        return FAIL(error, MOORE_OUT_OF_MEMORY, "out of memory");
    image.ground = image.shades + pixels;
    moore_status status = develop(viewer, &image, pixels, error);
    bool has_two_colours =
        viewer->terminal.colours == 256 && viewer->terminal.has_unicode && !viewer->is_braille;
    for (int y = 0; y < cells_lines(viewer) && status == MOORE_OK; y++)
        for (int x = 0; x < viewer->terminal.width; x++)
            if (!has_two_colours || !draw_two_colours(&image, x, y))
                draw_dots(viewer, &image, x, y);
    free(image.shades);
    return status;
}
