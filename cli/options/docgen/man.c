#include "options/arguments.h"
#include "options/docgen/docgen.h"

#include <string.h>

/* Roff would obey some characters, and typeset others so that they could not be pasted back. */
static const char *escape_for(char character) {
    switch (character) {
    case '\\':
        return "\\e";
    case '-':
        return "\\-";
    case '\'':
        return "\\(aq";
    case '`':
        return "\\(ga";
    case '^':
        return "\\(ha";
    case '~':
        return "\\(ti";
    default:
        return NULL;
    }
}

/* Prints as far as the end of the line, and then `suffix`. */
static void print_text(FILE *out, const char *text, const char *suffix) {
    if (*text == '.')
        fputs("\\&", out);
    for (; *text && *text != '\n'; text++)
        if (escape_for(*text))
            fputs(escape_for(*text), out);
        else
            fputc(*text, out);
    fputs(suffix, out);
}

/* Prose is filled to the reader's width, but indented lines keep their layout. */
static void print_lines(FILE *out, const char *text) {
    bool is_verbatim = false;
    while (*text) {
        if (is_verbatim != (*text == ' '))
            fputs(is_verbatim ? ".fi\n" : ".nf\n", out);
        is_verbatim = *text == ' ';
        print_text(out, *text == '\n' ? "" : text, *text == '\n' ? ".PP\n" : "\n");
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    if (is_verbatim)
        fputs(".fi\n", out);
}

static void print_option(FILE *out, struct option_entry entry) {
    fputs(".TP\n", out);
    if (entry.letter)
        fprintf(out, "\\fB\\-%c\\fR, ", entry.letter);
    fputs("\\fB\\-\\-", out);
    print_text(out, entry.name, entry.value ? "\\fR \\fI" : "");
    print_text(out, entry.value ? entry.value : "", "\\fR\n");
    print_text(out, entry.help, entry.choices ? ":\n" : "\n");
    for (const char *const *choice = entry.choices; choice && *choice; choice++)
        print_text(out, *choice, choice[1] ? ", " : "\n");
}

static void print_command(FILE *out, const struct command *command) {
    fputs(".SS moore ", out);
    print_text(out, command->name, " [OPTIONS] ");
    print_text(out, command->operands, "\n");
    print_lines(out, command->description);
    if (command->alias)
        fprintf(out, ".PP\nFor short: \\fBmoore %s\\fR.\n", command->alias);
    for (int id = 0; id < OPTION_FIRST_COMMON; id++)
        if (command_offers(command, (enum option_id)id))
            print_option(out, command_option(command, (enum option_id)id));
    if (command->writes_folder)
        print_option(out, command_option(command, OPTION_OUTPUT));
    fputs(".PP\nExamples:\n", out);
    print_lines(out, command->examples);
}

void man_print_commands(FILE *out) {
    for (const struct command *const *command = commands; *command; command++)
        print_command(out, *command);
}

void man_print_common_options(FILE *out) {
    for (int id = OPTION_FIRST_COMMON; id < OPTION_COUNT; id++)
        print_option(out, option_table[id]);
}

static void print_names(FILE *out, const char *heading, const char *(*name_at)(size_t index)) {
    fprintf(out, ".TP\n.B %s\n", heading);
    for (size_t i = 0; name_at(i); i++)
        print_text(out, name_at(i), name_at(i + 1) ? ",\n" : "\n");
}

void man_print_builtins(FILE *out) {
    print_names(out, "Patterns", moore_pattern_builtin_name);
    print_names(out, "Puzzles", moore_puzzle_builtin_name);
}
