/* Writing the formats that draw a row on each line: plaintext, the grid, and Life 1.05. */
#include "base/arithmetic.h"
#include "format/scribe.h"

#include <string.h>

enum { LIFE105_WIDTH = 80 };

struct picture {
    struct scribe *scribe;
    char live;
    int64_t width; /* to which rows are padded; an empty row is always one '.' at least */
    int64_t x, y;
};

static void draw(struct picture *picture, char symbol, int64_t end) {
    struct writer *writer = &picture->scribe->writer;
    while (picture->x < end && !writer->failed) {
        size_t size = (size_t)MIN(end - picture->x, WRITER_CAPACITY);
        memset(writer_room(writer, size), symbol, size);
        writer->used += size;
        picture->x += (int64_t)size;
    }
}

static void end_row(struct picture *picture) {
    draw(picture, '.', MAX(picture->width, 1));
    writer_byte(&picture->scribe->writer, '\n');
    picture->x = 0;
    picture->y++;
}

static moore_status draw_run(void *context, struct run run) {
    struct picture *picture = context;
    while (picture->y < run.y) {
        end_row(picture);
        TRY(scribe_status(picture->scribe));
        if (picture->y % 4096 == 0)
            TRY(job_check(&picture->scribe->job));
    }
    draw(picture, '.', run.x);
    draw(picture, picture->live, run.x + run.length);
    return scribe_status(picture->scribe);
}

static moore_status draw_pattern(struct scribe *scribe, char live, int64_t width) {
    struct picture picture = {.scribe = scribe, .live = live, .width = width};
    TRY(pattern_walk_runs(scribe->pattern, &scribe->box.x, &scribe->box.y, draw_run, &picture,
                          &scribe->job));
    end_row(&picture);
    return MOORE_OK;
}

moore_status plaintext_write(struct scribe *scribe) {
    scribe_notes(scribe, "!Name: ", "!Author: ", "!");
    return draw_pattern(scribe, 'O', scribe->width);
}

moore_status bare_grid_write(struct scribe *scribe) {
    return draw_pattern(scribe, 'X', scribe->width);
}

static moore_status draw_block(void *context, int64_t x, int64_t y, const struct plane *cells) {
    struct picture picture = {.scribe = context};
    int64_t top = 0, bottom = LEAF_SIDE - 1;
    while (!cells->rows[top])
        top++;
    while (!cells->rows[bottom])
        bottom--;
    writer_string(&picture.scribe->writer, "#P ");
    scribe_point(picture.scribe, x, y + top);
    for (; top <= bottom; top++) {
        for (unsigned row = cells->rows[top]; row; row >>= 1)
            draw(&picture, row & 1 ? '*' : '.', picture.x + 1);
        end_row(&picture);
    }
    return scribe_status(picture.scribe);
}

/* The format's own notation is survival/birth. Golly takes any other rule there too. */
static void write_life105_rule(struct scribe *scribe) {
    struct rule_name name = rule_name(&scribe->pattern->rule);
    char birth[10] = "", survival[10] = "", line[sizeof name.text + 8];
    const char *slash = strstr(name.text, "/S");
    if (rule_is_life(&scribe->pattern->rule)) {
        snprintf(line, sizeof line, "#N\n");
    } else if (slash && !name.text[strspn(name.text, "BS/012345678")]) {
        memcpy(birth, name.text + 1, (size_t)(slash - name.text) - 1);
        memcpy(survival, slash + 2, strlen(slash + 2));
        snprintf(line, sizeof line, "#R %s/%s\n", survival, birth);
    } else {
        snprintf(line, sizeof line, "#R %s\n", name.text);
    }
    writer_string(&scribe->writer, line);
}

/* A pattern that is wider than the format's lines goes as a block for each leaf. */
moore_status life105_write(struct scribe *scribe) {
    writer_string(&scribe->writer, "#Life 1.05\n");
    scribe_notes(scribe, "#D Name: ", "#D Author: ", "#D ");
    write_life105_rule(scribe);
    if (scribe->width > LIFE105_WIDTH)
        return pattern_walk_leaves(scribe->pattern, NULL, NULL, draw_block, scribe, &scribe->job);
    scribe_big(scribe, "#P ", &scribe->box.x);
    scribe_big(scribe, " ", &scribe->box.y);
    writer_byte(&scribe->writer, '\n');
    return draw_pattern(scribe, '*', 0);
}
