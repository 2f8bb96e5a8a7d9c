#include "puzzle/write.h"

#include "moore/edit.h"
#include "puzzle/symmetry.h"

#include <inttypes.h>

/* Draws two sets of cells that share none, with rows cut short after their last. */
static void draw(const struct points sets[2], const char symbols[2], struct buffer *text) {
    struct point at = {0, 0};
    for (size_t next[2] = {0, 0}; next[0] < sets[0].count || next[1] < sets[1].count; at.x++) {
        size_t set = next[0] == sets[0].count ||
                     (next[1] < sets[1].count &&
                      point_compare(&sets[1].at[next[1]], &sets[0].at[next[0]]) < 0);
        struct point cell = sets[set].at[next[set]++];
        for (; at.y < cell.y; at = (struct point){0, at.y + 1})
            buffer_printf(text, at.x ? "\n" : ".\n");
        for (; at.x < cell.x; at.x++)
            buffer_add(text, ".", 1);
        buffer_add(text, &symbols[set], 1);
    }
    buffer_printf(text, at.x ? "\n" : ".\n");
}

void puzzle_write(const moore_puzzle *puzzle, struct buffer *text) {
    static const char *const goals[] = {
        [GOAL_TRANSPORT] = "transport", [GOAL_VANISH] = "vanish", [GOAL_MATCH] = "match"};
    struct rule_name rule = rule_name(&puzzle->rule);
    buffer_printf(text, "goal: %s\nrule: %s\n", goals[puzzle->goal], rule.text);
    if (puzzle->goal == GOAL_TRANSPORT)
        buffer_printf(text, "shift: %d,%d\n", (int)puzzle->shift.x, (int)puzzle->shift.y);
    if (puzzle->generation)
        buffer_printf(text, "generation: %" PRIu64 "\n", puzzle->generation);
    if (puzzle->symmetry)
        buffer_printf(text, "symmetry: %s\n", box_symmetry_name(puzzle->symmetry));
    draw((struct points[]){puzzle->red, puzzle->alive}, "rX", text);
    if (puzzle->goal != GOAL_MATCH)
        return;
    buffer_printf(text, "target:\n");
    draw((struct points[]){puzzle->target, puzzle->either}, "X?", text);
}

moore_status moore_puzzle_write(const moore_puzzle *puzzle, moore_sink sink, moore_error *error) {
    struct buffer text = {0};
    puzzle_write(puzzle, &text);
    return buffer_finish(&text, sink, error);
}
