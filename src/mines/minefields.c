#include "mines/minefields.h"

#include "base/error.h"

#include <stdlib.h>

moore_status minefields_add(moore_minefields *fields, struct grid **grid, moore_error *error) {
    enum { MOST_FIELDS = 1 << 20 }; /* each takes far more memory than text */
    if (fields->count == MOST_FIELDS)
        return FAIL(error, MOORE_BAD_INPUT, "there are too many fields; the limit is %d",
                    MOST_FIELDS);
    if (fields->count == fields->capacity) {
        size_t capacity = 2 * fields->capacity + 1;
        struct minefield *grown = realloc(fields->fields, capacity * sizeof *grown);
        if (!grown)
            return FAIL_MEMORY(error);
        fields->fields = grown;
        fields->capacity = capacity;
    }
    fields->fields[fields->count] = (struct minefield){.has_first = false};
    *grid = &fields->fields[fields->count++].field.grid;
    return MOORE_OK;
}

void moore_minefields_free(moore_minefields *fields) {
    if (!fields)
        return;
    for (size_t i = 0; i < fields->count; i++)
        grid_release(&fields->fields[i].field.grid);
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
    return index < fields->count ? &fields->fields[index].field : NULL;
}

const moore_click *moore_minefields_first(const moore_minefields *fields, size_t index) {
    bool has_first = index < fields->count && fields->fields[index].has_first;
    return has_first ? &fields->fields[index].first : NULL;
}
