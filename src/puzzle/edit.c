/* A puzzle as an editor sees it. */
#include "moore/edit.h"
#include "base/error.h"
#include "pattern/cells.h"
#include "puzzle/write.h"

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
    return pattern_from_points(&puzzle->rule, &parts[part], 1,
                               (struct point){red.left - shift.x, red.top - shift.y}, cells, error);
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
