#include "io/pattern.h"

#include "io/input.h"
#include "options/suggest.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static moore_status load_file(struct call *call, const char *path, moore_pattern **pattern) {
    struct input input;
    TRY(input_open(call, path, &input));
    return input_close(call, &input,
                       moore_pattern_read(input_source(&input), call->options[OPTION_RULE],
                                          &call->limits, pattern, &call->error));
}

/* With Catagolue's labels, such as yl144_1_16_afb5, which the reader refuses by name. */
static bool is_apgcode(const char *word) {
    static const char *const prefixes[] = {"xs", "xp", "xq", "yl", "zz", "ov", NULL};
    for (const char *const *prefix = prefixes; *prefix; prefix++)
        if (strncmp(word, *prefix, 2) == 0)
            return word[2 + strspn(word + 2, "0123456789")] == '_' && !strpbrk(word, "./");
    return false;
}

static moore_status load_word(struct call *call, const char *word, moore_pattern **pattern) {
    const char *rule = call->options[OPTION_RULE];
    if (is_apgcode(word)) {
        moore_span span = {word, strlen(word)};
        return moore_pattern_read(moore_span_source(&span), rule, &call->limits, pattern,
                                  &call->error);
    }
    struct suggestion suggestion = {.typed = word};
    const char *name = NULL;
    for (size_t i = 0; (name = moore_pattern_builtin_name(i)); i++) {
        if (strcasecmp(name, word) == 0)
            return moore_pattern_builtin(name, rule, pattern, &call->error);
        suggestion_consider(&suggestion, name);
    }
    if (strpbrk(word, "./") || access(word, F_OK) == 0) /* let it say what is wrong */
        return load_file(call, word, pattern);
    call->error_file = word;
    if (strpbrk(word, "$!"))
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "no such file or built-in pattern; RLE goes in a file, or on standard input");
    if (suggestion.best)
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "no such file or built-in pattern. Did you mean '%s'?", suggestion.best);
    return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                "no such file or built-in pattern; 'moore convert --help' lists the names");
}

bool operand_names_file(const char *operand) {
    struct stat file;
    if (path_is_standard(operand))
        return true;
    if (stat(operand, &file) != 0)
        return errno != ENOENT && errno != ENAMETOOLONG;
    return !S_ISDIR(file.st_mode);
}

void pattern_warn(const struct call *call, const moore_pattern *pattern) {
    const char *warning = moore_pattern_note(pattern, MOORE_NOTE_WARNING);
    if (warning)
        remark("%.100s%s%s", call->label ? call->label : "", call->label ? ": " : "", warning);
}

moore_status pattern_load(struct call *call, const char *operand, moore_pattern **pattern) {
    *pattern = NULL;
    moore_status status =
        (operand_names_file(operand) ? load_file : load_word)(call, operand, pattern);
    if (status == MOORE_BAD_INPUT && !call->error_file)
        call->error_file = operand;
    TRY(status);
    pattern_warn(call, *pattern);
    return MOORE_OK;
}

moore_status answer_load(struct call *call, const char *operand, moore_pattern **answer) {
    if (!operand_names_file(operand))
        return pattern_load(call, operand, answer);
    struct input input;
    TRY(input_open(call, operand, &input));
    TRY(input_close(call, &input,
                    moore_answer_read(input_source(&input), &call->limits, answer, &call->error)));
    pattern_warn(call, *answer);
    return MOORE_OK;
}

const char *pattern_split_place(const char *operand, struct path *name) {
    const char *sign = operand ? strrchr(operand, '@') : NULL;
    if (!sign || sign == operand || strchr(sign, '/') || access(operand, F_OK) == 0)
        return NULL;
    snprintf(name->text, sizeof name->text, "%.*s", (int)(sign - operand), operand);
    return sign + 1;
}
