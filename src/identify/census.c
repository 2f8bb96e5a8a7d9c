#include "identify/census.h"

#include "format/apgcode.h"
#include "identify/separate.h"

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
    struct apgcode_cell *cells;
    size_t capacity;
    unsigned ways;
    char *best;
};

static moore_status encode_phase(struct encoder *encoder) {
    size_t count = (size_t)cell_set_population(&encoder->phase);
    TRY(RESERVE(encoder->stepper, encoder->cells, encoder->capacity, count));
    TRY(stepper_spend(encoder->stepper, 64 * count));
    struct cell_cursor cursor = {.set = &encoder->phase};
    struct point cell;
    for (size_t i = 0; cell_cursor_next(&cursor, &cell); i++)
        encoder->cells[i] = (struct apgcode_cell){cell.x, cell.y};
    char *body = NULL;
    TRY(apgcode_body(encoder->cells, count, encoder->ways, &body, encoder->stepper->job->error));
    bool is_better = !encoder->best || apgcode_compare(body, encoder->best) < 0;
    free(is_better ? encoder->best : body);
    if (is_better)
        encoder->best = body;
    return MOORE_OK;
}

static moore_status encode(struct encoder *encoder, const struct part *part, char **apgcode) {
    TRY(cell_set_copy(encoder->stepper, &encoder->phase, &part->cells));
    for (int64_t age = 0; age < part->track.period; age++) {
        TRY(encode_phase(encoder));
        TRY(cell_set_step(encoder->stepper, &encoder->phase));
    }
    char class[PREFIX_SIZE];
    write_class(part, class);
    size_t size = strlen(class) + (encoder->best ? strlen(encoder->best) : 0) + sizeof "x_";
    *apgcode = malloc(size);
    if (!*apgcode)
        return FAIL_MEMORY(encoder->stepper->job->error);
    snprintf(*apgcode, size, "x%s_%s", class, encoder->best ? encoder->best : "");
    return MOORE_OK;
}

moore_status part_apgcode(struct stepper *stepper, const struct part *part, char **apgcode) {
    *apgcode = NULL;
    if (cell_set_population(&part->cells) > (uint64_t)(CELLS_ENCODED_MAX / part->track.period))
        return MOORE_OK;
    struct encoder encoder = {.stepper = stepper, .ways = apgcode_ways(stepper->rule)};
    moore_status status = encode(&encoder, part, apgcode);
    cell_set_release(stepper, &encoder.phase);
    RELEASE(stepper, encoder.cells, encoder.capacity);
    free(encoder.best);
    return status == MOORE_BAD_ARGUMENT ? MOORE_OK : status;
}

static bool ranks_before(const moore_tally *a, const moore_tally *b) {
    return a->count != b->count ? a->count > b->count : apgcode_compare(a->apgcode, b->apgcode) < 0;
}

static moore_status count_object(struct stepper *stepper, moore_tally **census, moore_kind kind,
                                 const char *apgcode) {
    moore_tally **link = census;
    while (*link && strcmp((*link)->apgcode, apgcode) != 0)
        link = &(*link)->next;
    moore_tally *tally = *link;
    if (tally) {
        *link = tally->next;
    } else {
        size_t size = strlen(apgcode) + 1;
        tally = malloc(sizeof *tally + size);
        if (!tally)
            return FAIL_MEMORY(stepper->job->error);
        *tally = (moore_tally){.kind = kind,
                               .apgcode = memcpy(tally + 1, apgcode, size),
                               .name = common_name(stepper->rule, apgcode)};
    }
    tally->count++;
    for (link = census; *link && ranks_before(*link, tally);)
        link = &(*link)->next;
    tally->next = *link;
    *link = tally;
    return MOORE_OK;
}

static moore_status add_object(struct stepper *stepper, moore_tally **census,
                               const struct part *object) {
    char *apgcode = NULL, label[PREFIX_SIZE + 3] = "ov_";
    TRY(part_apgcode(stepper, object, &apgcode));
    write_class(object, label + strlen(label));
    moore_status status =
        count_object(stepper, census, track_kind(&object->track), apgcode ? apgcode : label);
    free(apgcode);
    return status;
}

moore_status census_add(struct stepper *stepper, moore_tally **census, const struct part *part) {
    struct parts objects = {0};
    moore_status status = part_separate(stepper, part, &objects);
    for (size_t i = 0; i < objects.count && status == MOORE_OK; i++)
        status = add_object(stepper, census, &objects.at[i]);
    parts_release(stepper, &objects);
    return status;
}

void census_free(moore_tally *census) {
    while (census) {
        moore_tally *next = census->next;
        free(census);
        census = next;
    }
}
