#include "options/help.h"

#include "options/arguments.h"

#include <string.h>

enum { HELP_COLUMN = 28, LINE_WIDTH = 80 };

static void print_choices(const char *const *choices, struct output *output) {
    size_t column = LINE_WIDTH;
    for (const char *const *choice = choices; *choice; choice++) {
        size_t width = strlen(*choice) + 2;
        if (column + width > LINE_WIDTH) {
            output_printf(output, "%s%*s", choice == choices ? "" : "\n", HELP_COLUMN - 1, "");
            column = HELP_COLUMN - 1;
        }
        output_printf(output, " %s%s", *choice, choice[1] ? "," : "\n");
        column += width;
    }
}

static void print_option(struct option_entry entry, struct output *output) {
    char letter[] = {'-', entry.letter, ',', '\0'}, usage[48];
    snprintf(usage, sizeof usage, "--%s %s", entry.name, entry.value ? entry.value : "");
    output_printf(output, "  %3s %-21s %s\n", entry.letter ? letter : "", usage, entry.help);
    if (entry.choices)
        print_choices(entry.choices, output);
}

static void print_command(const struct command *command, struct output *output) {
    output_printf(output, "Usage: moore %s [OPTIONS]%s%s\n\n%s\nOptions:\n",
                  command->alias ? command->alias : command->name, *command->operands ? " " : "",
                  command->operands, command->description);
    for (int id = 0; id < OPTION_COUNT; id++)
        if (command_offers(command, (enum option_id)id))
            print_option(command_option(command, (enum option_id)id), output);
    output_printf(output, "\nExamples:\n%s", command->examples);
}

static void print_overview(struct output *output) {
    output_printf(output, "Usage: moore COMMAND [OPTIONS] [FILE]\n\n"
                          "Conway's Life and Minesweeper. No FILE, or -, means standard input.\n\n"
                          "Commands:\n");
    for (const struct command *const *command = commands; *command; command++)
        output_printf(output, "  %-15s %s\n",
                      (*command)->alias ? (*command)->alias : (*command)->name,
                      (*command)->summary);
    output_printf(
        output,
        "\nExamples:\n"
        "  echo '3 3 1  ... XXX ...' | moore life\n"
        "  echo '2 3  *.. ..*' | moore mines\n"
        "  moore life --help\n"
        "  moore --version\n\n"
        "Exit codes: 0 done, 1 a definite no, 2 bad usage or input, 3 gave up at a limit.\n");
}

void help_print(const struct command *command, struct output *output) {
    if (command)
        print_command(command, output);
    else
        print_overview(output);
}
