/* Writing RLE. */
#include "format/scribe.h"

#include <string.h>

enum { LINE_WIDTH = 70, LONGEST_ITEM = 24 };

struct rle {
    struct scribe *scribe;
    bool has_states;
    int64_t x, y;
    size_t column;
};

/* `prefix` is 0 unless the symbol has two letters. */
static void write_item(struct rle *rle, int64_t count, int prefix, int symbol) {
    char item[2 * LONGEST_ITEM], *end = item + LONGEST_ITEM, *start = end;
    *--start = (char)symbol;
    if (prefix)
        *--start = (char)prefix;
    for (int64_t left = count > 1 ? count : 0; left > 0; left /= 10)
        *--start = (char)('0' + left % 10);
    size_t size = (size_t)(end - start);
    struct writer *writer = &rle->scribe->writer;
    if (rle->column + size > LINE_WIDTH) {
        writer_byte(writer, '\n');
        rle->column = 0;
    }
    memcpy(writer_room(writer, LONGEST_ITEM), start, LONGEST_ITEM); /* a fixed size is faster */
    writer->used += size;
    rle->column += size;
}

static moore_status write_run(void *context, struct run run) {
    struct rle *rle = context;
    if (run.y > rle->y) {
        write_item(rle, run.y - rle->y, 0, '$');
        rle->x = 0;
    }
    if (run.x > rle->x)
        write_item(rle, run.x - rle->x, 0, rle->has_states ? '.' : 'b');
    int page = (int)(run.state - 1) / 24, letter = (int)(run.state - 1) % 24;
    write_item(rle, run.length, page ? 'o' + page : 0, rle->has_states ? 'A' + letter : 'o');
    rle->x = run.x + run.length;
    rle->y = run.y;
    return scribe_status(rle->scribe);
}

/* Golly heeds this line only if it is the first. Without it, a bounded grid would centre the cells.
 */
static void write_extension(struct scribe *scribe) {
    const moore_pattern *pattern = scribe->pattern;
    bool has_generation = big_sign(&pattern->generation) != 0;
    if (!has_generation && !big_sign(&scribe->box.x) && !big_sign(&scribe->box.y) &&
        surface_is_infinite_plane(&pattern->rule.surface))
        return;
    scribe_big(scribe, "#CXRLE Pos=", &scribe->box.x);
    scribe_big(scribe, ",", &scribe->box.y);
    if (has_generation)
        scribe_big(scribe, " Gen=", &pattern->generation);
    writer_byte(&scribe->writer, '\n');
}

moore_status rle_write(struct scribe *scribe) {
    const moore_pattern *pattern = scribe->pattern;
    write_extension(scribe);
    scribe_notes(scribe, "#N ", "#O ", "#C ");
    scribe_big(scribe, "x = ", &scribe->box.width);
    scribe_big(scribe, ", y = ", &scribe->box.height);
    writer_string(&scribe->writer, ", rule = ");
    writer_string(&scribe->writer, rule_name(&pattern->rule).text);
    writer_byte(&scribe->writer, '\n');
    struct rle rle = {.scribe = scribe, .has_states = pattern->rule.states > 2};
    TRY(pattern_walk_runs(pattern, &scribe->box.x, &scribe->box.y, write_run, &rle, &scribe->job));
    write_item(&rle, 1, 0, '!');
    writer_byte(&scribe->writer, '\n');
    return MOORE_OK;
}
