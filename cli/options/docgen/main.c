/* moore-docgen TEMPLATE OUTPUT: a step of the build, which makes the man page and the shells'
 * completions. It copies the template, and replaces each line that holds only a marker. */
#include "options/docgen/docgen.h"

#include <stdlib.h>
#include <string.h>

static void print_title(FILE *out) {
    fprintf(out, ".TH MOORE 1 \"\" \"moore %s\" \"User Commands\"\n", moore_version());
}

static const struct {
    const char *marker;
    void (*print)(FILE *out);
} parts[] = {
    {"@TITLE@\n", print_title},
    {"@COMMANDS@\n", man_print_commands},
    {"@COMMON_OPTIONS@\n", man_print_common_options},
    {"@BUILTINS@\n", man_print_builtins},
    {"# @TABLES@\n", completion_print_tables},
};

static void expand(const char *line, FILE *out) {
    for (size_t i = 0; i < LENGTH(parts); i++)
        if (strcmp(line, parts[i].marker) == 0) {
            parts[i].print(out);
            return;
        }
    fputs(line, out);
}

static FILE *open_or_exit(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) {
        perror(path);
        exit(EXIT_TROUBLE);
    }
    return file;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("Usage: moore-docgen TEMPLATE OUTPUT\n", stderr);
        return EXIT_TROUBLE;
    }
    FILE *in = open_or_exit(argv[1], "r"), *out = open_or_exit(argv[2], "w");
    for (char line[512]; fgets(line, sizeof line, in);)
        expand(line, out);
    bool has_failed = ferror(in) || ferror(out);
    fclose(in);
    if (fclose(out) != 0 || has_failed) {
        perror("moore-docgen");
        return EXIT_TROUBLE;
    }
    return EXIT_DONE;
}
