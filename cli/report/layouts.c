#include "report/layouts.h"

#include "io/input.h"
#include "options/deal.h"

#include <inttypes.h>

/* --dialect's choices are in the order of moore_dialect, without its first value. */
moore_status layouts_read(struct call *call, moore_minefields **fields) {
    size_t choice = 0;
    struct input input;
    TRY(option_choice(call, OPTION_DIALECT, &choice));
    TRY(input_open_text(call, operand(call, 0), &input));
    moore_dialect dialect =
        call->options[OPTION_DIALECT] ? (moore_dialect)(choice + 1) : MOORE_DIALECT_DETECT;
    return input_close(call, &input,
                       moore_minefields_read(input_source(&input), dialect, fields, &call->error));
}

moore_status layouts_read_to_play(struct call *call, moore_minefields **fields) {
    static const enum option_id dealing[] = {OPTION_LEVEL,       OPTION_FIELD_SIZE, OPTION_MINES,
                                             OPTION_CLICK_RULES, OPTION_NO_GUESS,   OPTION_SEED,
                                             OPTION_GAMES};
    for (size_t i = 0; i < LENGTH(dealing); i++)
        if (call->options[dealing[i]])
            return REFUSE(call, "--%s is for dealing a field, so it cannot go with a FILE",
                          option_table[dealing[i]].name);
    TRY(layouts_read(call, fields));
    if (moore_minefields_count(*fields) == 0)
        return FAIL(&call->error, MOORE_BAD_INPUT, "the input holds no field to play");
    for (size_t i = 0; i < moore_minefields_count(*fields); i++)
        TRY(first_click_read(call, *fields, i, &(bool){false}, &(moore_click){0, 0}));
    return MOORE_OK;
}

const char *layouts_dialect_name(const moore_minefields *fields) {
    return option_table[OPTION_DIALECT].choices[moore_minefields_dialect(fields) - 1];
}

static moore_status choose_format(struct call *call, uint64_t count, enum layout_format *format) {
    size_t choice =
        path_has_extension(call->options[OPTION_OUTPUT], "mbf") ? LAYOUT_MBF : LAYOUT_JUDGE;
    TRY(option_choice(call, OPTION_LAYOUT_TO, &choice));
    *format = (enum layout_format)choice;
    if (*format != LAYOUT_MBF)
        return MOORE_OK;
    if (count != 1)
        return REFUSE(
            call, "an MBF file holds one field, and not %" PRIu64 "; judge and tatham hold many",
            count);
    if (call->options[OPTION_JSON])
        return REFUSE(call, "MBF is binary, so it cannot go with --json");
    if (output_is_terminal(&call->output))
        return REFUSE(call, "MBF is binary, and this is a terminal; expected -o FILE or a pipe");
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
    if (may_fail_later && call->output.kind != OUTPUT_FILE) {
        output_open_memory(&layouts->memory);
        layouts->output = &layouts->memory;
    }
    layouts->json.output = layouts->output;
    return MOORE_OK;
}

static moore_status print_as_text(const struct layouts *layouts, const moore_field *field,
                                  const moore_click *first, moore_sink sink) {
    moore_error *error = &layouts->call->error;
    if (layouts->format == LAYOUT_JUDGE)
        return moore_field_write(field, ".*", sink, error);
    return moore_field_write_tatham(field, first, layouts->format == LAYOUT_TATHAM, sink, error);
}

static void begin_json(struct layouts *layouts) {
    json_object(&layouts->json, NULL);
    if (layouts->seed)
        json_string(&layouts->json, "seed", layouts->seed);
    json_array(&layouts->json, "fields");
}

static moore_status print_json(struct layouts *layouts, const moore_field *field,
                               const moore_click *first, uint64_t clicks) {
    struct json *json = &layouts->json;
    if (layouts->printed == 0)
        begin_json(layouts);
    json_object(json, NULL);
    json_count(json, "width", moore_field_width(field));
    json_count(json, "height", moore_field_height(field));
    json_count(json, "mines", moore_field_population(field));
    json_count(json, "3bv", clicks);
    json_cell_if(json, "first", first, first ? first->x : 0, first ? first->y : 0);
    if (layouts->format != LAYOUT_JUDGE)
        TRY(print_as_text(layouts, field, first, json_lines(json, "id")));
    json_array(json, "rows");
    TRY(moore_field_write(field, ".*", json_lines(json, NULL), &layouts->call->error));
    json_end(json);
    json_end(json);
    return MOORE_OK;
}

static void add_to_summary(struct layouts *layouts, const moore_click *first, uint64_t clicks) {
    bool is_same = first && first->x == layouts->first.x && first->y == layouts->first.y;
    layouts->has_first = layouts->printed ? layouts->has_first && is_same : first != NULL;
    if (first)
        layouts->first = *first;
    layouts->least_3bv = MIN(layouts->least_3bv, clicks);
    layouts->most_3bv = MAX(layouts->most_3bv, clicks);
    layouts->total_3bv += clicks;
    layouts->printed++;
}

enum { TATHAM_FEWEST_CELLS = 9 };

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
    if (layouts->format >= LAYOUT_TATHAM && !layouts->has_small_id &&
        moore_field_width(field) * moore_field_height(field) < TATHAM_FEWEST_CELLS) {
        layouts->has_small_id = true;
        remark("Tatham's Mines refuses an id of fewer than %d cells; moore reads it",
               TATHAM_FEWEST_CELLS);
    }
    add_to_summary(layouts, first, clicks);
    return MOORE_OK;
}

static void finish(struct layouts *layouts) {
    if (layouts->call->options[OPTION_JSON]) {
        if (layouts->count == 0)
            begin_json(layouts);
        json_end(&layouts->json);
        json_end(&layouts->json);
    } else if (layouts->format == LAYOUT_JUDGE && layouts->count != 1) {
        output_printf(layouts->output, "0 0\n"); /* which makes it UVa's dialect */
    }
}

static void print_summary(const struct layouts *layouts) {
    char first[64] = "", spread[64] = "";
    if (layouts->has_first)
        snprintf(first, sizeof first, "first click %zu,%zu; ", layouts->first.x, layouts->first.y);
    if (layouts->count > 1)
        snprintf(spread, sizeof spread, " to %" PRIu64 ", mean %.1f", layouts->most_3bv,
                 (double)layouts->total_3bv / (double)layouts->count);
    bool is_seed_new = layouts->seed && !layouts->call->options[OPTION_SEED];
    remark("%s3BV %" PRIu64 "%s%s%s", first, layouts->least_3bv, spread,
           is_seed_new ? "; seed " : "", is_seed_new ? layouts->seed : "");
}

moore_status layouts_close(struct layouts *layouts, moore_status status) {
    struct call *call = layouts->call;
    bool is_whole = status == MOORE_OK && layouts->printed == layouts->count;
    if (is_whole)
        finish(layouts);
    if (layouts->memory.kind == OUTPUT_MEMORY) {
        if (is_whole && output_flush(&layouts->memory))
            output_append(&call->output, &layouts->memory);
        status = output_close(&layouts->memory, status, &call->error);
    }
    /* The flush puts the remark after the fields. */
    if (is_whole && status == MOORE_OK && layouts->count > 0 && output_flush(&call->output))
        print_summary(layouts);
    return status;
}
