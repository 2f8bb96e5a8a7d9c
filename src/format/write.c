/* Choosing a writer, and refusing what it could not write. */
#include "base/arithmetic.h"
#include "format/scribe.h"

/* Either limit is about a gigabyte of text. */
static const double most_cells = 0x1p27, largest_area = 0x1p30;
enum { REACH_BITS = 61 };

static const struct format {
    const char *name;
    moore_status (*write)(struct scribe *scribe);
    bool is_complete; /* it keeps everything: states, rule, position and generation */
    bool has_rule;
    bool is_tree;     /* it does not list the cells */
    bool is_picture;  /* it lists the dead ones too */
    bool is_absolute; /* it counts them from the origin, not from their corner */
} formats[] = {
    [MOORE_FORMAT_RLE] = {"RLE", rle_write, .is_complete = true},
    [MOORE_FORMAT_CELLS] = {"plaintext", plaintext_write, .is_picture = true},
    [MOORE_FORMAT_LIFE105] = {"Life 1.05", life105_write, .has_rule = true, .is_picture = true,
                              .is_absolute = true},
    [MOORE_FORMAT_LIFE106] = {"Life 1.06", life106_write, .is_absolute = true},
    [MOORE_FORMAT_MACROCELL] = {"macrocell", macrocell_write, .is_complete = true, .is_tree = true},
    [MOORE_FORMAT_GRID] = {"a grid", bare_grid_write, .is_picture = true},
};

static bool is_within_reach(const struct big *start, const struct big *size, bool is_absolute) {
    struct big end;
    big_add(&end, start, size);
    return big_bit_length(size) <= REACH_BITS &&
           (!is_absolute || MAX(big_bit_length(start), big_bit_length(&end)) < REACH_BITS);
}

/* A number for a message. */
struct amount {
    char text[32];
};

static struct amount amount_of(const struct big *number) {
    struct amount amount;
    if (big_bit_length(number) < 1000)
        snprintf(amount.text, sizeof amount.text, big_bit_length(number) < 50 ? "%.0f" : "%.3g",
                 big_to_double(number));
    else
        snprintf(amount.text, sizeof amount.text, "about 2^%u", big_bit_length(number) - 1);
    return amount;
}

static moore_status check_size(struct scribe *scribe, const struct format *format) {
    const struct big_box *box = &scribe->box;
    moore_error *error = scribe->job.error;
    struct big population;
    TRY(pattern_population(scribe->pattern, &population, &scribe->job));
    if (big_to_double(&population) > most_cells)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the pattern is too large for %s: it has %s cells, and the limit is 2^27",
                    format->name, amount_of(&population).text);
    if (!is_within_reach(&box->x, &box->width, format->is_absolute) ||
        !is_within_reach(&box->y, &box->height, format->is_absolute))
        return FAIL(error, MOORE_BAD_ARGUMENT, "the pattern is too large for %s: it reaches %s",
                    format->name,
                    format->is_absolute ? "2^60 cells or more from the origin"
                                        : "2^61 cells or more across");
    big_to_int64(&box->width, &scribe->width);
    big_to_int64(&box->height, &scribe->height);
    if (format->is_picture && (double)scribe->width * (double)scribe->height > largest_area)
        return FAIL(
            error, MOORE_BAD_ARGUMENT,
            "the pattern is too large for %s: it is %s by %s, and the limit on the area is 2^30",
            format->name, amount_of(&box->width).text, amount_of(&box->height).text);
    return MOORE_OK;
}

static moore_status refuse_dying(void *context, int64_t x, int64_t y, const struct plane *cells) {
    (void)x, (void)y;
    const struct scribe *scribe = context;
    for (unsigned row = 0; row < LEAF_SIDE; row++)
        if (leaf_occupied(cells + 1, scribe->pattern->tree.planes - 1, row))
            return FAIL(scribe->job.error, MOORE_BAD_ARGUMENT,
                        "the format holds only two states, and the pattern has dying cells of the "
                        "rule %s",
                        rule_name(&scribe->pattern->rule).text);
    return MOORE_OK;
}

static moore_status write_pattern(struct scribe *scribe, const struct format *format,
                                  moore_sink sink) {
    moore_pattern *pattern = scribe->pattern;
    TRY(pattern_box(pattern, &scribe->box, &scribe->job));
    if (!format->is_tree)
        TRY(check_size(scribe, format));
    if (!format->is_complete && pattern->tree.planes > 1)
        TRY(pattern_walk_leaves(pattern, &scribe->box.x, &scribe->box.y, refuse_dying, scribe,
                                &scribe->job));
    TRY(writer_open(&scribe->writer, sink, scribe->job.error));
    moore_status status = format->write(scribe);
    if (status != MOORE_OK)
        scribe->writer.used = 0;
    TRY(writer_close(&scribe->writer, scribe->job.error));
    return status;
}

moore_status moore_pattern_write(moore_pattern *pattern, moore_format format, moore_sink sink,
                                 const moore_limits *limits, moore_error *error) {
    if ((size_t)format >= LENGTH(formats))
        return FAIL(error, MOORE_BAD_ARGUMENT, "there is no format number %d", (int)format);
    struct scribe scribe = {.pattern = pattern};
    TRY(job_start(&scribe.job, limits, error));
    return write_pattern(&scribe, &formats[format], sink);
}

unsigned moore_pattern_losses(const moore_pattern *pattern, moore_format format) {
    if ((size_t)format >= LENGTH(formats) || formats[format].is_complete)
        return 0;
    const struct rule *rule = &pattern->rule;
    bool is_blinking = rule_background(rule) == BACKGROUND_ALTERNATES;
    return (formats[format].has_rule || rule_is_life(rule) ? 0u : MOORE_LOSES_RULE) |
           (formats[format].is_absolute ? 0u : MOORE_LOSES_POSITION) |
           (big_sign(&pattern->generation) ? MOORE_LOSES_GENERATION : 0u) |
           (is_blinking && big_bit(&pattern->generation, 0) ? MOORE_LOSES_PARITY : 0u);
}
