/* @TABLE: transitions, of which the first that matches a block counts.
 *
 * Each line is multiplied out, by the values of its bound variables and by the symmetries, until
 * every input is just a set of states. The transitions are then held as bit vectors, as in Lakshman
 * and Stiliadis's packet classifier: for each 64 of them, `matches` has a word for each input and
 * state, with the bits of those that accept it. So the AND of nine words tries 64 transitions. */
#include "rule/file.h"

#include "base/arithmetic.h"
#include "base/map.h"

#include <string.h>

enum { MOST_TRANSITIONS = 1 << 22, MOST_MATCH_BYTES = 64 << 20, MOST_VARIABLES = 1 << 16 };
enum { MOST_LISTED = MOST_VARIABLES * MOST_STATES, MOST_INPUTS = BLOCK_SIZE };

/* The centre, and then the neighbours clockwise. */
static const struct shape {
    const char *name;
    unsigned count;
    uint8_t places[MOST_INPUTS];
    const char *symmetries;
} shapes[] = {
    {"Moore",
     9,
     {AT_CENTRE, AT_N, AT_NE, AT_E, AT_SE, AT_S, AT_SW, AT_W, AT_NW},
     "none, rotate4, rotate8, reflect_horizontal, rotate4reflect, rotate8reflect or permute"},
    {"vonNeumann",
     5,
     {AT_CENTRE, AT_N, AT_E, AT_S, AT_W},
     "none, rotate4, reflect_horizontal, rotate4reflect or permute"},
    {"hexagonal",
     7,
     {AT_CENTRE, AT_N, AT_E, AT_SE, AT_S, AT_W, AT_NW},
     "none, rotate2, rotate3, rotate6, rotate6reflect or permute"},
    {"oneDimensional", 3, {AT_CENTRE, AT_W, AT_E}, "none, reflect or permute"}};

static const struct symmetries {
    const char *name;
    unsigned turns; /* 0 for every order of the neighbours */
    bool reflects;
} all_symmetries[] = {{"none", 1, false},    {"permute", 0, true},
                      {"reflect", 2, false}, {"reflect_horizontal", 1, true},
                      {"rotate2", 2, false}, {"rotate3", 3, false},
                      {"rotate4", 4, false}, {"rotate4reflect", 4, true},
                      {"rotate6", 6, false}, {"rotate6reflect", 6, true},
                      {"rotate8", 8, false}, {"rotate8reflect", 8, true}};

/* Each state once, in the order in which they were listed. */
struct variable {
    unsigned count;
    uint8_t states[MOST_STATES];
};

struct table_reader {
    struct rule_reader *lines;
    unsigned states;
    const struct shape *shape;
    const struct symmetries *symmetries;
    struct map variables; /* by two hashes of their names */
    size_t listed;        /* the states in all their definitions, repeats included */
    uint8_t every_state[MOST_STATES];
};

/* The states that one entry of a transition stands for. */
struct entry {
    const uint8_t *states;
    unsigned count;
};

static unsigned next_by_table(const struct rule *rule, const uint8_t block[BLOCK_SIZE]) {
    const struct rule_file *file = rule->function->file;
    size_t states = file->function.states, words[MOST_INPUTS] = {0};
    for (size_t i = 0; i < file->input_count; i++)
        words[i] = i * states + block[file->inputs[i]];
    const uint64_t *matches = file->matches.at;
    for (size_t first = 0; first < file->outputs.count; first += 64) {
        uint64_t found = matches[words[0]];
        for (size_t i = 1; i < file->input_count && found; i++)
            found &= matches[words[i]];
        if (found)
            return file->outputs.at[first + (size_t)__builtin_ctzll(found)];
        matches += file->input_count * states;
    }
    return block[AT_CENTRE];
}

/* Multiplying a line out */

/* Input i of the transition is entry `order[i]`. The entry after the inputs is the output. */
static moore_status add_transition(struct table_reader *table, const struct entry *entries,
                                   const unsigned *order) {
    struct rule_reader *lines = table->lines;
    struct rule_file *file = lines->file;
    size_t inputs = table->shape->count, index = file->outputs.count;
    size_t group = inputs * table->states, start = index / 64 * group;
    if (index % 64 == 0) {
        if (index == MOST_TRANSITIONS || (start + group) * sizeof(uint64_t) > MOST_MATCH_BYTES)
            return FAIL_AT(lines->error, lines->place,
                           "the table is too large; with its bound variables and symmetries "
                           "multiplied out, the limit is %zu transitions",
                           index);
        TRY(RULE_RESERVE(lines, file->matches, start + group));
        TRY(RULE_RESERVE(lines, file->outputs, index + 64));
        TRY(job_spend(lines->job, 64 * group));
    }
    for (size_t i = 0; i < inputs; i++) {
        struct entry entry = entries[order[i]];
        uint64_t *words = file->matches.at + start + i * table->states;
        for (unsigned j = 0; j < entry.count; j++)
            words[entry.states[j]] |= UINT64_C(1) << index % 64;
    }
    file->outputs.at[file->outputs.count++] = entries[inputs].states[0];
    return MOORE_OK;
}

