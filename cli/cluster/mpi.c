#include "cluster/cluster.h"
#include "command.h"

#include <limits.h>
#include <mpi.h>
#include <stdlib.h>
#include <unistd.h>

static moore_cluster cluster;
static void *inbox;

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
    free(inbox);
    inbox = malloc((size_t)size + 1);
    if (!inbox || MPI_Recv(inbox, size, MPI_BYTE, status.MPI_SOURCE, 0, MPI_COMM_WORLD,
                           MPI_STATUS_IGNORE) != MPI_SUCCESS)
        return -1;
    *from = (unsigned)status.MPI_SOURCE;
    *message = (moore_span){inbox, (size_t)size};
    return 1;
}

const moore_cluster *cluster_join(int *argc, char ***argv) {
    int support = 0, rank = 0, size = 1;
    if (MPI_Init_thread(argc, argv, MPI_THREAD_SERIALIZED, &support) != MPI_SUCCESS ||
        support < MPI_THREAD_SERIALIZED) {
        remark("this MPI library cannot be called from threads");
        exit(EXIT_TROUBLE);
    }
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    cluster = (moore_cluster){sizeof cluster, (unsigned)rank,  (unsigned)size,
                              send_message,   receive_message, NULL};
    return &cluster;
}

void cluster_leave(bool in_trouble) {
    free(inbox);
    if (!in_trouble)
        MPI_Finalize();
    else if (cluster.rank != 0)
        sleep(3); /* rank 0 most likely has the same to say, and one message is enough */
}
