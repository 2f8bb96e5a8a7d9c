#include "report/pattern.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *word; /* after --to, or as an extension */
    struct pattern_format format;
} formats[] = {
    {"rle", {.format = MOORE_FORMAT_RLE}},         {"cells", {.format = MOORE_FORMAT_CELLS}},
    {"life105", {.format = MOORE_FORMAT_LIFE105}}, {"life106", {.format = MOORE_FORMAT_LIFE106}},
    {"lif", {.format = MOORE_FORMAT_LIFE105}},     {"life", {.format = MOORE_FORMAT_LIFE105}},
    {"mc", {.format = MOORE_FORMAT_MACROCELL}},    {"grid", {.format = MOORE_FORMAT_GRID}},
    {"judge", {.format = MOORE_FORMAT_JUDGE}},     {"apgcode", {.is_apgcode = true}},
};

bool pattern_format_of_file(const char *path, struct pattern_format *format) {
    *format = formats[0].format;
    for (size_t i = 0; i < LENGTH(formats); i++)
        if (path_has_extension(path, formats[i].word)) {
            *format = formats[i].format;
            return true;
        }
    return false;
}

moore_status pattern_check_path(struct call *call, const char *path) {
    for (const char *const *name = option_table[OPTION_PICTURE_TO].choices; *name; name++)
        if (path_has_extension(path, *name))
            return REFUSE(
                call,
                "'%.100s' names a picture, which 'moore render' makes; expected a name such "
                "as pattern.rle",
                path);
    return MOORE_OK;
}

moore_status pattern_check_output(struct call *call) {
    struct numbers region;
    TRY(option_choice(call, OPTION_TO, &(size_t){0}));
    TRY(option_region(call, &region));
    if (call->options[OPTION_TO] && call->options[OPTION_JSON])
        return REFUSE(call, "--to cannot go with --json, which prints no pattern");
    return pattern_check_path(call, call->options[OPTION_OUTPUT]);
}

static struct pattern_format choose_format(const struct call *call) {
    struct pattern_format format;
    pattern_format_of_file(call->options[OPTION_OUTPUT], &format);
    for (size_t i = 0; call->options[OPTION_TO] && i < LENGTH(formats); i++)
        if (strcasecmp(call->options[OPTION_TO], formats[i].word) == 0)
            format = formats[i].format;
    return format;
}

/* The other losses change nothing of what the pattern will do when it is read back. */
static moore_status remark_on_losses(struct call *call, const moore_pattern *pattern,
                                     unsigned losses) {
    moore_summary summary = {.size = sizeof summary};
    if (losses & MOORE_LOSES_RULE) {
        TRY(moore_pattern_summarize(pattern, &call->limits, &summary, &call->error));
        remark("this format keeps no rule, so read it back with -r '%s'; rle and mc keep it",
               summary.rule);
    }
    if (losses & MOORE_LOSES_BOUNDARY)
        remark("the marks are left out, and with them the boundary cells, so what is written "
               "evolves differently; --keep-marks writes them");
    else if (losses & MOORE_LOSES_MARKS)
        remark("the marks are left out; --keep-marks writes them");
    if (losses & MOORE_LOSES_PARITY)
        remark("at this odd generation the background is alive and the cells written are the dead "
               "ones, which only rle and mc can record");
    return MOORE_OK;
}

static moore_status print_identity(struct call *call, const moore_identity *identity) {
    static const char *const fates[] = {[MOORE_KIND_DIES] = "dies out",
                                        [MOORE_KIND_SETTLES] = "never returns to its own shape",
                                        [MOORE_KIND_GROWS] = "grows for ever"};
    if (identity->apgcode || (identity->kind == MOORE_KIND_DIES && identity->population == 0)) {
        output_printf(&call->output, "%s\n", identity->apgcode ? identity->apgcode : "xs0_0");
        return MOORE_OK;
    }
    if (identity->kind == MOORE_KIND_UNKNOWN)
        return FAIL(&call->error, MOORE_TIMED_OUT,
                    "an apgcode needs a period, and none was found by generation %" PRIu64 ": %s",
                    identity->generation, identity->reason);
    if (fates[identity->kind])
        return REFUSE(
            call,
            "only a still life, an oscillator or a spaceship has an apgcode, and this pattern %s",
            fates[identity->kind]);
    return REFUSE(call, "the pattern repeats, but has no apgcode; expected a smaller one, with "
                        "two states and a steady background, on the infinite plane");
}

static moore_status print_apgcode(struct call *call, const moore_pattern *pattern) {
    moore_identity *identity = NULL;
    TRY(moore_identify(pattern, 0, &call->limits, &identity, &call->error));
    moore_status status = print_identity(call, identity);
    moore_identity_free(identity);
    TRY(status);
    /* A code keeps as much as a bare grid does. */
    return remark_on_losses(call, pattern, moore_pattern_losses(pattern, MOORE_FORMAT_GRID));
}

static moore_status crop_to_region(struct call *call, moore_pattern *pattern) {
    struct numbers region;
    TRY(option_region(call, &region));
    return region.at[0] ? moore_pattern_crop(pattern, region.at, &call->limits, &call->error)
                        : MOORE_OK;
}

moore_status pattern_begin_json(struct call *call, moore_pattern *pattern, struct json *json) {
    moore_summary summary = MOORE_SUMMARY_INIT;
    TRY(crop_to_region(call, pattern));
    TRY(moore_pattern_summarize(pattern, &call->limits, &summary, &call->error));
    *json = call_begin_json(call);
    json_decimal(json, "generation", summary.generation);
    json_decimal(json, "population", summary.population);
    if (strcmp(summary.population, "0") == 0) {
        json_null(json, "bounding_box");
    } else {
        json_object(json, "bounding_box");
        json_decimal(json, "x", summary.x);
        json_decimal(json, "y", summary.y);
        json_decimal(json, "width", summary.width);
        json_decimal(json, "height", summary.height);
        json_end(json);
    }
    json_string(json, "rule", summary.rule);
    return MOORE_OK;
}

static moore_status print_cells(struct call *call, moore_pattern *pattern, moore_format format) {
    struct numbers region;
    TRY(option_region(call, &region));
    moore_status status =
        moore_pattern_write_region(pattern, format, region.at[0] ? region.at : NULL,
                                   output_sink(&call->output), &call->limits, &call->error);
    if (status == MOORE_BAD_ARGUMENT)
        return FAIL(&call->error, status, "%s; use --to mc, or --json for a summary",
                    call->error.message);
    return status;
}

moore_status pattern_print(struct call *call, moore_pattern *pattern, unsigned *losses) {
    struct pattern_format format = choose_format(call);
    if (call->options[OPTION_JSON]) {
        struct json json;
        TRY(pattern_begin_json(call, pattern, &json));
        json_end(&json);
        return MOORE_OK;
    }
    if (format.is_apgcode) {
        TRY(crop_to_region(call, pattern));
        return print_apgcode(call, pattern);
    }
    TRY(print_cells(call, pattern, format.format));
    if (losses)
        *losses = moore_pattern_losses(pattern, format.format);
    return remark_on_losses(call, pattern, moore_pattern_losses(pattern, format.format));
}