/* Adds each different order of the neighbours from `done` on. Equal entries have equal numbers. */
static moore_status add_permutations(struct table_reader *table, const struct entry *entries,
                                     unsigned *order, unsigned done) {
    if (done == table->shape->count)
        return add_transition(table, entries, order);
    for (unsigned i = done, placed = 0; i < table->shape->count; i++) {
        unsigned chosen = order[i];
        if (placed >> chosen & 1)
            continue;
        placed |= 1u << chosen;
        order[i] = order[done];
        order[done] = chosen;
        TRY(add_permutations(table, entries, order, done + 1));
        order[done] = order[i];
        order[i] = chosen;
    }
    return MOORE_OK;
}

static bool are_equal(struct entry a, struct entry b) {
    return a.count == b.count && memcmp(a.states, b.states, a.count) == 0;
}

static moore_status add_images(struct table_reader *table, const struct entry *entries) {
    unsigned ring = table->shape->count - 1, turns = table->symmetries->turns;
    unsigned order[MOST_INPUTS] = {0};
    if (turns == 0) {
        for (unsigned i = 1; i <= ring; i++)
            for (order[i] = 1; !are_equal(entries[order[i]], entries[i]);)
                order[i]++;
        return add_permutations(table, entries, order, 1);
    }
    for (unsigned image = 0; image < turns << table->symmetries->reflects; image++) {
        for (unsigned i = 0; i < ring; i++)
            order[1 + i] = 1 + (image * ring / turns + (image < turns ? i : ring - i)) % ring;
        TRY(add_transition(table, entries, order));
    }
    return MOORE_OK;
}

/* A line's words. A variable that it has more than once is bound: the same state throughout. */
struct transition {
    moore_span words[MOST_INPUTS + 1];
    struct entry entries[MOST_INPUTS + 1];
};

static bool sorts_after(moore_span a, moore_span b) {
    int order = memcmp(a.bytes, b.bytes, MIN(a.size, b.size));
    return order ? order > 0 : a.size > b.size;
}

/* Where two values of a variable match one block, the order decides. It is Golly's: the variable
 * whose name sorts last changes most slowly. */
static moore_status add_bindings(struct table_reader *table, const struct transition *line) {
    unsigned size = table->shape->count + 1, last = size;
    for (unsigned i = 0; i < size; i++)
        for (unsigned j = 0; j < i && line->entries[i].count > 1; j++)
            if (line->entries[i].states == line->entries[j].states &&
                (last == size || sorts_after(line->words[i], line->words[last])))
                last = i;
    if (last == size && line->entries[size - 1].count > 1)
        return rule_reader_refuse(table->lines, line->words[size - 1],
                                  "a state as the result, or a variable that is an input too");
    if (last == size)
        return add_images(table, line->entries);
    struct entry variable = line->entries[last];
    struct transition bound = *line;
    for (unsigned value = 0; value < variable.count; value++) {
        for (unsigned i = 0; i < size; i++)
            if (line->entries[i].states == variable.states)
                bound.entries[i] = (struct entry){variable.states + value, 1};
        TRY(add_bindings(table, &bound));
    }
    return MOORE_OK;
}

/* Lines */

static struct map_key key_of(moore_span name) {
    uint64_t a = name.size, b = 0;
    for (size_t i = 0; i < name.size; i++) {
        a = hash_pair(a, ((const uint8_t *)name.bytes)[i]);
        b = hash_pair(b, a);
    }
    return (struct map_key){(int64_t)a, (int64_t)b};
}

static moore_status find_entry(const struct table_reader *table, moore_span word,
                               struct entry *entry) {
    const struct variable *variable =
        table->variables.count ? map_find(&table->variables, key_of(word)) : NULL;
    unsigned state = 0;
    if (!variable)
        TRY(rule_reader_number(table->lines, word, "a variable that is defined, or a state", 0,
                               table->states - 1, &state));
    *entry = variable ? (struct entry){variable->states, variable->count}
                      : (struct entry){&table->every_state[state], 1};
    return MOORE_OK;
}

