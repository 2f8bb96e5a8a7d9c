#include "identify/object.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Every phase is encoded eight ways. Beyond this many cells in all, that takes too long. */
enum { CELLS_ENCODED_MAX = 1 << 22, PREFIX_SIZE = 32 };

moore_kind track_kind(const struct track *track) {
    if (track_moves(track))
        return MOORE_KIND_SPACESHIP;
    return track->period == 1 ? MOORE_KIND_STILL_LIFE : MOORE_KIND_OSCILLATOR;
}

/* Such as "s4" or "q4". */
static void write_class(const struct part *part, char class[PREFIX_SIZE]) {
    moore_kind kind = track_kind(&part->track);
    if (kind == MOORE_KIND_STILL_LIFE)
        snprintf(class, PREFIX_SIZE, "s%" PRIu64, cell_set_population(&part->cells));
    else
        snprintf(class, PREFIX_SIZE, "%c%" PRId64, kind == MOORE_KIND_SPACESHIP ? 'q' : 'p',
                 part->track.period);
}

struct encoder {
    struct stepper *stepper;
    struct cell_set phase;
    ARRAY(struct apgcode_cell) cells;
    unsigned ways;
    char *best;
};

static moore_status encode_phase(struct encoder *encoder) {
    size_t count = (size_t)cell_set_population(&encoder->phase);
    TRY(ARRAY_RESERVE(encoder->stepper->job, encoder->cells, count));
    TRY(stepper_spend(encoder->stepper, 64 * count));
    struct cell_cursor cursor = {.set = &encoder->phase};
    struct point cell;
    for (size_t i = 0; cell_cursor_next(&cursor, &cell); i++)
        encoder->cells.at[i] = (struct apgcode_cell){cell.x, cell.y};
    char *body = NULL;
    TRY(apgcode_body(encoder->cells.at, count, encoder->ways, &body, encoder->stepper->job->error));
    bool is_better = !encoder->best || apgcode_compare(body, encoder->best) < 0;
    free(is_better ? encoder->best : body);
    if (is_better)
        encoder->best = body;
    return MOORE_OK;
}

/* Fails with MOORE_BAD_ARGUMENT if the part is too large. */
static moore_status encode_all_phases(struct encoder *encoder, const struct part *part) {
    if (cell_set_population(&part->cells) > (uint64_t)(CELLS_ENCODED_MAX / part->track.period))
        return MOORE_BAD_ARGUMENT;
    TRY(cell_set_copy(encoder->stepper, &encoder->phase, &part->cells));
    for (int64_t age = 0; age < part->track.period; age++) {
        TRY(encode_phase(encoder));
        TRY(cell_set_step(encoder->stepper, &encoder->phase));
    }
    return MOORE_OK;
}

/* With no body, it is the label of an oversized object. */
static moore_status join_code(const struct part *part, const char *body, char **apgcode,
                              moore_error *error) {
    char class[PREFIX_SIZE];
    write_class(part, class);
    size_t size = strlen(class) + (body ? strlen(body) : 0) + sizeof "ov_";
    *apgcode = malloc(size);
    if (!*apgcode)
        return FAIL_MEMORY(error);
    if (body)
        snprintf(*apgcode, size, "x%s_%s", class, body);
    else
        snprintf(*apgcode, size, "ov_%s", class);
    return MOORE_OK;
}

moore_status part_apgcode(struct stepper *stepper, const struct part *part, unsigned ways,
                          char **apgcode) {
    assert(!part->is_active && part->track.period > 0);
    *apgcode = NULL;
    struct encoder encoder = {.stepper = stepper, .ways = ways};
    moore_status status = encode_all_phases(&encoder, part);
    if (status == MOORE_OK || status == MOORE_BAD_ARGUMENT)
        status =
            join_code(part, status == MOORE_OK ? encoder.best : NULL, apgcode, stepper->job->error);
    cell_set_release(stepper, &encoder.phase);
    ARRAY_RELEASE(stepper->job, encoder.cells);
    free(encoder.best);
    return status;
}
