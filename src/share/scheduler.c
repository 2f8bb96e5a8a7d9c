#include "share/scheduler.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "share/cluster.h"

#include <inttypes.h>

static const double save_interval = 2, ping_interval = 0.5;
enum { MOST_SHARDS = 1 << 20 };

static bool is_follower(const struct scheduler *scheduler) {
    return scheduler->sharing.cluster && scheduler->sharing.cluster->rank != 0;
}

bool scheduler_is_whole(const struct scheduler *scheduler) {
    return scheduler->state.shard_count == 1 && !is_follower(scheduler);
}

bool sharing_is_asked_for(const moore_sharing *sharing) {
    moore_sharing given;
    moore_status status = OPTIONS_READ(&given, sharing, NULL);
    return status != MOORE_OK || given.save || given.checkpoint.bytes || given.shard_count ||
           given.cluster;
}

static moore_status save(struct scheduler *scheduler, moore_error *error) {
    double start = clock_seconds();
    struct buffer results = {0}, text = {0};
    pthread_mutex_lock(&scheduler->lock);
    scheduler->shared.write(scheduler->shared.totals, &results);
    scheduler->state.results = buffer_span(&results);
    checkpoint_write(&scheduler->state, &text);
    bool may_save = scheduler->may_save;
    pthread_mutex_unlock(&scheduler->lock);

    text.failed |= results.failed;
    moore_status status = buffer_status(&text, error);
    if (status == MOORE_OK && may_save &&
        !scheduler->sharing.save(scheduler->sharing.context, buffer_span(&text)))
        status = FAIL(error, MOORE_IO_FAILED, "the checkpoint could not be saved");
    buffer_release(&results);
    buffer_release(&text);
    /* A slow disk gets no more than a twentieth of the time. */
    scheduler->next_sync = start + MAX(save_interval, 20 * (clock_seconds() - start));
    return status;
}

/* Wraps the job's progress callback, to save checkpoints and to notice that rank 0 has stopped. */
static bool on_progress(void *context, const moore_progress *progress) {
    struct scheduler *scheduler = context;
    moore_error failure = {.status = MOORE_OK};
    bool is_due = clock_seconds() >= scheduler->next_sync;
    if (is_due && is_follower(scheduler)) {
        scheduler->next_sync = clock_seconds() + ping_interval;
        cluster_request(scheduler, CLUSTER_PING, &(uint64_t){0}, (moore_span){0}, &failure);
    } else if (is_due && scheduler->sharing.save) {
        save(scheduler, &failure);
    }
    pthread_mutex_lock(&scheduler->lock);
    if (scheduler->failure.status == MOORE_OK)
        scheduler->failure = failure;
    bool is_ok = scheduler->failure.status == MOORE_OK;
    pthread_mutex_unlock(&scheduler->lock);
    return is_ok && (!scheduler->limits.progress ||
                     scheduler->limits.progress(scheduler->limits.context, progress));
}

static moore_status restore(struct scheduler *scheduler, struct checkpoint *old,
                            moore_error *error) {
    struct checkpoint *state = &scheduler->state;
    if (old->kind != state->kind || !span_equals(old->description, state->description))
        return FAIL(error, MOORE_BAD_INPUT,
                    "the checkpoint is from another job, which its first lines describe");
    if (old->shard != state->shard || old->shard_count != state->shard_count)
        return FAIL(error, MOORE_BAD_INPUT,
                    "the checkpoint is for shard %" PRIu64 "/%" PRIu64 ", not %" PRIu64 "/%" PRIu64,
                    old->shard, old->shard_count, state->shard, state->shard_count);
    TRY(scheduler->shared.add(scheduler->shared.totals, old->results, error));
    state->stage = old->stage;
    state->done = old->done;
    old->done = (struct ranges){0};
    return MOORE_OK;
}

static moore_status resume(struct scheduler *scheduler, moore_error *error) {
    struct checkpoint old;
    moore_status status = checkpoint_read(scheduler->sharing.checkpoint, &old, error);
    if (status == MOORE_OK)
        status = restore(scheduler, &old, error);
    ranges_release(&old.done);
    return status;
}

