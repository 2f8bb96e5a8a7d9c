/* Choosing what a picture shows, and how large. */
#ifndef MOORE_PICTURE_FRAME_H
#define MOORE_PICTURE_FRAME_H

#include "moore/picture.h"
#include "pattern/measure.h"
#include "picture/raster.h"

/* Each of the viewport's pixels becomes a dot of the picture, `scale` pixels a side. The last row
 * and column of dots may be cut off. */
struct frame {
    struct viewport viewport;
    int scale;
    int width, height;
};

/* Widens `region` to hold `box`. Either may be empty. */
void region_include(struct big_box *region, const struct big_box *box);

/* Fails if the picture would be past a limit. */
moore_status frame_choose(const struct big_box *region, const moore_render_options *options,
                          struct frame *frame, moore_error *error);

#endif
