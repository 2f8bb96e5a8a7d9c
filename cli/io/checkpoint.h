/* --checkpoint, --shard and the cluster, for the commands that take them. */
#ifndef MOORE_CLI_IO_CHECKPOINT_H
#define MOORE_CLI_IO_CHECKPOINT_H

#include "command.h"

struct sharing {
    moore_sharing options;
    const char *path;
    bool has_saved;
    moore_error failure; /* of the last save; its status is MOORE_OK if that worked */
};

/* The sharing must not move, and needs sharing_close even if this fails. */
moore_status sharing_open(struct call *call, struct sharing *sharing);

/* Takes the job's status, and returns the one that holds. If only the last save failed, it says so
 * and sets the call's verdict, so that the job's result is still printed. */
moore_status sharing_close(struct call *call, struct sharing *sharing, moore_status status);

/* Reads a whole file into memory from malloc, which needs freeing even if this fails. */
moore_status checkpoint_load(struct call *call, const char *path, moore_span *text);

#endif
