#include "share/checkpoint.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/gzip.h"

#include <inttypes.h>

enum { VERSION = 1, LAST_LINE_SIZE = sizeof "crc32 01234567\n" - 1 };

static const char *const kinds[] = {[MOORE_JOB_SOLVE] = "solve\n", [MOORE_JOB_SOUP] = "soup\n"};

struct extent checkpoint_extent(const struct checkpoint *checkpoint) {
    uint64_t own = ranges_next_gap(&checkpoint->done, 0);
    return (struct extent){checkpoint->stage,
                           own * checkpoint->shard_count + checkpoint->shard - 1};
}

static void write_section(const char *name, moore_span section, struct buffer *text) {
    buffer_printf(text, "%s %zu\n", name, section.size);
    buffer_add(text, section.bytes, section.size);
}

static void last_line_for(moore_span body, char line[LAST_LINE_SIZE + 1]) {
    snprintf(line, LAST_LINE_SIZE + 1, "crc32 %08" PRIx32 "\n", gzip_checksum(body));
}

void checkpoint_write(const struct checkpoint *checkpoint, struct buffer *text) {
    buffer_printf(text, "moore checkpoint %d\nkind %s", VERSION, kinds[checkpoint->kind]);
    write_section("job", checkpoint->description, text);
    buffer_printf(text, "shard %" PRIu64 "/%" PRIu64 "\nstage %" PRIu64 "\ndone", checkpoint->shard,
                  checkpoint->shard_count, checkpoint->stage);
    for (size_t i = 0; i < checkpoint->done.count; i++)
        buffer_printf(text, " %" PRIu64 "-%" PRIu64, checkpoint->done.at[i].first,
                      checkpoint->done.at[i].end - 1);
    write_section("\ntally", checkpoint->results, text);
    char line[LAST_LINE_SIZE + 1];
    last_line_for(buffer_span(text), line);
    buffer_add(text, line, LAST_LINE_SIZE);
}

moore_status checkpoint_fail_malformed(moore_error *error) {
    return FAIL(error, MOORE_BAD_INPUT, "the checkpoint is damaged: its content makes no sense");
}

static bool take_section(moore_span *text, const char *name, moore_span *section) {
    uint64_t size = 0;
    return span_take_number(text, name, &size) && span_take(text, "\n") &&
           span_take_bytes(text, size, section);
}

static bool take_kind(moore_span *text, moore_job_kind *kind) {
    for (size_t i = 0; i < LENGTH(kinds); i++)
        if (span_take(text, kinds[i])) {
            *kind = (moore_job_kind)i;
            return true;
        }
    return false;
}

static moore_status read_body(moore_span text, struct checkpoint *checkpoint, moore_error *error) {
    if (!span_take(&text, "\nkind ") || !take_kind(&text, &checkpoint->kind) ||
        !take_section(&text, "job ", &checkpoint->description) ||
        !span_take_number(&text, "shard ", &checkpoint->shard) ||
        !span_take_number(&text, "/", &checkpoint->shard_count) ||
        !span_take_number(&text, "\nstage ", &checkpoint->stage) || !span_take(&text, "\ndone") ||
        checkpoint->shard < 1 || checkpoint->shard > checkpoint->shard_count)
        return checkpoint_fail_malformed(error);
    for (uint64_t first = 0, last = 0, least = 0; span_take_number(&text, " ", &first);
         least = last + 1) {
        if (!span_take_number(&text, "-", &last) || first < least || last < first ||
            last > INT64_MAX)
            return checkpoint_fail_malformed(error);
        TRY(ranges_add(&checkpoint->done, (struct range){first, last + 1}, error));
    }
    if (!take_section(&text, "\ntally ", &checkpoint->results) || text.size != LAST_LINE_SIZE)
        return checkpoint_fail_malformed(error);
    return MOORE_OK;
}

moore_status checkpoint_read(moore_span text, struct checkpoint *checkpoint, moore_error *error) {
    *checkpoint = (struct checkpoint){.stage = 0};
    moore_span rest = text, last_line = text, body;
    uint64_t version = 0;
    if (!span_take_number(&rest, "moore checkpoint ", &version))
        return FAIL(error, MOORE_BAD_INPUT, "this is %s, not a checkpoint",
                    text.size ? "some other file" : "an empty file");
    if (version != VERSION)
        return FAIL(error, MOORE_BAD_INPUT,
                    "the checkpoint has version %" PRIu64 ", and this moore reads only %d", version,
                    VERSION);
    char expected[LAST_LINE_SIZE + 1];
    span_take_bytes(&last_line, text.size - LAST_LINE_SIZE, &body); /* the first line is longer */
    last_line_for(body, expected);
    if (!span_take(&last_line, expected))
        return FAIL(error, MOORE_BAD_INPUT,
                    "the checkpoint is damaged: its checksum does not match");
    return read_body(rest, checkpoint, error);
}

moore_status moore_checkpoint_kind(moore_span checkpoint, moore_job_kind *kind,
                                   moore_error *error) {
    struct checkpoint read;
    moore_status status = checkpoint_read(checkpoint, &read, error);
    ranges_release(&read.done);
    *kind = read.kind;
    return status;
}
