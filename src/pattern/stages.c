#include "pattern/stages.h"

#include "base/error.h"
#include "base/map.h"

enum { STAGE_LEVELS = 1024 };

static struct square square_at(const struct map *squares, size_t index) {
    const struct map_key *key = map_key_at(squares, index);
    return (struct square){(uint32_t)key->a, (unsigned)key->b};
}

/* Adds the quarters that are not empty, down to the lowest stage. */
static moore_status add_quarters(const struct tree *tree, struct square square, struct map *squares,
                                 moore_error *error) {
    for (unsigned i = 0; i < 4 && square.level > STAGE_LEVELS; i++) {
        struct square quarter = tree_quarter(tree, square, i);
        if (quarter.id && !map_obtain(squares, (struct map_key){quarter.id, quarter.level}, error))
            return MOORE_OUT_OF_MEMORY;
    }
    return MOORE_OK;
}

moore_status tree_visit_stages(const struct tree *tree, struct square root, square_visitor *visit,
                               void *context, struct job *job) {
    struct map squares; /* breadth first */
    map_init(&squares, 0, &job->budget);
    moore_status status = add_quarters(tree, root, &squares, job->error);
    for (size_t i = 0; i < squares.count && status == MOORE_OK; i++)
        status = add_quarters(tree, square_at(&squares, i), &squares, job->error);
    for (size_t i = squares.count; i-- > 0 && status == MOORE_OK;)
        if (square_at(&squares, i).level % STAGE_LEVELS == 0)
            status = visit(context, square_at(&squares, i));
    map_release(&squares);
    return status;
}
