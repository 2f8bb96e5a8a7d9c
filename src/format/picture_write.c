/* Writing the formats that draw a row on each line: plaintext, the grid, the judge's, and
 * Life 1.05. */
#include "base/arithmetic.h"
#include "format/writer.h"

#include <string.h>

enum { LIFE105_WIDTH = 80, ROW_WORK = 16 };

struct picture {
    struct format_writer *out;
    char live;
    int64_t width; /* to which rows are padded; an empty row is always one '.' at least */
    int64_t x, y;
};

static void draw(struct picture *picture, char symbol, int64_t end) {
    struct writer *writer = &picture->out->writer;
    while (picture->x < end && !writer->failed) {
        size_t size = (size_t)MIN(end - picture->x, WRITER_CAPACITY);
        memset(writer_room(writer, size), symbol, size);
        writer->used += size;
        picture->x += (int64_t)size;
    }
}

static void end_row(struct picture *picture) {
    draw(picture, '.', MAX(picture->width, 1));
    writer_byte(&picture->out->writer, '\n');
    picture->x = 0;
    picture->y++;
}

static moore_status move_to_row(struct picture *picture, int64_t y) {
    while (picture->y < y) {
        end_row(picture);
        TRY(format_status(picture->out));
        TRY(job_spend(&picture->out->job, ROW_WORK + (uint64_t)picture->width));
    }
    return MOORE_OK;
}

static moore_status draw_run(void *context, struct run run) {
    struct picture *picture = context;
    TRY(move_to_row(picture, run.y));
    draw(picture, '.', run.x);
    draw(picture, picture->live, run.x + run.length);
    return format_status(picture->out);
}

static moore_status draw_pattern(struct format_writer *out, char live, int64_t width) {
    struct picture picture = {.out = out, .live = live, .width = width};
    TRY(pattern_walk_runs(out->pattern, &out->box.x, &out->box.y, draw_run, &picture, &out->job));
    return move_to_row(&picture, MAX(out->height, 1));
}

moore_status plaintext_write(struct format_writer *out) {
    format_write_notes(out, "!Name: ", "!Author: ", "!");
    return draw_pattern(out, 'O', out->width);
}

moore_status bare_grid_write(struct format_writer *out) {
    return draw_pattern(out, 'X', out->width);
}

/* The format has no field without cells, so an empty box is one dead cell. */
moore_status judge_write(struct format_writer *out) {
    writer_number(&out->writer, (uint64_t)MAX(out->height, 1));
    writer_byte(&out->writer, ' ');
    writer_number(&out->writer, (uint64_t)MAX(out->width, 1));
    writer_byte(&out->writer, ' ');
    writer_number(&out->writer, out->pattern->steps);
    writer_byte(&out->writer, '\n');
    return bare_grid_write(out);
}

static moore_status draw_block(void *context, int64_t x, int64_t y, const struct plane *cells) {
    struct picture picture = {.out = context};
    int64_t top = 0, bottom = LEAF_SIDE - 1;
    while (!leaf_live_row(cells, (unsigned)top))
        top++;
    while (!leaf_live_row(cells, (unsigned)bottom))
        bottom--;
    writer_string(&picture.out->writer, "#P ");
    format_write_point(picture.out, x, y + top);
    for (; top <= bottom; top++) {
        for (unsigned row = leaf_live_row(cells, (unsigned)top); row; row >>= 1)
            draw(&picture, row & 1 ? '*' : '.', picture.x + 1);
        end_row(&picture);
    }
    return format_status(picture.out);
}

/* The format's own notation is survival/birth. Golly takes any other rule there too. */
static void write_life105_rule(struct format_writer *out) {
    struct rule_name name = rule_name(&out->pattern->rule);
    char birth[10] = "", survival[10] = "", line[sizeof name.text + 8];
    const char *slash = strstr(name.text, "/S");
    if (rule_is_life(&out->pattern->rule)) {
        snprintf(line, sizeof line, "#N\n");
    } else if (slash && !name.text[strspn(name.text, "BS/012345678")]) {
        memcpy(birth, name.text + 1, (size_t)(slash - name.text) - 1);
        memcpy(survival, slash + 2, strlen(slash + 2));
        snprintf(line, sizeof line, "#R %s/%s\n", survival, birth);
    } else {
        snprintf(line, sizeof line, "#R %s\n", name.text);
    }
    writer_string(&out->writer, line);
}

/* A pattern that is wider than the format's lines goes as a block for each leaf. */
moore_status life105_write(struct format_writer *out) {
    writer_string(&out->writer, "#Life 1.05\n");
    format_write_notes(out, "#D Name: ", "#D Author: ", "#D ");
    write_life105_rule(out);
    if (out->width > LIFE105_WIDTH)
        return pattern_walk_leaves(out->pattern, NULL, NULL, draw_block, out, &out->job);
    format_write_big(out, "#P ", &out->box.x);
    format_write_big(out, " ", &out->box.y);
    writer_byte(&out->writer, '\n');
    return draw_pattern(out, '*', 0);
}
