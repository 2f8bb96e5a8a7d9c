/* PNG, by libpng. It is written a row at a time, so that the job's limits are heeded. */
#include "picture/canvas.h"

#include "base/error.h"

#ifdef MOORE_HAS_LIBPNG
#include <png.h>

enum { WORK_FOR_A_PIXEL = 64 };

/* libpng reports a failure by a longjmp, so what must outlast that is kept here. */
struct png_writer {
    struct canvas *canvas;
    png_structp png;
    png_infop info;
    moore_status status;
};

/* With valid arguments, libpng itself fails only for want of memory. */
static void on_error(png_structp png, png_const_charp message) {
    struct png_writer *writer = png_get_error_ptr(png);
    if (writer->status == MOORE_OK)
        writer->status =
            FAIL(writer->canvas->job->error, MOORE_OUT_OF_MEMORY, "libpng: %s", message);
    png_longjmp(png, 1);
}

/* Without these two, libpng would print its warnings and flush a FILE. */
static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static void on_flush(png_structp png) {
    (void)png;
}

static void on_write(png_structp png, png_bytep bytes, size_t size) {
    struct png_writer *writer = png_get_io_ptr(png);
    struct canvas *canvas = writer->canvas;
    if (canvas->sink.write(canvas->sink.context, bytes, size))
        return;
    writer->status = FAIL(canvas->job->error, MOORE_IO_FAILED, "writing failed");
    png_longjmp(png, 1);
}

static moore_status encode(struct png_writer *writer) {
    const struct canvas *canvas = writer->canvas;
    png_structp png = writer->png;
    png_color colours[COLOUR_COUNT];
    for (int i = 0; i < COLOUR_COUNT; i++) {
        const uint8_t *rgb = canvas->palette.colours[i];
        colours[i] = (png_color){rgb[0], rgb[1], rgb[2]};
    }
    png_set_write_fn(png, writer, on_write, on_flush);
    png_set_IHDR(png, writer->info, (png_uint_32)canvas->width, (png_uint_32)canvas->height, 8,
                 PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, writer->info, colours, COLOUR_COUNT);
    png_set_sRGB(png, writer->info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, writer->info);
    for (size_t y = 0, width = (size_t)canvas->width; y < (size_t)canvas->height; y++) {
        png_write_row(png, canvas->pixels + y * width);
        TRY(job_spend(canvas->job, width * WORK_FOR_A_PIXEL));
    }
    png_write_end(png, writer->info);
    return MOORE_OK;
}

static moore_status try_to_encode(struct png_writer *writer) {
    if (setjmp(png_jmpbuf(writer->png)))
        return writer->status;
    return encode(writer);
}

static moore_status write_png(struct canvas *canvas, uint32_t index) {
    (void)index;
    struct png_writer writer = {.canvas = canvas};
    writer.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &writer, on_error, on_warning);
    writer.info = png_create_info_struct(writer.png);
    moore_status status = writer.info ? try_to_encode(&writer) : FAIL_MEMORY(canvas->job->error);
    png_destroy_write_struct(&writer.png, &writer.info);
    return status;
}

const struct picture_format png_format = {.end_frame = write_png};
#else
const struct picture_format png_format = {
    .missing =
        "this build cannot write PNG; install libpng (Debian has it in libpng-dev) and build "
        "again, or write SVG"};
#endif
