/* A candidate's name is 1 more than its rank in the combinatorial number system. */
#include "puzzle/search/dead_ends.h"

#include "base/arithmetic.h"

enum { BUCKET_SLOTS = MEMORY_ALIGNMENT / sizeof(uint64_t) };

/* Longer names would leave too little of the hash to tell a bucket's slots apart. */
static const double most_names = 0x1p54;

double ways_to_choose(size_t n, size_t k) {
    double ways = k <= n;
    for (size_t i = 0; i < k && i < n; i++)
        ways = ways * (double)(n - i) / (double)(i + 1);
    return ways;
}

/* Counts that no name reaches are cut short, so that none overflows. */
static void count_ways(struct dead_ends *table) {
    size_t cells = table->red.count;
    for (size_t i = 0; i < table->population; i++)
        for (size_t n = 1; n < cells; n++) {
            uint64_t with_last = i ? table->ways[(i - 1) * cells + n - 1] : 1;
            table->ways[i * cells + n] =
                MIN(table->ways[i * cells + n - 1] + with_last, table->name_mask);
        }
}

void dead_ends_init(struct dead_ends *table, struct points red, size_t population, uint64_t entries,
                    struct budget *budget) {
    *table = (struct dead_ends){0};
    double names = ways_to_choose(red.count, population);
    uint64_t room = (budget->limit - budget->used) / sizeof(uint64_t);
    size_t way_count = population * red.count;
    if (names > most_names || room < way_count + BUCKET_SLOTS || entries < BUCKET_SLOTS)
        return;
    size_t buckets = (size_t)MIN(MIN(entries, room - way_count) / BUCKET_SLOTS, UINT32_MAX);
    size_t size = (buckets * BUCKET_SLOTS + way_count) * sizeof(uint64_t);
    uint64_t *block = block_new(size);
    if (!block)
        return;
    budget->used += size;
    *table = (struct dead_ends){
        .slots = (_Atomic uint64_t *)block,
        .buckets = buckets,
        .name_mask = UINT64_MAX >> __builtin_clzll((uint64_t)(names * 1.001) + 1),
        .red = red,
        .population = population,
        .ways = block + buckets * BUCKET_SLOTS,
        .size = size,
    };
    count_ways(table);
}

void dead_ends_release(struct dead_ends *table, struct budget *budget) {
    block_free((void *)table->slots, table->size);
    budget_return(budget, table->size);
    *table = (struct dead_ends){0};
}

uint64_t dead_ends_name(const struct dead_ends *table, const struct candidate *candidate) {
    uint64_t name = table->slots != NULL;
    for (size_t i = 0; i < table->population; i++)
        name += table->ways[i * table->red.count + candidate->cells[i]];
    return name;
}

void dead_ends_recall(const struct dead_ends *table, uint64_t name, struct point *cells) {
    uint64_t rank = name - 1;
    for (size_t i = table->population; i-- > 0;) {
        const uint64_t *ways = table->ways + i * table->red.count;
        size_t cell = 0;
        for (size_t left = table->red.count; left > 1; left -= left / 2)
            cell += ways[cell + left / 2] <= rank ? left / 2 : 0;
        rank -= ways[cell];
        cells[i] = table->red.at[cell];
    }
}

/* The low half of the hash picks the bucket, and its highest bits are kept beside the name. */
static _Atomic uint64_t *bucket_for(const struct dead_ends *table, uint64_t hash) {
    return table->slots + ((hash & UINT32_MAX) * table->buckets >> 32) * BUCKET_SLOTS;
}

uint64_t dead_ends_find(const struct dead_ends *table, uint64_t hash) {
    _Atomic uint64_t *bucket = bucket_for(table, hash);
    for (size_t i = 0; i < BUCKET_SLOTS; i++) {
        uint64_t slot = atomic_load_explicit(&bucket[i], memory_order_relaxed);
        if ((slot ^ hash) <= table->name_mask)
            return slot & table->name_mask;
    }
    return 0;
}

void dead_ends_add(struct dead_ends *table, uint64_t hash, uint64_t name) {
    _Atomic uint64_t *bucket = bucket_for(table, hash);
    size_t i = 0;
    while (i < BUCKET_SLOTS && atomic_load_explicit(&bucket[i], memory_order_relaxed))
        i++;
    i = i < BUCKET_SLOTS ? i : (hash >> 32) % BUCKET_SLOTS;
    atomic_store_explicit(&bucket[i], (hash & ~table->name_mask) | name, memory_order_relaxed);
}
