#include "support/views.h"

#include "support/random.h"
#include "support/test.h"

struct view random_view(uint64_t *seed, int hidden) {
    struct view view = {.width = random_between(seed, 1, 7), .height = random_between(seed, 1, 6)};
    int count = view.width * view.height, density = random_between(seed, 10, 55);
    uint64_t layout = 0;
    for (int cell = 0; cell < count; cell++)
        layout |= (uint64_t)(random_between(seed, 0, 99) < density) << cell;
    view.mines = __builtin_popcountll(layout);
    for (int cell = 0; cell < count; cell++)
        view.cells[cell] = (char)(layout >> cell & 1 ? 'F' : '0' + view_hint(&view, layout, cell));
    /* Runs of cells leave more open questions than scattered ones. */
    for (int cell = 0; hidden--; cell = (cell + 1) % count) {
        if (random_between(seed, 0, 3) == 0)
            cell = random_between(seed, 0, count - 1);
        view.cells[cell] = 'H';
    }
    return view;
}

moore_position *position_of_view(const struct view *view) {
    moore_position *position = NULL;
    moore_error error;
    assert_ok(moore_position_new((size_t)view->width, (size_t)view->height, (uint64_t)view->mines,
                                 &position, &error),
              &error);
    for (int cell = 0; cell < view->width * view->height; cell++)
        if (view->cells[cell] != 'H')
            moore_position_set(position, (size_t)(cell % view->width), (size_t)(cell / view->width),
                               view->cells[cell] == 'F' ? MOORE_SHOWS_FLAG
                                                        : view->cells[cell] - '0');
    return position;
}
