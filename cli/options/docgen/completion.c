#include "options/arguments.h"
#include "options/docgen/docgen.h"

/* Within single quotes. */
static void print_quoted(FILE *out, const char *text) {
    for (; *text; text++)
        if (*text == '\'')
            fputs("'\\''", out);
        else
            fputc(*text, out);
}

static void print_command_row(FILE *out, const char *name, const char *summary) {
    fprintf(out, "        '%s:", name);
    print_quoted(out, summary);
    fputs("'\n", out);
}

static void print_names(FILE *out, const char *array, const char *(*name_at)(size_t index)) {
    fprintf(out, "    %s=(", array);
    for (size_t i = 0; name_at(i); i++)
        fprintf(out, " %s", name_at(i));
    fputs(" )\n", out);
}

static void print_vocabulary(FILE *out) {
    fputs("_moore_vocabulary() {\n    names=(\n", out);
    for (const struct command *const *command = commands; *command; command++) {
        if ((*command)->alias)
            print_command_row(out, (*command)->alias, (*command)->summary);
        print_command_row(out, (*command)->name, (*command)->summary);
    }
    fputs("    )\n    valued=(", out);
    for (const struct option_entry *entry = option_table; entry < option_table + OPTION_COUNT;
         entry++) {
        if (entry->value)
            fprintf(out, " --%s", entry->name);
        if (entry->value && entry->letter)
            fprintf(out, " -%c", entry->letter);
    }
    fputs(" )\n", out);
    print_names(out, "patterns", moore_pattern_builtin_name);
    print_names(out, "puzzles", moore_puzzle_builtin_name);
    fputs("}\n", out);
}

static void print_option_row(FILE *out, struct option_entry entry) {
    fprintf(out, "            '--%s;", entry.name);
    if (entry.letter)
        fprintf(out, "-%c", entry.letter);
    fprintf(out, ";%s;", entry.value ? entry.value : "");
    for (const char *const *choice = entry.choices; choice && *choice; choice++)
        fprintf(out, "%s%s", *choice, choice[1] ? " " : "");
    fputc(';', out);
    print_quoted(out, entry.help);
    fputs("'\n", out);
}

/* The usage without its brackets, and without the options that it ends with. */
static void print_operands(FILE *out, const char *usage) {
    fputs("        operands='", out);
    for (; *usage && *usage != '-'; usage++)
        if (*usage != '[' && *usage != ']')
            fputc(*usage, out);
    fputs("'\n", out);
}

static void print_case(FILE *out, const struct command *command) {
    print_operands(out, command->operands);
    fputs("        rows=(\n", out);
    for (int id = 0; id < OPTION_COUNT; id++)
        if (command_offers(command, (enum option_id)id))
            print_option_row(out, command_option(command, (enum option_id)id));
    fputs("        ) ;;\n", out);
}

void completion_print_tables(FILE *out) {
    print_vocabulary(out);
    fputs("\n_moore_usage() {\n    case $1 in\n", out);
    for (const struct command *const *command = commands; *command; command++) {
        fprintf(out, "    '%s'", (*command)->name);
        if ((*command)->alias)
            fprintf(out, " | '%s'", (*command)->alias);
        fputs(")\n", out);
        print_case(out, *command);
    }
    fputs("    *)\n", out);
    print_case(out, &(struct command){.operands = "", .options = &(enum option_id){OPTION_COUNT}});
    fputs("    esac\n}\n", out);
}
