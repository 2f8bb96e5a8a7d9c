#include "share/ledger.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "share/link.h"

#include <inttypes.h>

static const double save_interval = 2;
enum { MOST_SHARDS = 1 << 20 };

static bool is_follower(const struct ledger *ledger) {
    return ledger->sharing.cluster && ledger->sharing.cluster->rank != 0;
}

bool ledger_is_whole(const struct ledger *ledger) {
    return ledger->state.shard_count == 1 && !is_follower(ledger);
}

bool sharing_is_asked_for(const moore_sharing *sharing) {
    moore_sharing given;
    moore_status status = OPTIONS_READ(&given, sharing, NULL);
    return status != MOORE_OK || given.save || given.checkpoint.bytes || given.shard_count ||
           given.cluster;
}

static moore_status save(struct ledger *ledger, moore_error *error) {
    double start = clock_seconds();
    struct buffer tally = {0}, text = {0};
    pthread_mutex_lock(&ledger->lock);
    ledger->errand.write(ledger->errand.totals, &tally);
    ledger->state.tally = buffer_span(&tally);
    checkpoint_write(&ledger->state, &text);
    bool may_save = ledger->may_save;
    pthread_mutex_unlock(&ledger->lock);

    text.failed |= tally.failed;
    moore_status status = buffer_status(&text, error);
    if (status == MOORE_OK && may_save &&
        !ledger->sharing.save(ledger->sharing.context, buffer_span(&text)))
        status = FAIL(error, MOORE_IO_FAILED, "the checkpoint could not be saved");
    buffer_release(&tally);
    buffer_release(&text);
    /* A slow disk gets no more than a twentieth of the time. */
    ledger->next_save = start + MAX(save_interval, 20 * (clock_seconds() - start));
    return status;
}

/* Stands in for the job's progress callback. */
static bool tend(void *context, const moore_progress *progress) {
    struct ledger *ledger = context;
    moore_error failure = {.status = MOORE_OK};
    if (is_follower(ledger))
        link_keep_in_touch(ledger, &failure);
    else if (ledger->sharing.save && clock_seconds() >= ledger->next_save)
        save(ledger, &failure);
    pthread_mutex_lock(&ledger->lock);
    if (ledger->failure.status == MOORE_OK)
        ledger->failure = failure;
    bool is_well = ledger->failure.status == MOORE_OK;
    pthread_mutex_unlock(&ledger->lock);
    return is_well &&
           (!ledger->limits.progress || ledger->limits.progress(ledger->limits.context, progress));
}

static moore_status adopt(struct ledger *ledger, struct checkpoint *old, moore_error *error) {
    struct checkpoint *state = &ledger->state;
    if (old->kind != state->kind || !span_equals(old->description, state->description))
        return FAIL(error, MOORE_BAD_INPUT,
                    "the checkpoint is from another job, which its first lines describe");
    if (old->shard != state->shard || old->shard_count != state->shard_count)
        return FAIL(error, MOORE_BAD_INPUT,
                    "the checkpoint is for shard %" PRIu64 "/%" PRIu64 ", not %" PRIu64 "/%" PRIu64,
                    old->shard, old->shard_count, state->shard, state->shard_count);
    TRY(ledger->errand.add(ledger->errand.totals, old->tally, error));
    state->stage = old->stage;
    state->done = old->done;
    old->done = (struct ranges){0};
    return MOORE_OK;
}

static moore_status resume(struct ledger *ledger, moore_error *error) {
    struct checkpoint old;
    moore_status status = checkpoint_read(ledger->sharing.checkpoint, &old, error);
    if (status == MOORE_OK)
        status = adopt(ledger, &old, error);
    ranges_release(&old.done);
    return status;
}

