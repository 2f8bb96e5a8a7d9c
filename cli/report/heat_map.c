#include "report/heat_map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

struct map {
    struct output *output;
    const moore_position *position;
    const moore_odds *odds;
    struct move best;
    bool has_colour;
    int margin, cell_width; /* in columns */
};

double percentage(double probability, int decimals) {
    double unit = pow(10, -decimals), rounded = round(probability * 100 / unit) * unit;
    bool is_certain = probability == 0 || probability == 1;
    return is_certain ? probability * 100 : fmin(fmax(rounded, unit), 100 - unit);
}

/* One of xterm's 256 colours, from green through yellow to red. Most risks are small, so the steps
 * are finer there. Every one is light enough for black text. */
static int colour_for(double probability) {
    static const struct {
        double below;
        int colour;
    } steps[] = {{0.05, 157}, {0.10, 193}, {0.15, 229}, {0.20, 228}, {0.30, 221},
                 {0.40, 215}, {0.60, 209}, {1, 203},    {2, 196}};
    size_t step = 0;
    while (probability >= steps[step].below)
        step++;
    return probability == 0 ? 46 : steps[step].colour;
}

/* Writes what the cell shows so that it ends at `end`. A large board has too many for printf. */
static void spell_cell(const struct map *map, int shows, double probability, char *end) {
    if (shows < MOORE_SHOWS_HIDDEN) {
        *--end = ".12345678"[shows];
    } else if (probability == 1) {
        *--end = shows == MOORE_SHOWS_FLAG ? 'F' : '*';
    } else if (probability == 0) {
        *--end = 'k';
        *--end = 'o';
    } else {
        if (map->cell_width > 3)
            *--end = '%';
        for (int percent = (int)percentage(probability, 0); percent > 0; percent /= 10)
            *--end = (char)('0' + percent % 10);
    }
}

static void print_cell(const struct map *map, size_t x, size_t y) {
    double probability = moore_odds_at(map->odds, x, y);
    char text[] = "    ";
    spell_cell(map, moore_position_get(map->position, x, y), probability, text + map->cell_width);
    text[map->cell_width] = '\0';
    if (!map->has_colour || probability < 0)
        output_write(map->output, text, (size_t)map->cell_width);
    else if (map->best.exists && map->best.x == x && map->best.y == y)
        output_printf(map->output, "\33[1;4;38;5;231;48;5;21m%s\33[m", text);
    else
        output_printf(map->output, "\33[38;5;16;48;5;%dm%s\33[m", colour_for(probability), text);
}

/* Colour tells odds from hints, so cells may then shrink to fit the terminal. */
static void fit_terminal(struct map *map) {
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    struct winsize size = {0};
    map->has_colour = output_is_terminal(map->output) && !(no_colour && *no_colour) &&
                      !(terminal && strcmp(terminal, "dumb") == 0);
    if (!map->has_colour || ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0)
        return;
    size_t width = moore_position_width(map->position);
    while (map->cell_width > 2 &&
           (size_t)map->margin + width * (size_t)map->cell_width > size.ws_col)
        map->cell_width--;
}

void heat_map_print(struct output *output, const moore_position *position, const moore_odds *odds,
                    struct move best) {
    size_t width = moore_position_width(position), height = moore_position_height(position);
    int digits = snprintf(NULL, 0, "%zu", height - 1);
    struct map map = {output, position, odds, best, false, digits + 1, 4};
    fit_terminal(&map);

    /* Numbers that would run together are thinned out. */
    size_t step = 1;
    while (snprintf(NULL, 0, "%zu", width - 1) >= (int)step * map.cell_width)
        step++;
    output_printf(output, "%*s%*d", map.margin, "", map.cell_width, 0);
    for (size_t x = step; x < width; x += step)
        output_printf(output, "%*zu", (int)step * map.cell_width, x);
    for (size_t y = 0; y < height; y++) {
        output_printf(output, "\n%*zu|", digits, y);
        for (size_t x = 0; x < width; x++)
            print_cell(&map, x, y);
    }
    output_printf(output, "\n");
}
