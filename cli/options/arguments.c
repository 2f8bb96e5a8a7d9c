#include "options/arguments.h"

#include "options/suggest.h"

#include <getopt.h>
#include <string.h>
#include <unistd.h>

enum { OPERAND_CODE = 1, FIRST_OPTION_CODE = 256 };

static bool command_takes(const struct command *command, enum option_id id) {
    for (const enum option_id *taken = command->options; *taken != OPTION_COUNT; taken++)
        if (*taken == id)
            return true;
    return id >= OPTION_FIRST_COMMON;
}

bool command_offers(const struct command *command, enum option_id id) {
    if (id == OPTION_THREADS && !command->threads_help)
        return false;
    if ((id == OPTION_OUTPUT || id == OPTION_JSON) && command->prints_nothing)
        return false;
    return command_takes(command, id) && !(id == OPTION_JSON && command->lacks_json);
}

struct option_entry command_option(const struct command *command, enum option_id id) {
    struct option_entry entry = option_table[id];
    if (id == OPTION_THREADS)
        entry.help = command->threads_help;
    if (id == OPTION_OUTPUT && command->writes_folder) {
        entry.value = "DIR";
        entry.help = "write a set of files in the folder DIR";
    }
    return entry;
}

static enum option_id option_for(int code) {
    for (int id = 0; id < OPTION_COUNT; id++)
        if (code == FIRST_OPTION_CODE + id || (code && code == option_table[id].letter))
            return (enum option_id)id;
    return OPTION_COUNT;
}

