#include "soup/ash.h"

#include "identify/census.h"

enum { MOST_CLUSTERS = 1 << 15 };

/* Some objects of one sort. */
struct share {
    size_t sort;
    uint64_t count;
};

/* A part as it was first met, and the shares that it separates into. */
struct cluster {
    struct part part;
    size_t first_share, end_share;
};

void ash_init(struct ash *ash, struct stepper *stepper, struct soup_census *census) {
    *ash = (struct ash){.stepper = stepper, .census = census};
    map_init(&ash->clusters, sizeof(struct cluster), &stepper->job->budget);
}

static void forget(struct ash *ash) {
    for (size_t i = 0; i < ash->clusters.count; i++)
        cell_set_release(ash->stepper,
                         &((struct cluster *)map_value_at(&ash->clusters, i))->part.cells);
    map_release(&ash->clusters);
    ash->share_count = 0;
}

void ash_release(struct ash *ash) {
    forget(ash);
    RELEASE(ash->stepper, ash->shares, ash->share_capacity);
    parts_release(ash->stepper, &ash->parts);
}

static uint64_t hash_shape(const struct cell_set *cells) {
    struct cell_cursor cursor = {.set = cells};
    struct point first = {0, 0}, cell;
    uint64_t hash = cell_cursor_next(&cursor, &first);
    while (cell_cursor_next(&cursor, &cell))
        hash = hash_pair(hash, (uint64_t)(cell.y - first.y) << 32 ^ (uint32_t)(cell.x - first.x));
    return hash;
}

/* The cluster that `cells` are a `shift` away from, or else NULL and the key for a new one. */
static struct cluster *recall(const struct ash *ash, const struct cell_set *cells,
                              struct map_key *key, struct point *shift) {
    for (*key = (struct map_key){(int64_t)hash_shape(cells), 0};; key->b++) {
        struct cluster *cluster = map_find(&ash->clusters, *key);
        if (!cluster || cell_set_matches(&cluster->part.cells, cells, shift))
            return cluster;
    }
}

static moore_status add_shares(struct ash *ash, const moore_tally *tally) {
    for (; tally; tally = tally->next) {
        size_t sort = 0;
        TRY(soup_census_find(ash->census, tally->apgcode, &sort, ash->stepper->job->error));
        TRY(RESERVE(ash->stepper, ash->shares, ash->share_capacity, ash->share_count + 1));
        ash->shares[ash->share_count++] = (struct share){sort, tally->count};
    }
    return MOORE_OK;
}

static moore_status learn(struct ash *ash, const struct part *part, struct map_key key,
                          struct cluster **cluster) {
    struct cluster learnt = {.part.track = part->track, .first_share = ash->share_count};
    moore_tally *tallies = NULL;
    moore_status status = census_add(ash->stepper, &tallies, part);
    if (status == MOORE_OK)
        status = add_shares(ash, tallies);
    census_free(tallies);
    TRY(status);
    learnt.end_share = ash->share_count;
    *cluster = map_obtain(&ash->clusters, key, ash->stepper->job->error);
    if (!*cluster)
        return MOORE_OUT_OF_MEMORY;
    **cluster = learnt;
    return cell_set_copy(ash->stepper, &(*cluster)->part.cells, &part->cells);
}

moore_status ash_count(struct ash *ash, const struct parts *parts, uint64_t soup) {
    const struct budget *budget = &ash->stepper->job->budget;
    if (ash->clusters.count > MOST_CLUSTERS || budget->used > budget->limit / 2)
        forget(ash);
    for (size_t next = 0; next < parts->count; next++) {
        const struct part *part = &parts->at[next];
        struct map_key key;
        struct point shift;
        struct cluster *cluster = recall(ash, &part->cells, &key, &shift);
        if (!cluster)
            TRY(learn(ash, part, key, &cluster));
        for (size_t i = cluster->first_share; i < cluster->end_share; i++)
            soup_census_count(ash->census, ash->shares[i].sort, ash->shares[i].count, soup);
    }
    return MOORE_OK;
}

/* Does what part_observe would. */
static moore_status observe(struct ash *ash, struct part *part, int64_t window) {
    struct map_key key;
    struct point shift;
    const struct cluster *cluster = recall(ash, &part->cells, &key, &shift);
    if (!cluster || cluster->part.track.period > window)
        return part_observe(ash->stepper, part, window);
    part->track = cluster->part.track;
    track_move(&part->track, shift);
    return MOORE_OK;
}

moore_status ash_survey(struct ash *ash, const struct cell_set *set, int64_t window, uint64_t soup,
                        bool *is_settled) {
    struct parts *parts = &ash->parts;
    *is_settled = false;
    TRY(parts_split(ash->stepper, set, window, parts));
    for (size_t i = 0; i < parts->count; i++) {
        TRY(observe(ash, &parts->at[i], window));
        if (parts->at[i].is_restless)
            return MOORE_OK;
    }
    TRY(parts_prove_settled(ash->stepper, parts, is_settled));
    return *is_settled ? ash_count(ash, parts, soup) : MOORE_OK;
}
