/* Pictures are decoded again, and their pixels compared with the oracle's cells. */
#include "support/boards.h"
#include "support/pictures.h"
#include "support/random.h"
#include "support/test.h"

#if defined(MOORE_HAS_LIBPNG) && defined(MOORE_HAS_LIBGIF)
#include <gif_lib.h>
#include <png.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIDE = 64 };

struct picture {
    moore_framing framing;
    struct capture file;
    uint8_t (*pixels)[3];
};

static struct picture render(const moore_pattern *pattern, moore_render_options options) {
    struct picture picture = {.framing.size = sizeof picture.framing};
    moore_error error;
    options.size = sizeof options;
    assert_ok(moore_pattern_render(pattern, &options, capture_sink(&picture.file), NULL,
                                   &picture.framing, &error),
              &error);
    picture.pixels = calloc((size_t)picture.framing.width * picture.framing.height, 3);
    return picture;
}

static void release(struct picture *picture) {
    free(picture->file.text);
    free(picture->pixels);
}

static void finish_png(png_image *image, struct picture *picture) {
    assert_int_equal(image->width, picture->framing.width);
    assert_int_equal(image->height, picture->framing.height);
    image->format = PNG_FORMAT_RGB;
    assert_true(png_image_finish_read(image, NULL, picture->pixels, 0, NULL));
}

static struct picture render_png(const moore_pattern *pattern, moore_render_options options) {
    struct picture picture = render(pattern, options);
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&image, picture.file.text, picture.file.size));
    finish_png(&image, &picture);
    return picture;
}

/* The pixel in the middle of a cell, or NULL if the picture does not show it. */
static const uint8_t *pixel_of(const struct picture *picture, long x, long y) {
    const moore_framing *framing = &picture->framing;
    long scale = framing->scale, width = framing->width, height = framing->height;
    x = ((x - strtol(framing->x, NULL, 10)) >> framing->zoom) * scale + scale / 2;
    y = ((y - strtol(framing->y, NULL, 10)) >> framing->zoom) * scale + scale / 2;
    return x >= 0 && x < width && y >= 0 && y < height ? picture->pixels[y * width + x] : NULL;
}

/* Every live cell is shown, and a cell is dark, on a light ground, exactly when it is alive. */
static void assert_shows(const struct picture *picture, struct board board, bool is_dark) {
    for (int y = -SIDE; y < 2 * SIDE; y++)
        for (int x = -SIDE; x < 2 * SIDE; x++) {
            const uint8_t *pixel = pixel_of(picture, x, y);
            bool is_alive = MIN(x, y) >= 0 && MAX(x, y) < SIDE && *board_at(board, x, y);
            assert_int_equal(pixel && (pixel[1] < 128) != is_dark, is_alive);
        }
}

/* Far enough from the edges for 20 generations. */
static struct board small_soup(uint64_t *seed) {
    struct board board = board_new(SIDE, SIDE);
    for (int i = random_between(seed, 0, 200); i > 0; i--)
        *board_at(board, random_between(seed, 22, 41), random_between(seed, 26, 38)) = 1;
    return board;
}

TEST(a_png_shows_every_cell_at_any_scale_or_size) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 30; trial++) {
        struct board board = small_soup(&seed);
        moore_pattern *pattern = pattern_from_board(board, "B3/S23");
        moore_render_options options = {.is_dark = trial % 2};
        if (trial % 3 == 1)
            options.scale = (unsigned)random_between(&seed, 1, 13);
        if (trial % 3 == 2) {
            options.width = (uint32_t)random_between(&seed, 30, 300);
            options.height = (uint32_t)random_between(&seed, 30, 300);
        }
        struct picture picture = render_png(pattern, options);
        assert_true(!options.scale || picture.framing.scale == options.scale);
        assert_true(!options.width || picture.framing.width == options.width);
        assert_shows(&picture, board, options.is_dark);
        release(&picture);
        moore_pattern_free(pattern);
        board_free(board);
    }
}

TEST(more_cells_make_a_darker_pixel) {
    struct board board = board_new(17 * 4, 4);
    for (int count = 0; count <= 16; count++)
        for (int i = 0; i < count; i++)
            *board_at(board, 4 * count + i % 4, i / 4) = 1;
    moore_pattern *pattern = pattern_from_board(board, "B3/S23");
    struct picture picture = render_png(
        pattern, (moore_render_options){.region = {"0", "0", "68", "4"}, .width = 17, .height = 1});
    assert_int_equal(picture.framing.zoom, 2);
    for (int count = 1; count <= 16; count++)
        assert_true(picture.pixels[count][1] < picture.pixels[count - 1][1]);
    release(&picture);
    moore_pattern_free(pattern);
    board_free(board);
}

