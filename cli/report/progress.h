/* The progress line on standard error, shown only on a terminal. */
#ifndef MOORE_CLI_REPORT_PROGRESS_H
#define MOORE_CLI_REPORT_PROGRESS_H

#include <moore/moore.h>

/* Seconds on a clock that never goes back. */
double progress_clock(void);

/* A callback for moore_limits. It cancels the job after Ctrl-C. */
bool progress_show(void *context, const moore_progress *progress);

/* Takes the line away, before anything else is printed. */
void progress_erase(void);

#endif