/* It suggests only the command's own options, if there is a command. */
static moore_status refuse_unknown_option(const char *argument, struct call *call) {
    char name[64];
    const char *start = argument + strspn(argument, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    struct suggestion suggestion = {.typed = name};
    for (int id = 0; id < OPTION_COUNT && strlen(name) > 1; id++)
        if (!call->command || command_offers(call->command, (enum option_id)id))
            suggestion_consider(&suggestion, option_table[id].name);
    if (!suggestion.best && call->command && strstr(call->command->operands, " -- "))
        return REFUSE(call, "unknown option '%.60s'; if it is the program's, expected: moore %s %s",
                      argument, call->command->name, call->command->operands);
    if (suggestion.best)
        return REFUSE(call, "unknown option '%.60s'. Did you mean '--%s'?", argument,
                      suggestion.best);
    return REFUSE(call, "unknown option '%.60s'; see 'moore %s%s--help'", argument,
                  call->command ? call->command->name : "", call->command ? " " : "");
}

/* getopt takes any unique prefix of a name. A script that used one would break on the day that a
 * new option shares it, so only whole names pass. */
static bool is_abbreviated(const char *argument, enum option_id id) {
    return strncmp(argument, "--", 2) == 0 &&
           strcspn(argument + 2, "=") != strlen(option_table[id].name);
}

static moore_status take_option(int code, const char *argument, struct call *call,
                                const char **unknown) {
    bool is_misused = code == '?' || code == ':';
    enum option_id id = option_for(is_misused ? optopt : code);
    if (id == OPTION_COUNT || is_abbreviated(argument, id)) {
        *unknown = *unknown ? *unknown : argument;
        return MOORE_OK;
    }
    const struct option_entry *entry = &option_table[id];
    if (is_misused && entry->value)
        return REFUSE(call, "--%s needs a value: --%s %s", entry->name, entry->name, entry->value);
    if (is_misused)
        return REFUSE(call, "--%s takes no value", entry->name);
    /* The last value wins, except where a user would expect both to take effect. */
    if (call->options[id] && (id == OPTION_ROTATE || id == OPTION_FLIP || id == OPTION_MOVE))
        return REFUSE(call, "--%s is given twice; expected it once", entry->name);
    call->options[id] = entry->value ? optarg : "";
    return MOORE_OK;
}

/* The first `words` operands, with a space between them. */
static void join_operands(const struct call *call, size_t words, char *name, size_t capacity) {
    snprintf(name, capacity, "%s%s%s", call->operands[0], words > 1 ? " " : "",
             words > 1 ? call->operands[1] : "");
}

static const struct command *look_up(const char *name) {
    for (const struct command *const *command = commands; *command; command++) {
        const char *alias = (*command)->alias;
        if (strcmp(name, (*command)->name) == 0 || (alias && strcmp(name, alias) == 0))
            return *command;
    }
    return NULL;
}

/* If two words name a command, its options hide any others of the same name. */
static bool prefer_own_options(char *const words[2], struct option names[OPTION_COUNT]) {
    char name[64];
    snprintf(name, sizeof name, "%s %s", words[0], words[1]);
    const struct command *command = look_up(name);
    for (int id = 0; command && id < OPTION_COUNT; id++)
        for (const enum option_id *own = command->options; *own != OPTION_COUNT; own++)
            if (strcmp(names[id].name, names[*own].name) == 0)
                names[id] = names[*own];
    return command != NULL;
}

/* Gathers the operands at the front of `argv`, behind what getopt has yet to read. The first
 * `unknown` option is left until the command is known. */
static moore_status read_options(int argc, char **argv, struct call *call, const char **unknown) {
    struct option names[OPTION_COUNT + 1] = {{0}};
    char letters[2 * OPTION_COUNT + 3] = "-:"; /* keep the order; leave the messages to us */
    size_t used = strlen(letters);
    for (int id = 0; id < OPTION_COUNT; id++) {
        const struct option_entry *entry = &option_table[id];
        names[id] =
            (struct option){entry->name, entry->value != NULL, NULL, FIRST_OPTION_CODE + id};
        if (entry->letter)
            letters[used++] = entry->letter;
        if (entry->letter && entry->value)
            letters[used++] = ':';
    }
    for (int at = 1; at + 1 < argc; at++) /* for the options before the command's name */
        if (prefer_own_options(argv + at, names))
            break;
    call->operands = argv + 1;
    for (int at = 1, code = 0; (code = getopt_long(argc, argv, letters, names, NULL)) != -1;
         at = optind) {
        if (code == OPERAND_CODE)
            call->operands[call->operand_count++] = optarg;
        else
            TRY(take_option(code, argv[at], call, unknown));
        if (code == OPERAND_CODE && call->operand_count == 2)
            prefer_own_options(call->operands, names);
    }
    while (optind < argc)
        call->operands[call->operand_count++] = argv[optind++];
    return MOORE_OK;
}

/* Lists the second words of the commands whose first is `word`, if there are any. */
static bool list_family(const char *word, char *list, size_t capacity) {
    size_t size = strlen(word), used = 0;
    for (const struct command *const *command = commands; *command && used < capacity; command++)
        if (strncmp((*command)->name, word, size) == 0 && (*command)->name[size] == ' ')
            used += (size_t)snprintf(list + used, capacity - used, "%s%s", used ? ", " : "",
                                     (*command)->name + size + 1);
    return used > 0;
}

static void suggest_command(struct suggestion *suggestion, size_t words) {
    const char *name = suggestion->typed;
    for (const struct command *const *command = commands; *command; command++) {
        const char *alias = (*command)->alias;
        suggestion_consider(suggestion, alias && words == 1 ? alias : (*command)->name);
        const char *space = strchr((*command)->name, ' ');
        if (space && strcmp(name, space + 1) == 0 && (!suggestion->best || suggestion->distance))
            *suggestion = (struct suggestion){name, (*command)->name, 0};
    }
}

/* Whether the word after 'mines' is more likely a mistyped command than a file. */
static bool is_mistyped_command(const struct call *call) {
    const char *word = operand(call, 1), *alias = call->command->alias;
    if (!word || !alias || strcmp(call->operands[0], alias) != 0 || strpbrk(word, "./-") ||
        access(word, F_OK) == 0)
        return false;
    char name[64];
    struct suggestion suggestion = {.typed = name};
    join_operands(call, 2, name, sizeof name);
    suggest_command(&suggestion, 2);
    return suggestion.best != NULL;
}

static moore_status refuse_command(struct call *call) {
    char name[64];
    struct suggestion suggestion = {.typed = name};
    const char *close_pair = NULL;
    for (size_t words = call->operand_count > 1 ? 2 : 1; words > 0; words--) {
        close_pair = suggestion.best;
        join_operands(call, words, name, sizeof name);
        suggest_command(&suggestion, words);
    }
    char family[128];
    bool is_family = list_family(name, family, sizeof family);
    if (is_family && call->options[OPTION_HELP])
        return MOORE_OK;
    if (is_family && (call->operand_count == 1 || !close_pair))
        return REFUSE(call, "'%s' needs a second word; expected one of: %s", name, family);
    if (is_family)
        return REFUSE(call, "unknown command '%s %.30s'. Did you mean '%s'?", name,
                      call->operands[1], close_pair);
    if (suggestion.best)
        return REFUSE(call, "unknown command '%s'. Did you mean '%s'?", name, suggestion.best);
    return REFUSE(call, "unknown command '%s'; see 'moore --help'", name);
}

static moore_status find_command(struct call *call) {
    char name[64];
    for (size_t words = call->operand_count > 1 ? 2 : 1; words > 0; words--) {
        join_operands(call, words, name, sizeof name);
        call->command = look_up(name);
        if (call->command && (words > 1 || !is_mistyped_command(call))) {
            call->operands += words;
            call->operand_count -= words;
            return MOORE_OK;
        }
    }
    call->command = NULL;
    return refuse_command(call);
}

/* An option was noted under the first entry with its name, before the command was known. */
static void resolve_shared_names(struct call *call) {
    for (const enum option_id *taken = call->command->options; *taken != OPTION_COUNT; taken++) {
        for (size_t id = 0; id < *taken; id++) {
            if (call->options[id] && !strcmp(option_table[id].name, option_table[*taken].name)) {
                if (!call->options[*taken]) /* one after the command's name is the later */
                    call->options[*taken] = call->options[id];
                call->options[id] = NULL;
            }
        }
    }
}

static moore_status check_call(struct call *call) {
    const struct command *command = call->command;
    resolve_shared_names(call);
    for (int id = 0; id < OPTION_COUNT; id++)
        if (call->options[id] && !command_takes(command, (enum option_id)id))
            return REFUSE(call, "'%s' has no option --%s; see 'moore %s --help'", command->name,
                          option_table[id].name, command->name);
    if (call->operand_count > command->most_operands)
        return REFUSE(call, "'%.60s' is one argument too many; expected: moore %s %s%s[-o FILE]",
                      call->operands[command->most_operands], command->name, command->operands,
                      *command->operands ? " " : "");
    if (call->operand_count < command->fewest_operands)
        return REFUSE(call, "an argument is missing; expected: moore %s %s", command->name,
                      command->operands);
    return MOORE_OK;
}

moore_status arguments_read(int argc, char **argv, struct call *call) {
    const char *unknown = NULL;
    TRY(read_options(argc, argv, call, &unknown));
    if (call->operand_count > 0 && strcmp(call->operands[0], "help") == 0) {
        call->options[OPTION_HELP] = "";
        call->operands++;
        call->operand_count--;
    }
    moore_status status = call->operand_count ? find_command(call) : MOORE_OK;
    if (unknown)
        return refuse_unknown_option(unknown, call);
    if (status != MOORE_OK || !call->command)
        return status;
    return call->options[OPTION_HELP] || call->options[OPTION_VERSION] ? MOORE_OK
                                                                       : check_call(call);
}