moore_status scheduler_open(struct scheduler *scheduler, struct shared_job shared,
                            const moore_sharing *sharing, struct job *job) {
    *scheduler = (struct scheduler){
        shared, .job = job, .limits = job->limits,
        .state = {shared.kind, shared.description, .shard = 1, .shard_count = 1}};
    pthread_mutex_init(&scheduler->lock, NULL);
    TRY(OPTIONS_READ(&scheduler->sharing, sharing, job->error));
    sharing = &scheduler->sharing;
    if (sharing->shard_count > MOST_SHARDS || sharing->shard > sharing->shard_count ||
        (sharing->shard_count && !sharing->shard))
        return FAIL(job->error, MOORE_BAD_ARGUMENT,
                    "there is no shard %" PRIu64 "/%" PRIu64
                    "; expected I/N, with I from 1 to N, and N up to %d",
                    sharing->shard, sharing->shard_count, MOST_SHARDS);
    scheduler->state.shard = MAX(sharing->shard, 1);
    scheduler->state.shard_count = MAX(sharing->shard_count, 1);
    job->limits.progress = on_progress;
    job->limits.context = scheduler;
    if (sharing->cluster && sharing->cluster->rank_count > 1)
        TRY(cluster_open(scheduler));
    if (is_follower(scheduler))
        return MOORE_OK;
    if (sharing->checkpoint.bytes)
        TRY(resume(scheduler, job->error));
    scheduler->may_save = true;
    return sharing->save ? save(scheduler, job->error) : MOORE_OK;
}

moore_status scheduler_close(struct scheduler *scheduler, moore_status status,
                             struct extent *extent) {
    moore_error *error = scheduler->job->error;
    cluster_close(scheduler, status);
    if (status == MOORE_CANCELLED && scheduler->failure.status != MOORE_OK)
        status = FAIL(error, scheduler->failure.status, "%s", scheduler->failure.message);
    if (scheduler->may_save && scheduler->sharing.save) {
        moore_status saved = save(scheduler, error);
        status = saved == MOORE_OK ? status : saved;
    }
    scheduler->job->limits = scheduler->limits;
    if (extent)
        *extent = checkpoint_extent(&scheduler->state);
    ranges_release(&scheduler->state.done);
    pthread_mutex_destroy(&scheduler->lock);
    return status;
}

moore_status scheduler_begin_stage(struct scheduler *scheduler, bool is_wanted, bool *is_begun) {
    *is_begun = false;
    if (is_follower(scheduler))
        TRY(cluster_request(scheduler, CLUSTER_AWAIT, &scheduler->state.stage,
                            scheduler->shared.description, scheduler->job->error));
    else if (is_wanted)
        cluster_open_stage(scheduler);
    *is_begun = is_wanted || is_follower(scheduler);
    return MOORE_OK;
}

moore_status scheduler_end_stage(struct scheduler *scheduler) {
    if (!is_follower(scheduler))
        TRY(cluster_close_stage(scheduler));
    pthread_mutex_lock(&scheduler->lock);
    scheduler->state.stage++;
    ranges_release(&scheduler->state.done);
    scheduler->next_claim = 0;
    pthread_mutex_unlock(&scheduler->lock);
    return MOORE_OK;
}

/* Shards take units in turn, which evens out their work. */
moore_status scheduler_claim(struct scheduler *scheduler, uint64_t *unit, moore_error *error) {
    *unit = 0;
    if (is_follower(scheduler))
        return cluster_request(scheduler, CLUSTER_CLAIM, unit, (moore_span){0}, error);
    pthread_mutex_lock(&scheduler->lock);
    uint64_t own = ranges_next_gap(&scheduler->state.done, scheduler->next_claim);
    scheduler->next_claim = own + 1;
    pthread_mutex_unlock(&scheduler->lock);
    *unit = own * scheduler->state.shard_count + scheduler->state.shard - 1;
    return MOORE_OK;
}

moore_status scheduler_submit(struct scheduler *scheduler, uint64_t unit, moore_span results,
                              moore_error *error) {
    if (is_follower(scheduler))
        return cluster_request(scheduler, CLUSTER_SUBMIT, &unit, results, error);
    uint64_t own = unit / scheduler->state.shard_count;
    pthread_mutex_lock(&scheduler->lock);
    moore_status status = scheduler->shared.add(scheduler->shared.totals, results, error);
    if (status == MOORE_OK)
        status = ranges_add(&scheduler->state.done, (struct range){own, own + 1}, error);
    /* If the totals hold part of a unit, the last checkpoint is the last good one. */
    scheduler->may_save &= status == MOORE_OK;
    pthread_mutex_unlock(&scheduler->lock);
    return status;
}
