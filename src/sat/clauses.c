/* Two watched literals, with blocking literals: each stored clause is watched through its first
 * two, and is looked at only when one of those becomes false.
 *
 * What propagates without assumptions is never undone. The formula therefore counts as holding
 * those literals as unit clauses, which no deletion removes. */
#include "sat/clauses.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/map.h"

#include <assert.h>
#include <string.h>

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
    return (struct stored *)(void *)(clauses->words.at + place - 1);
}

static size_t place_after(const struct clauses *clauses, size_t place) {
    return place + HEAD_WORDS + stored_at(clauses, place)->size;
}

void clauses_release(struct clauses *clauses) {
    ARRAY_RELEASE(clauses->job, clauses->words);
    ARRAY_RELEASE(clauses->job, clauses->buckets);
    ARRAY_RELEASE(clauses->job, clauses->values);
    ARRAY_RELEASE(clauses->job, clauses->watchers);
    ARRAY_RELEASE(clauses->job, clauses->trail);
    ARRAY_RELEASE(clauses->job, clauses->watches);
}

moore_status clauses_reserve_variables(struct clauses *clauses, literal variable) {
    size_t count = MAX(clauses->values.count, 2 * (size_t)variable + 2);
    TRY(ARRAY_RESERVE(clauses->job, clauses->values, count));
    TRY(ARRAY_RESERVE(clauses->job, clauses->watchers, count));
    TRY(ARRAY_RESERVE(clauses->job, clauses->trail, count / 2));
    clauses->values.count = count;
    return MOORE_OK;
}

/* Propagation */

static moore_status add_watch(struct clauses *clauses, code watched, struct watch watch) {
    struct watch_list *list = &clauses->watchers.at[watched];
    if (list->count == list->capacity) {
        uint32_t capacity = 2 * list->capacity + 4;
        TRY(ARRAY_RESERVE(clauses->job, clauses->watches, clauses->watches.count + capacity));
        memcpy(clauses->watches.at + clauses->watches.count, clauses->watches.at + list->start,
               list->count * sizeof watch);
        *list = (struct watch_list){clauses->watches.count, list->count, capacity};
        clauses->watches.count += capacity;
    }
    clauses->watches.at[list->start + list->count++] = watch;
    return MOORE_OK;
}

/* Returns false if the literal is false already. */
static bool assign(struct clauses *clauses, code true_code) {
    if (clauses->values.at[true_code] == 0) {
        clauses->values.at[true_code] = 1;
        clauses->values.at[true_code ^ 1] = -1;
        clauses->trail.at[clauses->trail.count++] = true_code;
    }
    return clauses->values.at[true_code] > 0;
}

/* Swaps a literal that is not false into `slot`, from those after it. */
static bool find_watch(const struct clauses *clauses, struct stored *clause, size_t slot) {
    for (size_t i = slot; i < clause->size; i++) {
        code found = clause->codes[i];
        if (clauses->values.at[found] >= 0) {
            clause->codes[i] = clause->codes[slot];
            clause->codes[slot] = found;
            return true;
        }
    }
    return false;
}

static moore_status visit_watchers(struct clauses *clauses, code false_code, bool *has_conflict) {
    struct watch_list *list = &clauses->watchers.at[false_code];
    for (size_t i = 0; i < list->count && !*has_conflict;) {
        struct watch *watches = clauses->watches.at + list->start, watch = watches[i];
        if (clauses->values.at[watch.blocker] > 0) {
            i++;
            continue;
        }
        struct stored *clause = stored_at(clauses, watch.place);
        if (clause->is_removed) {
            watches[i] = watches[--list->count];
            continue;
        }
        assert(clause->codes[0] == false_code || clause->codes[1] == false_code);
        code other = clause->codes[0] ^ clause->codes[1] ^ false_code;
        clause->codes[0] = other;
        clause->codes[1] = false_code;
        if (clauses->values.at[other] <= 0 && find_watch(clauses, clause, 1)) {
            watches[i] = watches[--list->count];
            TRY(add_watch(clauses, clause->codes[1], (struct watch){watch.place, other}));
        } else {
            watches[i++].blocker = other;
            *has_conflict = !assign(clauses, other);
        }
    }
    return MOORE_OK;
}

static moore_status propagate(struct clauses *clauses, bool *has_conflict) {
    while (!*has_conflict && clauses->propagated < clauses->trail.count)
        TRY(visit_watchers(clauses, clauses->trail.at[clauses->propagated++] ^ 1, has_conflict));
    return MOORE_OK;
}

