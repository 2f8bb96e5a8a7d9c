/* A puzzle as an editor sees it. */
#include "base/error.h"
#include "moore/edit.h"
#include "pattern/pattern.h"
#include "puzzle/write.h"

static moore_status place(struct points points, struct point offset, struct mosaic *mosaic,
                          moore_pattern *pattern) {
    for (size_t i = 0; i < points.count; i++)
        TRY(mosaic_paint(mosaic, points.at[i].x + offset.x, points.at[i].y + offset.y, 1, 1));
    return pattern_set_cells(pattern, mosaic, NULL, NULL);
}

moore_status moore_puzzle_cells(const moore_puzzle *puzzle, moore_puzzle_part part,
                                moore_pattern **cells, moore_error *error) {
    *cells = NULL;
    if (part > MOORE_PART_EITHER)
        return FAIL(error, MOORE_BAD_ARGUMENT, "there is no part number %u", (unsigned)part);
    bool is_blue = part == MOORE_PART_GOAL && puzzle->goal == GOAL_TRANSPORT;
    struct points parts[] = {puzzle->red, puzzle->alive, is_blue ? puzzle->red : puzzle->target,
                             puzzle->either};
    struct bounds red = points_bounds(puzzle->red);
    struct point shift = is_blue ? puzzle->shift : (struct point){0, 0};
    TRY(pattern_new(&puzzle->rule, cells, error));

    struct budget budget = {.limit = memory_default_limit()};
    struct mosaic mosaic;
    mosaic_init(&mosaic, 1, &budget, error);
    moore_status status =
        place(parts[part], (struct point){shift.x - red.left, shift.y - red.top}, &mosaic, *cells);
    mosaic_release(&mosaic);
    if (status != MOORE_OK) {
        pattern_free(*cells);
        *cells = NULL;
    }
    return status;
}

moore_status moore_puzzle_write(const moore_puzzle *puzzle, moore_sink sink, moore_error *error) {
    struct buffer text = {0};
    puzzle_write(puzzle, &text);
    moore_status status = buffer_status(&text, error);
    if (status == MOORE_OK && !sink.write(sink.context, text.bytes, text.size))
        status = FAIL(error, MOORE_IO_FAILED, "writing failed");
    buffer_release(&text);
    return status;
}
