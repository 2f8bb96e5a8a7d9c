/* Gliders would keep their tiles awake for ever, so those that are proved to have escaped are
 * removed. When no tile is left awake, the soup has settled. */
#ifndef MOORE_SOUP_GLIDERS_H
#define MOORE_SOUP_GLIDERS_H

#include "engine/tiled/tiles.h"
#include "reference/track.h"

#define GLIDER_APGCODE "xq4_153"

/* The phases and directions of the glider, if the rule has it, with their boxes at 0,0. */
struct gliders {
    struct stepper *stepper;
    struct glider {
        unsigned shape; /* cell x,y is bit 3y + x */
        struct track track;
    } phases[16];
    size_t count;
};

moore_status gliders_init(struct gliders *gliders, struct stepper *stepper);

/* Removes some of the gliders that nothing can ever touch again, and adds them to `removed`. */
moore_status gliders_remove_escaped(const struct gliders *gliders, struct tiles *tiles,
                                    uint64_t *removed);

#endif
