/* Finding the word that a mistyped one was meant to be. */
#ifndef MOORE_CLI_OPTIONS_SUGGEST_H
#define MOORE_CLI_OPTIONS_SUGGEST_H

#include <stddef.h>

struct suggestion {
    const char *typed;
    const char *best; /* NULL while no word has been close enough */
    size_t distance;
};

void suggestion_consider(struct suggestion *suggestion, const char *word);

#endif
