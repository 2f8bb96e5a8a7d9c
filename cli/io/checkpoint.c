#include "io/checkpoint.h"

#include "io/input.h"

#include <stdlib.h>

static const size_t largest_checkpoint = (size_t)1 << 29;

static moore_status read_all(moore_source source, moore_span *text, moore_error *error) {
    char *bytes = NULL;
    for (size_t capacity = 0;;) {
        if (text->size == largest_checkpoint)
            return FAIL(error, MOORE_BAD_INPUT, "this is past the limit of 512M for a checkpoint");
        if (text->size == capacity) {
            capacity = capacity ? 2 * capacity : 4096;
            bytes = realloc(bytes,
                            capacity); // NOLINT(bugprone-suspicious-realloc-usage): `text` has it
            if (!bytes)
                return FAIL(error, MOORE_OUT_OF_MEMORY, "out of memory");
            text->bytes = bytes;
        }
        ptrdiff_t size = source.read(source.context, bytes + text->size, capacity - text->size);
        if (size <= 0)
            return size == 0 ? MOORE_OK : MOORE_IO_FAILED;
        text->size += (size_t)size;
    }
}

moore_status checkpoint_load(struct call *call, const char *path, moore_span *text) {
    *text = (moore_span){0};
    struct input input;
    TRY(input_open(call, path, &input));
    return input_close(call, &input, read_all(input_source(&input), text, &call->error));
}

/* Only the first save can fail the job. After that, the work done is worth more than its record,
 * and a full disk may have room again at the next save. */
static bool save_checkpoint(void *context, moore_span checkpoint) {
    struct sharing *sharing = context;
    bool was_saving = sharing->has_saved && sharing->failure.status == MOORE_OK;
    struct output output;
    moore_status status = output_open(&output, sharing->path, &sharing->failure);
    if (status == MOORE_OK)
        output_write(&output, checkpoint.bytes, checkpoint.size);
    sharing->failure.status = output_close(&output, status, &sharing->failure);
    if (was_saving && sharing->failure.status != MOORE_OK)
        remark("%.280s; the job goes on", sharing->failure.message);
    sharing->has_saved |= sharing->failure.status == MOORE_OK;
    return sharing->has_saved;
}

static moore_status read_shard(struct call *call, moore_sharing *options) {
    static const char expected[] = "I/N, with I from 1 to N";
    size_t shard = 0, count = 0;
    TRY(option_pair(call, OPTION_SHARD, "/", expected, &shard, &count));
    if (call->options[OPTION_SHARD] && (shard < 1 || shard > count))
        return option_refuse(call, OPTION_SHARD, expected);
    options->shard = shard;
    options->shard_count = count;
    return MOORE_OK;
}

/* Each save replaces the last, which cannot be done to a stream. */
static moore_status check_file(struct call *call, const char *path, bool *exists) {
    struct stat file;
    struct output output = {.kind = OUTPUT_CLOSED};
    *exists = stat(path, &file) == 0;
    bool may_be_plain = !path_is_compressed(path) && (!*exists || S_ISREG(file.st_mode));
    moore_status status = may_be_plain ? output_open(&output, path, &call->error) : MOORE_OK;
    if (status != MOORE_OK)
        return output_close(&output, status, &call->error);
    bool is_plain = output.kind == OUTPUT_FILE;
    output_discard(&output);
    return is_plain ? MOORE_OK : option_refuse(call, OPTION_CHECKPOINT, "the name of a plain file");
}

moore_status sharing_open(struct call *call, struct sharing *sharing) {
    const char *path = call->options[OPTION_CHECKPOINT];
    bool exists = false;
    *sharing = (struct sharing){{sizeof sharing->options, .cluster = call->cluster}, .path = path};
    TRY(read_shard(call, &sharing->options));
    if (!path && sharing->options.shard_count > 1 && !is_worker_rank(call))
        remark("without --checkpoint FILE, this shard leaves nothing for 'moore merge'");
    if (!path)
        return MOORE_OK;
    TRY(check_file(call, path, &exists));
    sharing->options.save = save_checkpoint;
    sharing->options.context = sharing;
    return exists ? checkpoint_load(call, path, &sharing->options.checkpoint) : MOORE_OK;
}

moore_status sharing_close(struct call *call, struct sharing *sharing, moore_status status) {
    free((void *)sharing->options.checkpoint.bytes);
    if (status == MOORE_BAD_INPUT)
        call->error_file = sharing->path;
    if (sharing->failure.status == MOORE_OK)
        return status;
    if (!sharing->has_saved) {
        call->error = sharing->failure;
        return MOORE_IO_FAILED;
    }
    failure_print(&sharing->failure, NULL);
    call_add_verdict(call, EXIT_TROUBLE);
    return status;
}
