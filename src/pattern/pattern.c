#include "pattern/pattern.h"

#include "base/error.h"
#include "rule/file.h"

#include <stdlib.h>

moore_status pattern_new(const struct rule *rule, moore_pattern **pattern, moore_error *error) {
    *pattern = calloc(1, sizeof **pattern);
    if (!*pattern)
        return FAIL_MEMORY(error);
    (*pattern)->rule = *rule;
    rule_file_hold(rule_file_of(rule));
    (*pattern)->root.level = LEAF_LEVEL + 2;
    moore_status status = tree_init(&(*pattern)->tree, rule->states, error);
    if (status != MOORE_OK) {
        moore_pattern_free(*pattern);
        *pattern = NULL;
    }
    return status;
}

moore_status moore_pattern_new(const char *rule, moore_pattern **empty, moore_error *error) {
    *empty = NULL;
    struct rule parsed;
    struct job job;
    TRY(job_start(&job, NULL, error));
    TRY(rule_load(rule ? rule : "B3/S23", NULL, &job, &parsed));
    moore_status status = pattern_new(&parsed, empty, error);
    rule_file_release(rule_file_of(&parsed));
    return status;
}

void moore_pattern_free(moore_pattern *pattern) {
    if (!pattern)
        return;
    tree_release(&pattern->tree);
    rule_file_release(rule_file_of(&pattern->rule));
    free(pattern->name);
    free(pattern->author);
    free(pattern->comments);
    free(pattern);
}

/* Finds a 2x2 among the root's 4x4 grandchildren that holds all of them that are not empty. */
static bool find_half(const moore_pattern *pattern, uint32_t half[4], int *column, int *row) {
    uint32_t ids[4][4];
    unsigned columns = 0, rows = 0;
    for (unsigned y = 0; y < 4; y++)
        for (unsigned x = 0; x < 4; x++) {
            struct square child = tree_quarter(&pattern->tree, pattern->root, y / 2 * 2 + x / 2);
            ids[y][x] = tree_quarter(&pattern->tree, child, y % 2 * 2 + x % 2).id;
            columns |= ids[y][x] ? 1u << x : 0;
            rows |= ids[y][x] ? 1u << y : 0;
        }
    *column = __builtin_ctz(columns | 4);
    *row = __builtin_ctz(rows | 4);
    for (int quarter = 0; quarter < 4; quarter++)
        half[quarter] = ids[*row + quarter / 2][*column + quarter % 2];
    return columns >> *column < 4 && rows >> *row < 4;
}

void pattern_shrink(moore_pattern *pattern) {
    uint32_t half[4];
    int column = 0, row = 0;
    while (pattern->root.level > LEAF_LEVEL + 2 && find_half(pattern, half, &column, &row)) {
        unsigned level = pattern->root.level - 1;
        uint32_t id = tree_node(&pattern->tree, level, half);
        if (tree_status(&pattern->tree, NULL) != MOORE_OK)
            return;
        pattern->root = (struct square){id, level};
        big_add_small(&pattern->x, column, level - 1);
        big_add_small(&pattern->y, row, level - 1);
    }
}
