/* Dealing as part of a larger job. */
#ifndef MOORE_MINES_DEAL_DEAL_H
#define MOORE_MINES_DEAL_DEAL_H

#include "base/job.h"
#include "moore/game.h"

/* Like moore_deal, for options that have been checked. The caller charges the field itself to the
 * job's budget. */
moore_status deal_field(const moore_deal_options *deal, struct job *job, moore_field **field);

#endif
