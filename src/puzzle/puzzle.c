/* The built-in puzzles, and freeing a puzzle. */
#include "puzzle/puzzle.h"

#include "base/embedded.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char challenge[] = "tnb", likeliest_reading[] = "tnb-left-1";

const char *moore_puzzle_builtin_name(size_t index) {
    const char *name = challenge;
    for (size_t i = 0; name && i < index; i++)
        name = embedded_puzzles[i].name;
    return name;
}

moore_status moore_puzzle_builtin(const char *name, moore_puzzle **puzzle, moore_error *error) {
    const char *wanted = strcasecmp(name, challenge) == 0 ? likeliest_reading : name;
    for (const struct embedded *file = embedded_puzzles; file->name; file++)
        if (strcasecmp(file->name, wanted) == 0) {
            moore_span text = {file->text, strlen(file->text)};
            return moore_puzzle_read(moore_span_source(&text), puzzle, error);
        }
    *puzzle = NULL;
    return FAIL(error, MOORE_BAD_ARGUMENT, "there is no built-in puzzle called '%.60s'", name);
}

void moore_puzzle_free(moore_puzzle *puzzle) {
    if (!puzzle)
        return;
    free(puzzle->red.at);
    free(puzzle->alive.at);
    free(puzzle->target.at);
    free(puzzle->either.at);
    free(puzzle);
}