/* What follows the result is ignored, as in Golly. */
static moore_status read_transition(struct table_reader *table) {
    struct rule_reader *lines = table->lines;
    struct transition line;
    bool is_packed = table->states <= 10 && !table->variables.count && !strchr(lines->line, ',') &&
                     strcspn(lines->line, " ") > 1;
    for (unsigned i = 0; i <= table->shape->count; i++) {
        line.words[i] = is_packed ? (moore_span){lines->line + i, lines->line[i] != '\0'}
                                  : rule_reader_take_word(lines, ", ");
        TRY(find_entry(table, line.words[i], &line.entries[i]));
    }
    return add_bindings(table, &line);
}

static moore_status read_variable(struct table_reader *table) {
    static const char separators[] = "= {,}";
    struct rule_reader *lines = table->lines;
    moore_span name = rule_reader_take_word(lines, separators);
    moore_span word = rule_reader_take_word(lines, separators);
    struct variable variable = {0};
    bool has_state[MOST_STATES] = {false};
    do {
        struct entry entry;
        TRY(find_entry(table, word, &entry));
        table->listed += entry.count;
        for (unsigned i = 0; i < entry.count; i++)
            if (!has_state[entry.states[i]])
                has_state[variable.states[variable.count++] = entry.states[i]] = true;
    } while ((word = rule_reader_take_word(lines, separators)).size);
    if (table->variables.count == MOST_VARIABLES || table->listed > MOST_LISTED)
        return FAIL_AT(lines->error, lines->place,
                       "too many variables; the limit is %d, which list %d states in all",
                       MOST_VARIABLES, MOST_LISTED);
    struct variable *kept = map_obtain(&table->variables, key_of(name), lines->error);
    if (!kept)
        return MOORE_OUT_OF_MEMORY;
    *kept = variable;
    return MOORE_OK;
}

static moore_status read_symmetries(struct table_reader *table, moore_span value) {
    const char *allowed = table->shape->symmetries;
    for (const char *word = allowed; *word; word += strspn(word, ", ")) {
        size_t size = strcspn(word, ", ");
        for (size_t i = 0; i < LENGTH(all_symmetries); i++)
            if (rule_word_is(value, all_symmetries[i].name) &&
                rule_word_is((moore_span){word, size}, all_symmetries[i].name))
                table->symmetries = &all_symmetries[i];
        word += size;
    }
    return table->symmetries ? MOORE_OK : rule_reader_refuse(table->lines, value, allowed);
}

static moore_status read_setting(struct table_reader *table, moore_span name) {
    struct rule_reader *lines = table->lines;
    moore_span value = rule_reader_take_word(lines, ": ");
    if (rule_word_is(name, "n_states"))
        return rule_reader_number(lines, value, "a number", 2, MOST_STATES, &table->states);
    if (rule_word_is(name, "symmetries") && table->shape)
        return read_symmetries(table, value);
    if (!rule_word_is(name, "neighborhood") || table->shape)
        return rule_reader_refuse(lines, name, "n_states, neighborhood and symmetries first");
    for (size_t i = 0; i < LENGTH(shapes); i++)
        if (rule_word_is(value, shapes[i].name))
            table->shape = &shapes[i];
    return table->shape
               ? MOORE_OK
               : rule_reader_refuse(lines, value, "Moore, vonNeumann, hexagonal or oneDimensional");
}

static moore_status read_lines(struct table_reader *table) {
    struct rule_reader *lines = table->lines;
    for (;;) {
        TRY(rule_reader_take_line(lines));
        bool has_settings = table->states && table->symmetries;
        if (!*lines->line && !has_settings)
            return FAIL_AT(
                lines->error, lines->place,
                "the table ends too soon; expected n_states, neighborhood and symmetries");
        if (!*lines->line)
            return MOORE_OK;
        moore_span first = rule_reader_take_word(lines, ": ");
        if (!has_settings) {
            TRY(read_setting(table, first));
        } else if (rule_word_is(first, "symmetries")) {
            return rule_reader_refuse(lines, first, "only one line of symmetries in a table");
        } else if (rule_word_is(first, "var")) {
            TRY(read_variable(table));
        } else {
            lines->next = lines->line;
            TRY(read_transition(table));
        }
    }
}

moore_status rule_table_read(struct rule_reader *reader) {
    struct rule_file *file = reader->file;
    struct table_reader table = {.lines = reader};
    for (unsigned state = 0; state < MOST_STATES; state++)
        table.every_state[state] = (uint8_t)state;
    map_init(&table.variables, sizeof(struct variable), &file->budget);
    moore_status status = read_lines(&table);
    map_release(&table.variables);
    TRY(status);
    bool is_square = table.shape->count % 4 == 1;
    file->inputs = table.shape->places;
    file->input_count = table.shape->count;
    file->function.states = table.states;
    file->function.next = next_by_table;
    file->function.turns = is_square && table.symmetries->turns % 4 == 0;
    file->function.flips = is_square && table.symmetries->reflects;
    return MOORE_OK;
}
