/* @TREE: a decision diagram. A node has an entry for each state of one input. In the last level
 * that is the result, and above it the place in `nodes` at which a node of the level below starts.
 * The root comes last. */
#include "rule/file.h"

enum { STATES, NEIGHBOURS, NODES, SETTING_COUNT };

struct tree_reader {
    struct rule_reader *lines;
    unsigned settings[SETTING_COUNT];
    ARRAY(uint8_t) levels; /* of the nodes so far */
};

static unsigned next_by_tree(const struct rule *rule, const uint8_t block[BLOCK_SIZE]) {
    const struct rule_file *file = rule->function->file;
    size_t at = file->nodes.count - file->function.states;
    for (unsigned i = 0; i < file->input_count; i++)
        at = file->nodes.at[at + block[file->inputs[i]]];
    return (unsigned)at;
}

static bool has_settings(const struct tree_reader *tree) {
    return tree->settings[STATES] && tree->settings[NEIGHBOURS] && tree->settings[NODES];
}

static moore_status read_setting(struct tree_reader *tree) {
    static const struct {
        const char *name;
        unsigned least, most;
    } settings[] = {[STATES] = {"num_states", 2, MOST_STATES},
                    [NEIGHBOURS] = {"num_neighbors", 4, 8},
                    [NODES] = {"num_nodes", 5, 100000000}};
    moore_span name = rule_reader_take_word(tree->lines, " =");
    moore_span value = rule_reader_take_word(tree->lines, " =");
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (!rule_word_is(name, settings[i].name))
            continue;
        if (i == NEIGHBOURS && !rule_word_is(value, "4") && !rule_word_is(value, "8"))
            return rule_reader_refuse(tree->lines, value, "4 or 8 neighbours");
        return rule_reader_number(tree->lines, value, "a number", settings[i].least,
                                  settings[i].most, &tree->settings[i]);
    }
    return rule_reader_refuse(tree->lines, name, "num_states, num_neighbors and num_nodes first");
}

static moore_status read_entry(struct tree_reader *tree, unsigned level, uint32_t *entry) {
    moore_span word = rule_reader_take_word(tree->lines, " ");
    unsigned states = tree->settings[STATES], number = 0;
    TRY(level == 1 ? rule_reader_number(tree->lines, word, "a state", 0, states - 1, &number)
                   : rule_reader_number(tree->lines, word, "an earlier node", 0,
                                        (unsigned)tree->levels.count - 1, &number));
    if (level > 1 && tree->levels.at[number] != level - 1)
        return rule_reader_refuse(tree->lines, word, "a node of the level below");
    *entry = level == 1 ? number : number * states;
    return MOORE_OK;
}

static moore_status read_node(struct tree_reader *tree) {
    struct rule_reader *lines = tree->lines;
    struct rule_file *file = lines->file;
    unsigned level = 0, highest = tree->levels.count ? tree->settings[NEIGHBOURS] + 1 : 1;
    TRY(rule_reader_number(lines, rule_reader_take_word(lines, " "), "a level", 1, highest,
                           &level));
    TRY(RULE_RESERVE(lines, file->nodes, file->nodes.count + tree->settings[STATES]));
    for (unsigned i = 0; i < tree->settings[STATES]; i++)
        TRY(read_entry(tree, level, &file->nodes.at[file->nodes.count++]));
    moore_span rest = rule_reader_take_word(lines, " ");
    if (rest.size)
        return rule_reader_refuse(lines, rest, "only a level and an entry for each state");
    return ARRAY_APPEND(lines->job, tree->levels, (uint8_t)level);
}

static moore_status read_lines(struct tree_reader *tree) {
    struct rule_reader *lines = tree->lines;
    for (;;) {
        TRY(rule_reader_take_line(lines));
        if (!*lines->line)
            break;
        TRY(has_settings(tree) ? read_node(tree) : read_setting(tree));
    }
    size_t count = tree->levels.count;
    if (count == 0)
        return FAIL_AT(lines->error, lines->place, "the tree has no nodes");
    if (count != tree->settings[NODES])
        return FAIL_AT(lines->error, lines->place,
                       "the tree has %zu node%s; expected num_nodes, %u", count, plural(count),
                       tree->settings[NODES]);
    if (tree->levels.at[count - 1] != tree->settings[NEIGHBOURS] + 1)
        return FAIL_AT(lines->error, lines->place,
                       "the last node is of level %u; expected the root, of level %u",
                       tree->levels.at[count - 1], tree->settings[NEIGHBOURS] + 1);
    return MOORE_OK;
}

moore_status rule_tree_read(struct rule_reader *reader) {
    /* Four neighbours are the last five of these. */
    static const uint8_t inputs[] = {AT_NW, AT_NE, AT_SW, AT_SE, AT_N, AT_W, AT_E, AT_S, AT_CENTRE};
    struct tree_reader tree = {.lines = reader};
    moore_status status = read_lines(&tree);
    ARRAY_RELEASE(reader->job, tree.levels);
    struct rule_file *file = reader->file;
    file->function.states = tree.settings[STATES];
    file->function.next = next_by_tree;
    file->input_count = tree.settings[NEIGHBOURS] + 1;
    file->inputs = inputs + BLOCK_SIZE - file->input_count;
    return status;
}
