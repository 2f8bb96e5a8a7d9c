#include "oracle/view.h"

#include <stdlib.h>

int view_hint(const struct view *view, uint64_t layout, int cell) {
    int hint = 0;
    for (int y = cell / view->width - 1; y <= cell / view->width + 1; y++)
        for (int x = cell % view->width - 1; x <= cell % view->width + 1; x++)
            if (x >= 0 && x < view->width && y >= 0 && y < view->height)
                hint += (int)(layout >> (y * view->width + x) & 1);
    return hint;
}

static bool meets_hints(const struct view *view, uint64_t layout) {
    for (int cell = 0; cell < view->width * view->height; cell++)
        if (view->cells[cell] <= '8' && view_hint(view, layout, cell) != view->cells[cell] - '0')
            return false;
    return true;
}

bool view_list(const struct view *view, struct layouts *layouts) {
    uint64_t flags = 0, hidden = 0, chosen = 0;
    bool has_any = false;
    for (int cell = 0; cell < view->width * view->height; cell++) {
        flags |= (uint64_t)(view->cells[cell] == 'F') << cell;
        hidden |= (uint64_t)(view->cells[cell] == 'H') << cell;
    }
    if (__builtin_popcountll(hidden) > VIEW_HIDDEN_MAX)
        abort();
    layouts->count = 0;
    do {
        if (meets_hints(view, flags | chosen)) {
            has_any = true;
            if (__builtin_popcountll(flags | chosen) == view->mines)
                layouts->at[layouts->count++] = flags | chosen;
        }
        chosen = (chosen - hidden) & hidden; /* the next subset */
    } while (chosen);
    return has_any;
}

static int most_wins(const struct view *view, const uint64_t *layouts, int count) {
    int most = count > 0;
    for (int cell = 0; cell < view->width * view->height && most < count; cell++) {
        int safe = 0;
        for (int i = 0; i < count; i++)
            safe += !(layouts[i] >> cell & 1);
        if (view->cells[cell] != 'H' || safe <= most)
            continue;
        int wins = view_wins(view, layouts, count, cell);
        if (safe == count)
            return wins; /* a safe cell costs nothing */
        most = wins > most ? wins : most;
    }
    return most;
}

int view_wins(const struct view *view, const uint64_t *layouts, int count, int cell) {
    uint64_t *agreeing = malloc(((size_t)count + 1) * sizeof *agreeing);
    if (!agreeing)
        abort();
    struct view next = *view;
    int wins = 0;
    for (int hint = 0; hint <= 8; hint++) {
        int size = 0;
        for (int i = 0; i < count; i++)
            if (!(layouts[i] >> cell & 1) && view_hint(view, layouts[i], cell) == hint)
                agreeing[size++] = layouts[i];
        next.cells[cell] = (char)('0' + hint);
        wins += most_wins(&next, agreeing, size);
    }
    free(agreeing);
    return wins;
}
