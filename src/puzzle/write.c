#include "puzzle/write.h"

#include "moore/edit.h"
#include "puzzle/settings.h"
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

static void write_settings(const moore_puzzle *puzzle, bool has_rule, bool has_shift,
                           struct buffer *text) {
    buffer_printf(text, "goal: %s\n", goal_name(puzzle->goal));
    if (has_rule)
        buffer_printf(text, "rule: %s\n", rule_name(&puzzle->rule).text);
    if (has_shift)
        buffer_printf(text, "shift: %d,%d\n", (int)puzzle->shift.x, (int)puzzle->shift.y);
    if (puzzle->generation)
        buffer_printf(text, "generation: %" PRIu64 "\n", puzzle->generation);
    if (puzzle->symmetry)
        buffer_printf(text, "symmetry: %s\n", box_symmetry_name(puzzle->symmetry));
}

void puzzle_write(const moore_puzzle *puzzle, struct buffer *text) {
    write_settings(puzzle, true, puzzle->goal == GOAL_TRANSPORT, text);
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

/* Blue cells are drawn only close by, since they may be a million cells away. */
static bool blue_cells_fit(const moore_puzzle *puzzle) {
    enum { FARTHEST = 200 };
    for (size_t i = 0; i < puzzle->red.count && puzzle->goal == GOAL_TRANSPORT; i++) {
        struct point blue = point_sum(puzzle->red.at[i], puzzle->shift);
        if (MIN(blue.x, blue.y) < 0 || MAX(blue.x, blue.y) > FARTHEST ||
            points_hold(puzzle->red, blue) || points_hold(puzzle->alive, blue))
            return false;
    }
    return puzzle->goal == GOAL_TRANSPORT;
}

/* The cells of a list, moved, with the symbol that stands for them. */
struct part {
    struct points cells;
    struct point shift;
    char symbol;
};

static void draw_rectangle(const struct part *parts, size_t count, struct point last,
                           struct buffer *text) {
    size_t pitch = (size_t)last.x + 2, start = text->size + 1;
    for (size_t i = 0; i < pitch * (size_t)(last.y + 1) + 1; i++)
        buffer_add(text, i % pitch ? "." : "\n", 1);
    for (const struct part *part = parts; part < parts + count && !text->failed; part++)
        for (size_t i = 0; i < part->cells.count; i++) {
            struct point cell = point_sum(part->cells.at[i], part->shift);
            text->bytes[start + (size_t)cell.y * pitch + (size_t)cell.x] = part->symbol;
        }
}

moore_status moore_puzzle_show(const moore_puzzle *puzzle, moore_sink sink, moore_error *error) {
    enum { SCENE_PARTS = 3 };
    bool has_blue = blue_cells_fit(puzzle);
    const struct part parts[] = {{puzzle->red, .symbol = 'r'},
                                 {puzzle->alive, .symbol = 'X'},
                                 {has_blue ? puzzle->red : (struct points){0}, puzzle->shift, 'b'},
                                 {puzzle->target, .symbol = 'X'},
                                 {puzzle->either, .symbol = '?'}};
    struct point last = {0, 0};
    for (const struct part *part = parts; part < parts + LENGTH(parts); part++)
        for (size_t i = 0; i < part->cells.count; i++) {
            struct point cell = point_sum(part->cells.at[i], part->shift);
            last = (struct point){MAX(last.x, cell.x), MAX(last.y, cell.y)};
        }
    struct buffer text = {0};
    write_settings(puzzle, !rule_is_life(&puzzle->rule),
                   puzzle->goal == GOAL_TRANSPORT && !has_blue, &text);
    draw_rectangle(parts, SCENE_PARTS, last, &text);
    if (puzzle->goal == GOAL_MATCH) {
        buffer_printf(&text, "\ntarget:");
        draw_rectangle(parts + SCENE_PARTS, LENGTH(parts) - SCENE_PARTS, last, &text);
    }
    return buffer_finish(&text, sink, error);
}
