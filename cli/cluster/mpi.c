#include "cluster/cluster.h"
#include "command.h"
#include "report/progress.h"

#include <limits.h>
#include <mpi.h>
#include <stdlib.h>
#include <time.h>

static moore_cluster cluster;
static void *received;
static int have_all_ended;

static bool send_message(void *context, unsigned to, moore_span message) {
    (void)context;
    return message.size <= INT_MAX && MPI_Send(message.bytes, (int)message.size, MPI_BYTE, (int)to,
                                               0, MPI_COMM_WORLD) == MPI_SUCCESS;
}

static int receive_message(void *context, unsigned *from, moore_span *message) {
    (void)context;
    int has_come = 0, size = 0;
    MPI_Status status;
    if (MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &has_come, &status) != MPI_SUCCESS)
        return -1;
    if (!has_come)
        return 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    free(received);
    received = malloc((size_t)size + 1);
    if (!received || MPI_Recv(received, size, MPI_BYTE, status.MPI_SOURCE, 0, MPI_COMM_WORLD,
                              MPI_STATUS_IGNORE) != MPI_SUCCESS)
        return -1;
    *from = (unsigned)status.MPI_SOURCE;
    *message = (moore_span){received, (size_t)size};
    return 1;
}

const moore_cluster *cluster_join(int *argc, char ***argv) {
    int support = 0, rank = 0, size = 1;
    if (MPI_Init_thread(argc, argv, MPI_THREAD_SERIALIZED, &support) != MPI_SUCCESS ||
        support < MPI_THREAD_SERIALIZED) {
        remark("this MPI library cannot be called from threads");
        MPI_Abort(MPI_COMM_WORLD, EXIT_TROUBLE);
    }
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    cluster = (moore_cluster){sizeof cluster, (unsigned)rank,  (unsigned)size,
                              send_message,   receive_message, NULL};
    return &cluster;
}

/* A rank in trouble may have left the others waiting for its messages, so it waits only a little
 * for them. Lower ranks give up first, so that an error which many share is printed once. */
bool cluster_choose_reporter(bool in_trouble) {
    static unsigned own, lowest; /* MPI has them until the reduction ends */
    MPI_Request request = MPI_REQUEST_NULL;
    double deadline = progress_clock() + 2.0 * (cluster.rank < 2 ? cluster.rank + 1 : 3);
    own = in_trouble ? cluster.rank : UINT_MAX;
    MPI_Iallreduce(&own, &lowest, 1, MPI_UNSIGNED, MPI_MIN, MPI_COMM_WORLD, &request);
    while (MPI_Test(&request, &have_all_ended, MPI_STATUS_IGNORE) == MPI_SUCCESS &&
           !have_all_ended && !(in_trouble && progress_clock() > deadline))
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    // NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): MPI_Test ends it, or else MPI_Abort
    return !have_all_ended || cluster.rank == 0 || cluster.rank == lowest;
}

void cluster_leave(void) {
    free(received);
    if (have_all_ended)
        MPI_Finalize();
    else
        MPI_Abort(MPI_COMM_WORLD, EXIT_TROUBLE);
}
