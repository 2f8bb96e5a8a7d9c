#include "puzzle/search/prune/class_filter.h"

enum { FILTER_WORDS = 1 << 14, BITS_FOR_A_MARK = 32 };

void class_filter_init(struct class_filter *filter, struct job *job) {
    size_t size = sizeof *filter->words.at;
    if ((job->budget.limit - job->budget.used) / 8 >= FILTER_WORDS * size &&
        array_reserve(&filter->words.at, &filter->words.capacity, FILTER_WORDS, size, &job->budget,
                      NULL) == MOORE_OK)
        filter->words.count = FILTER_WORDS;
}

void class_filter_release(struct class_filter *filter, struct job *job) {
    ARRAY_RELEASE(job, filter->words);
}

bool class_filter_has_room(const struct class_filter *filter) {
    return atomic_load_explicit(&filter->marks, memory_order_relaxed) <
           filter->words.count * 64 / BITS_FOR_A_MARK;
}

/* The transposition table orders a mark before each entry that counts on it. */
void class_filter_mark(struct class_filter *filter, const struct bitboard *first) {
    uint64_t hash = bitboard_hash(first), bit = UINT64_C(1) << hash % 64;
    _Atomic uint64_t *word = &filter->words.at[hash / 64 % FILTER_WORDS];
    if (!(atomic_fetch_or_explicit(word, bit, memory_order_relaxed) & bit))
        atomic_fetch_add_explicit(&filter->marks, 1, memory_order_relaxed);
}

bool class_filter_may_hold(const struct class_filter *filter, const struct bitboard *first) {
    uint64_t hash = bitboard_hash(first);
    _Atomic uint64_t *word = &filter->words.at[hash / 64 % FILTER_WORDS];
    return atomic_load_explicit(word, memory_order_relaxed) >> hash % 64 & 1;
}
