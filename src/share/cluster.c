#include "share/cluster.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A message is this header and perhaps some text. */
struct header {
    enum cluster_message type;
    uint64_t value;
};

struct follower {
    enum { ABSENT, WAITING, WORKING, GONE } state;
    uint64_t first_stage; /* that it is waiting for */
};

/* Under the scheduler's lock. */
struct cluster_link {
    pthread_t dispatcher;
    bool is_stage_open, is_closing, is_broken;
    struct follower followers[]; /* by rank */
};

static void sleep_briefly(void) {
    nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
}

static bool send(const moore_cluster *cluster, unsigned to, enum cluster_message type,
                 uint64_t value, moore_span text) {
    struct header header;
    memset(&header, 0, sizeof header); /* its padding too */
    header.type = type;
    header.value = value;
    struct buffer message = {0};
    buffer_add(&message, &header, sizeof header);
    buffer_add(&message, text.bytes, text.size);
    bool is_sent = !message.failed && cluster->send(cluster->context, to, buffer_span(&message));
    buffer_release(&message);
    return is_sent;
}

/* Returns as the cluster's own function does. */
static int receive(const moore_cluster *cluster, unsigned *from, struct header *header,
                   moore_span *text) {
    int count = cluster->receive(cluster->context, from, text);
    moore_span front;
    if (count <= 0)
        return count;
    if (*from >= cluster->rank_count || !span_take_bytes(text, sizeof *header, &front))
        return -1;
    memcpy(header, front.bytes, sizeof *header);
    return 1;
}

static moore_status fail_broken(moore_error *error) {
    return FAIL(error, MOORE_IO_FAILED, "a message within the cluster was lost");
}

/* Followers */

moore_status cluster_request(struct scheduler *scheduler, enum cluster_message type,
                             uint64_t *value, moore_span text, moore_error *error) {
    const moore_cluster *cluster = scheduler->sharing.cluster;
    struct header answer = {CLUSTER_STOP, 0};
    unsigned from = 0;
    pthread_mutex_lock(&scheduler->lock);
    int count = send(cluster, 0, type, *value, text) ? 0 : -1;
    while (count == 0 && (count = receive(cluster, &from, &answer, &text)) == 0)
        sleep_briefly();
    pthread_mutex_unlock(&scheduler->lock);
    *value = answer.value;
    if (count < 0)
        return fail_broken(error);
    return answer.type == CLUSTER_GO ? MOORE_OK
                                     : FAIL(error, MOORE_CANCELLED, "rank 0 has stopped");
}

/* Rank 0 */

/* Notes a follower's request, and sets `answer` to the value for it. */
static moore_status serve(struct scheduler *scheduler, unsigned rank, struct header request,
                          moore_span text, uint64_t *answer, moore_error *error) {
    if (request.type == CLUSTER_CLAIM)
        return scheduler_claim(scheduler, answer, error);
    if (request.type == CLUSTER_SUBMIT)
        return scheduler_submit(scheduler, request.value, text, error);
    if (request.type == CLUSTER_AWAIT && !span_equals(text, scheduler->shared.description))
        return FAIL(error, MOORE_BAD_ARGUMENT, "rank %u was given another job than rank 0", rank);
    if (request.type == CLUSTER_LEAVE && request.value != MOORE_OK)
        return FAIL(error, (moore_status)request.value, "%.*s on rank %u", (int)text.size,
                    (const char *)text.bytes, rank);
    return MOORE_OK;
}

/* Answers a request, or for a NULL one just wakes the followers whose wait is over. Returns whether
 * any follower is left. */
