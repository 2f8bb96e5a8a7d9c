/* The CPU quota that Linux's control groups put on this process, as containers and batch systems
 * set. More threads than the quota allows only take turns at being stopped. */
#ifndef MOORE_BASE_CGROUP_H
#define MOORE_BASE_CGROUP_H

/* The least of `cores` and the quotas, rounded up, of the process's group and of those above it.
 * Files that are missing or malformed set no limit. `root` is put before every path: it is "" but
 * for tests. */
unsigned cgroup_limit_cores(const char *root, unsigned cores);

#endif
