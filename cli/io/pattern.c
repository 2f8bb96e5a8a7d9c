#include "io/pattern.h"

#include "io/input.h"
#include "options/suggest.h"
#include "report/json.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* Loading */

static moore_status load_file(struct call *call, const char *path, const moore_limits *limits,
                              moore_pattern **pattern) {
    struct input input;
    TRY(input_open(call, path, &input));
    return input_close(call, &input,
                       moore_pattern_read(input_source(&input), call->options[OPTION_RULE], limits,
                                          pattern, &call->error));
}

/* With Catagolue's labels, such as yl144_1_16_afb5, which the reader refuses by name. */
static bool is_apgcode(const char *word) {
    static const char *const prefixes[] = {"xs", "xp", "xq", "yl", "zz", "ov", NULL};
    for (const char *const *prefix = prefixes; *prefix; prefix++)
        if (strncmp(word, *prefix, 2) == 0)
            return word[2 + strspn(word + 2, "0123456789")] == '_' && !strpbrk(word, "./");
    return false;
}

static moore_status load_word(struct call *call, const char *word, const moore_limits *limits,
                              moore_pattern **pattern) {
    const char *rule = call->options[OPTION_RULE];
    if (is_apgcode(word)) {
        moore_span span = {word, strlen(word)};
        return moore_pattern_read(moore_span_source(&span), rule, limits, pattern, &call->error);
    }
    struct suggestion suggestion = {.typed = word};
    const char *name = NULL;
    for (size_t i = 0; (name = moore_pattern_builtin_name(i)); i++) {
        if (strcasecmp(name, word) == 0)
            return moore_pattern_builtin(name, rule, pattern, &call->error);
        suggestion_consider(&suggestion, name);
    }
    if (strpbrk(word, "./") || access(word, F_OK) == 0) /* let it say what is wrong */
        return load_file(call, word, limits, pattern);
    call->culprit = word;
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
    if (!operand || strcmp(operand, "-") == 0)
        return true;
    if (stat(operand, &file) != 0)
        return errno != ENOENT && errno != ENAMETOOLONG;
    return !S_ISDIR(file.st_mode);
}

void pattern_warn(const moore_pattern *pattern) {
    const char *warning = moore_pattern_note(pattern, MOORE_NOTE_WARNING);
    if (warning)
        remark("%s", warning);
}

moore_status pattern_load(struct call *call, const char *operand, const moore_limits *limits,
                          moore_pattern **pattern) {
    *pattern = NULL;
    moore_status status =
        (operand_names_file(operand) ? load_file : load_word)(call, operand, limits, pattern);
    if (status == MOORE_BAD_INPUT && !call->culprit)
        call->culprit = operand;
    TRY(status);
    pattern_warn(*pattern);
    return MOORE_OK;
}

moore_status answer_load(struct call *call, const char *operand, const moore_limits *limits,
                         moore_pattern **answer) {
    if (!operand_names_file(operand))
        return pattern_load(call, operand, limits, answer);
    struct input input;
    TRY(input_open(call, operand, &input));
    TRY(input_close(call, &input,
                    moore_answer_read(input_source(&input), limits, answer, &call->error)));
    pattern_warn(*answer);
    return MOORE_OK;
}

/* Writing */

static const struct {
    const char *word; /* after --to, or as an extension */
    struct target target;
} targets[] = {
    {"rle", {.format = MOORE_FORMAT_RLE}},
    {"cells", {.format = MOORE_FORMAT_CELLS}},
    {"life105", {.format = MOORE_FORMAT_LIFE105}},
    {"life106", {.format = MOORE_FORMAT_LIFE106}},
    {"lif", {.format = MOORE_FORMAT_LIFE105}},
    {"life", {.format = MOORE_FORMAT_LIFE105}},
    {"mc", {.format = MOORE_FORMAT_MACROCELL}},
    {"grid", {.format = MOORE_FORMAT_GRID}},
    {"apgcode", {.is_apgcode = true}},
};

static bool ends_with(const char *text, size_t size, const char *ending) {
    return size >= strlen(ending) &&
           strncasecmp(text + size - strlen(ending), ending, strlen(ending)) == 0;
}

bool pattern_target_of_file(const char *path, struct target *target) {
    size_t size = strlen(path) - (output_is_compressed(path) ? strlen(".gz") : 0);
    *target = targets[0].target;
    for (size_t i = 0; i < LENGTH(targets); i++) {
        char extension[16];
        snprintf(extension, sizeof extension, ".%s", targets[i].word);
        if (ends_with(path, size, extension)) {
            *target = targets[i].target;
            return true;
        }
    }
    return false;
}

