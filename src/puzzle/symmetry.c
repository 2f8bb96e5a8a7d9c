#include "puzzle/symmetry.h"

#include "base/error.h"

#include <stdlib.h>
#include <strings.h>

/* The eight motions of a square are numbered by what they do, in this order. */
enum { SWAPS_AXES = 4, NEGATES_X = 1, NEGATES_Y = 2, MOTION_COUNT = 8 };

/* Sets of motions. */
enum {
    COLUMN_MIRROR = 1 << NEGATES_X,
    ROW_MIRROR = 1 << NEGATES_Y,
    HALF_TURN = 1 << (NEGATES_X | NEGATES_Y),
    DIAGONAL_MIRROR = 1 << SWAPS_AXES,
    ANTIDIAGONAL_MIRROR = 1 << (SWAPS_AXES | NEGATES_X | NEGATES_Y),
    TURNS = HALF_TURN | 1 << (SWAPS_AXES | NEGATES_X) | 1 << (SWAPS_AXES | NEGATES_Y),
    STRAIGHT_MIRRORS = COLUMN_MIRROR | ROW_MIRROR | HALF_TURN,
    DIAGONAL_MIRRORS = DIAGONAL_MIRROR | ANTIDIAGONAL_MIRROR | HALF_TURN,
    ALL_MOTIONS = TURNS | STRAIGHT_MIRRORS | DIAGONAL_MIRRORS
};

/* Sets of the parities of a box's width and height, which decide where its centre lies. */
enum {
    EVEN_BY_EVEN = 1,
    ODD_BY_EVEN = 2,
    EVEN_BY_ODD = 4,
    ODD_BY_ODD = 8,
    MIXED = ODD_BY_EVEN | EVEN_BY_ODD,
    ANY_SIDES = EVEN_BY_EVEN | MIXED | ODD_BY_ODD
};

struct box_symmetry {
    const char *name;
    unsigned motions, sides;
};

/* The names are Catagolue's. It has none for the mirrors of D2_| and D2_/, which do not change a
 * census, but do change which way a spaceship can fly. */
static const struct box_symmetry symmetries[] = {
    {"C1", 0, ANY_SIDES},
    {"C2_1", HALF_TURN, ODD_BY_ODD},
    {"C2_2", HALF_TURN, MIXED},
    {"C2_4", HALF_TURN, EVEN_BY_EVEN},
    {"C4_1", TURNS, ODD_BY_ODD},
    {"C4_4", TURNS, EVEN_BY_EVEN},
    {"D2_+1", ROW_MIRROR, ODD_BY_ODD | EVEN_BY_ODD},
    {"D2_+2", ROW_MIRROR, ODD_BY_EVEN | EVEN_BY_EVEN},
    {"D2_|1", COLUMN_MIRROR, ODD_BY_ODD | ODD_BY_EVEN},
    {"D2_|2", COLUMN_MIRROR, EVEN_BY_ODD | EVEN_BY_EVEN},
    {"D2_x", DIAGONAL_MIRROR, ANY_SIDES},
    {"D2_/", ANTIDIAGONAL_MIRROR, ANY_SIDES},
    {"D4_+1", STRAIGHT_MIRRORS, ODD_BY_ODD},
    {"D4_+2", STRAIGHT_MIRRORS, MIXED},
    {"D4_+4", STRAIGHT_MIRRORS, EVEN_BY_EVEN},
    {"D4_x1", DIAGONAL_MIRRORS, ODD_BY_ODD},
    {"D4_x4", DIAGONAL_MIRRORS, EVEN_BY_EVEN},
    {"D8_1", ALL_MOTIONS, ODD_BY_ODD},
    {"D8_4", ALL_MOTIONS, EVEN_BY_EVEN},
};

static bool fits(const struct box_symmetry *symmetry, int width, int height) {
    bool needs_square = symmetry->motions >= DIAGONAL_MIRROR;
    return (symmetry->sides >> (width % 2 + 2 * (height % 2)) & 1) &&
           (width == height || !needs_square);
}

