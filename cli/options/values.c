/* Reading the values of options. */
#include "options/options.h"

#include "command.h"
#include "options/suggest.h"
#include "report/progress.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

moore_status option_prefix_error(struct call *call, enum option_id id) {
    return REFUSE(call, "--%s: %s", option_table[id].name, call->error.message);
}

moore_status option_refuse(struct call *call, enum option_id id, const char *expected) {
    return REFUSE(call, "--%s is '%.60s'; expected %s", option_table[id].name, call->options[id],
                  expected);
}

moore_status option_count(struct call *call, enum option_id id, uint64_t *count) {
    if (call->options[id] && moore_parse_count(call->options[id], count, &call->error) != MOORE_OK)
        return option_prefix_error(call, id);
    return MOORE_OK;
}

moore_status option_positive_count(struct call *call, enum option_id id, uint64_t *count) {
    TRY(option_count(call, id, count));
    return call->options[id] && *count == 0 ? option_refuse(call, id, "1 or more") : MOORE_OK;
}

moore_status option_check_large_count(struct call *call, enum option_id id) {
    if (call->options[id] && moore_check_count(call->options[id], &call->error) != MOORE_OK)
        return option_prefix_error(call, id);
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

/* Ends `text` at its first separator, and returns what follows that, or NULL. */
static char *cut_at(char *text, char separator) {
    static const char *const times[] = {"x", "X", "\u00D7", "\u0445"};
    const char plain[] = {separator, '\0'};
    for (size_t i = 0; i < (separator == 'x' ? LENGTH(times) : 1); i++) {
        const char *spelling = separator == 'x' ? times[i] : plain;
        char *place = strstr(text, spelling);
        if (place) {
            *place = '\0';
            return place + strlen(spelling);
        }
    }
    return NULL;
}

static const char *trim_number(char *number) {
    for (size_t size = strlen(number); size > 0 && number[size - 1] == ' ';)
        number[--size] = '\0';
    number += strspn(number, " ");
    return number + (*number == '+');
}

bool numbers_split(const char *text, const char *separators, struct numbers *numbers) {
    size_t last = strlen(separators);
    assert(last > 0 && last < LENGTH(numbers->at));
    if (snprintf(numbers->text, sizeof numbers->text, "%s", text) >= (int)sizeof numbers->text)
        return false;
    char *number = numbers->text;
    for (size_t i = 0; i <= last; i++) {
        char *next = cut_at(number, separators[i < last ? i : last - 1]);
        if ((next != NULL) != (i < last))
            return false;
        numbers->at[i] = trim_number(number);
        number = next;
    }
    return true;
}

moore_status option_pair(struct call *call, enum option_id id, const char *separator,
                         const char *expected, size_t *first, size_t *second) {
    struct numbers numbers;
    uint64_t a = 0, b = 0;
    if (!call->options[id])
        return MOORE_OK;
    if (!numbers_split(call->options[id], separator, &numbers) ||
        moore_parse_count(numbers.at[0], &a, NULL) != MOORE_OK || (size_t)a != a ||
        moore_parse_count(numbers.at[1], &b, NULL) != MOORE_OK || (size_t)b != b)
        return option_refuse(call, id, expected);
    *first = (size_t)a;
    *second = (size_t)b;
    return MOORE_OK;
}

moore_status option_size(struct call *call, enum option_id id, size_t *width, size_t *height) {
    return option_pair(call, id, "x", "a width and a height, such as 30x16", width, height);
}

moore_status option_place(struct call *call, moore_verify_options *options) {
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
        return REFUSE(
            call, "--at: '%.60s' is not a place; expected a column and a row, such as 6,3", text);
    return MOORE_OK;
}

moore_status option_region(struct call *call, struct numbers *region) {
    const char *text = call->options[OPTION_REGION];
    memset(region->at, 0, sizeof region->at);
    if (text && !numbers_split(text, ",,x", region) && !numbers_split(text, ",,,", region))
        return option_refuse(call, OPTION_REGION, "X,Y,W,H or X,Y,WxH, such as -10,-10,40x30");
    for (size_t i = 0; text && i < LENGTH(region->at); i++) {
        const char *number = region->at[i];
        uint64_t side = 0;
        if (moore_check_count(number + (i < 2 && *number == '-'), &call->error) != MOORE_OK)
            return option_prefix_error(call, OPTION_REGION);
        if (i >= 2 && moore_parse_count(number, &side, NULL) == MOORE_OK && side == 0)
            return REFUSE(call, "the region is empty; expected a width and a height of 1 or more");
    }
    return MOORE_OK;
}

moore_status option_check_encoding(struct call *call) {
    const char *name = call->options[OPTION_ENCODING];
    moore_span nothing = {"", 0};
    moore_decoder *decoder = NULL;
    moore_status status =
        name ? moore_decoder_new(moore_span_source(&nothing), name, &decoder, &call->error)
             : MOORE_OK;
    moore_decoder_free(decoder);
    return status == MOORE_BAD_ARGUMENT ? option_prefix_error(call, OPTION_ENCODING) : status;
}

/* A positive number, perhaps with a unit after it. */
static bool read_positive(const char *text, double *number, const char **unit) {
    char *end = NULL;
    *number = strtod(text, &end);
    *unit = end + strspn(end, " ");
    return isfinite(*number) && *number > 0;
}

moore_status option_seconds(struct call *call, enum option_id id, double *seconds) {
    const char *text = call->options[id], *unit = "";
    if (text && (!read_positive(text, seconds, &unit) || (*unit && strcmp(unit, "s") != 0)))
        return option_refuse(call, id, "a number of seconds above 0");
    return MOORE_OK;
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

moore_status option_limits(struct call *call) {
    moore_limits *limits = &call->limits;
    *limits = (moore_limits)MOORE_LIMITS_INIT;
    limits->progress = progress_show;

    uint64_t threads = 0;
    TRY(option_count(call, OPTION_THREADS, &threads));
    if (call->options[OPTION_THREADS] && (threads == 0 || threads > 1024))
        return option_refuse(call, OPTION_THREADS, "1 to 1024");
    /* mpirun starts a rank for each core. */
    limits->threads = call->cluster && !threads ? 1 : (unsigned)threads;

    TRY(option_seconds(call, OPTION_TIMEOUT, &limits->timeout));

    const char *memory = call->options[OPTION_MAX_MEMORY];
    if (memory && !read_size(memory, &limits->max_memory))
        return option_refuse(call, OPTION_MAX_MEMORY, "a size such as 512M or 2G");
    return MOORE_OK;
}

moore_limits limits_since(const struct call *call, double start) {
    moore_limits limits = call->limits;
    if (limits.timeout > 0)
        limits.timeout = fmax(start + limits.timeout - progress_clock(), 1e-12);
    return limits;
}

bool limits_are_spent(const struct call *call, double start) {
    return call->limits.timeout > 0 && progress_clock() - start >= call->limits.timeout;
}

moore_status limits_restate(struct call *call, moore_status status) {
    if (status != MOORE_TIMED_OUT || call->limits.timeout == 0)
        return status;
    return FAIL(&call->error, status, "the time limit of %g s was reached", call->limits.timeout);
}