moore_status ledger_open(struct ledger *ledger, struct errand errand, const moore_sharing *sharing,
                         struct job *job) {
    *ledger =
        (struct ledger){errand, .job = job, .limits = job->limits,
                        .state = {errand.kind, errand.description, .shard = 1, .shard_count = 1}};
    pthread_mutex_init(&ledger->lock, NULL);
    TRY(OPTIONS_READ(&ledger->sharing, sharing, job->error));
    sharing = &ledger->sharing;
    if (sharing->shard_count > MOST_SHARDS || sharing->shard > sharing->shard_count ||
        (sharing->shard_count && !sharing->shard))
        return FAIL(job->error, MOORE_BAD_ARGUMENT,
                    "there is no shard %" PRIu64 "/%" PRIu64
                    "; expected I/N, with I from 1 to N, and N up to %d",
                    sharing->shard, sharing->shard_count, MOST_SHARDS);
    ledger->state.shard = MAX(sharing->shard, 1);
    ledger->state.shard_count = MAX(sharing->shard_count, 1);
    job->limits.progress = tend;
    job->limits.context = ledger;
    if (sharing->cluster && sharing->cluster->rank_count > 1)
        TRY(link_open(ledger));
    if (is_follower(ledger))
        return MOORE_OK;
    if (sharing->checkpoint.bytes)
        TRY(resume(ledger, job->error));
    ledger->may_save = true;
    return sharing->save ? save(ledger, job->error) : MOORE_OK;
}

moore_status ledger_close(struct ledger *ledger, moore_status status, struct extent *extent) {
    moore_error *error = ledger->job->error;
    link_close(ledger, status);
    if (status == MOORE_CANCELLED && ledger->failure.status != MOORE_OK)
        status = FAIL(error, ledger->failure.status, "%s", ledger->failure.message);
    if (ledger->may_save && ledger->sharing.save) {
        moore_status saved = save(ledger, error);
        status = saved == MOORE_OK ? status : saved;
    }
    ledger->job->limits = ledger->limits;
    if (extent)
        *extent = checkpoint_extent(&ledger->state);
    ranges_release(&ledger->state.done);
    pthread_mutex_destroy(&ledger->lock);
    return status;
}

moore_status ledger_begin_stage(struct ledger *ledger, bool is_wanted, bool *is_begun) {
    *is_begun = is_wanted;
    if (is_follower(ledger))
        return link_await_stage(ledger, is_begun);
    if (is_wanted)
        link_open_stage(ledger);
    return MOORE_OK;
}

moore_status ledger_end_stage(struct ledger *ledger) {
    if (!is_follower(ledger))
        TRY(link_close_stage(ledger));
    pthread_mutex_lock(&ledger->lock);
    ledger->state.stage++;
    ranges_release(&ledger->state.done);
    ledger->next_claim = 0;
    pthread_mutex_unlock(&ledger->lock);
    return MOORE_OK;
}

/* Shards take units in turn, which evens out their work. */
moore_status ledger_claim(struct ledger *ledger, uint64_t *unit, moore_error *error) {
    if (is_follower(ledger))
        return link_claim(ledger, unit, error);
    pthread_mutex_lock(&ledger->lock);
    uint64_t own = ranges_next_gap(&ledger->state.done, ledger->next_claim);
    ledger->next_claim = own + 1;
    pthread_mutex_unlock(&ledger->lock);
    *unit = own * ledger->state.shard_count + ledger->state.shard - 1;
    return MOORE_OK;
}

moore_status ledger_hand_in(struct ledger *ledger, uint64_t unit, moore_span tally,
                            moore_error *error) {
    if (is_follower(ledger))
        return link_hand_in(ledger, unit, tally, error);
    uint64_t own = unit / ledger->state.shard_count;
    pthread_mutex_lock(&ledger->lock);
    moore_status status = ledger->errand.add(ledger->errand.totals, tally, error);
    if (status == MOORE_OK)
        status = ranges_add(&ledger->state.done, (struct range){own, own + 1}, error);
    /* If the totals hold part of a unit, the last checkpoint is the last good one. */
    ledger->may_save &= status == MOORE_OK;
    pthread_mutex_unlock(&ledger->lock);
    return status;
}
