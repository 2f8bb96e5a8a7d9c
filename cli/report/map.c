#include "report/map.h"

#include "report/failure.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_FOLDED = 10000 }; /* since that takes quadratic time */

static void print_destination(struct output *output, const moore_destination *destination) {
    output_printf(output, "%4" PRId64 " %4" PRId64 " %6" PRIu64 "%c %10" PRIu64 "  ",
                  destination->dx, destination->dy, destination->population,
                  destination->is_optimal ? ' ' : '?', destination->generation);
    for (const char *row = destination->answer; *row;) {
        size_t length = strcspn(row, "\n");
        output_printf(output, "%.*s%c", (int)length, row, row[length + 1] ? '/' : '\n');
        row += length + 1;
    }
}

static void print_bounds(struct output *output, const moore_solution *map) {
    if (map->destinations_expected >= 0)
        output_printf(output,
                      "Destinations still to be found: %.2g, as an estimate and no proof.\n",
                      map->destinations_expected);
    if (map->decided <= 1)
        return;
    output_printf(output, "No %sdestination ", map->destination_count ? "other " : "");
    if (map->reach != MOORE_UNBOUNDED)
        output_printf(output, "within %" PRIu64 " cells ", map->reach);
    output_printf(output, "has an answer of up to %" PRIu64 " cell%s", map->decided - 1,
                  plural(map->decided - 1));
    if (map->max_generations != MOORE_UNBOUNDED)
        output_printf(output, " by generation %" PRIu64, map->max_generations);
    output_printf(output, ".\n");
}

/* The soonest of the destinations that have the same answer as this one, and how many they are. */
static size_t find_soonest(const moore_solution *map, const moore_destination *one, size_t *count) {
    size_t soonest = (size_t)(one - map->destinations);
    *count = 0;
    for (size_t i = 0; i < map->destination_count; i++) {
        const moore_destination *other = &map->destinations[i];
        if (other->population != one->population || strcmp(other->answer, one->answer) != 0)
            continue;
        ++*count;
        soonest = other->generation < map->destinations[soonest].generation ? i : soonest;
    }
    return soonest;
}

void map_print(struct output *output, const moore_solution *map) {
    size_t count = map->destination_count, optimal = 0;
    if (count)
        output_printf(output,
                      "Found an answer for %zu destination%s.\n"
                      "  dx   dy  cells  generation  answer\n",
                      count, plural(count));
    else
        output_printf(output, "The search reached no destination.\n");
    for (size_t i = 0; i < count; i++) {
        size_t alike = 1; /* a ship has a line of destinations, which would hide the others */
        optimal += map->destinations[i].is_optimal;
        if (count <= MOST_FOLDED && find_soonest(map, &map->destinations[i], &alike) != i)
            continue;
        print_destination(output, &map->destinations[i]);
        if (alike > 1)
            output_printf(output, "%30sThis answer goes on to %zu more.\n", "", alike - 1);
    }
    if (optimal < count)
        output_printf(output, "An answer with a ? is not known to be optimal.\n");
    print_bounds(output, map);
    output_printf(output, "\nFor the puzzle's own destination:\n");
}
