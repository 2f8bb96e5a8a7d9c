/* The one difference between moore and moore-mpi, which link cluster/none.c and cluster/mpi.c. */
#ifndef MOORE_CLI_CLUSTER_CLUSTER_H
#define MOORE_CLI_CLUSTER_CLUSTER_H

#include <moore/moore.h>

/* Returns NULL if this program knows no cluster. */
const moore_cluster *cluster_join(int *argc, char ***argv);

/* A rank that is `in_trouble` may have left the others waiting, so its exit is to end them too. */
void cluster_leave(bool in_trouble);

#endif
