/* In B3/S23 a pattern's front, its largest x + y, gains at most 1 in 2 generations, and likewise on
 * the other three diagonals. Gliders and the small orthogonal ships gain just that. So where a
 * front keeps that pace, the cells that lead it are tried as a ship of period 4. */
#include "puzzle/search/prune/escape.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <string.h>

enum {
    /* Cells belong to the leaders up to a gap of this many diagonals, which leaves a ship room to
       change shape. A narrower gap would part ships that travel together, and then fail the proof.
     */
    GAP = 6,
    SHEAR = 32,  /* rows, and columns, whose diagonals fit a word */
    DEEPEST = 63 /* cells that are further behind the front count as being this far */
};

void escape_check_restart(struct escape_check *check) {
    for (size_t i = 0; i < DIAGONALS; i++)
        check->fronts[i] = INT32_MIN;
}

void escape_check_release(struct escape_check *check) {
    struct job *job = check->stepper.job;
    for (size_t i = 0; i < DIAGONALS; i++)
        ARRAY_RELEASE(job, check->leaders[i].words);

    ARRAY_RELEASE(job, check->phase.words);
    cell_set_release(&check->stepper, &check->cells);
    stepper_release(&check->stepper);
}

/* Notes the cells of some rows and columns, which end at `corner`'s row and begin at its column. */
static void raise_fronts(int32_t fronts[DIAGONALS], uint64_t sums, uint64_t differences,
                         struct point corner) {
    if (!sums)
        return;
    int32_t sum = corner.x + corner.y - (SHEAR - 1), difference = corner.x - corner.y;
    const int32_t reached[DIAGONALS] = {
        sum + 63 - __builtin_clzll(sums), -difference - __builtin_ctzll(differences),
        -sum - __builtin_ctzll(sums), difference + 63 - __builtin_clzll(differences)};
    for (size_t i = 0; i < DIAGONALS; i++)
        fronts[i] = MAX(fronts[i], reached[i]);
}

/* Front i is on directions[2 * i + 1]. Shearing some rows onto each other leaves a bit for each
 * diagonal that has a cell. The two halves of a word are sheared side by side. */
static void find_fronts(struct window box, int32_t fronts[DIAGONALS]) {
    typedef uint64_t halves __attribute__((vector_size(16)));
    size_t pitch = window_pitch(box.width);
    for (size_t i = 0; i < DIAGONALS; i++)
        fronts[i] = INT32_MIN;
    for (size_t word = 0; word < pitch; word++)
        for (int32_t y = 0; y < box.height; y += SHEAR) {
            const uint64_t *words = box.rows + (size_t)y * pitch + word;
            int32_t rows = MIN(box.height - y, SHEAR);
            halves sums = {0}, differences = {0};
            for (size_t i = 0; i < (size_t)rows; i++) {
                halves cells = {(uint32_t)words[i * pitch], words[i * pitch] >> SHEAR};
                sums = sums >> 1 | cells << (SHEAR - 1);
                differences = differences << 1 | cells;
            }
            for (int half = 0; half < 2; half++)
                raise_fronts(fronts, sums[half], differences[half],
                             (struct point){box.left + 64 * (int32_t)word + SHEAR * half,
                                            box.top + y + rows - 1});
        }
}

/* A box, as seen from one of its fronts. */
struct view {
    struct window box;
    struct point diagonal;
    int32_t front;
};

/* The cells of a word that begins at `start`, moved so that one on the front would be in the
 * outermost bit: the highest if the diagonal points right, and otherwise the lowest. */
static uint64_t by_depth(const struct view *view, uint64_t cells, struct point start) {
    int32_t depth = view->front - (int32_t)dot(view->diagonal, start);
    int32_t up = view->diagonal.x > 0 ? 63 - depth : depth;
    uint64_t moved = cells << (MAX(up, 0) & 63) >> (MAX(-up, 0) & 63);
    return up <= -64 || up >= 64 ? 0 : moved;
}

