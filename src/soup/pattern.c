/* One soup, as a pattern. */
#include "base/error.h"
#include "pattern/cells.h"
#include "soup/spec.h"

moore_status moore_soup_pattern(const moore_soup_options *options, moore_pattern **pattern,
                                moore_error *error) {
    *pattern = NULL;
    struct soup_spec spec;
    struct point room[SOUP_MOST_CELLS];
    struct points cells = {room, 0};
    TRY(soup_spec_make(options, &spec, error));
    TRY(soup_generate(spec.symmetry, spec.seed, &cells, error));
    return pattern_from_points(&spec.rule, &cells, 1, (struct point){0, 0}, pattern, error);
}
