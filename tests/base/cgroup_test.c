/* CPU quotas, from mock copies of /proc and /sys. */
#include "base/cgroup.h"
#include "support/test.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CORES = 64 };

/* The cores that are left by these files, given as a path and then its text. */
#define CORES_WITH(mounts, groups, ...)                                                            \
    cores_with((const char *[]){"proc/self/mountinfo", (mounts), "proc/self/cgroup", groups,       \
                                __VA_ARGS__, NULL})

#define OTHER_MOUNT "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n"
#define VERSION_2                                                                                  \
    OTHER_MOUNT "30 23 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
#define VERSION_1(top)                                                                             \
    OTHER_MOUNT "35 30 0:31 " top " /cpuset rw shared:15 - cgroup cgroup rw,cpuset\n"              \
                "36 30 0:32 " top " /cg rw shared:16 - cgroup cgroup rw,cpu,cpuacct\n"             \
                "37 30 0:33 / /unified rw - cgroup2 cgroup2 rw\n"

static void write_file(const char *root, const char *name, const char *text) {
    char path[200];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path + strlen(root) + 1; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static unsigned cores_with(const char *const *files) {
    char root[] = "cgroup-XXXXXX";
    assert_non_null(mkdtemp(root));
    for (; *files; files += 2)
        write_file(root, files[0], files[1]);
    unsigned cores = cgroup_limit_cores(root, CORES);
    assert_int_equal(nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
    return cores;
}

TEST(a_quota_is_rounded_up_to_whole_cores) {
    static const struct {
        const char *text;
        unsigned cores;
    } cases[] = {{"200000 100000\n", 2},
                 {"200001 100000\n", 3},
                 {"1000 100000\n", 1},
                 {"30000 10000\n", 3},
                 {"max 100000\n", CORES},
                 {"6500000 100000\n", CORES},
                 {"429496729700000 100000\n", CORES},
                 {"200000 0\n", CORES},
                 {"200000\n", CORES},
                 {"", CORES}};
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_int_equal(CORES_WITH(VERSION_2, "0::/\n", "cg/cpu.max", cases[i].text),
                         cases[i].cores);
}

TEST(the_least_quota_above_the_process_counts) {
    assert_int_equal(CORES_WITH(VERSION_2, "0::/a/b c/d\n", "cg/a/cpu.max", "800000 100000\n",
                                "cg/a/b c/cpu.max", "300000 100000\n", "cg/a/b c/d/cpu.max",
                                "max 100000\n", "cg/a/b c/d/below/cpu.max", "100000 100000\n",
                                "cg/a/beside/cpu.max", "100000 100000\n"),
                     3);
    assert_int_equal(CORES_WITH(VERSION_1("/"), "5:cpuset:/other\n4:cpu,cpuacct:/a/b\n0::/\n",
                                "cg/cpu.cfs_quota_us", "-1\n", "cg/cpu.cfs_period_us", "100000\n",
                                "cg/a/cpu.cfs_quota_us", "250000\n", "cg/a/cpu.cfs_period_us",
                                "50000\n", "cg/a/b/cpu.cfs_quota_us", "700000\n",
                                "cg/a/b/cpu.cfs_period_us", "100000\n", "cg/other/cpu.cfs_quota_us",
                                "100000\n", "cg/other/cpu.cfs_period_us", "100000\n"),
                     5);
}

TEST(a_container_mounts_only_its_own_group) {
#define QUOTAS                                                                                     \
    "cg/cpu.cfs_quota_us", "400000\n", "cg/cpu.cfs_period_us", "100000\n",                         \
        "cg/in/cpu.cfs_quota_us", "200000\n", "cg/in/cpu.cfs_period_us", "100000\n"
    assert_int_equal(CORES_WITH(VERSION_1("/box/1"), "4:cpuacct,cpu:/box/1\n", QUOTAS), 4);
    assert_int_equal(CORES_WITH(VERSION_1("/box/1"), "4:cpu:/box/1/in\n", QUOTAS), 2);
    assert_int_equal(CORES_WITH(VERSION_1("/a\\134x2db"), "4:cpu:/a\\x2db/in\n", QUOTAS), 2);
    assert_int_equal(CORES_WITH(VERSION_1("/box/1"), "4:cpu:/box/12\n", QUOTAS), CORES);
    assert_int_equal(CORES_WITH(VERSION_1("/box/1"), "4:cpu:/\n", QUOTAS), CORES);
    assert_int_equal(CORES_WITH(VERSION_1("/"), "4:cpu:/../outside\n", QUOTAS), CORES);
}

TEST(a_system_without_groups_has_no_limit) {
    assert_int_equal(cores_with((const char *[]){NULL}), CORES);
    assert_int_equal(CORES_WITH(OTHER_MOUNT, "0::/\n", "cg/cpu.max", "1 1\n"), CORES);
    assert_int_equal(CORES_WITH(VERSION_2, "", "cg/cpu.max", "1 1\n"), CORES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quota_is_rounded_up_to_whole_cores),
        cmocka_unit_test(the_least_quota_above_the_process_counts),
        cmocka_unit_test(a_container_mounts_only_its_own_group),
        cmocka_unit_test(a_system_without_groups_has_no_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
