#include "report/minefields.h"

#include "io/input.h"
#include "report/json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* --dialect's choices are in the order of moore_dialect, without its first value. */
moore_status layouts_read(struct call *call, moore_minefields **fields) {
    size_t choice = 0;
    struct input input;
    TRY(option_choice(call, OPTION_DIALECT, &choice));
    TRY(input_open(call, operand(call, 0), &input));
    moore_dialect dialect =
        call->options[OPTION_DIALECT] ? (moore_dialect)(choice + 1) : MOORE_DIALECT_DETECT;
    return input_close(call, &input,
                       moore_minefields_read(input_source(&input), dialect, fields, &call->error));
}

const char *layouts_dialect_name(const moore_minefields *fields) {
    return option_table[OPTION_DIALECT].choices[moore_minefields_dialect(fields) - 1];
}

static bool is_named_mbf(const char *path) {
    size_t size = strlen(path) - (output_is_compressed(path) ? 3 : 0);
    return size >= 4 && strncasecmp(path + size - 4, ".mbf", 4) == 0;
}

static moore_status choose_format(struct call *call, uint64_t count, enum layout_format *format) {
    const char *path = call->options[OPTION_OUTPUT];
    size_t choice = path && is_named_mbf(path) ? LAYOUT_MBF : LAYOUT_JUDGE;
    TRY(option_choice(call, OPTION_LAYOUT_TO, &choice));
    *format = (enum layout_format)choice;
    if (*format != LAYOUT_MBF)
        return MOORE_OK;
    if (count != 1)
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "an MBF file holds one field, and not %" PRIu64 "; judge and tatham hold many",
                    count);
    if (call->options[OPTION_JSON])
        return FAIL(&call->error, MOORE_BAD_ARGUMENT, "MBF is binary, so it cannot go with --json");
    if (call->output.file == stdout && isatty(STDOUT_FILENO))
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "MBF is binary, and this is a terminal; expected -o FILE or a pipe");
    return MOORE_OK;
}

moore_status layouts_open(struct call *call, uint64_t count, const char *seed, bool may_fail_later,
                          struct layouts *layouts) {
    *layouts = (struct layouts){.call = call,
                                .count = count,
                                .seed = seed,
                                .output = &call->output,
                                .least_3bv = UINT64_MAX};
    TRY(choose_format(call, count, &layouts->format));
    if (may_fail_later && !call->output.path) {
        layouts->held.file = open_memstream(&layouts->bytes, &layouts->size);
        if (!layouts->held.file)
            return FAIL(&call->error, MOORE_OUT_OF_MEMORY, "out of memory");
        layouts->output = &layouts->held;
    }
    return MOORE_OK;
}

static moore_status print_as_text(const struct layouts *layouts, const moore_field *field,
                                  const moore_click *first, moore_sink sink) {
    moore_error *error = &layouts->call->error;
    if (layouts->format == LAYOUT_JUDGE)
        return moore_field_write(field, ".*", sink, error);
    return moore_field_write_tatham(field, first, layouts->format == LAYOUT_TATHAM, sink, error);
}

static void start_json(const struct layouts *layouts) {
    output_printf(layouts->output, "{");
    if (layouts->seed) {
        output_printf(layouts->output, "\"seed\":");
        json_string(layouts->output, layouts->seed);
        output_printf(layouts->output, ",");
    }
    output_printf(layouts->output, "\"fields\":[");
}

static bool write_without_line_end(void *output, const void *bytes, size_t size) {
    return output_write(output, bytes, size - (size && ((const char *)bytes)[size - 1] == '\n'));
}

