/* A rule's own colours, for all the fronts. */
#include "moore/picture.h"
#include "picture/palette.h"
#include "picture/raster.h"

bool moore_pattern_colours(const moore_pattern *pattern, unsigned zoom, uint32_t colours[256]) {
    enum { FAINTEST = 80 }; /* a lone cell must show */
    const struct rule *rule = &pattern->rule;
    const uint32_t *own =
        rule->function && !rule_hides_marks(rule) ? rule->function->colours : NULL;
    if (!own)
        return false;
    colours[0] = own[0];
    for (uint32_t intensity = 1; intensity <= UINT8_MAX; intensity++)
        colours[intensity] = colour_blend(own[0], colour_opposite(own[0]), FAINTEST + intensity,
                                          FAINTEST + UINT8_MAX);
    if (zoom > 0)
        return true;
    for (unsigned state = 1, intensity = UINT8_MAX; intensity > 0; intensity--) {
        state += intensity == raster_intensity(state + 1, rule->states);
        colours[intensity] = own[state];
    }
    return true;
}
