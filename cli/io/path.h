/* File names. A function that returns false has set errno. */
#ifndef MOORE_CLI_IO_PATH_H
#define MOORE_CLI_IO_PATH_H

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

struct path {
    char text[PATH_MAX];
};

/* Whether the name stands for standard input or output: NULL or "-". */
bool path_is_standard(const char *name);

bool path_is_compressed(const char *name);

/* Whether the name ends in '.' and `extension`, in either case, or in that and ".gz". */
bool path_has_extension(const char *name, const char *extension);

bool path_join(struct path *path, const char *folder, const char *name);
struct path path_folder(const struct path *path);
const char *path_last_part(const struct path *path);

/* Follows symbolic links to the name that a write would reach, which need not exist. */
bool path_resolve(struct path *path, const char *name);

/* N for /dev/fd/N under any of its names, or else -1. Links are not followed beyond it. */
int path_descriptor(const struct path *path);

static inline bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Makes the folder's list of names survive a power cut, where the file system allows that. */
bool folder_sync(const char *folder);

#endif
