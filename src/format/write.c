/* Choosing a writer, and refusing what it could not write. */
#include "base/arithmetic.h"
#include "format/writer.h"
#include "moore/edit.h"
#include "pattern/copy.h"
#include "rule/file.h"

/* Either limit is about a gigabyte of text. */
static const double most_cells = 0x1p27, largest_area = 0x1p30;
enum { REACH_BITS = 61 };

static const struct format {
    const char *name;
    moore_status (*write)(struct format_writer *out);
    bool is_complete; /* it keeps everything: states, rule, position and generation */
    bool has_rule;
    bool is_tree;     /* it does not list the cells */
    bool is_picture;  /* it lists the dead ones too */
    bool is_absolute; /* it counts them from the origin, not from their corner */
    bool draws_whole_grid;
} formats[] = {
    [MOORE_FORMAT_RLE] = {"RLE", rle_write, .is_complete = true},
    [MOORE_FORMAT_CELLS] = {"plaintext", plaintext_write, .is_picture = true},
    [MOORE_FORMAT_LIFE105] = {"Life 1.05", life105_write, .has_rule = true, .is_picture = true,
                              .is_absolute = true},
    [MOORE_FORMAT_LIFE106] = {"Life 1.06", life106_write, .is_absolute = true},
    [MOORE_FORMAT_MACROCELL] = {"macrocell", macrocell_write, .is_complete = true, .is_tree = true},
    [MOORE_FORMAT_GRID] = {"a grid", bare_grid_write, .is_picture = true, .draws_whole_grid = true},
    [MOORE_FORMAT_JUDGE] = {"the judge's format", judge_write, .is_picture = true,
                            .draws_whole_grid = true},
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

static moore_status check_size(struct format_writer *out, const struct format *format) {
    const struct big_box *box = &out->box;
    moore_error *error = out->job.error;
    struct big population;
    TRY(pattern_population(out->pattern, &population, &out->job));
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
    big_to_int64(&box->width, &out->width);
    big_to_int64(&box->height, &out->height);
    if (format->is_picture && (double)out->width * (double)out->height > largest_area)
        return FAIL(
            error, MOORE_BAD_ARGUMENT,
            "the pattern is too large for %s: it is %s by %s, and the limit on the area is 2^30",
            format->name, amount_of(&box->width).text, amount_of(&box->height).text);
    return MOORE_OK;
}

static moore_status refuse_dying(void *context, struct run run) {
    const struct format_writer *out = context;
    if (run.state == 1)
        return MOORE_OK;
    return FAIL(out->job.error, MOORE_BAD_ARGUMENT,
                "the format holds only two states, and the pattern has %s of the rule %s",
                out->pattern->rule.function ? "higher states" : "dying cells",
                rule_name(&out->pattern->rule).text);
}

/* Widens one direction of a box to a grid's `side`, unless that has no bound. */
static void span_side(struct big *start, struct big *size, int64_t side) {
    if (side == 0)
        return;
    big_set(start, -(side / 2));
    big_set(size, side);
}

static moore_status choose_box(struct format_writer *out, const struct format *format,
                               const char *const region[4]) {
    struct big_box *box = &out->box;
    if (region && format->is_picture && !format->is_absolute)
        return big_box_parse(region, box, out->job.error);
    TRY(pattern_box(out->pattern, box, &out->job));
    if (format->draws_whole_grid) {
        span_side(&box->x, &box->width, out->pattern->rule.surface.width);
        span_side(&box->y, &box->height, out->pattern->rule.surface.height);
    }
    return MOORE_OK;
}

/* The pattern has no cells outside the region. */
static moore_status write_pattern(struct format_writer *out, const struct format *format,
                                  const char *const region[4], moore_sink sink) {
    TRY(choose_box(out, format, region));
    if (!format->is_tree)
        TRY(check_size(out, format));
    if (!format->is_complete && out->pattern->rule.states > 2)
        TRY(pattern_walk_runs(out->pattern, &out->box.x, &out->box.y, refuse_dying, out,
                              &out->job));
    TRY(writer_open(&out->writer, sink, out->job.error));
    moore_status status = format->write(out);
    const struct rule_file *file = rule_file_of(&out->pattern->rule);
    if (status == MOORE_OK && file && (file->is_embedded || out->is_whole) && format->is_complete) {
        writer_byte(&out->writer, '\n');
        writer_string(&out->writer, file->text.bytes);
    }
    if (status != MOORE_OK)
        out->writer.used = 0;
    TRY(writer_close(&out->writer, out->job.error));
    return status;
}

moore_status moore_pattern_write_region(moore_pattern *pattern, moore_format format,
                                        const char *const region[4], moore_sink sink,
                                        const moore_limits *limits, moore_error *error) {
    if ((size_t)format >= LENGTH(formats))
        return FAIL(error, MOORE_BAD_ARGUMENT, "there is no format number %d", (int)format);
    struct format_writer out = {.pattern = pattern};
    TRY(job_start(&out.job, limits, error));
    if (!region && !rule_hides_marks(&pattern->rule))
        return write_pattern(&out, &formats[format], NULL, sink);
    TRY(pattern_copy_shown(pattern, &out.pattern, &out.job));
    if (!out.pattern)
        TRY(moore_pattern_copy(pattern, limits, &out.pattern, error));
    moore_status status =
        region ? moore_pattern_crop(out.pattern, region, limits, error) : MOORE_OK;
    if (status == MOORE_OK)
        status = write_pattern(&out, &formats[format], region, sink);
    moore_pattern_free(out.pattern);
    return status;
}

moore_status moore_pattern_write(moore_pattern *pattern, moore_format format, moore_sink sink,
                                 const moore_limits *limits, moore_error *error) {
    return moore_pattern_write_region(pattern, format, NULL, sink, limits, error);
}

moore_status moore_pattern_write_whole(moore_pattern *pattern, moore_sink sink,
                                       const moore_limits *limits, moore_error *error) {
    struct format_writer out = {.pattern = pattern, .is_whole = true};
    TRY(job_start(&out.job, limits, error));
    return write_pattern(&out, &formats[MOORE_FORMAT_MACROCELL], NULL, sink);
}

/* The judge's format stands for B3/S23 on a rectangle with dead edges. */
static bool keeps_rule(const struct rule *rule, moore_format format) {
    struct rule unbounded = *rule;
    if (rule_hides_marks(rule))
        rule_drop_marks(&unbounded);
    const struct surface *grid = &rule->surface;
    if (format == MOORE_FORMAT_JUDGE && grid->width && grid->height && !grid->sphere &&
        !grid->left_right.joined && !grid->top_bottom.joined)
        unbounded.surface = (struct surface){0};
    return formats[format].has_rule || rule_is_life(&unbounded);
}

unsigned moore_pattern_losses(const moore_pattern *pattern, moore_format format) {
    const struct rule *rule = &pattern->rule;
    unsigned marks = (rule->marks && !rule->keeps_marks ? MOORE_LOSES_MARKS : 0u) |
                     (rule_hides_marks(rule) ? MOORE_LOSES_BOUNDARY : 0u);
    if ((size_t)format >= LENGTH(formats) || formats[format].is_complete)
        return marks;
    bool is_blinking = rule_background(rule) == BACKGROUND_ALTERNATES;
    bool keeps_position =
        formats[format].is_absolute ||
        (format == MOORE_FORMAT_JUDGE && rule->surface.width && rule->surface.height);
    return marks | (keeps_rule(rule, format) ? 0u : MOORE_LOSES_RULE) |
           (keeps_position ? 0u : MOORE_LOSES_POSITION) |
           (big_sign(&pattern->generation) ? MOORE_LOSES_GENERATION : 0u) |
           (is_blinking && big_bit(&pattern->generation, 0) ? MOORE_LOSES_PARITY : 0u);
}

bool moore_pattern_steps(const moore_pattern *pattern, uint64_t *steps) {
    *steps = pattern->steps;
    return pattern->has_steps;
}

void moore_pattern_set_steps(moore_pattern *pattern, uint64_t steps) {
    pattern->has_steps = true;
    pattern->steps = steps;
}
