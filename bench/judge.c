/* The two judge tasks as whole processes, against cat on the same file. */
#include "bench.h"

#include <sys/stat.h>

static void against_cat(const char *work, const char *moore, const char *command) {
    struct cost costs[2];
    time_in_turn((const char *[]){moore, command, "field.txt", NULL},
                 (const char *[]){"cat", "field.txt", NULL}, 200, costs);
    report(work, (struct figure){"ms", costs[0].seconds * 1e3},
           (struct figure){"cat", costs[1].seconds * 1e3}, TIMES_AT_MOST, 2);
}

static void against_input_size(const char *work, const char *moore, const char *command) {
    struct stat input;
    if (stat("field.txt", &input) != 0)
        die("field.txt is gone");
    struct cost cost =
        run_process((const char *[]){moore, command, "field.txt", NULL}, "/dev/null");
    report(work, (struct figure){"MB", cost.bytes / 1e6},
           (struct figure){"the input", (double)input.st_size / 1e6}, SHARE_AT_MOST, 0);
}

void bench_judge(const char *moore) {
    write_field("field.txt", "200 200 200", 200, 50, 'X');
    against_cat("life, 200x200x200, whole process", moore, "life");
    write_field("field.txt", "1000 1000", 1000, 20, '*');
    against_cat("mines, 1000x1000, whole process", moore, "mines");

    /* Enough steps that the search for a cycle takes its snapshot. */
    write_field("field.txt", "10000 10000 300", 10000, 50, 'X');
    against_input_size("life, 10000x10000, peak memory", moore, "life");
    write_field("field.txt", "10000 10000", 10000, 20, '*');
    against_input_size("mines, 10000x10000, peak memory", moore, "mines");
}
