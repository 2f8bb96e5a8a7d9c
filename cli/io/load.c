#include "io/load.h"

#include "io/input.h"
#include "options/suggest.h"

#include <assert.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* What an operand may be. At least one of the pointers is not NULL. */
struct wanted {
    moore_pattern **pattern;
    moore_puzzle **puzzle;
    bool is_answer;
};

/* How a pattern is to be read. It must not move. */
struct reading {
    moore_read_options options;
    const char *folders[3];
    struct path own_folder;
};

/* `path` is that of the pattern's file, or NULL. */
static moore_status prepare_reading(struct call *call, const char *path, struct reading *reading) {
    const char *named = call->options[OPTION_RULE_FOLDER];
    struct stat folder;
    if (named && (stat(named, &folder) != 0 || !S_ISDIR(folder.st_mode)))
        return option_refuse(call, OPTION_RULE_FOLDER, "a folder of .rule files");
    *reading = (struct reading){{.size = sizeof reading->options,
                                 .rule = call->options[OPTION_RULE],
                                 .rule_folders = reading->folders,
                                 .keeps_marks = call->options[OPTION_KEEP_MARKS]},
                                .folders = {named}};
    if (!path || path_is_standard(path))
        return MOORE_OK;
    snprintf(reading->own_folder.text, sizeof reading->own_folder.text, "%s", path);
    reading->own_folder = path_folder(&reading->own_folder);
    reading->folders[named != NULL] = reading->own_folder.text;
    return MOORE_OK;
}

static moore_status read_source(struct call *call, moore_source source, const char *path,
                                struct wanted wanted) {
    struct reading reading;
    if (wanted.is_answer)
        return moore_answer_read(source, &call->limits, wanted.pattern, &call->error);
    if (!wanted.pattern)
        return moore_puzzle_read(source, wanted.puzzle, &call->error);
    TRY(prepare_reading(call, path, &reading));
    if (!wanted.puzzle)
        return moore_pattern_read_with(source, &reading.options, &call->limits, wanted.pattern,
                                       &call->error);
    return moore_pattern_or_puzzle_read_with(source, &reading.options, &call->limits,
                                             wanted.pattern, wanted.puzzle, &call->error);
}

static moore_status load_file(struct call *call, const char *path, struct wanted wanted) {
    struct input input;
    TRY(input_open_text(call, path, &input));
    return input_close(call, &input, read_source(call, input_source(&input), path, wanted));
}

static moore_status load_builtin(struct call *call, const char *name, moore_pattern **pattern) {
    struct reading reading;
    TRY(prepare_reading(call, NULL, &reading));
    return moore_pattern_builtin_with(name, &reading.options, &call->limits, pattern, &call->error);
}

/* An apgcode; one of Catagolue's labels, such as yl144_1_16_afb5, which the reader refuses by name;
 * or a link, which is only read as text. */
static bool is_pattern_text(const char *word) {
    static const char *const prefixes[] = {"xs", "xp", "xq", "yl", "zz", "ov", NULL};
    for (const char *const *prefix = prefixes; *prefix; prefix++)
        if (strncmp(word, *prefix, 2) == 0 && word[2 + strspn(word + 2, "0123456789")] == '_' &&
            !strpbrk(word, "./"))
            return true;
    return strstr(word, "://") || strncmp(word, "catagolue.", strlen("catagolue.")) == 0;
}

static const char *find_builtin(const char *(*name_at)(size_t index),
                                struct suggestion *suggestion) {
    for (size_t i = 0; name_at(i); i++)
        if (strcasecmp(name_at(i), suggestion->typed) == 0)
            return name_at(i);
    for (size_t i = 0; name_at(i); i++)
        suggestion_consider(suggestion, name_at(i));
    return NULL;
}

