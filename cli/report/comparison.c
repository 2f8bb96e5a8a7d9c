#include "report/comparison.h"

#include <ctype.h>

const char *grade_name(moore_grade grade) {
    static const char *const names[] = {[MOORE_ACCEPTED] = "accepted",
                                        [MOORE_WRONG_ANSWER] = "wrong answer",
                                        [MOORE_PRESENTATION_ERROR] = "presentation error"};
    return names[grade];
}

void print_capitalised(struct output *output, const char *words) {
    output_printf(output, "%c%s", toupper((unsigned char)*words), words + 1);
}

static bool has_neighbourhood(const moore_comparison *comparison) {
    return comparison->neighbourhood[1][1] != '\0';
}

static void print_neighbourhood(const moore_comparison *comparison, moore_task task,
                                struct output *output) {
    unsigned count = comparison->neighbours;
    if (task == MOORE_TASK_LIFE)
        output_printf(output, "Before the last step that cell is %s, with %u live neighbour%s:\n",
                      comparison->neighbourhood[1][1] == '.' ? "dead" : "alive", count,
                      plural(count));
    else
        output_printf(output, "That cell is %s, with %u mine%s next to it:\n",
                      comparison->neighbourhood[1][1] == '.' ? "safe" : "a mine", count,
                      plural(count));
    for (size_t y = 0; y < 3; y++) {
        const char *row = comparison->neighbourhood[y];
        if (row[1] != ' ')
            output_printf(output, y == 1 ? "  %c[%c]%c\n" : "  %c %c %c\n", row[0], row[1], row[2]);
    }
}

void comparison_print_details(const moore_comparison *comparison, moore_task task,
                              struct output *output) {
    if (has_neighbourhood(comparison))
        print_neighbourhood(comparison, task, output);
    const char *lead = "This is exactly the output of a solution with a known slip: ";
    for (unsigned slip = 0, left = comparison->slips; left; slip++, left >>= 1) {
        if (left & 1) {
            output_printf(output, "%s%s%s", lead, moore_slip_name((moore_slip)slip),
                          left == 1 ? ".\n" : "");
            lead = ", or ";
        }
    }
}

void comparison_print_json_details(const moore_comparison *comparison, struct json *json) {
    if (comparison->grade != MOORE_WRONG_ANSWER)
        return;
    json_count(json, "row", comparison->row);
    json_count(json, "column", comparison->column);
    if (has_neighbourhood(comparison)) {
        json_array(json, "neighbourhood");
        for (size_t y = 0; y < 3; y++)
            json_string(json, NULL, comparison->neighbourhood[y]);
        json_end(json);
        json_count(json, "neighbours", comparison->neighbours);
    }
    json_array(json, "slips");
    for (unsigned slip = 0; comparison->slips >> slip; slip++)
        if (comparison->slips >> slip & 1)
            json_string(json, NULL, moore_slip_name((moore_slip)slip));
    json_end(json);
}
