/* A census as text. The first line gives the numbers of soups, objects and strays, so that a text
 * that lacks a line is noticed.
 *
 *     soups 1000 21 2
 *     object xs4_33 21 0     the apgcode, the count and the first soup
 *     stray 17 0 0           the soup, its growth and its period
 *     stray 512 32 288
 */
#include "soup/census.h"

#include "base/error.h"
#include "base/unicode.h"

#include <stdlib.h>
#include <string.h>

static void write_numbers(struct writer *writer, const uint64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        writer_byte(writer, ' ');
        writer_number(writer, numbers[i]);
    }
    writer_byte(writer, '\n');
}

moore_status soup_census_write(const struct soup_census *census, struct writer *writer,
                               moore_error *error) {
    moore_find *finds = NULL;
    size_t count = 0;
    TRY(soup_census_rank(census, &finds, &count, error));
    writer_string(writer, "soups");
    write_numbers(writer, (uint64_t[]){census->soups, census->objects, census->stray_count}, 3);
    for (size_t i = 0; i < count; i++) {
        writer_string(writer, "object ");
        writer_string(writer, finds[i].apgcode);
        write_numbers(writer, (uint64_t[]){finds[i].count, finds[i].soup}, 2);
    }
    for (size_t i = 0; i < census->stray_count; i++) {
        struct stray stray = census->strays[i];
        writer_string(writer, "stray");
        write_numbers(writer, (uint64_t[]){stray.soup, stray.growth, stray.period}, 3);
    }
    free(finds);
    return MOORE_OK;
}

struct scanner {
    char *next; /* in a copy of the text, which ends with a zero */
    const char *line_start;
    uint64_t line;
    moore_error *error;
};

static moore_status refuse(const struct scanner *scanner, const char *expected) {
    struct place place = {scanner->line, (uint64_t)(scanner->next - scanner->line_start) + 1};
    return FAIL_AT(scanner->error, place, "the census is damaged; expected %s", expected);
}

static bool take(struct scanner *scanner, const char *word) {
    bool is_there = strncmp(scanner->next, word, strlen(word)) == 0;
    scanner->next += is_there ? strlen(word) : 0;
    return is_there;
}

static moore_status take_number(struct scanner *scanner, uint64_t *number) {
    if (!is_digit(*scanner->next))
        return refuse(scanner, "a number");
    for (*number = 0; is_digit(*scanner->next); scanner->next++)
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, *scanner->next - '0', number))
            return refuse(scanner, "a number below 2^64");
    return MOORE_OK;
}

/* Takes the rest of a line, but for its end. */
static moore_status take_numbers(struct scanner *scanner, uint64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        TRY(take_number(scanner, &numbers[i]));
        if (i + 1 < count && !take(scanner, " "))
            return refuse(scanner, "a space");
    }
    return MOORE_OK;
}

static moore_status take_line_end(struct scanner *scanner) {
    if (!take(scanner, "\n"))
        return refuse(scanner, "the end of the line");
    scanner->line++;
    scanner->line_start = scanner->next;
    return MOORE_OK;
}

static moore_status take_apgcode(struct scanner *scanner, const char **apgcode) {
    *apgcode = scanner->next;
    uint64_t number = 0;
    bool has_body = take(scanner, "x");
    if (!(has_body || take(scanner, "ov_")) ||
        !(take(scanner, "s") || take(scanner, "p") || take(scanner, "q")))
        return refuse(scanner, "an apgcode");
    TRY(take_number(scanner, &number));
    if (has_body) {
        size_t size = 0;
        if (take(scanner, "_"))
            size = strspn(scanner->next, "0123456789abcdefghijklmnopqrstuvwxyz");
        if (size == 0)
            return refuse(scanner, "the rest of an apgcode");
        scanner->next += size;
    }
    if (!take(scanner, " "))
        return refuse(scanner, "a space");
    scanner->next[-1] = '\0';
    return MOORE_OK;
}

static moore_status take_object(struct scanner *scanner, struct soup_census *census,
                                uint64_t objects) {
    const char *apgcode = NULL;
    uint64_t numbers[2] = {0};
    size_t index = 0;
    if (!take(scanner, "object "))
        return refuse(scanner, "another 'object'");
    TRY(take_apgcode(scanner, &apgcode));
    TRY(take_numbers(scanner, numbers, 2));
    TRY(soup_census_find(census, apgcode, &index, scanner->error));
    if (soup_census_sort(census, index)->count)
        return refuse(scanner, "each object only once");
    if (numbers[0] == 0 || numbers[0] > objects - census->objects)
        return refuse(scanner, "counts that add up to the total");
    soup_census_count(census, index, numbers[0], numbers[1]);
    return take_line_end(scanner);
}

static moore_status take_stray(struct scanner *scanner, struct soup_census *census) {
    uint64_t numbers[3] = {0};
    if (!take(scanner, "stray "))
        return refuse(scanner, "another 'stray'");
    TRY(take_numbers(scanner, numbers, 3));
    struct stray stray = {numbers[0], numbers[1], numbers[2]};
    if ((stray.growth == 0) != (stray.period == 0))
        return refuse(scanner, "both a growth and a period, or neither");
    if (census->stray_count && census->strays[census->stray_count - 1].soup >= stray.soup)
        return refuse(scanner, "soups in rising order");
    TRY(soup_census_add_stray(census, stray, scanner->error));
    return take_line_end(scanner);
}

static moore_status take_census(struct scanner *scanner, const char *end,
                                struct soup_census *census) {
    uint64_t totals[3] = {0};
    if (!take(scanner, "soups "))
        return refuse(scanner, "'soups'");
    TRY(take_numbers(scanner, totals, 3));
    uint64_t soups = totals[0], objects = totals[1], strays = totals[2];
    if (strays > soups || (objects && strays == soups))
        return refuse(scanner, "enough soups for the objects and the strays");
    TRY(take_line_end(scanner));
    census->soups = soups;
    while (census->objects < objects)
        TRY(take_object(scanner, census, objects));
    while (census->stray_count < strays)
        TRY(take_stray(scanner, census));
    return scanner->next == end ? MOORE_OK : refuse(scanner, "nothing more");
}

moore_status soup_census_add_text(struct soup_census *census, moore_span text, moore_error *error) {
    char *copy = calloc(text.size + 1, 1);
    if (!copy)
        return FAIL_MEMORY(error);
    if (text.size)
        memcpy(copy, text.bytes, text.size);
    struct scanner scanner = {copy, copy, 1, error};
    struct soup_census more;
    soup_census_init(&more, census->sorts.budget);
    moore_status status = take_census(&scanner, copy + text.size, &more);
    if (status == MOORE_OK)
        status = soup_census_merge(census, &more, error);
    soup_census_release(&more);
    free(copy);
    return status;
}