/* Assumes that each literal but `except` is false, and propagates. */
static moore_status assume_negation(struct clauses *clauses, struct clause clause, code except,
                                    bool *has_conflict) {
    *has_conflict = false;
    for (size_t i = 0; i < clause.size && !*has_conflict; i++)
        *has_conflict = clause.codes[i] != except && !assign(clauses, clause.codes[i] ^ 1);
    return propagate(clauses, has_conflict);
}

static void backtrack(struct clauses *clauses, size_t assigned) {
    while (clauses->trail.count > assigned) {
        code true_code = clauses->trail.at[--clauses->trail.count];
        clauses->values.at[true_code] = clauses->values.at[true_code ^ 1] = 0;
    }
    clauses->propagated = assigned;
}

/* The table */

static uint32_t *bucket_of(const struct clauses *clauses, const code *codes, size_t size) {
    uint64_t sum = 0; /* so that the order does not matter */
    for (size_t i = 0; i < size; i++)
        sum += hash_pair(codes[i], 0);
    return &clauses->buckets.at[sum % clauses->buckets.capacity];
}

static void insert(struct clauses *clauses, size_t place) {
    struct stored *clause = stored_at(clauses, place);
    uint32_t *bucket = bucket_of(clauses, clause->codes, clause->size);
    clause->next = *bucket;
    *bucket = (uint32_t)place;
}

static moore_status grow_table(struct clauses *clauses) {
    TRY(ARRAY_RESERVE(clauses->job, clauses->buckets, 4 * clauses->clause_count + 1));
    memset(clauses->buckets.at, 0, clauses->buckets.capacity * sizeof *clauses->buckets.at);
    for (size_t place = 1; place <= clauses->words.count; place = place_after(clauses, place))
        if (!stored_at(clauses, place)->is_removed)
            insert(clauses, place);
    return MOORE_OK;
}

static bool contains(const struct stored *clause, code wanted) {
    for (size_t i = 0; i < clause->size; i++)
        if (clause->codes[i] == wanted)
            return true;
    return false;
}

static bool equals(const struct stored *stored, struct clause clause) {
    bool is_same = stored->size == clause.size;
    for (size_t i = 0; i < clause.size && is_same; i++)
        is_same = contains(stored, clause.codes[i]);
    return is_same;
}

/* The steps of a proof */

moore_status clauses_add(struct clauses *clauses, struct clause clause) {
    size_t place = clauses->words.count + 1, end = clauses->words.count + HEAD_WORDS + clause.size;
    if (end > INT32_MAX)
        return FAIL(clauses->job->error, MOORE_OUT_OF_MEMORY,
                    "the proof is too large to check; the limit is 8G of clauses");
    TRY(ARRAY_RESERVE(clauses->job, clauses->words, end));
    if (clauses->clause_count == clauses->buckets.capacity)
        TRY(grow_table(clauses));
    struct stored *stored = stored_at(clauses, place);
    stored->size = clause.size & INT32_MAX;
    for (size_t i = 0; i < clause.size; i++)
        stored->codes[i] = clause.codes[i];
    clauses->words.count = end;
    clauses->clause_count++;
    insert(clauses, place);

    if (!find_watch(clauses, stored, 0)) {
        clauses->is_refuted = true;
        return MOORE_OK;
    }
    if (!find_watch(clauses, stored, 1)) {
        assign(clauses, stored->codes[0]);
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

/* With a clause's negation assumed, whether negating the rest of each clause that has `opposite`
 * conflicts. */
static moore_status check_resolvents(struct clauses *clauses, code opposite, bool *all_conflict) {
    size_t assigned = clauses->trail.count;
    *all_conflict = true;
    for (size_t place = 1; *all_conflict && place <= clauses->words.count;
         place = place_after(clauses, place)) {
        const struct stored *other = stored_at(clauses, place);
        if (other->is_removed || !contains(other, opposite))
            continue;
        TRY(assume_negation(clauses, (struct clause){other->codes, other->size}, opposite,
                            all_conflict));
        backtrack(clauses, assigned);
    }
    return job_check(clauses->job);
}

moore_status clauses_is_redundant(struct clauses *clauses, struct clause clause, code pivot,
                                  bool *is_redundant) {
    *is_redundant = clauses->is_refuted;
    if (clauses->is_refuted || clause.size == 0)
        return MOORE_OK;
    /* The resolvent with a unit clause is part of the clause itself, so RAT would add nothing. */
    bool meets_unit = clauses->values.at[pivot] < 0;
    size_t assigned = clauses->trail.count;
    TRY(assume_negation(clauses, clause, 0, is_redundant));
    if (!*is_redundant && !meets_unit)
        TRY(check_resolvents(clauses, pivot ^ 1, is_redundant));
    backtrack(clauses, assigned);
    return MOORE_OK;
}
