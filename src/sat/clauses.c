/* Each stored clause is watched through its first two literals, and is looked at only when one of
 * those becomes false.
 *
 * What propagates without assumptions is never undone. The formula therefore counts as holding
 * those literals as unit clauses, which no deletion removes. */
#include "sat/clauses.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/map.h"

#include <string.h>

#define GROW(clauses, items, capacity, needed)                                                     \
    array_reserve(&(clauses)->items, &(clauses)->capacity, needed, sizeof *(clauses)->items,       \
                  &(clauses)->job->budget, (clauses)->job->error)
#define DROP(clauses, items, capacity)                                                             \
    array_free((clauses)->items, (clauses)->capacity, sizeof *(clauses)->items,                    \
               &(clauses)->job->budget)

/* A clause as it lies among the words. Places count from 1, so that 0 can mean none. */
struct stored {
    uint32_t size : 31, is_removed : 1;
    uint32_t next; /* the place of another clause in the same bucket */
    code codes[];
};
enum { HEAD_WORDS = sizeof(struct stored) / sizeof(uint32_t) };

struct watch {
    uint32_t place;
    code blocker; /* another of the clause's literals: if that is true, there is nothing to do */
};

struct watch_list {
    size_t start;
    uint32_t count, capacity;
};

static struct stored *stored_at(const struct clauses *clauses, size_t place) {
    return (struct stored *)(void *)(clauses->words + place - 1);
}

static size_t place_after(const struct clauses *clauses, size_t place) {
    return place + HEAD_WORDS + stored_at(clauses, place)->size;
}

void clauses_release(struct clauses *clauses) {
    DROP(clauses, words, word_capacity);
    DROP(clauses, buckets, bucket_count);
    DROP(clauses, values, value_capacity);
    DROP(clauses, watchers, watcher_capacity);
    DROP(clauses, trail, trail_capacity);
    DROP(clauses, watches, watch_capacity);
}

moore_status clauses_allow(struct clauses *clauses, literal variable) {
    size_t count = MAX(clauses->code_count, 2 * (size_t)variable + 2);
    TRY(GROW(clauses, values, value_capacity, count));
    TRY(GROW(clauses, watchers, watcher_capacity, count));
    TRY(GROW(clauses, trail, trail_capacity, count / 2));
    clauses->code_count = count;
    return MOORE_OK;
}

/* Propagation */

static moore_status add_watch(struct clauses *clauses, code watched, struct watch watch) {
    struct watch_list *list = &clauses->watchers[watched];
    if (list->count == list->capacity) {
        uint32_t capacity = 2 * list->capacity + 4;
        TRY(GROW(clauses, watches, watch_capacity, clauses->watch_count + capacity));
        memcpy(clauses->watches + clauses->watch_count, clauses->watches + list->start,
               list->count * sizeof watch);
        *list = (struct watch_list){clauses->watch_count, list->count, capacity};
        clauses->watch_count += capacity;
    }
    clauses->watches[list->start + list->count++] = watch;
    return MOORE_OK;
}

/* Returns false if the literal is false already. */
static bool make_true(struct clauses *clauses, code truth) {
    if (clauses->values[truth] == 0) {
        clauses->values[truth] = 1;
        clauses->values[truth ^ 1] = -1;
        clauses->trail[clauses->assigned++] = truth;
    }
    return clauses->values[truth] > 0;
}

/* Swaps a literal that is not false into `slot`, from those after it. */
static bool bring_forward(const struct clauses *clauses, struct stored *clause, size_t slot) {
    for (size_t i = slot; i < clause->size; i++) {
        code found = clause->codes[i];
        if (clauses->values[found] >= 0) {
            clause->codes[i] = clause->codes[slot];
            clause->codes[slot] = found;
            return true;
        }
    }
    return false;
}

static moore_status visit_watchers(struct clauses *clauses, code falsehood, bool *has_conflict) {
    struct watch_list *list = &clauses->watchers[falsehood];
    for (size_t i = 0; i < list->count && !*has_conflict;) {
        struct watch *watches = clauses->watches + list->start, watch = watches[i];
        if (clauses->values[watch.blocker] > 0) {
            i++;
            continue;
        }
        struct stored *clause = stored_at(clauses, watch.place);
        if (clause->is_removed) {
            watches[i] = watches[--list->count];
            continue;
        }
        code other = clause->codes[0] ^ clause->codes[1] ^ falsehood;
        clause->codes[0] = other;
        clause->codes[1] = falsehood;
        if (clauses->values[other] <= 0 && bring_forward(clauses, clause, 1)) {
            watches[i] = watches[--list->count];
            TRY(add_watch(clauses, clause->codes[1], (struct watch){watch.place, other}));
        } else {
            watches[i++].blocker = other;
            *has_conflict = !make_true(clauses, other);
        }
    }
    return MOORE_OK;
}

static moore_status propagate(struct clauses *clauses, bool *has_conflict) {
    while (!*has_conflict && clauses->propagated < clauses->assigned)
        TRY(visit_watchers(clauses, clauses->trail[clauses->propagated++] ^ 1, has_conflict));
    return MOORE_OK;
}

