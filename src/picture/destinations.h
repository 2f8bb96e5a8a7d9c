/* A map's destinations in a picture. Each is a mark on the cell to which it moves the middle of the
 * red box, coloured by its population, and with that number in it if there is room. */
#ifndef MOORE_PICTURE_DESTINATIONS_H
#define MOORE_PICTURE_DESTINATIONS_H

#include "picture/draw.h"

/* Widens a region to hold the marks. */
void destinations_include(const moore_render_options *options, struct big_box *region);

/* Two layers, which do nothing if the picture has no map. */
moore_status draw_destination_marks(struct drawing *drawing);
moore_status draw_destination_numbers(struct drawing *drawing);

#endif
