/* Minesweeper: lays a few mines, and prints how many lie next to each other cell.
 *
 *     cc hints.c $(pkg-config --cflags --libs moore) -o hints
 *     ./hints
 */
#include <moore/moore.h>

#include <stdlib.h>

enum { WIDTH = 5, HEIGHT = 3 };

static const struct { size_t x, y; } mines[] = {{0, 0}, {1, 0}, {3, 2}};

int main(void) {
    moore_error error;
    moore_field *field = NULL;

    moore_status status = moore_field_new(WIDTH, HEIGHT, &field, &error);
    if (status == MOORE_OK) {
        for (size_t i = 0; i < sizeof mines / sizeof mines[0]; i++)
            moore_field_set(field, mines[i].x, mines[i].y, true);
        status = moore_field_write_hints(field, moore_file_sink(stdout), &error);
    }
    moore_field_free(field);

    if (status != MOORE_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