static moore_status refuse_word(struct call *call, const struct suggestion *suggestion,
                                struct wanted wanted) {
    const char *kinds = !wanted.puzzle   ? "pattern"
                        : wanted.pattern ? "pattern or puzzle"
                                         : "puzzle";
    const char *advice = "; expected a puzzle file, or a name such as 'tnb'";
    char guess[64];
    snprintf(guess, sizeof guess, ". Did you mean '%s'?", suggestion->best ? suggestion->best : "");
    if (wanted.pattern && strpbrk(suggestion->typed, "$!"))
        advice = "; RLE goes in a file, or on standard input";
    else if (suggestion->best)
        advice = guess;
    else if (wanted.pattern)
        advice = "; 'moore convert --help' lists the names";
    call->error_file = suggestion->typed;
    return REFUSE(call, "no such file or built-in %s%s", kinds, advice);
}

static moore_status load_word(struct call *call, const char *word, struct wanted wanted) {
    struct suggestion suggestion = {.typed = word};
    const char *name = wanted.puzzle ? find_builtin(moore_puzzle_builtin_name, &suggestion) : NULL;
    if (name)
        return moore_puzzle_builtin(name, wanted.puzzle, &call->error);
    name = wanted.pattern ? find_builtin(moore_pattern_builtin_name, &suggestion) : NULL;
    if (name)
        return load_builtin(call, name, wanted.pattern);
    if (wanted.pattern && is_pattern_text(word)) {
        moore_span span = {word, strlen(word)};
        return read_source(call, moore_span_source(&span), NULL,
                           (struct wanted){.pattern = wanted.pattern});
    }
    if (strpbrk(word, "./") || access(word, F_OK) == 0) /* let it say what is wrong */
        return load_file(call, word, wanted);
    return refuse_word(call, &suggestion, wanted);
}

/* A folder that happens to share a built-in name does not hide it. */
static bool names_file(const char *operand) {
    struct stat file;
    if (path_is_standard(operand))
        return true;
    if (stat(operand, &file) != 0)
        return errno != ENOENT && errno != ENAMETOOLONG;
    return !S_ISDIR(file.st_mode);
}

static moore_status load(struct call *call, const char *operand, struct wanted wanted) {
    assert((wanted.pattern && !*wanted.pattern) || (wanted.puzzle && !*wanted.puzzle));
    moore_status status = (names_file(operand) ? load_file : load_word)(call, operand, wanted);
    if (status == MOORE_BAD_INPUT && !call->error_file)
        call->error_file = operand;
    if (status == MOORE_OK && wanted.pattern && *wanted.pattern)
        pattern_warn(call, *wanted.pattern);
    return status;
}

moore_status pattern_load(struct call *call, const char *operand, moore_pattern **pattern) {
    return load(call, operand, (struct wanted){.pattern = pattern});
}

moore_status answer_load(struct call *call, const char *operand, moore_pattern **answer) {
    return load(call, operand, (struct wanted){.pattern = answer, .is_answer = true});
}

moore_status puzzle_load(struct call *call, const char *operand, moore_puzzle **puzzle) {
    return load(call, operand, (struct wanted){.puzzle = puzzle});
}

moore_status pattern_or_puzzle_load(struct call *call, const char *operand, moore_pattern **pattern,
                                    moore_puzzle **puzzle) {
    TRY(load(call, operand, (struct wanted){.pattern = pattern, .puzzle = puzzle}));
    if (*puzzle && call->options[OPTION_RULE])
        return REFUSE(call,
                      "--rule cannot go with a puzzle, which has its own; a line 'rule: %.60s' in "
                      "its file sets that",
                      call->options[OPTION_RULE]);
    return MOORE_OK;
}

void pattern_warn(const struct call *call, const moore_pattern *pattern) {
    const char *warning = moore_pattern_note(pattern, MOORE_NOTE_WARNING);
    if (warning)
        remark("%.100s%s%s", call->label ? call->label : "", call->label ? ": " : "", warning);
}

void pattern_remark_on_marks(const moore_pattern *pattern) {
    if (moore_pattern_losses(pattern, MOORE_FORMAT_MACROCELL) & MOORE_LOSES_MARKS)
        remark("the marks are left out; --keep-marks shows them");
}

const char *pattern_split_place(const char *operand, struct path *name) {
    const char *sign = operand ? strrchr(operand, '@') : NULL;
    if (!sign || sign == operand || strchr(sign, '/') || access(operand, F_OK) == 0)
        return NULL;
    snprintf(name->text, sizeof name->text, "%.*s", (int)(sign - operand), operand);
    return sign + 1;
}
