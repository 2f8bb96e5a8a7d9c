/* Hints, as each dialect writes them. */
#include "base/error.h"
#include "format/grid_print.h"
#include "mines/minefields.h"

static struct print_style style_of(moore_dialect dialect) {
    return (struct print_style){.symbols = {dialect == MOORE_DIALECT_EXERCISM ? ' ' : '0', '*'},
                                .hints = true,
                                .spaced = dialect == MOORE_DIALECT_COORDINATES};
}

moore_status moore_field_write_hints(const moore_field *field, moore_sink sink,
                                     moore_error *error) {
    return grid_write(&field->grid, style_of(MOORE_DIALECT_JUDGE), sink, error);
}

moore_status moore_minefields_write_hints(const moore_minefields *fields, moore_sink sink,
                                          moore_error *error) {
    const struct kernel *kernel = NULL;
    struct writer writer;
    TRY(kernel_choose(&kernel, error));
    TRY(writer_open(&writer, sink, error));
    for (size_t i = 0; i < fields->count; i++) {
        if (fields->dialect == MOORE_DIALECT_UVA || fields->count > 1) {
            writer_string(&writer, i ? "\nField #" : "Field #");
            writer_number(&writer, i + 1);
            writer_string(&writer, ":\n");
        }
        grid_print(kernel, &fields->fields[i].field.grid, style_of(fields->dialect), &writer);
    }
    return writer_close(&writer, error);
}
