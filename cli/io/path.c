#include "io/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

bool path_is_standard(const char *name) {
    return !name || strcmp(name, "-") == 0;
}

static bool ends_in(const char *name, size_t size, const char *extension) {
    size_t length = strlen(extension);
    return size > length && name[size - length - 1] == '.' &&
           strncasecmp(name + size - length, extension, length) == 0;
}

bool path_is_compressed(const char *name) {
    return ends_in(name, strlen(name), "gz");
}

bool path_has_extension(const char *name, const char *extension) {
    return name &&
           ends_in(name, strlen(name) - (path_is_compressed(name) ? strlen(".gz") : 0), extension);
}

/* Without a `folder`, it copies the name. */
bool path_join(struct path *path, const char *folder, const char *name) {
    int size =
        snprintf(path->text, PATH_MAX, "%s%s%s", folder ? folder : "", folder ? "/" : "", name);
    if (size >= PATH_MAX)
        errno = ENAMETOOLONG;
    return size < PATH_MAX;
}

const char *path_last_part(const struct path *path) {
    const char *slash = strrchr(path->text, '/');
    return slash ? slash + 1 : path->text;
}

struct path path_folder(const struct path *path) {
    struct path folder = {"."};
    int size = (int)(path_last_part(path) - path->text);
    if (size > 0)
        snprintf(folder.text, PATH_MAX, "%.*s", size > 1 ? size - 1 : 1, path->text);
    return folder;
}

int path_descriptor(const struct path *path) {
    const char *name = path_last_part(path);
    size_t digits = strspn(name, "0123456789");
    struct stat folder, descriptors;
    if (digits == 0 || digits > 9 || name[digits] || stat(path_folder(path).text, &folder) != 0 ||
        stat("/dev/fd", &descriptors) != 0 || !is_same_file(&folder, &descriptors))
        return -1;
    return (int)strtol(name, NULL, 10);
}

bool path_resolve(struct path *path, const char *name) {
    if (!path_join(path, NULL, name))
        return false;
    for (int links = 0; links < MOST_LINKS; links++) {
        struct path target = {""};
        if (path_descriptor(path) >= 0 || readlink(path->text, target.text, PATH_MAX - 1) < 0)
            return true;
        if (!path_join(path, target.text[0] == '/' ? NULL : path_folder(path).text, target.text))
            return false;
    }
    errno = ELOOP;
    return false;
}

bool folder_sync(const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) /* a folder may be writable and yet not readable */
        return true;
    int cause = fsync(descriptor) == 0 ? 0 : errno;
    close(descriptor);
    errno = cause;
    return cause != EIO && cause != ENOSPC;
}
