/* A candidate's id is 1 more than its rank in the combinatorial number system. */
#include "puzzle/search/prune/transpositions.h"

#include "base/arithmetic.h"

#include <assert.h>

enum { BUCKET_SLOTS = MEMORY_ALIGNMENT / sizeof(uint64_t) };

/* Longer ids would leave too little of the hash to tell a bucket's slots apart. */
static const double most_ids = 0x1p54;

/* Counts that no id reaches are cut short, so that none overflows. */
static void count_ways(struct transpositions *table) {
    size_t cells = table->red.count;
    for (size_t i = 0; i < table->population; i++)
        for (size_t n = 1; n < cells; n++) {
            uint64_t with_last = i ? table->ways[(i - 1) * cells + n - 1] : 1;
            table->ways[i * cells + n] =
                MIN(table->ways[i * cells + n - 1] + with_last, table->id_mask);
        }
}

void transpositions_init(struct transpositions *table, struct points red, size_t population,
                         uint64_t entries, struct budget *budget) {
    *table = (struct transpositions){0};
    double ids = ways_to_choose(red.count, population);
    uint64_t room = (budget->limit - budget->used) / sizeof(uint64_t);
    size_t way_count = population * red.count;
    if (ids > most_ids || room < way_count + BUCKET_SLOTS || entries < BUCKET_SLOTS)
        return;
    size_t buckets = (size_t)MIN(MIN(entries, room - way_count) / BUCKET_SLOTS, UINT32_MAX);
    size_t size = (buckets * BUCKET_SLOTS + way_count) * sizeof(uint64_t);
    uint64_t *block = block_new(size);
    if (!block)
        return;
    budget->used += size;
    *table = (struct transpositions){
        .slots = (_Atomic uint64_t *)block,
        .buckets = buckets,
        .id_mask = UINT64_MAX >> __builtin_clzll((uint64_t)(ids * 1.001) + 1),
        .red = red,
        .population = population,
        .ways = block + buckets * BUCKET_SLOTS,
        .size = size,
    };
    count_ways(table);
}

void transpositions_release(struct transpositions *table, struct budget *budget) {
    block_free((void *)table->slots, table->size);
    budget_return(budget, table->size);
    *table = (struct transpositions){0};
}

uint64_t transpositions_id(const struct transpositions *table, const struct candidate *candidate) {
    assert(table->slots && candidate->count == table->population);
    uint64_t id = 1;
    for (size_t i = 0; i < table->population; i++)
        id += table->ways[i * table->red.count + candidate->cells[i]];
    return id;
}

void transpositions_cells(const struct transpositions *table, uint64_t id, struct point *cells) {
    uint64_t rank = id - 1;
    for (size_t i = table->population; i-- > 0;) {
        const uint64_t *ways = table->ways + i * table->red.count;
        size_t cell = 0;
        for (size_t left = table->red.count; left > 1; left -= left / 2)
            cell += ways[cell + left / 2] <= rank ? left / 2 : 0;
        rank -= ways[cell];
        cells[i] = table->red.at[cell];
    }
}

/* The low half of the hash picks the bucket, and its highest bits are kept beside the id. */
static _Atomic uint64_t *bucket_for(const struct transpositions *table, uint64_t hash) {
    return table->slots + ((hash & UINT32_MAX) * table->buckets >> 32) * BUCKET_SLOTS;
}

uint64_t transpositions_find(const struct transpositions *table, uint64_t hash) {
    _Atomic uint64_t *bucket = bucket_for(table, hash);
    for (size_t i = 0; i < BUCKET_SLOTS; i++) {
        uint64_t slot = atomic_load_explicit(&bucket[i], memory_order_acquire);
        if ((slot ^ hash) <= table->id_mask)
            return slot & table->id_mask;
    }
    return 0;
}

void transpositions_add(struct transpositions *table, uint64_t hash, uint64_t id) {
    assert(id > 0 && id <= table->id_mask);
    _Atomic uint64_t *bucket = bucket_for(table, hash);
    size_t i = 0;
    while (i < BUCKET_SLOTS && atomic_load_explicit(&bucket[i], memory_order_relaxed))
        i++;
    i = i < BUCKET_SLOTS ? i : (hash >> 32) % BUCKET_SLOTS;
    atomic_store_explicit(&bucket[i], (hash & ~table->id_mask) | id, memory_order_release);
}
