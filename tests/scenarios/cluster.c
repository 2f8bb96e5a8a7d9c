#include "scenarios/cluster.h"

#include "scenarios/scenario.h"

#include <pthread.h>
#include <string.h>

enum { RANKS = 2 };

/* A follower waits for each answer, so one place in each direction is enough. */
struct rank {
    moore_cluster cluster;
    struct rank *other;
    pthread_mutex_t lock;
    struct file waiting, received;
    bool has_succeeded;
};

static bool send_message(void *context, unsigned to, moore_span message) {
    (void)to;
    struct rank *other = ((struct rank *)context)->other;
    pthread_mutex_lock(&other->lock);
    bool is_free = other->waiting.size == 0;
    moore_sink sink = file_sink(&other->waiting);
    bool is_sent = is_free && sink.write(sink.context, message.bytes, message.size);
    pthread_mutex_unlock(&other->lock);
    return is_sent;
}

static int receive_message(void *context, unsigned *from, moore_span *message) {
    struct rank *rank = context;
    pthread_mutex_lock(&rank->lock);
    rank->received.size = rank->waiting.size;
    memcpy(rank->received.bytes, rank->waiting.bytes, rank->waiting.size);
    rank->waiting.size = 0;
    pthread_mutex_unlock(&rank->lock);
    *from = rank->other->cluster.rank;
    *message = file_span(&rank->received);
    return message->size > 0;
}

static void *take_part(void *context) {
    static const char text[] = "shift: 1,1\nrrrr\nrrrr\nrrrr\n";
    struct rank *rank = context;
    moore_span file = {text, strlen(text)};
    moore_limits limits = {sizeof limits, .threads = 2};
    moore_sharing sharing = {sizeof sharing, .cluster = &rank->cluster};
    moore_solve_options search = MOORE_SOLVE_OPTIONS_INIT;
    search.sharing = &sharing;
    moore_puzzle *puzzle = NULL;
    moore_solution *solution = NULL;
    rank->has_succeeded =
        moore_puzzle_read(moore_span_source(&file), &puzzle, NULL) == MOORE_OK &&
        moore_puzzle_solve(puzzle, &search, &limits, &solution, NULL) == MOORE_OK &&
        solution->is_optimal && solution->population == 5;
    moore_solution_free(solution);
    moore_puzzle_free(puzzle);
    return NULL;
}

bool cluster_agrees(void) {
    static struct rank ranks[RANKS];
    for (unsigned i = 0; i < RANKS; i++) {
        ranks[i].cluster = (moore_cluster){sizeof(moore_cluster), i,        RANKS, send_message,
                                           receive_message,       &ranks[i]};
        ranks[i].other = &ranks[1 - i];
        pthread_mutex_init(&ranks[i].lock, NULL);
    }
    pthread_t follower;
    if (pthread_create(&follower, NULL, take_part, &ranks[1]) != 0)
        return false;
    take_part(&ranks[0]);
    pthread_join(follower, NULL);
    if (!ranks[0].has_succeeded)
        printf("the cluster did not find the glider\n");
    return ranks[0].has_succeeded;
}