static int read_gif(GifFileType *file, GifByteType *bytes, int size) {
    return (int)moore_span_source(file->UserData).read(file->UserData, bytes, (size_t)size);
}

/* Lays a frame over those before it, and returns its delay. */
static int play_frame(GifFileType *file, int index, struct picture *picture) {
    GraphicsControlBlock control;
    assert_int_equal(DGifSavedExtensionToGCB(file, index, &control), GIF_OK);
    assert_int_equal(control.DisposalMode, DISPOSE_DO_NOT);
    const GifImageDesc *box = &file->SavedImages[index].ImageDesc;
    for (int i = 0; i < box->Width * box->Height; i++) {
        int paint = file->SavedImages[index].RasterBits[i];
        int pixel = (box->Top + i / box->Width) * file->SWidth + box->Left + i % box->Width;
        if (paint != control.TransparentColor)
            memcpy(picture->pixels[pixel], &file->SColorMap->Colors[paint], 3);
    }
    return control.DelayTime;
}

TEST(each_frame_of_a_gif_is_the_oracles_generation) {
    uint64_t seed = 2;
    struct board_rule life = board_rule_from_counts(1 << 3, 1 << 2 | 1 << 3);
    for (int trial = 0; trial < 8; trial++) {
        struct board board = trial ? small_soup(&seed) : board_new(SIDE, SIDE);
        moore_pattern *pattern = pattern_from_board(board, "B3/S23");
        int step = 1 + trial % 2 * 2, frames = 20 / step;
        struct picture picture = render(pattern, (moore_render_options){
                                                     .format = MOORE_PICTURE_GIF,
                                                     .scale = 1 + (unsigned)trial,
                                                     .frames = (uint32_t)frames,
                                                     .step = step == 3 ? "3" : NULL,
                                                     .rate = 25,
                                                 });
        moore_span span = {picture.file.text, picture.file.size};
        GifFileType *file = DGifOpen(&span, read_gif, NULL);
        assert_int_equal(DGifSlurp(file), GIF_OK);
        assert_int_equal(file->ImageCount, frames);
        for (int frame = 0; frame < frames; frame++) {
            assert_int_equal(play_frame(file, frame, &picture), 4);
            assert_shows(&picture, board, false);
            for (int i = 0; i < step; i++)
                board_step(board, &life);
        }
        DGifCloseFile(file, NULL);
        release(&picture);
        moore_pattern_free(pattern);
        board_free(board);
    }
}

static moore_pattern *tnb_with_glider(moore_puzzle **puzzle) {
    moore_pattern *glider = NULL, *scene = NULL;
    moore_verify_options place = {.size = sizeof place, .is_placed = true, .x = 5, .y = 2};
    assert_int_equal(moore_puzzle_builtin("tnb", puzzle, NULL), MOORE_OK);
    assert_int_equal(moore_pattern_builtin("glider", NULL, &glider, NULL), MOORE_OK);
    assert_int_equal(moore_puzzle_scene(*puzzle, glider, &place, NULL, &scene, NULL), MOORE_OK);
    moore_pattern_free(glider);
    return scene;
}

TEST(a_puzzle_has_its_boxes_and_its_answer) {
    static const char *const rows[] = {
        "......................................", ".rrrrrrrrr..................bbbbbbbbb.",
        ".rrrrrrrrr.XXXXX.X...X.XXX..bbbbbbbbb.", ".rrrrrrRrr...X...XX..X.X..X.bbbbbbbbb.",
        ".rrrrrrrRr...X...XX..X.X..X.bbbbbbbbb.", ".rrrrrRRRr...X...X.X.X.XXX..bbbbbbbbb."};
    moore_puzzle *puzzle = NULL;
    moore_pattern *scene = tnb_with_glider(&puzzle);
    struct picture picture = render_png(scene, (moore_render_options){.puzzle = puzzle});
    for (int y = 0; y < (int)LENGTH(rows); y++)
        for (int x = 0; rows[y][x]; x++) {
            const uint8_t *pixel = pixel_of(&picture, x - 1, y - 1);
            int hue = 1 + (pixel[0] > pixel[2] + 30) - (pixel[2] > pixel[0] + 30);
            assert_int_equal((pixel[1] < 128 ? "BXR" : "b.r")[hue], rows[y][x]);
        }
    release(&picture);
    moore_pattern_free(scene);
    moore_puzzle_free(puzzle);
}

