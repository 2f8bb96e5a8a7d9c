/* moore-bench COMMAND [GROUP]: prints the table, and writes bench.json and bench.svg beside
 * COMMAND. */
#include "base/arithmetic.h"
#include "bench.h"
#include "chart.h"
#include "moore/moore.h"

#include <ftw.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *name;
    void (*run)(const char *moore);
} groups[] = {{"judge", bench_judge},       {"plane", bench_plane},   {"dense", bench_dense},
              {"universe", bench_universe}, {"sweep", bench_sweep},   {"tables", bench_tables},
              {"soup", bench_soup},         {"odds", bench_odds},     {"deal", bench_deal},
              {"search", bench_search},     {"growth", bench_growth}, {"python", bench_python}};

static char scratch[] = "/tmp/moore-bench-XXXXXX";

void die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("moore-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

int main(int argc, char **argv) {
    static char moore[4096];
    const char *kernel = NULL;
    moore_error error;
    if (argc < 2 || !realpath(argv[1], moore))
        die("expected the path of the moore command, and perhaps a group");
    if (moore_kernel_name(&kernel, &error) != MOORE_OK)
        die("%s", error.message);
    if (!mkdtemp(scratch) || atexit(remove_scratch) != 0 || chdir(scratch) != 0)
        die("cannot make a scratch folder");

    report_print_heading(kernel);
    bool found = false;
    for (size_t i = 0; i < LENGTH(groups); i++)
        if (argc < 3 || strcmp(argv[2], groups[i].name) == 0) {
            groups[i].run(moore);
            found = true;
        }
    if (!found)
        die("there is no group '%s'", argv[2]);
    if (chdir(dirname(moore)) != 0)
        die("cannot enter the command's folder");
    report_write_json("bench.json", kernel);
    chart_write("bench.svg");
    printf("\nThe results are also in bench.json and bench.svg, in %s.\n", moore);
    return EXIT_SUCCESS;
}
