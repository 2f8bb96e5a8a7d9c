#include "io/checkpoint.h"

#include "io/input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

static bool save_checkpoint(void *context, moore_span checkpoint) {
    struct sharing *sharing = context;
    struct output output;
    moore_status status = output_open(&output, sharing->path, &sharing->failure);
    if (status == MOORE_OK)
        output_write(&output, checkpoint.bytes, checkpoint.size);
    return output_close(&output, status, &sharing->failure) == MOORE_OK;
}

static moore_status read_shard(struct call *call, moore_sharing *options) {
    const char *text = call->options[OPTION_SHARD];
    if (!text)
        return MOORE_OK;
    char index[32];
    size_t size = strcspn(text, "/");
    snprintf(index, sizeof index, "%.*s", (int)size, text);
    if (!text[size] || size >= sizeof index ||
        moore_parse_count(index, &options->shard, NULL) != MOORE_OK ||
        moore_parse_count(text + size + 1, &options->shard_count, NULL) != MOORE_OK ||
        options->shard < 1 || options->shard > options->shard_count)
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "--shard is '%.60s'; expected I/N, with I from 1 to N", text);
    return MOORE_OK;
}

moore_status sharing_open(struct call *call, struct sharing *sharing) {
    const char *path = call->options[OPTION_CHECKPOINT];
    *sharing = (struct sharing){{sizeof sharing->options, .cluster = call->cluster}, .path = path};
    TRY(read_shard(call, &sharing->options));
    bool is_leader = !call->cluster || call->cluster->rank == 0;
    if (!path && sharing->options.shard_count > 1 && is_leader)
        remark("without --checkpoint FILE, this shard leaves nothing for 'moore merge'");
    if (!path)
        return MOORE_OK;
    if (strcmp(path, "-") == 0 || output_is_compressed(path))
        return FAIL(&call->error, MOORE_BAD_ARGUMENT,
                    "--checkpoint is '%.60s'; expected the name of a plain file", path);
    sharing->options.save = save_checkpoint;
    sharing->options.context = sharing;
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return MOORE_OK;
    return checkpoint_load(call, path, &sharing->options.checkpoint);
}

moore_status sharing_close(struct call *call, struct sharing *sharing, moore_status status) {
    free((void *)sharing->options.checkpoint.bytes);
    if (status == MOORE_BAD_INPUT)
        call->culprit = sharing->path;
    if (status == MOORE_IO_FAILED && sharing->failure.status != MOORE_OK)
        call->error = sharing->failure;
    return status;
}
