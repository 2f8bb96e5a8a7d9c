/* moore web */
#include "io/base64.h"
#include "io/load.h"
#include "page.h"

#include <string.h>

struct page {
    struct call *call;

    moore_pattern *pattern;
    moore_puzzle *puzzle; /* or NULL */
    const char *rest;     /* of page_html */
};

static moore_status write_start(struct page *page, moore_sink sink) {
    moore_error *error = &page->call->error;
    if (page->puzzle)
        return moore_puzzle_write(page->puzzle, sink, error);
    return moore_pattern_write_whole(page->pattern, sink, &page->call->limits, error);
}

static moore_status write_bytes(struct page *page, moore_sink sink, const void *bytes,
                                size_t size) {
    if (!sink.write(sink.context, bytes, size))
        return FAIL(&page->call->error, MOORE_IO_FAILED, "writing failed");
    return MOORE_OK;
}

static moore_status write_maps(struct page *page, moore_sink sink) {
    return write_bytes(page, sink, page_maps, strlen((const char *)page_maps));
}

static moore_status write_wasm(struct page *page, moore_sink sink) {
    return write_bytes(page, sink, page_wasm, page_wasm_size);
}

static void print_up_to(struct page *page, const char *placeholder) {
    const char *place = strstr(page->rest, placeholder);
    output_write(&page->call->output, page->rest, (size_t)(place - page->rest));
    page->rest = place + strlen(placeholder);
}

/* As gzip in base64. */
static moore_status
print_packed(struct page *page, moore_status (*write_content)(struct page *page, moore_sink sink)) {
    struct call *call = page->call;
    struct base64 base64;
    moore_gzip *gzip = NULL;
    TRY(moore_gzip_new(base64_open(&base64, &call->output), &gzip, &call->error));
    moore_status status = write_content(page, moore_gzip_sink(gzip));
    if (status == MOORE_OK)
        status = moore_gzip_finish(gzip, &call->error);
    moore_gzip_free(gzip);
    base64_close(&base64);
    return status;
}

/* What the page opens with is written as the fragment of a link. All that a user wrote is encoded
 * there, so none of it can be taken for markup. */
static moore_status print_start(struct page *page) {
    struct output *output = &page->call->output;
    const char *path = operand(page->call, 0);
    output_printf(output, "v=1");
    if (page->pattern && !path_is_standard(path)) {
        output_printf(output, "&name=");
        for (const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path; *name; name++)
            output_printf(output, "%%%02X", (unsigned char)*name);
    }
    output_printf(output, "&%s=", page->puzzle ? "puzzle" : "cells");
    return print_packed(page, write_start);
}

static moore_status print(struct page *page) {
    print_up_to(page, "{{start}}");
    TRY(print_start(page));
    print_up_to(page, "{{maps}}");
    TRY(print_packed(page, write_maps));
    print_up_to(page, "{{wasm}}");
    TRY(print_packed(page, write_wasm));
    output_write(&page->call->output, page->rest, strlen(page->rest));
    return MOORE_OK;
}

static moore_status check_call(struct call *call) {
    if (page_wasm_size == 0)
        return REFUSE(call, "this build has no web page; install clang, lld, wasi-libc and "
                            "libclang-rt-dev-wasm32, and build again");
    if (call->options[OPTION_JSON])
        return REFUSE(call, "--json cannot go with 'web', whose result is a page");
    if (call->options[OPTION_RULE] && !operand(call, 0))
        return REFUSE(call,
                      "--rule cannot go with the challenge, which has its own; expected a pattern");
    if (output_is_terminal(&call->output))
        return REFUSE(call,
                      "the page is for a browser; expected a file for it, as in '-o page.html'");
    return MOORE_OK;
}

static moore_status run(struct call *call) {
    struct page page = {.call = call, .rest = (const char *)page_html};
    TRY(check_call(call));

    moore_status status =
        operand(call, 0)
            ? pattern_or_puzzle_load(call, operand(call, 0), &page.pattern, &page.puzzle)
            : moore_puzzle_builtin("tnb", &page.puzzle, &call->error);
    if (status == MOORE_OK)
        status = print(&page);
    if (status == MOORE_OK && page.pattern && moore_pattern_states(page.pattern) == 2)
        pattern_remark_on_marks(page.pattern); /* those that can affect the cells are kept */
    moore_pattern_free(page.pattern);
    moore_puzzle_free(page.puzzle);
    return status;
}

const struct command web_command = {
    .name = "web",
    .operands = "[PATTERN|PUZZLE]",
    .most_operands = 1,
    .summary = "write an interactive page that works offline",
    .description =
        "Writes one HTML file, to be opened from disk in a browser. In it you can draw,\n"
        "play and share a pattern, or answer a puzzle and see the verdict as you draw.\n"
        "Without an argument it opens the TNB challenge; '-' is standard input.\n",
    .examples = "  moore web -o tnb.html\n"
                "  moore web gosper-gun -o gun.html\n"
                "  moore web my.puzzle -o puzzle.html\n",
    .options =
        (const enum option_id[]){OPTION_RULE, OPTION_RULE_FOLDER, OPTION_KEEP_MARKS, OPTION_TIMEOUT,
                                 OPTION_MAX_MEMORY, OPTION_ENCODING, OPTION_COUNT},
    .run = run,
    .lacks_json = true,
};
