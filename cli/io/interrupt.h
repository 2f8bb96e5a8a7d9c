/* SIGINT (Ctrl-C), SIGTERM and SIGHUP only raise a flag, so that the command can say how far it got
 * and leave no half-written file. Another one, a second or two later, ends the process at once. */
#ifndef MOORE_CLI_IO_INTERRUPT_H
#define MOORE_CLI_IO_INTERRUPT_H

#include <stdbool.h>

void interrupt_catch(void);
bool interrupt_came(void);

/* Sets a function, safe in a signal handler, to be called before the process ends at once. */
void interrupt_set_cleanup(void (*function)(void));

/* Dies of the signal, if one came, so that a calling shell stops too. */
void interrupt_raise_again(void);

/* After so many seconds, a system call that waits returns with EINTR, until the timer is stopped.
 * Stopping it tells whether it had expired. */
void interrupt_start_timer(double seconds);
bool interrupt_timer_expired(void);
bool interrupt_stop_timer(void);

#endif
