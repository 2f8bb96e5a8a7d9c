#include "io/puzzle.h"

#include "io/input.h"
#include "options/suggest.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* A folder that happens to share a puzzle's name does not hide it. */
static bool may_be_builtin(const char *name) {
    struct stat file;
    if (path_is_standard(name) || strpbrk(name, "/."))
        return false;
    return stat(name, &file) == 0 ? S_ISDIR(file.st_mode) : errno == ENOENT;
}

static moore_status load_builtin(struct call *call, const char *name, moore_puzzle **puzzle) {
    moore_status status = moore_puzzle_builtin(name, puzzle, &call->error);
    if (status != MOORE_BAD_ARGUMENT)
        return status;
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; moore_puzzle_builtin_name(i); i++)
        suggestion_consider(&suggestion, moore_puzzle_builtin_name(i));
    call->error_file = name;
    if (suggestion.best)
        return FAIL(&call->error, status, "no such file or built-in puzzle; did you mean '%s'?",
                    suggestion.best);
    return FAIL(&call->error, status,
                "no such file or built-in puzzle; expected a puzzle file, or a name such as '%s'",
                moore_puzzle_builtin_name(0));
}

moore_status puzzle_load(struct call *call, const char *name, moore_puzzle **puzzle) {
    *puzzle = NULL;
    if (may_be_builtin(name))
        return load_builtin(call, name, puzzle);
    struct input input;
    TRY(input_open(call, name, &input));
    return input_close(call, &input, moore_puzzle_read(input_source(&input), puzzle, &call->error));
}

moore_status puzzle_read_place(struct call *call, moore_verify_options *options) {
    const char *text = call->options[OPTION_AT];
    if (!text)
        return MOORE_OK;
    char *comma = NULL, *end = NULL;
    errno = 0;
    options->is_placed = true;
    options->x = strtoll(text, &comma, 10);
    if (comma != text && *comma == ',')
        options->y = strtoll(comma + 1, &end, 10);
    if (!end || end == comma + 1 || *end || errno)
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "--at: '%.60s' is not a place; expected a column and a row, such as 6,3", text);
    return MOORE_OK;
}