static bool answer(struct scheduler *scheduler, unsigned from, const struct header *request,
                   uint64_t value, const moore_error *failure) {
    struct cluster_link *link = scheduler->link;
    const moore_cluster *cluster = scheduler->sharing.cluster;
    if (scheduler->failure.status == MOORE_OK && !link->is_closing)
        scheduler->failure = *failure;
    enum cluster_message type =
        link->is_closing || scheduler->failure.status != MOORE_OK ? CLUSTER_STOP : CLUSTER_GO;
    if (request && (request->type == CLUSTER_AWAIT || request->type == CLUSTER_LEAVE))
        link->followers[from] =
            (struct follower){request->type == CLUSTER_AWAIT ? WAITING : GONE, request->value};
    else if (request)
        link->is_broken |= !send(cluster, from, type, value, (moore_span){0});

    bool has_followers = false;
    for (unsigned rank = 1; rank < cluster->rank_count; rank++) {
        struct follower *follower = &link->followers[rank];
        if (follower->state == WAITING &&
            (type == CLUSTER_STOP ||
             (link->is_stage_open && scheduler->state.stage >= follower->first_stage))) {
            follower->state = WORKING;
            link->is_broken |=
                !send(cluster, rank, type, type == CLUSTER_GO ? scheduler->state.stage : 0,
                      (moore_span){0});
        }
        has_followers |= follower->state != GONE;
    }
    if (link->is_broken)
        fail_broken(&scheduler->failure);
    return has_followers && !link->is_broken;
}

static void *dispatch(void *context) {
    struct scheduler *scheduler = context;
    for (bool goes_on = true; goes_on;) {
        moore_error failure = {.status = MOORE_OK};
        struct header request;
        moore_span text;
        unsigned from = 0;
        uint64_t value = 0;
        int count = receive(scheduler->sharing.cluster, &from, &request, &text);
        if (count > 0)
            serve(scheduler, from, request, text, &value, &failure);
        pthread_mutex_lock(&scheduler->lock);
        scheduler->link->is_broken |= count < 0;
        goes_on = answer(scheduler, from, count > 0 ? &request : NULL, value, &failure);
        pthread_mutex_unlock(&scheduler->lock);
        if (count == 0)
            sleep_briefly();
    }
    return NULL;
}

void cluster_open_stage(struct scheduler *scheduler) {
    pthread_mutex_lock(&scheduler->lock);
    if (scheduler->link)
        scheduler->link->is_stage_open = true;
    pthread_mutex_unlock(&scheduler->lock);
}

moore_status cluster_close_stage(struct scheduler *scheduler) {
    for (bool is_busy = scheduler->link != NULL; is_busy; sleep_briefly()) {
        pthread_mutex_lock(&scheduler->lock);
        scheduler->link->is_stage_open = is_busy = false;
        for (unsigned rank = 1; rank < scheduler->sharing.cluster->rank_count; rank++)
            is_busy |= scheduler->link->followers[rank].state == WORKING;
        moore_error failure = scheduler->failure;
        pthread_mutex_unlock(&scheduler->lock);
        /* A follower that failed may have taken a unit with it. */
        if (failure.status != MOORE_OK)
            return FAIL(scheduler->job->error, failure.status, "%s", failure.message);
        if (!is_busy)
            break;
        TRY(job_check(scheduler->job));
    }
    return MOORE_OK;
}

/* Both */

moore_status cluster_open(struct scheduler *scheduler) {
    const moore_cluster *cluster = scheduler->sharing.cluster;
    scheduler->link =
        calloc(1, sizeof *scheduler->link + cluster->rank_count * sizeof(struct follower));
    if (scheduler->link && (cluster->rank != 0 || pthread_create(&scheduler->link->dispatcher, NULL,
                                                                 dispatch, scheduler) == 0))
        return MOORE_OK;
    free(scheduler->link);
    scheduler->link = NULL;
    return FAIL_MEMORY(scheduler->job->error);
}

void cluster_close(struct scheduler *scheduler, moore_status status) {
    if (!scheduler->link)
        return;
    if (scheduler->sharing.cluster->rank == 0) {
        pthread_mutex_lock(&scheduler->lock);
        scheduler->link->is_closing = true;
        pthread_mutex_unlock(&scheduler->lock);
        pthread_join(scheduler->link->dispatcher, NULL);
    } else {
        const char *message =
            status != MOORE_OK && scheduler->job->error ? scheduler->job->error->message : "";
        send(scheduler->sharing.cluster, 0, CLUSTER_LEAVE, status,
             (moore_span){message, strlen(message)});
    }
    free(scheduler->link);
    scheduler->link = NULL;
}
