/* PNG, by libpng. */
#include "picture/canvas.h"

#include "base/error.h"

#ifdef MOORE_HAS_LIBPNG
#include <png.h>

static moore_status write_png(struct canvas *canvas, uint32_t index) {
    (void)index;
    struct job *job = canvas->job;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)canvas->width,
                       .height = (png_uint_32)canvas->height,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .colormap_entries = PAINT_COUNT};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *bytes = NULL;
    size_t capacity = 0;
    TRY(array_reserve(&bytes, &capacity, size, 1, &job->budget, job->error));
    moore_status status = MOORE_OK;
    if (!png_image_write_to_memory(&image, bytes, &size, false, canvas->pixels, 0,
                                   canvas->palette.colours))
        status = FAIL(job->error, MOORE_OUT_OF_MEMORY, "libpng: %s", image.message);
    else if (!canvas->sink.write(canvas->sink.context, bytes, size))
        status = FAIL(job->error, MOORE_IO_FAILED, "writing failed");
    array_free(bytes, capacity, 1, &job->budget);
    return status;
}

const struct picture_format png_format = {.end_frame = write_png};
#else
const struct picture_format png_format = {
    .missing =
        "this build cannot write PNG; install libpng (Debian has it in libpng-dev) and build "
        "again, or write SVG"};
#endif
