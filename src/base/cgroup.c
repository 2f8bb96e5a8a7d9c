#include "base/cgroup.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_SIZE = 1024 }; /* the widths given to sscanf are one less */

/* Where a hierarchy that may hold quotas is mounted. */
struct mount {
    bool is_version_2;
    char group[TEXT_SIZE]; /* the one at the top of the mount */
    char folder[TEXT_SIZE];
};

static FILE *open_in(const char *folder, const char *name) {
    char path[4 * TEXT_SIZE];
    int length = snprintf(path, sizeof path, "%s/%s", folder, name);
    return length < (int)sizeof path ? fopen(path, "re") : NULL;
}

/* Whether a list with commas names the CPU controller. */
static bool lists_cpu(const char *list) {
    for (const char *at = list; (at = strstr(at, "cpu")); at++)
        if ((at == list || at[-1] == ',') && (at[3] == ',' || !at[3]))
            return true;
    return false;
}

/* mountinfo writes blanks and backslashes as three octal digits. */
static void unescape(char *path) {
    for (char *at = path; (at = strchr(at, '\\')) && strspn(at + 1, "01234567") >= 3; at++) {
        *at = (char)strtol((char[]){at[1], at[2], at[3], '\0'}, NULL, 8);
        memmove(at + 1, at + 4, strlen(at + 4) + 1);
    }
}

/* A line of mountinfo is "ID PARENT DEVICE GROUP FOLDER ... - TYPE SOURCE OPTIONS". */
static bool parse_mount(const char *line, struct mount *mount) {
    char options[TEXT_SIZE];
    const char *type = strstr(line, " - cgroup");
    if (!type || sscanf(line, "%*s %*s %*s %1023s %1023s", mount->group, mount->folder) != 2)
        return false;
    unescape(mount->group);
    unescape(mount->folder);
    mount->is_version_2 = strstr(type, " - cgroup2 ") != NULL;
    return mount->is_version_2 ||
           (sscanf(type, " - cgroup %*s %1023s", options) == 1 && lists_cpu(options));
}

/* A line of /proc/self/cgroup is "ID:CONTROLLERS:GROUP", or for version 2 "0::GROUP". */
static bool find_own_group(const char *root, bool is_version_2, char group[TEXT_SIZE]) {
    FILE *file = open_in(root, "proc/self/cgroup");
    char line[2 * TEXT_SIZE], controllers[TEXT_SIZE];
    bool found = false;
    while (file && !found && fgets(line, sizeof line, file))
        found = is_version_2
                    ? sscanf(line, "0::%1023[^\n]", group) == 1
                    : sscanf(line, "%*[0-9]:%1023[^:]:%1023[^\n]", controllers, group) == 2 &&
                          lists_cpu(controllers);
    if (file)
        fclose(file);
    return found;
}

/* Number `index` of those on a file's first line, or 0. */
static long long read_number(const char *folder, const char *name, int index) {
    char line[64] = "", *next = line;
    FILE *file = open_in(folder, name);
    long long number = 0;
    if (!file)
        return 0;
    if (fgets(line, sizeof line, file))
        for (int i = 0; i <= index; i++)
            number = strtoll(next, &next, 10);
    fclose(file);
    return number;
}

/* A group without a quota has "max" or -1. */
static unsigned limit_by_group(const char *folder, bool is_version_2, unsigned cores) {
    long long quota = read_number(folder, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
    if (quota <= 0)
        return cores;
    long long period = is_version_2 ? read_number(folder, "cpu.max", 1)
                                    : read_number(folder, "cpu.cfs_period_us", 0);
    return period > 0 && (quota - 1) / period < cores ? (unsigned)((quota - 1) / period) + 1
                                                      : cores;
}

static unsigned limit_by_mount(const char *root, const struct mount *mount, unsigned cores) {
    char group[TEXT_SIZE], folder[3 * TEXT_SIZE];
    size_t top = strcmp(mount->group, "/") == 0 ? 0 : strlen(mount->group);
    if (!find_own_group(root, mount->is_version_2, group) || strstr(group, "/../") ||
        strncmp(group, mount->group, top) != 0 || (group[top] && group[top] != '/'))
        return cores; /* the mount does not hold this process */
    for (char *below = group + top, *end = below + strlen(below); end; end = strrchr(below, '/')) {
        *end = '\0';
        snprintf(folder, sizeof folder, "%s%s%s", root, mount->folder, below);
        cores = limit_by_group(folder, mount->is_version_2, cores);
    }
    return cores;
}

unsigned cgroup_limit_cores(const char *root, unsigned cores) {
    FILE *file = open_in(root, "proc/self/mountinfo");
    if (!file)
        return cores;
    struct mount mount;
    for (char line[4 * TEXT_SIZE]; fgets(line, sizeof line, file);)
        if (parse_mount(line, &mount))
            cores = limit_by_mount(root, &mount, cores);
    fclose(file);
    return cores;
}
