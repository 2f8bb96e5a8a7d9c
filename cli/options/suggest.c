#include "options/suggest.h"

#include "basics.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_WORD = 31 };

/* The fewest letters added, dropped, changed or swapped with the next that turn `a` into `b`. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a_size; i++)
        for (size_t j = 0; j <= b_size; j++) {
            cost[i][j] = i + j;
            if (i == 0 || j == 0)
                continue;
            bool differ = tolower((unsigned char)a[i - 1]) != b[j - 1];
            size_t added_or_dropped = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            cost[i][j] = MIN(cost[i - 1][j - 1] + differ, added_or_dropped);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[a_size][b_size];
}

void suggestion_consider(struct suggestion *suggestion, const char *word) {
    size_t typed_size = strlen(suggestion->typed), size = strlen(word);
    if (typed_size > LONGEST_WORD || size > LONGEST_WORD)
        return;
    size_t distance = edit_distance(suggestion->typed, typed_size, word, size);
    size_t shorter = MIN(typed_size, size);
    const char *last = strrchr(word, ' '); /* of two words, the second must not be all replaced */
    bool is_close = (distance <= 1 + size / 5 && (!last || distance < strlen(last + 1))) ||
                    (shorter >= 3 && strncmp(suggestion->typed, word, shorter) == 0);
    if (is_close && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = word;
        suggestion->distance = distance;
    }
}