static moore_status print_json(const struct layouts *layouts, const moore_field *field,
                               const moore_click *first, uint64_t clicks) {
    struct output *output = layouts->output;
    if (layouts->printed == 0)
        start_json(layouts);
    output_printf(output,
                  "%s{\"width\":%zu,\"height\":%zu,\"mines\":%" PRIu64 ",\"3bv\":%" PRIu64 ",",
                  layouts->printed ? "," : "", moore_field_width(field), moore_field_height(field),
                  moore_field_population(field), clicks);
    if (first)
        output_printf(output, "\"first\":[%zu,%zu],", first->x, first->y);
    else
        output_printf(output, "\"first\":null,");
    if (layouts->format != LAYOUT_JUDGE) {
        output_printf(output, "\"id\":\"");
        TRY(print_as_text(layouts, field, first, (moore_sink){write_without_line_end, output}));
        output_printf(output, "\",");
    }
    struct json_lines lines;
    output_printf(output, "\"rows\":");
    TRY(moore_field_write(field, ".*", json_lines_open(&lines, output), &layouts->call->error));
    json_lines_close(&lines);
    output_printf(output, "}");
    return MOORE_OK;
}

static void take_note(struct layouts *layouts, const moore_click *first, uint64_t clicks) {
    bool is_same = first && first->x == layouts->first.x && first->y == layouts->first.y;
    layouts->has_first = layouts->printed ? layouts->has_first && is_same : first != NULL;
    if (first)
        layouts->first = *first;
    layouts->least_3bv = clicks < layouts->least_3bv ? clicks : layouts->least_3bv;
    layouts->most_3bv = clicks > layouts->most_3bv ? clicks : layouts->most_3bv;
    layouts->total_3bv += clicks;
    layouts->printed++;
}

moore_status layouts_print(struct layouts *layouts, const moore_field *field,
                           const moore_click *first) {
    struct output *output = layouts->output;
    uint64_t clicks = 0;
    TRY(moore_field_3bv(field, layouts->limits, &clicks, &layouts->call->error));
    if (layouts->call->options[OPTION_JSON]) {
        TRY(print_json(layouts, field, first, clicks));
    } else if (layouts->format == LAYOUT_MBF) {
        TRY(moore_field_write_mbf(field, output_sink(output), &layouts->call->error));
    } else {
        if (layouts->format == LAYOUT_JUDGE)
            output_printf(output, "%zu %zu\n", moore_field_height(field), moore_field_width(field));
        TRY(print_as_text(layouts, field, first, output_sink(output)));
    }
    take_note(layouts, first, clicks);
    return MOORE_OK;
}

static void finish(const struct layouts *layouts) {
    if (layouts->call->options[OPTION_JSON]) {
        if (layouts->count == 0)
            start_json(layouts);
        output_printf(layouts->output, "]}\n");
    } else if (layouts->format == LAYOUT_JUDGE && layouts->count != 1) {
        output_printf(layouts->output, "0 0\n"); /* which makes it UVa's dialect */
    }
}

static void sum_up(const struct layouts *layouts) {
    char first[64] = "", spread[64] = "";
    if (layouts->has_first)
        snprintf(first, sizeof first, "first click %zu,%zu; ", layouts->first.x, layouts->first.y);
    if (layouts->count > 1)
        snprintf(spread, sizeof spread, " to %" PRIu64 ", mean %.1f", layouts->most_3bv,
                 (double)layouts->total_3bv / (double)layouts->count);
    bool is_news = layouts->seed && !layouts->call->options[OPTION_SEED];
    remark("%s3BV %" PRIu64 "%s%s%s", first, layouts->least_3bv, spread, is_news ? "; seed " : "",
           is_news ? layouts->seed : "");
}

moore_status layouts_close(struct layouts *layouts, moore_status status) {
    struct call *call = layouts->call;
    bool is_whole = status == MOORE_OK && layouts->printed == layouts->count;
    if (is_whole)
        finish(layouts);
    if (layouts->held.file) {
        if (fclose(layouts->held.file) != 0 || layouts->held.cause || !layouts->bytes)
            status = FAIL(&call->error, MOORE_OUT_OF_MEMORY, "out of memory");
        else if (is_whole)
            output_write(&call->output, layouts->bytes, layouts->size);
        free(layouts->bytes);
    }
    if (is_whole && status == MOORE_OK && layouts->count > 0 && !call->output.cause) {
        fflush(stdout); /* so that the remark comes after the fields */
        sum_up(layouts);
    }
    return status;
}