moore_status box_symmetry_find(const char *name, struct bounds box,
                               const struct box_symmetry **symmetry, moore_error *error) {
    int width = box.right - box.left + 1, height = box.bottom - box.top + 1;
    char fitting[128] = "";
    size_t used = 0;
    bool is_known = false;
    for (size_t i = 0; i < LENGTH(symmetries); i++) {
        bool is_named = strcasecmp(name, symmetries[i].name) == 0;
        is_known |= is_named;
        if (!fits(&symmetries[i], width, height))
            continue;
        if (is_named) {
            *symmetry = symmetries[i].motions ? &symmetries[i] : NULL;
            return MOORE_OK;
        }
        used += (size_t)snprintf(fitting + used, sizeof fitting - used, " %s", symmetries[i].name);
    }
    if (is_known)
        return FAIL(error, MOORE_BAD_INPUT,
                    "a red box of %dx%d cannot have the symmetry %s; expected one of%s", width,
                    height, name, fitting);
    return FAIL(error, MOORE_BAD_INPUT,
                "unknown symmetry '%.40s'; expected, for a red box of %dx%d, one of%s", name, width,
                height, fitting);
}

const char *box_symmetry_name(const struct box_symmetry *symmetry) {
    return symmetry->name;
}

static struct point image_of(struct point cell, unsigned motion, struct bounds box) {
    if (motion & SWAPS_AXES)
        cell = (struct point){box.left + cell.y - box.top, box.top + cell.x - box.left};
    return (struct point){motion & NEGATES_X ? box.left + box.right - cell.x : cell.x,
                          motion & NEGATES_Y ? box.top + box.bottom - cell.y : cell.y};
}

size_t puzzle_images(const moore_puzzle *puzzle, struct bounds box, struct point cell,
                     struct point images[ORBIT_MAX]) {
    struct points found = {images, 1};
    images[0] = cell;
    for (unsigned motion = 1; puzzle->symmetry && motion < MOTION_COUNT; motion++) {
        struct point image = image_of(cell, motion, box);
        if (!(puzzle->symmetry->motions >> motion & 1) || points_hold(found, image))
            continue;
        images[found.count++] = image;
        qsort(images, found.count, sizeof *images, point_compare);
    }
    return found.count;
}

static bool rule_ignores(const struct rule *rule, unsigned motion) {
    for (unsigned block = 0; block < BLOCK_COUNT; block++) {
        unsigned moved = 0;
        for (int32_t bit = 0; bit < 9; bit++) {
            struct point image =
                image_of((struct point){bit % 3, bit / 3}, motion, (struct bounds){0, 0, 2, 2});
            moved |= (block >> bit & 1) << (3 * image.y + image.x);
        }
        if (rule->next[moved] != rule->next[block])
            return false;
    }
    return true;
}

bool puzzle_stays_symmetric(const moore_puzzle *puzzle) {
    struct bounds box = points_bounds(puzzle->red);
    for (unsigned motion = 1; puzzle->symmetry && motion < MOTION_COUNT; motion++) {
        if (!(puzzle->symmetry->motions >> motion & 1))
            continue;
        if (!rule_ignores(&puzzle->rule, motion))
            return false;
        for (size_t i = 0; i < puzzle->alive.count; i++)
            if (!points_hold(puzzle->alive, image_of(puzzle->alive.at[i], motion, box)))
                return false;
    }
    return puzzle->symmetry != NULL;
}

size_t puzzle_orbit(const moore_puzzle *puzzle, struct bounds box, struct point cell,
                    struct point orbit[ORBIT_MAX]) {
    size_t size = puzzle_images(puzzle, box, cell, orbit);
    for (size_t i = 0; i < size && size > 1; i++)
        if (!points_hold(puzzle->red, orbit[i]))
            return 0;
    return size;
}

size_t puzzle_find_asymmetry(const moore_puzzle *puzzle, struct points cells) {
    if (!puzzle->symmetry)
        return cells.count;
    struct bounds box = points_bounds(puzzle->red);
    for (size_t i = 0; i < cells.count; i++) {
        struct point orbit[ORBIT_MAX];
        size_t size = puzzle_orbit(puzzle, box, cells.at[i], orbit), held = 0;
        while (held < size && points_hold(cells, orbit[held]))
            held++;
        if (size == 0 || held < size)
            return i;
    }
    return cells.count;
}
