#include "share/link.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A message is this header and perhaps some text. Rank 0 answers each request but LEAVE with GO or
 * STOP. */
struct header {
    enum verb {
        AWAIT,   /* a stage from `value` on, of the job that the text describes; GO names it */
        CLAIM,   /* GO gives the unit */
        HAND_IN, /* unit `value`, with its tally */
        PING,
        LEAVE, /* with the status `value`, and its message */
        GO,
        STOP
    } verb;
    uint64_t value;
};

struct follower {
    enum { ABSENT, WAITING, WORKING, GONE } state;
    uint64_t first_stage; /* that it is waiting for */
};

/* Under the ledger's lock. */
struct link {
    double next_ping;
    pthread_t dispatcher;
    bool is_stage_open, is_closing, is_broken;
    struct follower followers[]; /* by rank */
};

static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
}

static bool send(const moore_cluster *cluster, unsigned to, enum verb verb, uint64_t value,
                 moore_span text) {
    struct header header;
    memset(&header, 0, sizeof header); /* its padding too */
    header.verb = verb;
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

static moore_status ask(struct ledger *ledger, enum verb verb, uint64_t *value, moore_span text,
                        moore_error *error) {
    const moore_cluster *cluster = ledger->sharing.cluster;
    struct header answer = {STOP, 0};
    unsigned from = 0;
    pthread_mutex_lock(&ledger->lock);
    int count = send(cluster, 0, verb, *value, text) ? 0 : -1;
    while (count == 0 && (count = receive(cluster, &from, &answer, &text)) == 0)
        nap();
    pthread_mutex_unlock(&ledger->lock);
    *value = answer.value;
    if (count < 0)
        return fail_broken(error);
    return answer.verb == GO ? MOORE_OK : FAIL(error, MOORE_CANCELLED, "rank 0 has stopped");
}

moore_status link_await_stage(struct ledger *ledger, bool *is_begun) {
    moore_status status =
        ask(ledger, AWAIT, &ledger->state.stage, ledger->errand.description, ledger->job->error);
    *is_begun = status == MOORE_OK;
    return status;
}

moore_status link_claim(struct ledger *ledger, uint64_t *unit, moore_error *error) {
    *unit = 0;
    return ask(ledger, CLAIM, unit, (moore_span){0}, error);
}

moore_status link_hand_in(struct ledger *ledger, uint64_t unit, moore_span tally,
                          moore_error *error) {
    return ask(ledger, HAND_IN, &unit, tally, error);
}

moore_status link_keep_in_touch(struct ledger *ledger, moore_error *error) {
    if (clock_seconds() < ledger->link->next_ping)
        return MOORE_OK;
    ledger->link->next_ping = clock_seconds() + 0.5;
    return ask(ledger, PING, &(uint64_t){0}, (moore_span){0}, error);
}

/* Rank 0 */

/* Notes a follower's request, and sets `answer` to the value for it. */
static moore_status serve(struct ledger *ledger, unsigned rank, struct header request,
                          moore_span text, uint64_t *answer, moore_error *error) {
    if (request.verb == CLAIM)
        return ledger_claim(ledger, answer, error);
    if (request.verb == HAND_IN)
        return ledger_hand_in(ledger, request.value, text, error);
    if (request.verb == AWAIT && !span_equals(text, ledger->errand.description))
        return FAIL(error, MOORE_BAD_ARGUMENT, "rank %u was given another job than rank 0", rank);
    if (request.verb == LEAVE && request.value != MOORE_OK)
        return FAIL(error, (moore_status)request.value, "%.*s on rank %u", (int)text.size,
                    (const char *)text.bytes, rank);
    return MOORE_OK;
}

/* Answers a request, or for a NULL one just wakes the followers whose wait is over. Returns whether
 * any follower is left. */
static bool answer(struct ledger *ledger, unsigned from, const struct header *request,
                   uint64_t value, const moore_error *failure) {
    struct link *link = ledger->link;
    const moore_cluster *cluster = ledger->sharing.cluster;
    if (ledger->failure.status == MOORE_OK && !link->is_closing)
        ledger->failure = *failure;
    enum verb verb = link->is_closing || ledger->failure.status != MOORE_OK ? STOP : GO;
    if (request && (request->verb == AWAIT || request->verb == LEAVE))
        link->followers[from] =
            (struct follower){request->verb == AWAIT ? WAITING : GONE, request->value};
    else if (request)
        link->is_broken |= !send(cluster, from, verb, value, (moore_span){0});

    bool is_anyone_left = false;
    for (unsigned rank = 1; rank < cluster->rank_count; rank++) {
        struct follower *follower = &link->followers[rank];
        if (follower->state == WAITING &&
            (verb == STOP ||
             (link->is_stage_open && ledger->state.stage >= follower->first_stage))) {
            follower->state = WORKING;
            link->is_broken |=
                !send(cluster, rank, verb, verb == GO ? ledger->state.stage : 0, (moore_span){0});
        }
        is_anyone_left |= follower->state != GONE;
    }
    if (link->is_broken)
        fail_broken(&ledger->failure);
    return is_anyone_left && !link->is_broken;
}

static void *dispatch(void *context) {
    struct ledger *ledger = context;
    for (bool goes_on = true; goes_on;) {
        moore_error failure = {.status = MOORE_OK};
        struct header request;
        moore_span text;
        unsigned from = 0;
        uint64_t value = 0;
        int count = receive(ledger->sharing.cluster, &from, &request, &text);
        if (count > 0)
            serve(ledger, from, request, text, &value, &failure);
        pthread_mutex_lock(&ledger->lock);
        ledger->link->is_broken |= count < 0;
        goes_on = answer(ledger, from, count > 0 ? &request : NULL, value, &failure);
        pthread_mutex_unlock(&ledger->lock);
        if (count == 0)
            nap();
    }
    return NULL;
}

void link_open_stage(struct ledger *ledger) {
    pthread_mutex_lock(&ledger->lock);
    if (ledger->link)
        ledger->link->is_stage_open = true;
    pthread_mutex_unlock(&ledger->lock);
}

moore_status link_close_stage(struct ledger *ledger) {
    for (bool is_busy = ledger->link != NULL; is_busy; nap()) {
        pthread_mutex_lock(&ledger->lock);
        ledger->link->is_stage_open = is_busy = false;
        for (unsigned rank = 1; rank < ledger->sharing.cluster->rank_count; rank++)
            is_busy |= ledger->link->followers[rank].state == WORKING;
        moore_error failure = ledger->failure;
        pthread_mutex_unlock(&ledger->lock);
        /* A follower that failed may have taken a unit with it. */
        if (failure.status != MOORE_OK)
            return FAIL(ledger->job->error, failure.status, "%s", failure.message);
        if (!is_busy)
            break;
        TRY(job_check(ledger->job));
    }
    return MOORE_OK;
}

/* Both */

moore_status link_open(struct ledger *ledger) {
    const moore_cluster *cluster = ledger->sharing.cluster;
    ledger->link = calloc(1, sizeof *ledger->link + cluster->rank_count * sizeof(struct follower));
    if (ledger->link && (cluster->rank != 0 ||
                         pthread_create(&ledger->link->dispatcher, NULL, dispatch, ledger) == 0))
        return MOORE_OK;
    free(ledger->link);
    ledger->link = NULL;
    return FAIL_MEMORY(ledger->job->error);
}

void link_close(struct ledger *ledger, moore_status status) {
    if (!ledger->link)
        return;
    if (ledger->sharing.cluster->rank == 0) {
        pthread_mutex_lock(&ledger->lock);
        ledger->link->is_closing = true;
        pthread_mutex_unlock(&ledger->lock);
        pthread_join(ledger->link->dispatcher, NULL);
    } else {
        const char *message =
            status != MOORE_OK && ledger->job->error ? ledger->job->error->message : "";
        send(ledger->sharing.cluster, 0, LEAVE, status, (moore_span){message, strlen(message)});
    }
    free(ledger->link);
    ledger->link = NULL;
}
