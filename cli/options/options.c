#include "options/options.h"

#include "command.h"
#include "options/suggest.h"
#include "report/progress.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

const struct option_entry option_table[OPTION_COUNT] = {
    [OPTION_GENERATIONS] = {"generations", 'g', "N", "advance N generations: 1000, 1e6 or 2^100",
                            NULL},
    [OPTION_RULE] = {"rule", 'r', "RULE", "use another rule, such as B36/S23", NULL},
    [OPTION_TORUS] = {"torus", 0, NULL, "join the opposite edges", NULL},
    [OPTION_SYMBOLS] = {"symbols", 0, "XY", "print dead cells as X and live ones as Y", NULL},
    [OPTION_DIALECT] = {"dialect", 0, "NAME", "read this dialect, instead of detecting it",
                        CHOICES("judge", "uva", "exercism", "coordinates", "mbf", "tatham")},
    [OPTION_LEVEL] = {"level", 0, "NAME", "use a standard size and number of mines",
                      CHOICES("beginner", "intermediate", "expert")},
    [OPTION_FIELD_SIZE] = {"size", 0, "WxH", "make the field W cells wide and H high", NULL},
    [OPTION_MINES] = {"mines", 0, "N", "the field holds N mines", NULL},
    [OPTION_FIRST] = {"first", 0, "X,Y", "click first in this column and row, from 0", NULL},
    [OPTION_RULES] = {"rules", 0, "NAME", "keep the first click safe, or its neighbours too",
                      CHOICES("classic", "modern")},
    [OPTION_NO_GUESS] = {"no-guess", 0, NULL, "deal only fields that logic alone can clear", NULL},
    [OPTION_IGNORE_FLAGS] = {"ignore-flags", 0, NULL, "take flags for hidden cells", NULL},
    [OPTION_GAMES] = {"games", 0, "N", "play N games (default: 1000)", NULL},
    [OPTION_ENGINE] = {"engine", 0, "NAME", "use this engine (default: auto)",
                       CHOICES("auto", "dense", "tiled", "hash")},
    [OPTION_EVERY] = {"every", 0, "N", "print the population every N generations, as CSV", NULL},
    [OPTION_TO] = {"to", 0, "FORMAT", "write the pattern in this format",
                   CHOICES("rle", "cells", "life105", "life106", "mc", "apgcode", "grid")},
    [OPTION_LAYOUT_TO] = {"to", 0, "FORMAT", "write the fields in this format",
                          CHOICES("judge", "mbf", "tatham", "tatham-plain")},
    [OPTION_ROTATE] = {"rotate", 0, "DEGREES", "turn clockwise by a multiple of 90", NULL},
    [OPTION_FLIP] = {"flip", 0, "AXIS", "reverse this coordinate", CHOICES("x", "y")},
    [OPTION_MOVE] = {"move", 0, "DX,DY", "move right and down", NULL},
    [OPTION_AT] = {"at", 0, "X,Y", "put the answer here in the red box", NULL},
    [OPTION_ANSWER] = {"answer", 0, "FILE", "put this pattern in the puzzle's red box", NULL},
    [OPTION_PICTURE_TO] = {"to", 0, "FORMAT", "write this format, whatever the name of -o",
                           CHOICES("png", "gif", "svg")},
    [OPTION_PICTURE_SIZE] = {"size", 0, "WxH", "make the picture W pixels wide and H high", NULL},
    [OPTION_SCALE] = {"scale", 0, "N", "pixels along a cell: 8, or less than one: 1/64", NULL},
    [OPTION_REGION] = {"region", 0, "X,Y,W,H", "show the W by H cells from X,Y on", NULL},
    [OPTION_DARK] = {"dark", 0, NULL, "draw light cells on a dark ground", NULL},
    [OPTION_FRAMES] = {"frames", 0, "N", "give a GIF N frames", NULL},
    [OPTION_STEP] = {"step", 0, "N", "generations from frame to frame (default: 1)", NULL},
    [OPTION_FPS] = {"fps", 0, "N", "frames a second, up to 50 (default: 10)", NULL},
    [OPTION_BRAILLE] = {"braille", 0, NULL, "start with Braille dots, eight cells a character",
                        NULL},
    [OPTION_METHOD] = {"method", 0, "NAME", "search this way (default: auto)",
                       CHOICES("auto", "enumerate", "sample", "sat")},
    [OPTION_MAX_POPULATION] = {"max-population", 0, "K", "try answers of up to K cells", NULL},
    [OPTION_MAX_GENERATIONS] = {"max-generations", 0, "T", "look no further than generation T",
                                NULL},
    [OPTION_SOUPS] = {"count", 'n', "COUNT", "how many to take", NULL},
    [OPTION_FIELDS] = {"count", 'n', "N", "deal N fields (default: 1)", NULL},
    [OPTION_SYMMETRY] = {"symmetry", 0, "NAME", "give the soups this symmetry (default: C1)", NULL},
    [OPTION_SEED] = {"seed", 0, "TEXT", "seed the random choices", NULL},
    [OPTION_SCENE] = {"scene", 0, "FILE", "write the answer among the puzzle's cells", NULL},
    [OPTION_LIST_OPEN] = {"list-open", 0, "FILE", "write the candidates whose fate stayed open",
                          NULL},
    [OPTION_CERTIFICATE] = {"certificate", 0, "DIR", "write a proof that 'puzzle check' can check",
                            NULL},
    [OPTION_CHECKPOINT] = {"checkpoint", 0, "FILE", "save progress in FILE, and resume from it",
                           NULL},
    [OPTION_SHARD] = {"shard", 0, "I/N", "do only part I of N, for 'moore merge'", NULL},
    [OPTION_THREADS] = {"threads", 0, "N", "use at most N threads (default: the cores)", NULL},
    [OPTION_TIMEOUT] = {"timeout", 0, "SECONDS", "give up after this long", NULL},
    [OPTION_MAX_MEMORY] = {"max-memory", 0, "SIZE", "stay within this memory, such as 512M", NULL},
    [OPTION_OUTPUT] = {"output", 'o', "FILE", "write to FILE, whole or not at all", NULL},
    [OPTION_JSON] = {"json", 0, NULL, "print one JSON object", NULL},
    [OPTION_HELP] = {"help", 'h', NULL, "show this help", NULL},
    [OPTION_VERSION] = {"version", 0, NULL, "show the version and the vector kernel", NULL},
};

