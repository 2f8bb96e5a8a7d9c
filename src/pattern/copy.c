#include "pattern/copy.h"

#include "base/arithmetic.h"
#include "base/array.h"
#include "base/error.h"
#include "pattern/measure.h"
#include "rule/file.h"

#include <stdlib.h>
#include <string.h>

enum { WORK_FOR_A_SQUARE = 512 };

struct copier {
    const struct tree *from;
    struct tree *to;
    struct copy_options options;
    ARRAY(uint32_t) copies; /* of the nodes by their ids, and then of the leaves; 0 if not made */
    struct job *job;
    bool drops_marks;
};

static moore_status copy_leaf(struct copier *copier, uint32_t id, uint32_t *copy) {
    const struct copy_options *options = &copier->options;
    unsigned lacked = 0;
    *copy = copier->drops_marks ? leaf_copy_odd(copier->to, copier->from, id)
                                : leaf_copy(copier->to, copier->from, id, options->symmetry,
                                            options->rule->states, &lacked);
    if (lacked && !options->replaces_lacked_states)
        return FAIL(copier->job->error, MOORE_BAD_ARGUMENT,
                    "a cell is in state %u, which the rule %s lacks", lacked,
                    rule_name(options->rule).text);
    return MOORE_OK;
}

static moore_status copy_square(struct copier *copier, struct square square, uint32_t *copy) {
    bool is_leaf = square.level == LEAF_LEVEL;
    uint32_t *known =
        &copier->copies.at[square.id + (is_leaf ? copier->from->node_store.count : 0)];
    *copy = *known;
    if (square.id == 0 || *known)
        return MOORE_OK;
    uint32_t quarters[4] = {0};
    for (unsigned i = 0; i < 4 && !is_leaf; i++) {
        unsigned x = i % 2, y = i / 2;
        symmetry_apply(copier->options.symmetry, 2, &x, &y);
        TRY(copy_square(copier, tree_quarter(copier->from, square, i), &quarters[2 * y + x]));
    }
    if (is_leaf)
        TRY(copy_leaf(copier, square.id, known));
    else
        *known = tree_node(copier->to, square.level, quarters);
    *copy = *known;
    TRY(tree_status(copier->to, copier->job->error));
    return job_spend(copier->job, WORK_FOR_A_SQUARE);
}

moore_status pattern_copy_root(const moore_pattern *pattern, struct copy_options options,
                               struct tree *tree, struct square *copy, struct job *job) {
    const struct tree *from = &pattern->tree;
    struct copier copier = {from, tree, options, .job = job};
    copier.drops_marks = rule_has_marks(&pattern->rule) && options.rule->states == 2;
    TRY(array_reserve(&copier.copies.at, &copier.copies.capacity,
                      from->node_store.count + from->leaf_store.count, sizeof *copier.copies.at,
                      &job->budget, job->error));
    copy->level = pattern->root.level;
    moore_status status = copy_square(&copier, pattern->root, &copy->id);
    ARRAY_RELEASE(job, copier.copies);
    return status;
}

moore_status pattern_copy_tree(const moore_pattern *pattern, struct symmetry symmetry,
                               moore_pattern *copy, struct job *job) {
    TRY(tree_init(&copy->tree, copy->rule.states, job->error));
    TRY(tree_set_budget(&copy->tree, &job->budget, job->error));
    struct copy_options options = {.rule = &copy->rule, .symmetry = symmetry};
    moore_status status = pattern_copy_root(pattern, options, &copy->tree, &copy->root, job);
    tree_set_budget(&copy->tree, NULL, NULL);
    return status;
}

/* Everything is copied as it is, and then what a pattern owns is replaced. So a member that is
 * added to the struct cannot be left out. */
static moore_status copy_pattern(const moore_pattern *pattern, const struct rule *rule,
                                 moore_pattern **copy, struct job *job) {
    moore_error *error = job->error;
    moore_pattern *made = *copy = malloc(sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    *made = *pattern;
    made->rule = *rule;
    rule_file_hold(rule_file_of(rule));
    moore_status status = pattern_copy_tree(pattern, (struct symmetry){0}, made, job);
    char **notes[] = {&made->name, &made->author, &made->comments};
    for (size_t i = 0; i < LENGTH(notes); i++)
        if (*notes[i] && !(*notes[i] = strdup(*notes[i])))
            status = FAIL_MEMORY(error);
    if (status != MOORE_OK) {
        moore_pattern_free(made);
        *copy = NULL;
    }
    return status;
}

moore_status moore_pattern_copy(const moore_pattern *pattern, const moore_limits *limits,
                                moore_pattern **copy, moore_error *error) {
    struct job job;
    TRY(job_start(&job, limits, error));
    return copy_pattern(pattern, &pattern->rule, copy, &job);
}

moore_status pattern_copy_shown(const moore_pattern *pattern, moore_pattern **copy,
                                struct job *job) {
    struct rule rule = pattern->rule;
    *copy = NULL;
    if (!rule_hides_marks(&rule))
        return MOORE_OK;
    rule_drop_marks(&rule);
    return copy_pattern(pattern, &rule, copy, job);
}

moore_status pattern_shown_box(const moore_pattern *pattern, struct big_box *box, struct job *job) {
    moore_pattern *shown = NULL;
    TRY(pattern_copy_shown(pattern, &shown, job));
    moore_status status = pattern_box(shown ? shown : pattern, box, job);
    moore_pattern_free(shown);
    return status;
}
