/* Writing RLE. */
#include "base/decimal.h"
#include "format/writer.h"

#include <string.h>

enum { LINE_WIDTH = 70, LONGEST_ITEM = 24 };

struct rle {
    struct format_writer *out;
    bool has_states;
    int64_t x, y;
    size_t column;
};

/* `prefix` is 0 unless the symbol has two letters. */
static void write_item(struct rle *rle, int64_t count, int prefix, int symbol) {
    struct writer *writer = &rle->out->writer;
    char *item = (char *)writer_room(writer, LONGEST_ITEM + 1);
    size_t size = count > 1 ? decimal_format((uint64_t)count, item) : 0;
    if (prefix)
        item[size++] = (char)prefix;
    item[size++] = (char)symbol;
    if (rle->column + size > LINE_WIDTH) {
        memmove(item + 1, item, size);
        item[0] = '\n';
        writer->used++;
        rle->column = 0;
    }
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
    return format_status(rle->out);
}

/* Golly heeds this line only if it is the first. Without it, a bounded grid would centre the cells.
 */
static void write_extension(struct format_writer *out) {
    const moore_pattern *pattern = out->pattern;
    bool has_generation = big_sign(&pattern->generation) != 0;
    if (!has_generation && !big_sign(&out->box.x) && !big_sign(&out->box.y) &&
        surface_is_infinite_plane(&pattern->rule.surface))
        return;
    format_write_big(out, "#CXRLE Pos=", &out->box.x);
    format_write_big(out, ",", &out->box.y);
    if (has_generation)
        format_write_big(out, " Gen=", &pattern->generation);
    writer_byte(&out->writer, '\n');
}

moore_status rle_write(struct format_writer *out) {
    const moore_pattern *pattern = out->pattern;
    write_extension(out);
    format_write_notes(out, "#N ", "#O ", "#C ");
    format_write_big(out, "x = ", &out->box.width);
    format_write_big(out, ", y = ", &out->box.height);
    writer_string(&out->writer, ", rule = ");
    writer_string(&out->writer, rule_name(&pattern->rule).text);
    writer_byte(&out->writer, '\n');
    struct rle rle = {.out = out, .has_states = pattern->rule.states > 2};
    TRY(pattern_walk_runs(pattern, &out->box.x, &out->box.y, write_run, &rle, &out->job));
    write_item(&rle, 1, 0, '!');
    writer_byte(&out->writer, '\n');
    return MOORE_OK;
}
