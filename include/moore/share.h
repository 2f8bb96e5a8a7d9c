/* Checkpoints, shards and clusters. */
#ifndef MOORE_SHARE_H
#define MOORE_SHARE_H

#include "moore/base.h"

#endif
