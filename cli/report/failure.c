#include "report/failure.h"

#include "report/progress.h"
#include "report/text.h"

#include <inttypes.h>
#include <stdarg.h>

void failure_describe(moore_error *error, moore_status status, const char *format, ...) {
    moore_error described = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(described.message, sizeof described.message, format, arguments);
    va_end(arguments);
    *error = described;
}

struct placed_message failure_with_place(const moore_error *error, const char *file) {
    struct placed_message message;
    char place[48] = "";
    if (error->line)
        snprintf(place, sizeof place, "%s%" PRIu64 ":%" PRIu64, file ? ":" : "", error->line,
                 error->column);
    snprintf(message.text, sizeof message.text, "%.128s%s%s%s", file ? file : "", place,
             file || error->line ? ": " : "", error->message);
    return message;
}

void failure_print(const moore_error *error, const char *file) {
    progress_erase();
    fputs("moore: ", stderr);
    text_write_safely(file ? file : "", moore_file_sink(stderr));
    text_write_safely(file ? failure_with_place(error, "").text : error->message,
                      moore_file_sink(stderr));
    fputc('\n', stderr);
}

void remark(const char *format, ...) {
    moore_error note = {.status = MOORE_OK};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    failure_print(&note, NULL);
}
