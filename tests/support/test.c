#include "support/test.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void assert_ok_at(moore_status status, const moore_error *error, const char *file, int line) {
    if (status == MOORE_OK)
        return;
    print_error("%" PRIu64 ":%" PRIu64 ": %s\n", error->line, error->column, error->message);
    _fail(file, line);
}

void assert_error_at(const moore_error *error, const char *place, const char *words,
                     const char *file, int line) {
    char found[48];
    snprintf(found, sizeof found, "%" PRIu64 ":%" PRIu64, error->line, error->column);
    if (strcmp(found, place) == 0 && strstr(error->message, words))
        return;
    print_error("got %s: %s\nexpected %s: ...%s...\n", found, error->message, place, words);
    _fail(file, line);
}

static bool write_capture(void *context, const void *bytes, size_t size) {
    struct capture *capture = context;
    char *grown = realloc(capture->text, capture->size + size + 1);
    if (!grown)
        abort();
    memcpy(grown + capture->size, bytes, size);
    capture->text = grown;
    capture->size += size;
    capture->text[capture->size] = '\0';
    return true;
}

moore_sink capture_sink(struct capture *capture) {
    write_capture(capture, "", 0);
    return (moore_sink){write_capture, capture};
}

static ptrdiff_t read_one_byte(void *span, void *bytes, size_t capacity) {
    moore_source source = moore_span_source(span);
    return source.read(source.context, bytes, MIN(capacity, (size_t)1));
}

moore_source bytewise_source(moore_span *span) {
    return (moore_source){read_one_byte, span};
}