moore_status option_blame(struct call *call, enum option_id id) {
    return FAIL(&call->error, MOORE_BAD_ARGUMENT, "--%s: %s", option_table[id].name,
                call->error.message);
}

moore_status option_refuse(struct call *call, enum option_id id, const char *expected) {
    return FAIL(&call->error, MOORE_BAD_ARGUMENT, "--%s is '%.60s'; expected %s",
                option_table[id].name, call->options[id], expected);
}

moore_status option_count(struct call *call, enum option_id id, uint64_t *count) {
    if (call->options[id] && moore_parse_count(call->options[id], count, &call->error) != MOORE_OK)
        return option_blame(call, id);
    return MOORE_OK;
}

moore_status option_choice(struct call *call, enum option_id id, size_t *index) {
    if (!call->options[id])
        return MOORE_OK;
    const char *const *choices = option_table[id].choices;
    struct suggestion suggestion = {.typed = call->options[id]};
    char list[160] = "";
    for (size_t i = 0; choices[i]; i++) {
        if (strcasecmp(call->options[id], choices[i]) == 0) {
            *index = i;
            return MOORE_OK;
        }
        suggestion_consider(&suggestion, choices[i]);
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", choices[i + 1] ? ", " : " or ",
                 choices[i]);
    }
    if (suggestion.best)
        snprintf(list + strlen(list), sizeof list - strlen(list), ". Did you mean '%s'?",
                 suggestion.best);
    return option_refuse(call, id, list + 2);
}

moore_status option_pair(struct call *call, enum option_id id, const char *const separators[],
                         const char *expected, size_t *first, size_t *second) {
    const char *text = call->options[id];
    if (!text)
        return MOORE_OK;
    for (const char *const *separator = separators; *separator; separator++) {
        const char *middle = strstr(text, *separator);
        char before[32];
        uint64_t a = 0, b = 0;
        if (!middle || (size_t)(middle - text) >= sizeof before)
            continue;
        snprintf(before, sizeof before, "%.*s", (int)(middle - text), text);
        if (moore_parse_count(before, &a, NULL) == MOORE_OK && (size_t)a == a &&
            moore_parse_count(middle + strlen(*separator), &b, NULL) == MOORE_OK &&
            (size_t)b == b) {
            *first = (size_t)a;
            *second = (size_t)b;
            return MOORE_OK;
        }
    }
    return option_refuse(call, id, expected);
}

moore_status option_size(struct call *call, enum option_id id, size_t *width, size_t *height) {
    static const char *const times[] = {"x", "X", " x ", "\u00D7", "\u0445", NULL};
    return option_pair(call, id, times, "a width and a height, such as 30x16", width, height);
}

/* A positive number, perhaps with a unit after it. */
static bool read_positive(const char *text, double *number, const char **unit) {
    char *end = NULL;
    *number = strtod(text, &end);
    *unit = end + strspn(end, " ");
    return isfinite(*number) && *number > 0;
}

static bool read_size(const char *text, uint64_t *size) {
    static const char prefixes[] = "KMGT";
    if (moore_parse_count(text, size, NULL) == MOORE_OK)
        return *size > 0;
    double number = 0;
    const char *unit = NULL;
    if (!read_positive(text, &number, &unit))
        return false;
    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    if (!prefix || (unit[1] && strcasecmp(unit + 1, "B") != 0 && strcasecmp(unit + 1, "iB") != 0))
        return false;
    number *= (double)(UINT64_C(1) << 10 * (prefix - prefixes + 1));
    *size = number < 0x1p63 ? (uint64_t)number : UINT64_C(1) << 63;
    return *size > 0;
}

moore_status option_limits(struct call *call, moore_limits *limits) {
    *limits = (moore_limits)MOORE_LIMITS_INIT;
    limits->progress = progress_show;

    uint64_t threads = 0;
    TRY(option_count(call, OPTION_THREADS, &threads));
    if (call->options[OPTION_THREADS] && (threads == 0 || threads > 1024))
        return option_refuse(call, OPTION_THREADS, "1 to 1024");
    /* mpirun starts a rank for each core. */
    limits->threads = call->cluster && !threads ? 1 : (unsigned)threads;

    const char *timeout = call->options[OPTION_TIMEOUT], *unit = "";
    if (timeout &&
        (!read_positive(timeout, &limits->timeout, &unit) || (*unit && strcmp(unit, "s") != 0)))
        return option_refuse(call, OPTION_TIMEOUT, "a number of seconds above 0");

    const char *memory = call->options[OPTION_MAX_MEMORY];
    if (memory && !read_size(memory, &limits->max_memory))
        return option_refuse(call, OPTION_MAX_MEMORY, "a size such as 512M or 2G");
    return MOORE_OK;
}
