/* Life on a bounded field: reads "rows columns steps" and the rows, and prints the result.
 *
 *     cc field.c $(pkg-config --cflags --libs moore) -o field
 *     ./field <glider.txt
 */
#include <moore/moore.h>

#include <inttypes.h>
#include <stdlib.h>

static void report(const moore_error *error) {
    if (error->line > 0)
        fprintf(stderr, "line %" PRIu64 ", column %" PRIu64 ": ", error->line, error->column);
    fprintf(stderr, "%s\n", error->message);
}

int main(void) {
    moore_error error;
    moore_field *field = NULL;
    uint64_t steps = 0;

    moore_status status = moore_field_read(moore_file_source(stdin), &field, &steps, &error);
    if (status == MOORE_OK)
        status = moore_field_step(field, steps, "B3/S23", MOORE_EDGES_DEAD, NULL, NULL, &error);
    if (status == MOORE_OK)
        status = moore_field_write(field, ".X", moore_file_sink(stdout), &error);
    moore_field_free(field);

    if (status != MOORE_OK) {
        report(&error);
        return EXIT_FAILURE;
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
