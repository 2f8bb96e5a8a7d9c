/* The 256 bits of the seed's SHA-256 fill a square of 16x16 in reading order, the highest bit of
 * each byte first. That is the south-east quarter of a symmetric soup. The other quarters are its
 * mirror images, and where an axis runs through cells, a cell is alive if it is in either. */
#include "soup/generate.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "soup/sha256.h"

#include <string.h>
#include <strings.h>

enum { HASH_BITS = 8 * SHA256_SIZE, SIDE = 16 };

/* What fills a quarter, before it is mirrored into place. */
enum filling {
    NOTHING,
    PLAIN,
    TRANSPOSED,
    UPPER, /* the half above the diagonal, and its reflection in it */
    LOWER
};

struct symmetry {
    const char *name;
    int width; /* of the hash's rectangle */
    enum filling south_east, north_east, south_west, north_west;
    struct point corner; /* where the south-east quarter starts: 15 overlaps the others, 16 not */
};

static const struct symmetry symmetries[] = {
    {"C1", SIDE, PLAIN, NOTHING, NOTHING, NOTHING, {0, 0}},
    {"C2_1", SIDE, PLAIN, NOTHING, NOTHING, PLAIN, {15, 15}},
    {"C2_2", SIDE, PLAIN, NOTHING, NOTHING, PLAIN, {15, 16}},
    {"C2_4", SIDE, PLAIN, NOTHING, NOTHING, PLAIN, {16, 16}},
    {"C4_1", SIDE, PLAIN, TRANSPOSED, TRANSPOSED, PLAIN, {15, 15}},
    {"C4_4", SIDE, PLAIN, TRANSPOSED, TRANSPOSED, PLAIN, {16, 16}},
    {"D2_+1", SIDE, PLAIN, PLAIN, NOTHING, NOTHING, {0, 15}},
    {"D2_+2", SIDE, PLAIN, PLAIN, NOTHING, NOTHING, {0, 16}},
    {"D2_x", SIDE, UPPER, NOTHING, NOTHING, NOTHING, {0, 0}},
    {"D4_+1", SIDE, PLAIN, PLAIN, PLAIN, PLAIN, {15, 15}},
    {"D4_+2", SIDE, PLAIN, PLAIN, PLAIN, PLAIN, {16, 15}},
    {"D4_+4", SIDE, PLAIN, PLAIN, PLAIN, PLAIN, {16, 16}},
    {"D4_x1", SIDE, UPPER, LOWER, LOWER, UPPER, {15, 15}},
    {"D4_x4", SIDE, UPPER, LOWER, LOWER, UPPER, {16, 16}},
    {"D8_1", SIDE, UPPER, UPPER, UPPER, UPPER, {15, 15}},
    {"D8_4", SIDE, UPPER, UPPER, UPPER, UPPER, {16, 16}},
    {"8x32", 32, PLAIN, NOTHING, NOTHING, NOTHING, {0, 0}},
    {"4x64", 64, PLAIN, NOTHING, NOTHING, NOTHING, {0, 0}},
    {"2x128", 128, PLAIN, NOTHING, NOTHING, NOTHING, {0, 0}},
    {"1x256", 256, PLAIN, NOTHING, NOTHING, NOTHING, {0, 0}},
};

static const struct symmetry untransposed = {"C2_2",  SIDE,  PLAIN,   NOTHING,
                                             NOTHING, PLAIN, {16, 15}};

const struct symmetry *const c2_2_transposed = &symmetries[2], *const c2_2_untransposed =
                                                                   &untransposed;

static bool is_from_apgluxe_4(const char *seed) {
    return strncmp(seed, "l_", 2) == 0;
}

bool symmetry_is_catagolues(const struct symmetry *symmetry, const char *seed) {
    return symmetry != c2_2_untransposed || is_from_apgluxe_4(seed);
}

moore_status symmetry_find(const char *name, const char *seed, const struct symmetry **symmetry,
                           moore_error *error) {
    *symmetry = c2_2_untransposed;
    if (strcasecmp(name, C2_2_UNTRANSPOSED) == 0 ||
        (strcasecmp(name, c2_2_transposed->name) == 0 && is_from_apgluxe_4(seed)))
        return MOORE_OK;
    char names[160] = "";
    size_t used = 0;
    for (size_t i = 0; i < LENGTH(symmetries); i++) {
        *symmetry = &symmetries[i];
        if (strcasecmp(name, symmetries[i].name) == 0)
            return MOORE_OK;
        used += (size_t)snprintf(names + used, sizeof names - used, " %s", symmetries[i].name);
    }
    return FAIL(error, MOORE_BAD_ARGUMENT, "the symmetry is '%.40s'; expected one of%s", name,
                names);
}

const char *symmetry_name(const struct symmetry *symmetry) {
    return symmetry->name;
}

/* A soup's cells in reading order. */
struct canvas {
    int width, height;
    bool cells[SOUP_MOST_CELLS];
};

/* Adds a quarter, which starts at `corner` and runs the way of `step`'s signs. */
static void add_quarter(struct canvas *canvas, const uint8_t *digest, int width,
                        enum filling filling, struct point corner, struct point step) {
    for (int y = 0; filling != NOTHING && y < HASH_BITS / width; y++)
        for (int x = 0; x < width; x++) {
            bool swaps =
                filling == TRANSPOSED || (filling == UPPER && x < y) || (filling == LOWER && x > y);
            unsigned bit = (unsigned)(swaps ? x * width + y : y * width + x);
            canvas->cells[(corner.y + step.y * y) * canvas->width + corner.x + step.x * x] |=
                digest[bit / 8] >> (7 - bit % 8) & 1;
        }
}

moore_status soup_generate(const struct symmetry *symmetry, const char *seed, struct points *cells,
                           moore_error *error) {
    uint8_t digest[SHA256_SIZE];
    TRY(sha256_of(seed, digest, error));
    int width = symmetry->width, east = symmetry->corner.x, south = symmetry->corner.y;
    struct canvas canvas = {east + width, south + HASH_BITS / width, {false}};
    const enum filling fillings[] = {symmetry->south_east, symmetry->south_west,
                                     symmetry->north_east, symmetry->north_west};
    for (unsigned i = 0; i < LENGTH(fillings); i++) {
        struct point corner = {i & 1 ? SIDE - 1 : east, i & 2 ? SIDE - 1 : south};
        add_quarter(&canvas, digest, width, fillings[i], corner,
                    (struct point){i & 1 ? -1 : 1, i & 2 ? -1 : 1});
    }
    size_t count = 0;
    for (int y = 0; y < canvas.height; y++)
        for (int x = 0; x < canvas.width; x++) {
            cells->at[count] = (struct point){x, y};
            count += canvas.cells[y * canvas.width + x];
        }
    cells->count = count;
    return MOORE_OK;
}