static uint64_t reverse_bits(uint64_t bits) {
    bits = __builtin_bswap64(bits);
    bits = (bits & 0x0F0F0F0F0F0F0F0F) << 4 | (bits >> 4 & 0x0F0F0F0F0F0F0F0F);
    bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
    return (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
}

/* Bit i says whether some cell lies i diagonals behind the front. */
static uint64_t find_depths(const struct view *view) {
    struct window box = view->box;
    uint64_t taken = 0;
    for (int32_t y = box.top; y < box.top + box.height; y++)
        for (int32_t x = box.left; x < box.left + box.width; x += 64)
            taken |= by_depth(view, *box.rows++, (struct point){x, y});
    return (view->diagonal.x > 0 ? reverse_bits(taken) : taken) | UINT64_C(1) << DEEPEST;
}

/* Makes a bitboard of the cells that lie less than `depth` behind the front. */
static moore_status cut_leaders(struct scratch *scratch, const struct view *view, int32_t depth,
                                struct bitboard *leaders) {
    struct window box = view->box;
    bool is_right = view->diagonal.x > 0;
    size_t count = 0;
    for (int32_t y = box.top; y < box.top + box.height; y++)
        for (int32_t x = box.left; x < box.left + box.width; x += 64) {
            int32_t on_front = view->diagonal.x * (view->front - view->diagonal.y * y);
            uint64_t bits = by_depth(view, *box.rows++, (struct point){x, y});
            bits &= is_right ? ~(UINT64_MAX >> depth) : ~(UINT64_MAX << depth);
            for (; bits; bits &= bits - 1) {
                TRY(ARRAY_RESERVE(scratch->job, scratch->cells, count + 1));
                scratch->cells.at[count++] =
                    (struct point){on_front + __builtin_ctzll(bits) - (is_right ? 63 : 0), y};
            }
        }
    return bitboard_set(scratch, leaders, NULL, (struct points){scratch->cells.at, count});
}

/* Gives the track a period of 0 if the cells are no ship. */
static moore_status find_track(struct scratch *scratch, struct escape_check *check,
                               const struct bitboard *ship, struct track *track) {
    struct known_ship *known = &check->known[hash_pair(bitboard_shape_hash(ship), 0) % KNOWN_SHIPS];
    struct point corner = bitboard_corner(ship), origin = {-corner.x, -corner.y};
    track->period = 0;
    size_t size = bitboard_size(ship) * sizeof *known->rows;
    if (known->width == ship->box.width && known->height == ship->box.height &&
        memcmp(known->rows, ship->box.rows, size) == 0) {
        *track = known->track;
    } else {
        TRY(bitboard_advance(scratch, ship, SHIP_PERIOD, &check->phase));
        if (!bitboard_same_shape(ship, &check->phase))
            return MOORE_OK;
        struct points cells;
        TRY(bitboard_list(scratch, ship, &cells));
        TRY(cell_set_from_points(&check->stepper, &check->cells, cells, origin));
        TRY(track_measure(&check->stepper, &check->cells, SHIP_PERIOD,
                          point_sum(bitboard_corner(&check->phase), origin), track));
        if (size <= sizeof known->rows) {
            *known = (struct known_ship){ship->box.width, ship->box.height, .track = *track};
            memcpy(known->rows, ship->box.rows, size);
        }
    }
    track_move(track, corner);
    return MOORE_OK;
}

/* Tries the cells that lie before the first clear gap, on directions[d]. */
static moore_status try_leaders(struct scratch *scratch, struct escape_check *check,
                                const struct view *view, int d) {
    uint64_t taken = find_depths(view), gaps = ~taken;
    for (int i = 1; i < GAP; i++)
        gaps &= ~taken >> i;
    if (!gaps)
        return MOORE_OK;
    int32_t depth = __builtin_ctzll(gaps);
    struct bitboard *ship = &check->leaders[d / 2];
    struct escape *escape = &check->found[check->count];
    TRY(cut_leaders(scratch, view, depth, ship));
    TRY(find_track(scratch, check, ship, &escape->track));
    escape->ship = ship;
    escape->diagonal = d;
    escape->rest = view->front - depth - __builtin_ctzll(taken >> depth);
    int64_t rest_fronts[DIRECTION_COUNT];
    for (int i = 0; i < DIRECTION_COUNT; i++)
        rest_fronts[i] = i == d ? escape->rest : INT64_MAX;
    check->count +=
        escape->track.period && track_escapes(&escape->track, check->stepper.rule, rest_fronts);
    return MOORE_OK;
}

moore_status escape_check(struct scratch *scratch, struct escape_check *check,
                          const struct bitboard *board, unsigned since) {
    int32_t fronts[DIAGONALS];
    find_fronts(board->box, fronts);
    check->count = 0;
    for (int i = 0; i < DIAGONALS; i++) {
        bool keeps_pace = fronts[i] == check->fronts[i] + (int32_t)since / 2;
        check->fronts[i] = fronts[i];
        if (keeps_pace)
            TRY(try_leaders(scratch, check,
                            &(struct view){board->box, directions[2 * i + 1], fronts[i]},
                            2 * i + 1));
    }
    return MOORE_OK;
}
