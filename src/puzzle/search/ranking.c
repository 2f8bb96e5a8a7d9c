#include "puzzle/search/ranking.h"

#include "base/error.h"

#include <stdlib.h>

static int compare_counts(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int compare_cells(struct points a, struct points b) {
    int order = compare_counts(a.count, b.count);
    for (size_t i = a.count; i-- > 0 && order == 0;)
        order = point_compare(&a.at[i], &b.at[i]);
    return order;
}

int entry_compare(const struct entry *a, const struct entry *b) {
    if (a->distance != b->distance)
        return compare_counts(a->distance, b->distance);
    if (a->cells.count == b->cells.count && a->generation != b->generation)
        return compare_counts(a->generation, b->generation);
    return compare_cells(a->cells, b->cells);
}

static size_t cells_size(const struct entry *entry) {
    return (entry->cells.count + 1) * sizeof(struct point);
}

moore_status entry_copy(struct entry *entry, struct budget *budget, moore_error *error) {
    TRY(budget_take(budget, cells_size(entry), error));
    struct point *copy = malloc(cells_size(entry));
    if (!copy) {
        budget_return(budget, cells_size(entry));
        return FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < entry->cells.count; i++)
        copy[i] = entry->cells.at[i];
    entry->cells.at = copy;
    return MOORE_OK;
}

void entry_release(struct entry *entry, struct budget *budget) {
    if (entry->cells.at)
        budget_return(budget, cells_size(entry));
    free(entry->cells.at);
    *entry = (struct entry){0};
}

void ranking_release(struct ranking *ranking) {
    for (size_t i = 0; i < ranking->count; i++)
        entry_release(&ranking->at[i], ranking->budget);
    array_free(ranking->at, ranking->capacity, sizeof *ranking->at, ranking->budget);
    *ranking = (struct ranking){ranking->limit, ranking->budget, .cutoff = ranking->cutoff};
}

static int by_rank(const void *a, const void *b) {
    return entry_compare(a, b);
}

static int by_cells(const void *a, const void *b) {
    int order = compare_cells(((const struct entry *)a)->cells, ((const struct entry *)b)->cells);
    return order ? order : entry_compare(a, b);
}

void ranking_sort(struct ranking *ranking) {
    struct entry *at = ranking->at;
    if (ranking->count == 0)
        return;
    qsort(at, ranking->count, sizeof *at, by_cells);
    size_t kept = 1;
    for (size_t i = 1; i < ranking->count; i++)
        if (compare_cells(at[kept - 1].cells, at[i].cells) == 0)
            entry_release(&at[i], ranking->budget);
        else
            at[kept++] = at[i];
    qsort(at, kept, sizeof *at, by_rank);
    while (kept > ranking->limit)
        entry_release(&at[--kept], ranking->budget);
    ranking->count = ranking->sorted = kept;
    if (kept == ranking->limit)
        ranking->cutoff = cutoff_stricter(
            ranking->cutoff, (struct cutoff){at[kept - 1].distance, at[kept - 1].cells.count});
}

moore_status ranking_add(struct ranking *ranking, struct entry entry, moore_error *error) {
    if (!cutoff_admits(ranking->cutoff, entry.distance, entry.cells.count))
        return MOORE_OK;
    TRY(array_reserve(&ranking->at, &ranking->capacity, ranking->count + 1, sizeof entry,
                      ranking->budget, error));
    TRY(entry_copy(&entry, ranking->budget, error));
    ranking->at[ranking->count++] = entry;
    if (ranking->count >= 2 * ranking->sorted)
        ranking_sort(ranking);
    return MOORE_OK;
}

void ranking_drop_larger(struct ranking *ranking, uint64_t population) {
    size_t kept = 0;
    for (size_t i = 0; i < ranking->count; i++)
        if (ranking->at[i].cells.count > population)
            entry_release(&ranking->at[i], ranking->budget);
        else
            ranking->at[kept++] = ranking->at[i];
    if (kept < ranking->count)
        ranking->cutoff = NO_CUTOFF;
    ranking->count = kept;
    ranking->sorted = MIN(ranking->sorted, kept);
}
