/* The one difference between moore and moore-mpi, which link cluster/none.c and cluster/mpi.c. */
#ifndef MOORE_CLI_CLUSTER_CLUSTER_H
#define MOORE_CLI_CLUSTER_CLUSTER_H

#include <moore/moore.h>

/* Returns NULL if this program knows no cluster. */
const moore_cluster *cluster_join(int *argc, char ***argv);

/* Every rank calls this when its work ends. It returns whether this rank is to print its error and
 * give its exit code: rank 0 always is, and so is the lowest rank that is `in_trouble`. */
bool cluster_choose_reporter(bool in_trouble);

/* Ends the whole job if some ranks are still waiting for this one. */
void cluster_leave(void);

#endif
