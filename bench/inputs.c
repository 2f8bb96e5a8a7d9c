/* The benchmark's seeded inputs. */
#include "bench.h"
#include "support/random.h"

static FILE *create(const char *path) {
    FILE *file = fopen(path, "w");
    if (!file)
        die("cannot create %s", path);
    return file;
}

static void finish(FILE *file, const char *path) {
    if (ferror(file) || fclose(file) != 0)
        die("cannot write %s", path);
}

struct board bench_board(int side, int percent) {
    struct board board = board_new(side, side);
    uint64_t seed = 1;
    for (long i = 0; i < (long)side * side; i++)
        board.cells[i] = random_between(&seed, 0, 99) < percent;
    return board;
}

void write_field(const char *path, const char *header, int side, int percent, char live) {
    FILE *file = create(path);
    fprintf(file, "%s\n", header);
    uint64_t seed = 1;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++)
            putc_unlocked(random_between(&seed, 0, 99) < percent ? live : '.', file);
        putc_unlocked('\n', file);
    }
    finish(file, path);
}

void write_rle(const char *path, struct board board, const char *rule) {
    FILE *file = create(path);
    fprintf(file, "x = %d, y = %d, rule = %s\n", board.width, board.height, rule);
    for (int y = 0; y < board.height; y++) {
        for (int x = 0, run = 1, runs = 1; x < board.width; x += run, runs++) {
            uint8_t cell = *board_at(board, x, y);
            for (run = 1; x + run < board.width && *board_at(board, x + run, y) == cell;)
                run++;
            if (run > 1)
                fprintf(file, "%d", run);
            fputs(cell ? "o" : "b", file);
            if (runs % 30 == 0)
                fputc('\n', file);
        }
        fputs(y + 1 < board.height ? "$\n" : "!\n", file);
    }
    finish(file, path);
}
