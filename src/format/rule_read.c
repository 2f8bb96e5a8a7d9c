/* The rule of a pattern that is being read.
 *
 * Two things are known only after the cells: whether the text goes on to define the rule, and
 * whether a History or Super pattern has a boundary. So such cells are read with all the states
 * that they could have, and are then copied to a tree for those that they need. */
#include "format/reader.h"
#include "pattern/copy.h"
#include "pattern/fit.h"

#include <string.h>
#include <strings.h>

static const char *spelling_of(const struct reader *reader) {
    return reader->override ? reader->override : reader->rule ? reader->rule : "Life";
}

/* What is wrong with the text's own rule is bad input, at its place. */
static moore_status blame(struct reader *reader, moore_status status) {
    if (status != MOORE_BAD_ARGUMENT || reader->override)
        return status;
    return FAIL_AT(reader->error, reader->rule_place, "%s",
                   reader->error ? reader->error->message : "");
}

/* If the caller has a rule, the text's own may still say how to read its states and where its cells
 * lie. */
static moore_status start_rule(struct reader *reader) {
    struct rule *rule = &reader->pattern->rule, own;
    TRY(blame(reader, rule_split(spelling_of(reader), &(struct rule_string){0}, reader->error)));
    reader->awaits_file = rule_parse(spelling_of(reader), rule, NULL) != MOORE_OK;
    own = *rule;
    if (reader->override && reader->rule)
        rule_parse(reader->rule, &own, NULL);
    reader->grid = surface_is_infinite_plane(&rule->surface) ? own.surface : rule->surface;
    if (reader->awaits_file) {
        rule->states = MOST_STATES;
    } else if (rule->marks) {
        rule->function = rule->marks;
        rule->states = rule->marks->states;
    } else if (!rule->function) {
        reader->dropped_marks = own.marks;
    }
    return MOORE_OK;
}

moore_status reader_start_cells(struct reader *reader) {
    if (reader->has_started)
        return MOORE_OK;
    reader->has_started = true;
    TRY(start_rule(reader));
    struct tree *tree = &reader->pattern->tree;
    tree_release(tree);
    TRY(tree_init(tree, reader->pattern->rule.states, reader->error));
    builder_init(&reader->builder, tree, &reader->job.budget, reader->error);
    return tree_set_budget(tree, &reader->job.budget, reader->error);
}

static moore_status refuse_state(struct reader *reader, unsigned state, struct place place,
                                 unsigned states, const char *rule) {
    return FAIL_AT(reader->error, place,
                   "a cell is in state %u; expected states 0 to %u, for the rule %.190s", state,
                   states - 1, rule);
}

moore_status reader_state(struct reader *reader, unsigned *state, struct place place) {
    const struct rule *rule = &reader->pattern->rule;
    const struct rule_function *marks = reader->dropped_marks;
    if (*state >= (marks ? marks->states : rule->states))
        return refuse_state(reader, *state, place, marks ? marks->states : rule->states,
                            marks                 ? reader->rule
                            : reader->awaits_file ? spelling_of(reader)
                                                  : rule_name(rule).text);
    if (marks && *state == BOUNDARY_STATE)
        reader->pattern->warning = "the boundary cells (state 6, F) are read as dead, since the "
                                   "rule that was given is no History or Super rule";
    if (marks)
        *state %= 2;
    if (!reader->first_places[*state].line)
        reader->first_places[*state] = place;
    return MOORE_OK;
}

/* A table's comments start with '#' too, so of a pattern's notes only one is sure to be none. */
static bool ends_rule(struct text *text) {
    int32_t next = text_peek(text);
    return at_end_of_block(text) || (next == '#' && text_starts_with(text, "#CXRLE")) ||
           (is_among(next, "#[x") && is_header(line_kind_of(peek_line(text).text)));
}

moore_status reader_take_rule(struct reader *reader) {
    rule_file_release(reader->file);
    TRY(rule_file_read(&reader->text, NULL, ends_rule, &reader->job, &reader->file));
    reader->file->is_embedded = true;
    return MOORE_OK;
}

static bool has_rule(const struct reader *reader, const char *name) {
    return reader->file && strcasecmp(reader->file->name, name) == 0;
}

/* A rule in the text wins over one in a folder. The caller holds its file. */
static moore_status find_rule(struct reader *reader, struct rule *rule) {
    struct text *text = &reader->text;
    struct rule_string string;
    TRY(rule_split(spelling_of(reader), &string, reader->error));
    while (!has_rule(reader, string.name) && text_skip_blank_lines(text) != TEXT_END) {
        skip_forum_labels(text);
        if (rule_file_follows(text, string.name))
            TRY(reader_take_rule(reader));
        else
            text_skip_line(text);
        TRY(reader_tick(reader));
    }
    if (!has_rule(reader, string.name))
        return blame(reader, rule_load(spelling_of(reader), reader->options.rule_folders,
                                       &reader->job, rule));
    rule_set_function(rule, &reader->file->function);
    rule_file_hold(reader->file);
    return MOORE_OK;
}

static moore_status check_states(struct reader *reader, const struct rule *rule) {
    for (unsigned state = rule->states; state < MOST_STATES; state++)
        if (reader->first_places[state].line)
            return refuse_state(reader, state, reader->first_places[state], rule->states,
                                rule_name(rule).text);
    return MOORE_OK;
}

static moore_status finish_with_file(struct reader *reader) {
    struct rule rule = {0};
    TRY(find_rule(reader, &rule));
    rule.surface = reader->pattern->rule.surface; /* the format may have set it */
    moore_status status = check_states(reader, &rule);
    if (status == MOORE_OK)
        status = pattern_change_rule(reader->pattern, &rule, &reader->job);
    rule_file_release(rule_file_of(&rule));
    return status;
}

moore_status reader_finish_rule(struct reader *reader) {
    moore_pattern *pattern = reader->pattern;
    struct rule rule = pattern->rule;
    tree_set_budget(&pattern->tree, NULL, NULL);
    TRY(pattern_check_fit(pattern, MOORE_BAD_INPUT, &reader->job));
    if (reader->awaits_file)
        return finish_with_file(reader);
    if (!rule.marks)
        return MOORE_OK;
    rule_drop_marks(&rule);
    if (reader->options.keeps_marks || reader->first_places[BOUNDARY_STATE].line)
        TRY(blame(reader, rule_add_marks(&rule, reader->options.keeps_marks, reader->error)));
    return pattern_change_rule(pattern, &rule, &reader->job);
}
