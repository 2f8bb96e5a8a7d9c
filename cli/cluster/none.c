#include "cluster/cluster.h"

// NOLINTNEXTLINE(readability-non-const-parameter): MPI may change them
const moore_cluster *cluster_join(int *argc, char ***argv) {
    (void)argc, (void)argv;
    return NULL;
}

void cluster_leave(bool in_trouble) {
    (void)in_trouble;
}
