/* The benchmark's seeded inputs. */
#include "bench.h"
#include "support/random.h"

#include <stdlib.h>

const char *golly_pattern(const char *name) {
    static char path[4096];
    const char *golly = getenv("GOLLY_FILES");
    snprintf(path, sizeof path, "%s/Patterns/%s", golly ? golly : "/usr/share/golly", name);
    return path;
}

FILE *create_file(const char *path) {
    FILE *file = fopen(path, "w");
    if (!file)
        die("cannot create %s", path);
    return file;
}

void finish_file(FILE *file, const char *path) {
    if (ferror(file) || fclose(file) != 0)
        die("cannot write %s", path);
}

void write_field(const char *path, const char *header, int side, int percent, char live) {
    FILE *file = create_file(path);
    fprintf(file, "%s\n", header);
    uint64_t seed = 1;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++)
            putc_unlocked(random_between(&seed, 0, 99) < percent ? live : '.', file);
        putc_unlocked('\n', file);
    }
    finish_file(file, path);
}

void write_soup(const char *path, int side, const char *rule) {
    FILE *file = create_file(path);
    fprintf(file, "x = %d, y = %d, rule = %s\n", side, side, rule);
    uint64_t seed = 1;
    for (int y = 0; y < side; y++) {
        bool is_alive = random_bits(&seed) & 1;
        for (int x = 0, run = 1, runs = 1; x < side; x += run, runs++, is_alive = !is_alive) {
            for (run = 1; x + run < side && random_bits(&seed) & 1;)
                run++;
            if (run > 1)
                fprintf(file, "%d", run);
            putc_unlocked(is_alive ? 'o' : 'b', file);
            if (runs % 30 == 0)
                putc_unlocked('\n', file);
        }
        fputs(y + 1 < side ? "$\n" : "!\n", file);
    }
    finish_file(file, path);
}
