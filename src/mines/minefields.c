#include "mines/minefields.h"

#include "base/error.h"

#include <stdlib.h>

moore_status minefields_add(moore_minefields *fields, struct grid **grid, moore_error *error) {
    if (fields->count == fields->capacity) {
        size_t capacity = 2 * fields->capacity + 1;
        moore_field *grown = realloc(fields->fields, capacity * sizeof *grown);
        if (!grown)
            return FAIL_MEMORY(error);
        fields->fields = grown;
        fields->capacity = capacity;
    }
    *grid = &fields->fields[fields->count++].grid;
    **grid = (struct grid){0};
    return MOORE_OK;
}

void moore_minefields_free(moore_minefields *fields) {
    if (!fields)
        return;
    for (size_t i = 0; i < fields->count; i++)
        grid_release(&fields->fields[i].grid);
    free(fields->fields);
    free(fields);
}

moore_dialect moore_minefields_dialect(const moore_minefields *fields) {
    return fields->dialect;
}

size_t moore_minefields_count(const moore_minefields *fields) {
    return fields->count;
}

const moore_field *moore_minefields_at(const moore_minefields *fields, size_t index) {
    return index < fields->count ? &fields->fields[index] : NULL;
}
