/* Animated GIF, by giflib. A frame holds only the pixels that have changed. */
#include "picture/canvas.h"

#include "base/arithmetic.h"
#include "base/array.h"
#include "base/error.h"

#ifdef MOORE_HAS_LIBGIF
#include <gif_lib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PAUSE_HUNDREDTHS = 120, WORK_FOR_A_PIXEL = 16 };

struct gif_writer {
    GifFileType *file;
    ARRAY(uint8_t) shown; /* the pixels after the last frame */
    bool is_cut_off;      /* nothing more may reach the sink */
    uint8_t line[MOORE_PICTURE_MAX_SIDE];
};

static int on_write(GifFileType *file, const GifByteType *bytes, int size) {
    struct canvas *canvas = file->UserData;
    struct gif_writer *gif = canvas->state;
    gif->is_cut_off =
        gif->is_cut_off || !canvas->sink.write(canvas->sink.context, bytes, (size_t)size);
    return gif->is_cut_off ? 0 : size;
}

/* giflib does not look at the result of every write, so this does. */
static moore_status check(struct canvas *canvas, bool has_worked) {
    if (((struct gif_writer *)canvas->state)->is_cut_off)
        return FAIL(canvas->job->error, MOORE_IO_FAILED, "writing failed");
    return has_worked ? MOORE_OK : FAIL_MEMORY(canvas->job->error);
}

static bool ask_to_loop(GifFileType *file) {
    return EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(file, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(file, 3, "\1\0\0") && EGifPutExtensionTrailer(file);
}

static moore_status open_gif(struct canvas *canvas) {
    struct job *job = canvas->job;
    struct gif_writer *gif = canvas->state = calloc(1, sizeof *gif);
    if (!gif)
        return FAIL_MEMORY(job->error);
    size_t pixels = (size_t)canvas->width * (size_t)canvas->height;
    TRY(array_reserve(&gif->shown.at, &gif->shown.capacity, pixels, 1, &job->budget, job->error));
    memset(gif->shown.at, COLOUR_UNUSED, pixels);
    gif->file = EGifOpen(canvas, on_write, NULL);
    if (!gif->file)
        return FAIL_MEMORY(job->error);
    GifColorType colours[COLOUR_COUNT];
    for (int i = 0; i < COLOUR_COUNT; i++) {
        const uint8_t *rgb = canvas->palette.colours[i];
        colours[i] = (GifColorType){rgb[0], rgb[1], rgb[2]};
    }
    ColorMapObject map = {.ColorCount = COLOUR_COUNT, .BitsPerPixel = 8, .Colors = colours};
    EGifSetGifVersion(gif->file, true);
    return check(
        canvas, EGifPutScreenDesc(gif->file, canvas->width, canvas->height, 8, COLOUR_DEAD, &map) &&
                    (canvas->options->frames == 1 || ask_to_loop(gif->file)));
}

/* A frame in which nothing changes still needs one pixel. */
static struct rectangle find_changes(const struct canvas *canvas, const uint8_t *shown) {
    int left = canvas->width, right = -1, top = canvas->height, bottom = 0;
    for (int y = 0; y < canvas->height; y++) {
        size_t start = (size_t)y * (size_t)canvas->width;
        const uint8_t *now = canvas->pixels + start, *before = shown + start;
        if (memcmp(now, before, (size_t)canvas->width) == 0)
            continue;
        top = MIN(top, y);
        bottom = y;
        int first = 0, last = canvas->width - 1;
        while (first < left && now[first] == before[first])
            first++;
        while (last > right && now[last] == before[last])
            last--;
        left = first;
        right = last;
    }
    if (right < 0)
        return (struct rectangle){0, 0, 1, 1};
    return (struct rectangle){(uint16_t)left, (uint16_t)top, (uint16_t)(right - left + 1),
                              (uint16_t)(bottom - top + 1)};
}

static bool put_timing(GifFileType *file, const moore_render_options *options, uint32_t index) {
    GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                    .DelayTime = (int)lround(100 / options->rate),
                                    .TransparentColor =
                                        index ? COLOUR_UNUSED : NO_TRANSPARENT_COLOR};
    if (options->lingers && (index == 0 || index == options->frames - 1))
        control.DelayTime += PAUSE_HUNDREDTHS;
    GifByteType bytes[4];
    int size = (int)EGifGCBToExtension(&control, bytes);
    return EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, size, bytes);
}

static moore_status write_frame(struct canvas *canvas, uint32_t index) {
    struct gif_writer *gif = canvas->state;
    struct rectangle box = find_changes(canvas, gif->shown.at);
    TRY(check(canvas,
              put_timing(gif->file, canvas->options, index) &&
                  EGifPutImageDesc(gif->file, box.x, box.y, box.width, box.height, false, NULL)));
    for (size_t y = box.y; y < (size_t)box.y + box.height; y++) {
        size_t start = y * (size_t)canvas->width + box.x;
        const uint8_t *now = canvas->pixels + start;
        for (size_t x = 0; x < box.width; x++)
            gif->line[x] = now[x] == gif->shown.at[start + x] ? COLOUR_UNUSED : now[x];
        memcpy(gif->shown.at + start, now, box.width);
        TRY(check(canvas, EGifPutLine(gif->file, gif->line, box.width)));
        TRY(job_spend(canvas->job, (box.width + 1u) * WORK_FOR_A_PIXEL));
    }
    return MOORE_OK;
}

/* A file that failed gets no trailer, so that nobody takes it for a whole one. */
static moore_status close_gif(struct canvas *canvas, moore_status status) {
    struct gif_writer *gif = canvas->state;
    if (!gif)
        return status;
    gif->is_cut_off |= status != MOORE_OK;
    bool is_closed = gif->file && EGifCloseFile(gif->file, NULL);
    if (status == MOORE_OK)
        status = check(canvas, is_closed);
    ARRAY_RELEASE(canvas->job, gif->shown);
    free(gif);
    return status;
}

const struct picture_format gif_format = {
    .open = open_gif, .end_frame = write_frame, .close = close_gif};
#else
const struct picture_format gif_format = {
    .missing =
        "this build cannot write GIF; install giflib (Debian has it in libgif-dev) and build "
        "again, or write SVG"};
#endif
