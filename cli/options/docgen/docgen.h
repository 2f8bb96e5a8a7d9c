/* The tables behind --help, written out for man and for the shells. */
#ifndef MOORE_CLI_OPTIONS_DOCGEN_DOCGEN_H
#define MOORE_CLI_OPTIONS_DOCGEN_DOCGEN_H

#include "command.h"

/* In roff. */
void man_print_commands(FILE *out);
void man_print_common_options(FILE *out);
void man_print_builtins(FILE *out);

/* Two functions that both bash and zsh can read; the templates say what they set. */
void completion_print_tables(FILE *out);

#endif