moore_status pattern_check_path(struct call *call, const char *path) {
    static const char *const pictures[] = {".png", ".gif", ".svg"};
    for (size_t i = 0; path && i < LENGTH(pictures); i++)
        if (ends_with(path, strlen(path), pictures[i]))
            return FAIL(
                &call->error, MOORE_BAD_ARGUMENT,
                "'%.100s' names a picture, which 'moore render' makes; expected a name such "
                "as pattern.rle",
                path);
    return MOORE_OK;
}

moore_status pattern_choose_target(struct call *call, struct target *target) {
    size_t index = 0;
    TRY(option_choice(call, OPTION_TO, &index));
    const char *word = call->options[OPTION_TO], *path = call->options[OPTION_OUTPUT];
    if (word && call->options[OPTION_JSON])
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "--to cannot go with --json, which prints no pattern");
    TRY(pattern_check_path(call, path));
    pattern_target_of_file(path ? path : "", target);
    for (size_t i = 0; word && i < LENGTH(targets); i++)
        if (strcasecmp(word, targets[i].word) == 0)
            *target = targets[i].target;
    return MOORE_OK;
}

/* Only these two losses change what the pattern will do when it is read back. */
static moore_status remark_on_losses(struct call *call, const moore_pattern *pattern,
                                     unsigned losses, const moore_limits *limits) {
    moore_summary summary = {.size = sizeof summary};
    if (losses & MOORE_LOSES_RULE) {
        TRY(moore_pattern_summarize(pattern, limits, &summary, &call->error));
        remark("this format keeps no rule, so read it back with -r '%s'; rle and mc keep it",
               summary.rule);
    }
    if (losses & MOORE_LOSES_PARITY)
        remark("at this odd generation the background is alive and the cells written are the dead "
               "ones, which only rle and mc can record");
    return MOORE_OK;
}

static moore_status print_identity(struct call *call, const moore_identity *identity) {
    static const char *const fates[] = {[MOORE_KIND_DIES] = "dies out",
                                        [MOORE_KIND_SETTLES] = "never returns to its own shape",
                                        [MOORE_KIND_GROWS] = "grows for ever"};
    if (identity->apgcode || (identity->kind == MOORE_KIND_DIES && identity->population == 0)) {
        output_printf(&call->output, "%s\n", identity->apgcode ? identity->apgcode : "xs0_0");
        return MOORE_OK;
    }
    if (identity->kind == MOORE_KIND_UNKNOWN)
        return FAIL(&call->error, MOORE_TIMED_OUT,
                    "an apgcode needs a period, and none was found by generation %" PRIu64 ": %s",
                    identity->generation, identity->reason);
    if (fates[identity->kind])
        return FAIL(
            &call->error, MOORE_BAD_ARGUMENT,
            "only a still life, an oscillator or a spaceship has an apgcode, and this pattern %s",
            fates[identity->kind]);
    return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                "the pattern repeats, but has no apgcode; expected a smaller one, with "
                "two states and a steady background, on the infinite plane");
}

static moore_status print_apgcode(struct call *call, const moore_pattern *pattern,
                                  const moore_limits *limits) {
    moore_identity *identity = NULL;
    TRY(moore_identify(pattern, 0, limits, &identity, &call->error));
    moore_status status = print_identity(call, identity);
    moore_identity_free(identity);
    TRY(status);
    /* A code keeps as much as a bare grid does. */
    return remark_on_losses(call, pattern, moore_pattern_losses(pattern, MOORE_FORMAT_GRID),
                            limits);
}

moore_status pattern_print(struct call *call, moore_pattern *pattern, struct target target,
                           const moore_limits *limits) {
    if (target.is_apgcode)
        return print_apgcode(call, pattern, limits);
    moore_status status = moore_pattern_write(pattern, target.format, output_sink(&call->output),
                                              limits, &call->error);
    if (status == MOORE_BAD_ARGUMENT)
        return FAIL(&call->error, status, "%s; use --to mc, or --json for a summary",
                    call->error.message);
    TRY(status);
    return remark_on_losses(call, pattern, moore_pattern_losses(pattern, target.format), limits);
}

moore_status pattern_print_keys(struct call *call, const moore_pattern *pattern,
                                const moore_limits *limits) {
    moore_summary summary = {.size = sizeof summary};
    TRY(moore_pattern_summarize(pattern, limits, &summary, &call->error));
    struct output *output = &call->output;
    output_printf(output,
                  "{\"generation\":%s,\"population\":%s,\"bounding_box\":", summary.generation,
                  summary.population);
    if (strcmp(summary.population, "0") == 0)
        output_printf(output, "null");
    else
        output_printf(output, "{\"x\":%s,\"y\":%s,\"width\":%s,\"height\":%s}", summary.x,
                      summary.y, summary.width, summary.height);
    output_printf(output, ",\"rule\":");
    json_string(output, summary.rule);
    return MOORE_OK;
}