/* Returns its wait status, or -1 if it is not installed. */
static int run_librsvg(const char *svg, char *png_path) {
    FILE *input = tmpfile();
    fputs(svg, input);
    rewind(input);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    char *arguments[] = {"rsvg-convert", "-o", png_path, NULL};
    pid_t child = 0;
    int status = -1;
    if (posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    fclose(input);
    return status;
}

static void assert_svg_matches_png(const moore_pattern *pattern, moore_render_options options) {
    struct picture png = render_png(pattern, options);
    options.format = MOORE_PICTURE_SVG;
    struct picture svg = render(pattern, options);
    char path[] = "/tmp/moore-svg-XXXXXX";
    close(mkstemp(path));
    int code = run_librsvg(svg.file.text, path);
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool is_read = png_image_begin_read_from_file(&image, path);
    unlink(path);
    assert_true(code == 0 && is_read);
    finish_png(&image, &svg);
    assert_memory_equal(svg.pixels, png.pixels, (size_t)3 * image.width * image.height);
    release(&png);
    release(&svg);
}

TEST(librsvg_draws_an_svg_as_the_png) {
    if (run_librsvg("<svg width='1' height='1'/>", "/dev/null") == -1)
        skip();
    moore_puzzle *puzzle = NULL;
    moore_pattern *scene = tnb_with_glider(&puzzle);
    assert_svg_matches_png(scene, (moore_render_options){.puzzle = puzzle, .scale = 13});
    moore_pattern_free(scene);
    moore_puzzle_free(puzzle);

    uint64_t seed = 3;
    struct board board = random_board(&seed, 300, 300, 30);
    moore_pattern *soup = pattern_from_board(board, "B3/S23");
    assert_svg_matches_png(soup, (moore_render_options){.scale = 1});
    assert_svg_matches_png(soup, (moore_render_options){.zoom = 2, .is_dark = true});
    moore_pattern_free(soup);
    board_free(board);
}

static bool take_some(void *room, const void *bytes, size_t size) {
    (void)bytes;
    return (*(long *)room -= (long)size) >= 0;
}

TEST(a_write_that_fails_anywhere_is_reported) {
    moore_pattern *glider = NULL;
    assert_int_equal(moore_pattern_builtin("glider", NULL, &glider, NULL), MOORE_OK);
    for (moore_picture_format format = 0; format <= MOORE_PICTURE_SVG; format++) {
        moore_render_options options = {sizeof options, format, .scale = 1,
                                        .frames = format == MOORE_PICTURE_GIF ? 2 : 1};
        struct picture whole = render(glider, options);
        for (long size = 0; size < (long)whole.file.size; size += size < 700 ? 50 : 1) {
            long room = size;
            assert_int_equal(moore_pattern_render(glider, &options, (moore_sink){take_some, &room},
                                                  NULL, NULL, NULL),
                             MOORE_IO_FAILED);
        }
        release(&whole);
    }
    moore_pattern_free(glider);
}

/* A sink that is slow to take its first bytes. */
struct slow_sink {
    size_t size;
    useconds_t delay;
};

static bool take_slowly(void *context, const void *bytes, size_t size) {
    struct slow_sink *sink = context;
    (void)bytes;
    usleep(sink->size ? 0 : sink->delay);
    sink->size += size;
    return true;
}

static bool go_on_until_written(void *sink, const moore_progress *progress) {
    (void)progress;
    return ((struct slow_sink *)sink)->size == 0;
}

TEST(a_cancellation_is_noticed_while_encoding) {
    uint64_t seed = 4;
    struct board board = random_board(&seed, 700, 700, 50);
    moore_pattern *soup = pattern_from_board(board, "B3/S23");
    for (moore_picture_format format = 0; format <= MOORE_PICTURE_SVG; format++) {
        moore_render_options options = {sizeof options, format, .scale = 1};
        struct picture whole = render(soup, options);
        struct slow_sink sink = {.delay = 110000}; /* more than lies between progress reports */
        moore_limits limits = {sizeof limits, .progress = go_on_until_written, .context = &sink};
        assert_int_equal(moore_pattern_render(soup, &options, (moore_sink){take_slowly, &sink},
                                              &limits, NULL, NULL),
                         MOORE_CANCELLED);
        assert_in_range(sink.size, 1, whole.file.size / 2);
        release(&whole);
    }
    moore_pattern_free(soup);
    board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_shows_every_cell_at_any_scale_or_size),
        cmocka_unit_test(more_cells_make_a_darker_pixel),
        cmocka_unit_test(each_frame_of_a_gif_is_the_oracles_generation),
        cmocka_unit_test(a_puzzle_has_its_boxes_and_its_answer),
        cmocka_unit_test(librsvg_draws_an_svg_as_the_png),
        cmocka_unit_test(a_write_that_fails_anywhere_is_reported),
        cmocka_unit_test(a_cancellation_is_noticed_while_encoding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
#else
int main(void) {
    puts("skipped: this build lacks libpng or giflib");
    return 77;
}
#endif