/* Assumes that each literal but `spared` is false, and propagates. */
static moore_status deny(struct clauses *clauses, struct clause clause, code spared,
                         bool *has_conflict) {
    *has_conflict = false;
    for (size_t i = 0; i < clause.size && !*has_conflict; i++)
        *has_conflict = clause.codes[i] != spared && !make_true(clauses, clause.codes[i] ^ 1);
    return propagate(clauses, has_conflict);
}

static void take_back(struct clauses *clauses, size_t assigned) {
    while (clauses->assigned > assigned) {
        code truth = clauses->trail[--clauses->assigned];
        clauses->values[truth] = clauses->values[truth ^ 1] = 0;
    }
    clauses->propagated = assigned;
}

/* The table */

static uint32_t *bucket_of(const struct clauses *clauses, const code *codes, size_t size) {
    uint64_t sum = 0; /* so that the order does not matter */
    for (size_t i = 0; i < size; i++)
        sum += hash_pair(codes[i], 0);
    return &clauses->buckets[sum % clauses->bucket_count];
}

static void enter(struct clauses *clauses, size_t place) {
    struct stored *clause = stored_at(clauses, place);
    uint32_t *bucket = bucket_of(clauses, clause->codes, clause->size);
    clause->next = *bucket;
    *bucket = (uint32_t)place;
}

static moore_status widen_table(struct clauses *clauses) {
    TRY(GROW(clauses, buckets, bucket_count, 4 * clauses->clause_count + 1));
    memset(clauses->buckets, 0, clauses->bucket_count * sizeof *clauses->buckets);
    for (size_t place = 1; place <= clauses->word_count; place = place_after(clauses, place))
        if (!stored_at(clauses, place)->is_removed)
            enter(clauses, place);
    return MOORE_OK;
}

static bool holds(const struct stored *clause, code wanted) {
    for (size_t i = 0; i < clause->size; i++)
        if (clause->codes[i] == wanted)
            return true;
    return false;
}

static bool equals(const struct stored *stored, struct clause clause) {
    bool is_same = stored->size == clause.size;
    for (size_t i = 0; i < clause.size && is_same; i++)
        is_same = holds(stored, clause.codes[i]);
    return is_same;
}

/* The steps of a proof */

moore_status clauses_add(struct clauses *clauses, struct clause clause) {
    size_t place = clauses->word_count + 1, end = clauses->word_count + HEAD_WORDS + clause.size;
    if (end > INT32_MAX)
        return FAIL(clauses->job->error, MOORE_OUT_OF_MEMORY,
                    "the proof is too large to check; the limit is 8G of clauses");
    TRY(GROW(clauses, words, word_capacity, end));
    if (clauses->clause_count == clauses->bucket_count)
        TRY(widen_table(clauses));
    struct stored *stored = stored_at(clauses, place);
    stored->size = clause.size & INT32_MAX;
    for (size_t i = 0; i < clause.size; i++)
        stored->codes[i] = clause.codes[i];
    clauses->word_count = end;
    clauses->clause_count++;
    enter(clauses, place);

    if (!bring_forward(clauses, stored, 0)) {
        clauses->is_refuted = true;
        return MOORE_OK;
    }
    if (!bring_forward(clauses, stored, 1)) {
        make_true(clauses, stored->codes[0]);
        return propagate(clauses, &clauses->is_refuted);
    }
    TRY(add_watch(clauses, stored->codes[0], (struct watch){(uint32_t)place, stored->codes[1]}));
    return add_watch(clauses, stored->codes[1], (struct watch){(uint32_t)place, stored->codes[0]});
}

void clauses_remove(struct clauses *clauses, struct clause clause) {
    if (clauses->clause_count == 0)
        return;
    for (uint32_t *link = bucket_of(clauses, clause.codes, clause.size); *link;) {
        struct stored *stored = stored_at(clauses, *link);
        if (equals(stored, clause)) {
            *link = stored->next;
            stored->is_removed = true;
            clauses->clause_count--;
            return;
        }
        link = &stored->next;
    }
}

/* With a clause denied, whether denying the rest of each clause that has `opposite` conflicts. */
static moore_status check_resolvents(struct clauses *clauses, code opposite, bool *all_conflict) {
    size_t assigned = clauses->assigned;
    *all_conflict = true;
    for (size_t place = 1; *all_conflict && place <= clauses->word_count;
         place = place_after(clauses, place)) {
        const struct stored *other = stored_at(clauses, place);
        if (other->is_removed || !holds(other, opposite))
            continue;
        TRY(deny(clauses, (struct clause){other->codes, other->size}, opposite, all_conflict));
        take_back(clauses, assigned);
    }
    return job_check(clauses->job);
}

moore_status clauses_permit(struct clauses *clauses, struct clause clause, code pivot,
                            bool *is_permitted) {
    *is_permitted = clauses->is_refuted;
    if (clauses->is_refuted || clause.size == 0)
        return MOORE_OK;
    /* The resolvent with a unit clause is part of the clause itself, so RAT would add nothing. */
    bool meets_unit = clauses->values[pivot] < 0;
    size_t assigned = clauses->assigned;
    TRY(deny(clauses, clause, 0, is_permitted));
    if (!*is_permitted && !meets_unit)
        TRY(check_resolvents(clauses, pivot ^ 1, is_permitted));
    take_back(clauses, assigned);
    return MOORE_OK;
}
