#include "cluster/cluster.h"

// NOLINTNEXTLINE(readability-non-const-parameter): MPI may change them
const moore_cluster *cluster_join(int *argc, char ***argv) {
    (void)argc, (void)argv;
    return NULL;
}

bool cluster_choose_reporter(bool in_trouble) {
    (void)in_trouble;
    return true;
}

void cluster_leave(void) {}
